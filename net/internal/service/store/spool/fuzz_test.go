package spool_test

import (
	"log/slog"
	"os"
	"path/filepath"
	"testing"

	"github.com/mullion/mullion/net/internal/service/hub/board"
	"github.com/mullion/mullion/net/internal/service/store/spool"
	st "github.com/mullion/mullion/net/internal/testkit/servicetest"
)

// FuzzDrain holds any file to one of two ends: it is handed over, or set aside whole.
func FuzzDrain(f *testing.F) {
	samples, err := filepath.Glob("../../hub/board/testdata/spool*/*.json")
	if err != nil || len(samples) == 0 {
		f.Fatal("no samples", err)
	}
	for _, path := range samples {
		data, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		folder := t.TempDir()
		path := filepath.Join(folder, spool.FolderName, "kept.json")
		st.OK(t, os.Mkdir(filepath.Dir(path), 0o700))
		st.OK(t, os.WriteFile(path, data, 0o600))
		handed := false
		st.OK(t, spool.Open(folder, slog.New(slog.DiscardHandler)).Drain(func(board.Result, []byte) error {
			handed = true
			return nil
		}))
		aside, err := os.ReadFile(path + ".unread")
		st.Equal(t, err == nil && string(aside) == string(data), !handed)
	})
}
