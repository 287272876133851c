package sqlite

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
)

// Backup writes a consistent copy of the database to a new file, without holding
// up writes. To restore it, put it in an empty data folder as [FileName].
func (s *Store) Backup(ctx context.Context, path string) error {
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	if _, err := os.Lstat(path); err == nil {
		return fmt.Errorf("%s exists already; a backup replaces nothing", path)
	}
	// An interrupted VACUUM INTO leaves a damaged file, which must not bear the name.
	partial, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".partial-*")
	if err != nil {
		return fmt.Errorf("make the backup: %w", err)
	}
	err = errors.Join(partial.Close(), s.vacuumInto(ctx, partial.Name()))
	if err == nil {
		err = os.Rename(partial.Name(), path)
	}
	if err != nil {
		return errors.Join(fmt.Errorf("write the backup: %w", err), os.Remove(partial.Name()))
	}
	return nil
}

// vacuumInto uses a connection of its own: the readers may not write any file,
// and the writer has players waiting.
func (s *Store) vacuumInto(ctx context.Context, path string) error {
	db, err := connect(s.path, 1, url.Values{"_pragma": {"synchronous(full)", "fullfsync(on)"}})
	if err != nil {
		return err
	}
	_, err = db.ExecContext(ctx, `VACUUM INTO ?`, path)
	return errors.Join(err, db.Close())
}
