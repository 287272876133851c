// Package sqlite keeps a server's data in one SQLite file, with nothing to set up.
package sqlite

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/pressly/goose/v3"
	driver "modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"

	"github.com/mullion/mullion/net/internal/service/store"
)

// FileName is the database's name inside the data folder.
const FileName = "mullion.db"

const readConnections = 4

//go:embed migrations/*.sql
var migrations embed.FS

// Store is a [store.Store] in a SQLite file.
type Store struct {
	// SQLite takes one writer at a time. With a pool of one, writers queue in Go
	// under their contexts, instead of polling for the file's lock.
	writer *sql.DB
	reader *sql.DB
	path   string
}

var _ store.Store = (*Store)(nil)

// Open opens the database in a folder, making both if need be, and brings its
// schema up to date. It refuses a database that has lost content, or that a newer
// version has written.
func Open(ctx context.Context, folder string) (*Store, error) {
	s, err := openWriter(ctx, folder, url.Values{})
	if err != nil {
		return nil, err
	}
	s.reader, err = connect(s.path, readConnections, url.Values{"_pragma": {"query_only(on)"}})
	if err != nil {
		return nil, errors.Join(err, s.writer.Close())
	}
	return s, nil
}

// OpenAlone is like [Open], but fails if the database is open anywhere else, and
// keeps everyone out until Close. The store does one thing at a time.
func OpenAlone(ctx context.Context, folder string) (*Store, error) {
	return openWriter(ctx, folder, url.Values{"_pragma": {"locking_mode(exclusive)"}})
}

// openWriter returns a store whose one connection also reads.
func openWriter(ctx context.Context, folder string, options url.Values) (*Store, error) {
	path, err := prepareFile(folder)
	if err != nil {
		return nil, err
	}
	// In WAL mode only synchronous=FULL makes a commit survive a power cut, and
	// on macOS only with fullfsync. An immediate transaction cannot fail halfway
	// because another process has written since it began.
	options.Set("_txlock", "immediate")
	options["_pragma"] = append(options["_pragma"],
		"journal_mode(wal)", "synchronous(full)", "fullfsync(on)", "foreign_keys(on)", "secure_delete(on)", "journal_size_limit(16777216)")
	writer, err := connect(path, 1, options)
	if err != nil {
		return nil, err
	}
	s := &Store{writer: writer, reader: writer, path: path}
	err = s.migrate(ctx)
	if failure, ok := errors.AsType[*driver.Error](err); ok && failure.Code() == codes.SQLITE_BUSY {
		err = errors.New("another program is using it; stop its server first, or let copy-store finish")
	}
	if err == nil {
		err = os.WriteFile(path+openedSuffix, nil, 0o600)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("open %s: %w", path, err), s.Close())
	}
	return s, nil
}

// prepareFile returns the path of a sound database, or of an empty file to make one in.
func prepareFile(folder string) (string, error) {
	path, err := filepath.Abs(filepath.Join(folder, FileName))
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return "", fmt.Errorf("make the data folder: %w", err)
	}
	if err := checkFiles(path); err != nil {
		return "", err
	}
	err = createPrivate(path)
	switch {
	case err == nil:
		_ = os.Remove(path + openedSuffix) // that of a database which was deleted, if any
	case !errors.Is(err, fs.ErrExist):
		return "", fmt.Errorf("make the database: %w", err)
	}
	return path, nil
}

// createPrivate makes an empty file that only its owner can read. SQLite would
// make it readable by all, and gives its journal the same mode.
func createPrivate(path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	return file.Close()
}

func connect(path string, connections int, options url.Values) (*sql.DB, error) {
	options.Add("_pragma", "busy_timeout(5000)")
	// A confined service may have no temporary folder that it can write.
	options.Add("_pragma", "temp_store(memory)")
	name := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: options.Encode()}
	db, err := sql.Open("sqlite", name.String())
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	return db, nil
}

func (s *Store) migrate(ctx context.Context) error {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(goose.DialectSQLite3, s.writer, files, goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}
	// Beginning to write is what takes the lock of [OpenAlone].
	if err := transact(ctx, s.writer, func(*sql.Tx) error { return nil }); err != nil {
		return err
	}
	stored, known, err := provider.GetVersions(ctx)
	if err != nil {
		return err
	}
	if stored > known {
		return fmt.Errorf("its schema is version %d, and this program knows up to %d; upgrade the program or restore a backup", stored, known)
	}
	_, err = provider.Up(ctx)
	return err
}

// Ping reads from the file.
func (s *Store) Ping(ctx context.Context) error {
	var found bool
	return s.reader.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM accounts)`).Scan(&found)
}

// Close waits for running statements and closes the file.
func (s *Store) Close() error {
	// The writer goes last, since the last connection folds the journal into the file.
	return errors.Join(s.reader.Close(), s.writer.Close())
}
