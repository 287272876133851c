//go:build linux

package checks

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"

	"github.com/mullion/mullion/internal/testenv"
)

const anyPort = "127.0.0.1:0"

// runningServer is a `mullion serve`, which ends with the test at the latest.
type runningServer struct {
	sh           testenv.Shell
	address, log string
	// stop asks the server to end, and waits until it has.
	stop func()
}

func serve(sh testenv.Shell, b build, listen, data string, flags ...string) *runningServer {
	t := sh.T
	t.Helper()
	s := &runningServer{sh: sh, log: filepath.Join(t.TempDir(), "log")}
	log, err := os.Create(s.log)
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()
	command := sh.Command(b.mullion(), append([]string{"serve", "--listen", listen, "--data", data, "--login-burst", "100", "--log-format", "json", "--json"}, flags...)...)
	command.Stderr = log
	testenv.EndWithTest(command)
	output, err := command.StdoutPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	wait := sync.OnceValue(command.Wait)
	t.Cleanup(func() { _ = wait() }) // the end of the test has killed it
	s.stop = func() {
		if err := errors.Join(command.Process.Signal(syscall.SIGTERM), wait()); err != nil {
			t.Fatalf("the server ended badly: %v\n%s", err, s.readLog())
		}
	}
	var ready struct{ Listening string }
	if err := json.NewDecoder(output).Decode(&ready); err != nil {
		t.Fatalf("the server did not start: %v\n%s", err, s.readLog())
	}
	s.address = ready.Listening
	return s
}

func (s *runningServer) readLog() string { return s.sh.In("").Read(s.log) }

// loggedHash returns the hash that the server's world had at the end of a match.
func (s *runningServer) loggedHash(match string) string {
	for line := range strings.Lines(s.readLog()) {
		if logged := (ending{}); json.Unmarshal([]byte(line), &logged) == nil && logged.Match == match && logged.Hash != "" {
			return logged.Hash
		}
	}
	return ""
}

// ending is how a match ended for one client.
type ending struct {
	Match          string
	Hash           string `json:"state_hash"`
	Score, Resyncs int
	Replay         []byte
}

// startMatch has two accounts play in real time, and returns a function that waits for the end.
func (s *runningServer) startMatch(b build, game, host, guest string) (await func() [2]ending) {
	var output, complaint bytes.Buffer
	command := s.sh.Command(b.player(), s.address, "play", game, host, guest)
	command.Stdout, command.Stderr = &output, &complaint
	if err := command.Start(); err != nil {
		s.sh.T.Fatal(err)
	}
	return func() [2]ending {
		if err := command.Wait(); err != nil {
			s.sh.T.Fatalf("play %s: %v\n%sThe server logged:\n%s", game, err, &complaint, s.readLog())
		}
		return decode[[2]ending](s.sh, output.String())
	}
}
