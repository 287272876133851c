package sqlite_test

import (
	"bytes"
	"maps"
	"os"
	"path/filepath"
	"testing"

	"github.com/mullion/mullion/internal/testenv"
	"github.com/mullion/mullion/net/internal/service/store/sqlite"
	st "github.com/mullion/mullion/net/internal/testkit/servicetest"
	"github.com/mullion/mullion/net/internal/testkit/storetest"
)

const database, log = sqlite.FileName, sqlite.FileName + "-wal"

// files is a folder's content by name.
type files map[string][]byte

func readFolder(t *testing.T, folder string) files {
	t.Helper()
	all := files{}
	for _, entry := range st.Got(os.ReadDir(folder)).Value(t) {
		all[entry.Name()] = st.Got(os.ReadFile(filepath.Join(folder, entry.Name()))).Value(t)
	}
	return all
}

func (f files) write(t *testing.T) (folder string) {
	t.Helper()
	folder = t.TempDir()
	for name, content := range f {
		st.OK(t, os.WriteFile(filepath.Join(folder, name), content, 0o600))
	}
	return folder
}

func TestADatabaseThatHasLostContentIsRefusedAndKept(t *testing.T) {
	folder := t.TempDir()
	st.OK(t, open(t, folder).Close())
	live := open(t, folder)
	storetest.Fill(t, live)
	crashed := readFolder(t, folder)
	backup := t.TempDir()
	st.OK(t, live.Backup(t.Context(), filepath.Join(backup, database)))
	st.OK(t, live.Close())
	stopped := readFolder(t, folder)
	emptied := maps.Clone(stopped)
	emptied[database] = nil

	for name, c := range map[string]struct {
		files files
		words string
	}{
		"empty":              {files{database: nil, log: crashed[log]}, "cut to 0 bytes"},
		"missing":            {files{log: crashed[log]}, "is missing"},
		"in its header":      {files{database: crashed[database][:50], log: crashed[log]}, "cut to 50 bytes"},
		"in its first page":  {files{database: crashed[database][:1000], log: crashed[log]}, "cut to 1000 of"},
		"after a page":       {files{database: crashed[database][:4096], log: crashed[log]}, "cut to 4096 of"},
		"zeroed":             {files{database: make([]byte, 8192), log: crashed[log]}, "not a database"},
		"half restored":      {files{database: readFolder(t, backup)[database], log: crashed[log]}, "is a backup"},
		"short after a stop": {files{database: stopped[database][:len(stopped[database])-4096]}, "has been cut"},
		"empty after a stop": {emptied, "cut to 0 bytes"},
	} {
		t.Run(name, func(t *testing.T) {
			folder := c.files.write(t)
			_, err := sqlite.Open(t.Context(), folder)
			st.Fails(t, err, c.words)
			_, err = sqlite.OpenAlone(t.Context(), folder)
			st.Fails(t, err, c.words)
			if !maps.EqualFunc(readFolder(t, folder), c.files, bytes.Equal) {
				t.Error("the folder was changed")
			}
		})
	}

	storetest.HoldsSample(t, open(t, crashed.write(t)))
	// A crash can come once the first page of the log has been folded in.
	if len(stopped[database]) <= len(crashed[database]) {
		t.Fatal("the log adds no pages")
	}
	copy(crashed[database], stopped[database][:4096])
	storetest.HoldsSample(t, open(t, crashed.write(t)))
	// Or in the first start, before anything is written.
	storetest.Fill(t, open(t, files{database: nil}.write(t)))
	// Whoever deletes the database wants a new one.
	delete(stopped, database)
	storetest.Fill(t, open(t, stopped.write(t)))
}

func TestADatabaseIsOpenedAloneOrNotAtAll(t *testing.T) {
	testenv.Slow(t)
	folder := t.TempDir()
	server := open(t, folder)
	storetest.Fill(t, server)
	_, err := sqlite.OpenAlone(t.Context(), folder)
	st.Fails(t, err, "stop its server first")
	st.OK(t, server.Close())

	alone := st.Got(sqlite.OpenAlone(t.Context(), folder)).Value(t)
	storetest.HoldsSample(t, alone)
	st.OK(t, alone.Close())
	storetest.HoldsSample(t, open(t, folder))
}
