//go:build linux

package screens_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/mullion/mullion/engine/app/windowtest"
	"github.com/mullion/mullion/engine/replay"
	"github.com/mullion/mullion/internal/testenv"
)

// end sends a signal twice, as a closing terminal does, and waits for a clean exit.
func (w window) end(command *exec.Cmd, signal syscall.Signal) {
	w.t.Helper()
	for range 2 {
		if err := command.Process.Signal(signal); err != nil && !errors.Is(err, os.ErrProcessDone) {
			w.t.Fatal(err)
		}
	}
	w.Wait("the program to end", w.Exited)
	if !command.ProcessState.Success() {
		w.t.Errorf("after %v: %v. It wrote:\n%s", signal, command.ProcessState, w.Output())
	}
}

func TestASignalLeavesARecordingWhole(t *testing.T) {
	testenv.AllowHangups()
	path := filepath.Join(t.TempDir(), "match.replay")
	command := clientCommand(t, "--stage", "1", "--record", path)
	w := window{windowtest.Open(t, command), t}
	w.Wait("the match", func() bool { return strings.Contains(w.Output(), "screen:") })
	w.end(command, syscall.SIGHUP)
	if recorded, err := replay.Open(path); err != nil || recorded.Cut {
		t.Errorf("the recording is %+v, %v", recorded, err)
	}
}

func TestASignalStopsAHostedServer(t *testing.T) {
	folder := t.TempDir()
	command := clientCommand(t, "--host", "--listen", "127.0.0.1:0", "--name", "Ada")
	command.Env = append(command.Env, "XDG_CONFIG_HOME="+folder)
	w := window{windowtest.Open(t, command), t}
	w.see("Ada (you)")
	// SQLite removes its log when the database is closed.
	log := filepath.Join(folder, "mullion", "hosted", "mullion.db-wal")
	_, running := os.Stat(log)
	w.end(command, syscall.SIGTERM)
	if _, stopped := os.Stat(log); running != nil || stopped == nil {
		t.Errorf("the database's log: %v while it ran, and %v after", running, stopped)
	}
}

func TestASignalGivesUpTheSeat(t *testing.T) {
	server := startServer(t)
	command := clientCommand(t, "--join", server.LocalAddress(), "--name", "Ada")
	w := window{windowtest.Open(t, command), t}
	w.see("[Quick play")
	w.tap("Return", "Ada (you)")
	w.end(command, syscall.SIGINT)
	// The room of a player who has only vanished would wait for their return.
	if rooms := server.Hub.Stats().Rooms; rooms != 0 {
		t.Errorf("%d rooms are still open", rooms)
	}
}
