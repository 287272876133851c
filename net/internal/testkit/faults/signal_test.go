//go:build unix

package faults_test

import (
	"bufio"
	"errors"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/mullion/mullion/internal/testenv"
	"github.com/mullion/mullion/net/internal/service/store"
	"github.com/mullion/mullion/net/internal/service/store/sqlite"
)

// playing returns a player in a match on a server.
func playing(t *testing.T, s *server) *player {
	t.Helper()
	p := register(t, s, "Ada")
	p.create(t, s)
	p.begin(t)
	p.playsOn(t)
	return p
}

// endsWithOneResult waits for a clean end.
func (s *server) endsWithOneResult(t *testing.T) {
	t.Helper()
	<-s.exited
	check(t, s.status)
	if _, err := os.Stat(filepath.Join(s.data, "admin.json")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("admin.json is left: %v", err)
	}
	kept, results := must(sqlite.Open(t.Context(), s.data))(t), 0
	defer kept.Close()
	check(t, kept.Export(t.Context(), func(r store.Record) error {
		if r.Result != nil {
			results++
		}
		return nil
	}))
	if results != 1 {
		t.Errorf("%d results were kept", results)
	}
}

func TestAServerKeepsItsResultOnEveryEndingSignal(t *testing.T) {
	testenv.Slow(t)
	testenv.AllowHangups()
	t.Parallel()
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP} {
		t.Run(signal.String(), func(t *testing.T) {
			t.Parallel()
			data := t.TempDir()
			c := serveCommand(t, data, "--shutdown-timeout", "100ms")
			// Whatever reads the log goes with the terminal.
			reader, writer, err := os.Pipe()
			check(t, err)
			defer writer.Close()
			c.Stderr = writer
			s := launch(t, c, data)
			playing(t, s)
			check(t, reader.Close())
			check(t, s.process.Signal(signal))
			s.endsWithOneResult(t)
		})
	}
}

func TestOnlyASecondRequestCutsMatchesShort(t *testing.T) {
	testenv.Slow(t)
	testenv.AllowHangups()
	t.Parallel()
	s := serve(t, t.TempDir(), "--shutdown-timeout", "1h")
	p := playing(t, s)
	check(t, s.process.Signal(syscall.SIGTERM))
	until(t, "the server drains", func() bool { return strings.Contains(s.get(t, "/healthz"), "drain") })
	time.Sleep(1500 * time.Millisecond) // signals closer together are one
	check(t, s.process.Signal(syscall.SIGHUP))
	p.playsOn(t)
	p.playsOn(t)
	check(t, s.process.Signal(syscall.SIGINT))
	s.endsWithOneResult(t)
}

func TestAServerUnderNohupIgnoresAHangup(t *testing.T) {
	t.Parallel()
	nohup, data := testenv.Program(t, "nohup"), t.TempDir()
	c := serveCommand(t, data, "--shutdown-timeout", "1ms")
	c.Path, c.Args = nohup, append([]string{nohup}, c.Args...)
	s := launch(t, c, data)
	check(t, s.process.Signal(syscall.SIGHUP))
	playing(t, s)
	check(t, s.process.Signal(syscall.SIGTERM))
	s.endsWithOneResult(t)
}

func TestAFrozenServerKeepsItsDataFolder(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	s := serve(t, t.TempDir())
	check(t, s.process.Signal(syscall.SIGSTOP))
	refuses(t, serveCommand(t, s.data), "is in use by")
	s.kill()
	serve(t, s.data)
}

func refuses(t *testing.T, c *exec.Cmd, words string) {
	t.Helper()
	if output, err := c.CombinedOutput(); err == nil || !strings.Contains(string(output), words) {
		t.Errorf("%v gave %v, want %q:\n%s", c.Args[1:], err, words, output)
	}
}

func TestAToolThatIsHungUpOnSaysSoAndLeavesNothing(t *testing.T) {
	testenv.Slow(t)
	testenv.AllowHangups()
	t.Parallel()
	for name, tool := range map[string]struct {
		line string
		// busy is the progress to wait for. Without one it is a replay that has begun.
		busy string
	}{
		"sim":  {"sim --seconds 80000 --record match.replay", ""},
		"demo": {"demo --seconds 3600 --record match.replay", "playing: 5 of"},
		"load": {"load --rooms 2 --seconds 3600 --warmup 1h", "starting their matches"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			folder, temporary := t.TempDir(), t.TempDir()
			replay := filepath.Join(folder, "match.replay")
			c := command(t, roleCommand, folder, strings.Fields(strings.Replace(tool.line, "match.replay", replay, 1))...)
			c.Env, c.SysProcAttr = append(c.Env, "TMPDIR="+temporary), &syscall.SysProcAttr{Setpgid: true}
			progress := bufio.NewReader(must(c.StderrPipe())(t))
			check(t, c.Start())
			for line := ""; !strings.Contains(line, tool.busy); {
				line = must(progress.ReadString('\n'))(t)
			}
			if tool.busy == "" {
				until(t, "the replay has begun", func() bool { _, err := os.Stat(replay); return err == nil })
			}
			// A terminal signals the whole group, and so load's server too.
			check(t, syscall.Kill(-c.Process.Pid, syscall.SIGHUP))
			rest := string(must(io.ReadAll(progress))(t))
			if err := c.Wait(); c.ProcessState.ExitCode() != 1 || !strings.HasSuffix(rest, ": stopped by a signal (hangup)\n") {
				t.Errorf("%v: %s", err, rest)
			}
			if left := must(os.ReadDir(temporary))(t); len(left) > 0 {
				t.Errorf("left behind: %v", left)
			}
			if strings.Contains(tool.line, "--record") {
				check(t, command(t, roleCommand, folder, "verify", replay).Run())
			}
		})
	}
}
