package sqlite_test

import (
	"compress/gzip"
	"database/sql"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/mullion/mullion/net/internal/store/sqlite"
	"github.com/mullion/mullion/net/internal/store/storetest"
)

func open(t *testing.T, folder string) *sqlite.Store {
	t.Helper()
	s, err := sqlite.Open(t.Context(), folder)
	check(t, err)
	t.Cleanup(func() { check(t, s.Close()) })
	return s
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Fatalf("got error %v, want one that says %q", err, words)
	}
}

func TestContract(t *testing.T) {
	storetest.Run(t, func(t *testing.T) storetest.Store { return open(t, t.TempDir()) })
}

func TestDatabaseOfEveryReleasedVersionOpens(t *testing.T) {
	for _, name := range []string{"version1.db.gz"} {
		file, err := os.Open(filepath.Join("testdata", name))
		check(t, err)
		unzipped, err := gzip.NewReader(file)
		check(t, err)
		data, err := io.ReadAll(unzipped)
		check(t, errors.Join(err, file.Close()))
		folder := t.TempDir()
		check(t, os.WriteFile(filepath.Join(folder, sqlite.FileName), data, 0o600))
		storetest.HoldsSample(t, open(t, folder))
	}
}

func TestNewerDatabaseIsRefused(t *testing.T) {
	folder := t.TempDir()
	check(t, open(t, folder).Close())
	db, err := sql.Open("sqlite", filepath.Join(folder, sqlite.FileName))
	check(t, err)
	_, err = db.ExecContext(t.Context(), `INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, 1)`)
	check(t, errors.Join(err, db.Close()))
	_, err = sqlite.Open(t.Context(), folder)
	wantError(t, err, "schema is version 999")
}

func TestOtherFileIsRefusedAndKept(t *testing.T) {
	folder := t.TempDir()
	path, content := filepath.Join(folder, sqlite.FileName), strings.Repeat("shopping list\n", 99)
	check(t, os.WriteFile(path, []byte(content), 0o600))
	_, err := sqlite.Open(t.Context(), folder)
	wantError(t, err, path+": file is not a database")
	if after, err := os.ReadFile(path); err != nil || string(after) != content {
		t.Fatal("the file was changed", err)
	}
}

func TestFilesArePrivateInAnyFolder(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has neither these modes nor ? in names")
	}
	folder := filepath.Join(t.TempDir(), "my données?mode=ro #1 100%25")
	storetest.Fill(t, open(t, folder))
	for _, name := range []string{sqlite.FileName, sqlite.FileName + "-wal"} {
		info, err := os.Stat(filepath.Join(folder, name))
		check(t, err)
		if info.Mode().Perm() != 0o600 || info.Size() == 0 {
			t.Errorf("%s has mode %v and %d bytes", name, info.Mode(), info.Size())
		}
	}
}

func TestBackupRestores(t *testing.T) {
	live := open(t, t.TempDir())
	storetest.Fill(t, live)
	restored := t.TempDir()
	path := filepath.Join(restored, sqlite.FileName)
	check(t, live.Backup(t.Context(), path))
	check(t, live.DeleteAccount(t.Context(), 1))

	wantError(t, live.Backup(t.Context(), path), "exists already")
	wantError(t, live.Backup(t.Context(), filepath.Join(restored, "missing", "copy.db")), "make the backup")
	if files, err := os.ReadDir(restored); err != nil || len(files) != 1 {
		t.Fatalf("the folder holds %v, %v", files, err)
	}
	storetest.HoldsSample(t, open(t, restored))
}
