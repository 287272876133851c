package sqlite_test

import (
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/mullion/mullion/internal/testenv"
	"github.com/mullion/mullion/net/internal/service/hub/board"
	"github.com/mullion/mullion/net/internal/service/store"
	st "github.com/mullion/mullion/net/internal/testkit/servicetest"
	"github.com/mullion/mullion/net/internal/testkit/storetest"
)

// As under systemd's ProtectSystem=strict, only the data folder can be written.
func TestNoTemporaryFolderIsNeeded(t *testing.T) {
	t.Setenv("TMPDIR", "")
	if !testenv.InNamespaces(t, syscall.CLONE_NEWNS) {
		return
	}
	const data = "/tmp/data"
	testenv.Need(t, syscall.Mount("", "/", "", syscall.MS_REC|syscall.MS_PRIVATE, ""))
	st.OK(t, syscall.Mount("", "/var/tmp", "tmpfs", syscall.MS_RDONLY, ""))
	st.OK(t, syscall.Mount("", "/tmp", "tmpfs", 0, ""))
	st.OK(t, os.Mkdir(data, 0o700))
	st.OK(t, syscall.Mount("", data, "tmpfs", 0, ""))
	st.OK(t, syscall.Mount("", "/tmp", "", syscall.MS_REMOUNT|syscall.MS_RDONLY, ""))
	st.OK(t, os.Chdir("/tmp"))

	s := open(t, data)
	storetest.Fill(t, s)
	st.OK(t, s.Export(t.Context(), func(r store.Record) error {
		for i := 0; r.Result != nil && i < 1000; i++ {
			another := *r.Result
			another.Match = board.MatchID(fmt.Sprint("match ", i))
			st.OK(t, s.AddResult(t.Context(), another, nil))
		}
		return nil
	}))
	st.OK(t, s.Backup(t.Context(), filepath.Join(data, "backup.db")))
	st.OK(t, s.DeleteAccount(t.Context(), 1))
}
