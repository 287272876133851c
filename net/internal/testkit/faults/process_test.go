//go:build unix

package faults_test

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/netip"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/internal/testenv"
	"github.com/mullion/mullion/net/cli"
	"github.com/mullion/mullion/net/internal/service/hub"
	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/internal/service/node"
	"github.com/mullion/mullion/net/internal/testkit/testgame"
)

// The test binary is also the server. These variables tell it to be one.
const (
	roleVariable = "FAULTS_ROLE"
	dataVariable = "FAULTS_DATA"
)

const (
	roleCommand = "command" // the ordinary command line
	roleRated   = "rated"   // the same, for a rated game
	roleHasty   = "hasty"   // a server with no countdown, cheap hashes and no rate limits
	roleCramped = "cramped" // a hasty server whose files cannot grow past crampedBytes
)

const crampedBytes = 1 << 20

// freezeFile, in a server's data folder, makes it freeze in the middle of
// creating its next room.
const freezeFile = "freeze"

// patience is how long anything may take on a loaded machine.
const patience = 90 * time.Second

func TestMain(m *testing.M) {
	role := os.Getenv(roleVariable)
	if role == "" {
		os.Exit(m.Run())
	}
	if len(os.Args) > 1 && os.Args[1] == "load-server" {
		cli.Main(freezingGame{}) // which ends with its input by itself
	}
	go func() { // outlive no test
		_, _ = io.Copy(io.Discard, os.Stdin)
		os.Exit(1)
	}()
	if role == roleCommand {
		cli.Main(freezingGame{})
	}
	if role == roleRated {
		cli.Main(ratedGame{})
	}
	if err := serveHastily(role == roleCramped); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	select {}
}

type freezingGame struct{ testgame.Game }

func (freezingGame) Prepare(*engine.Match) error {
	if os.Remove(filepath.Join(os.Getenv(dataVariable), freezeFile)) == nil {
		defer time.Sleep(time.Second / 4) // the signal may reach another thread first
		return syscall.Kill(os.Getpid(), syscall.SIGSTOP)
	}
	return nil
}

// briefGame ends almost at once.
func briefGame() engine.Game { return testgame.Game{Ticks: 2} }

func serveHastily(cramped bool) error {
	if cramped {
		if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: crampedBytes, Max: crampedBytes}); err != nil {
			return err
		}
	}
	const unlimited = 1e6
	n, err := node.Start(context.Background(), node.Config{
		Games: []engine.Game{briefGame()}, Listen: "127.0.0.1:0", Data: os.Getenv(dataVariable),
		Limits: hub.Limits{LoginBurst: unlimited, RequestRate: unlimited, ChatRate: unlimited},
		Match:  hub.MatchConfig{SkipCountdown: true}, PasswordCost: account.Cost{MemoryKiB: 8, Passes: 1},
	})
	if err != nil {
		return err
	}
	return json.NewEncoder(os.Stdout).Encode(map[string]string{"listening": n.Address()})
}

// server is a server's process.
type server struct {
	Listening, Metrics string
	data               string
	process            *os.Process
	exited             chan struct{}
	status             error
}

func command(t *testing.T, role, data string, args ...string) *exec.Cmd {
	t.Helper()
	testenv.Slow(t)
	c := exec.CommandContext(t.Context(), os.Args[0], args...)
	c.Env = append(os.Environ(), roleVariable+"="+role, dataVariable+"="+data)
	must(c.StdinPipe())(t)
	return c
}

func start(t *testing.T, role, data string, args ...string) *server {
	t.Helper()
	return launch(t, command(t, role, data, args...), data)
}

// launch starts a server's command, and waits until it listens.
func launch(t *testing.T, c *exec.Cmd, data string) *server {
	t.Helper()
	if c.Stderr == nil {
		c.Stderr = t.Output()
	}
	output := must(c.StdoutPipe())(t)
	check(t, c.Start())
	s := &server{data: data, process: c.Process, exited: make(chan struct{})}
	line, err := bufio.NewReader(output).ReadBytes('\n')
	go func() {
		s.status = c.Wait()
		close(s.exited)
	}()
	t.Cleanup(s.kill)
	check(t, err)
	check(t, json.Unmarshal(line, s))
	return s
}

func serve(t *testing.T, data string, flags ...string) *server {
	t.Helper()
	return launch(t, serveCommand(t, data, flags...), data)
}

func serveCommand(t *testing.T, data string, flags ...string) *exec.Cmd {
	t.Helper()
	return command(t, roleCommand, data, append([]string{"serve", "--json", "--listen", "127.0.0.1:0", "--data", data}, flags...)...)
}

func (s *server) kill() {
	_ = s.process.Kill() // fails if it has ended already
	<-s.exited
}

func (s *server) port() uint16 { return netip.MustParseAddrPort(s.Listening).Port() }

func (s *server) get(t *testing.T, path string) string {
	t.Helper()
	response := must(http.DefaultClient.Do(must(http.NewRequestWithContext(t.Context(), http.MethodGet, "http://"+s.Metrics+path, nil))(t)))(t)
	defer response.Body.Close()
	return string(must(io.ReadAll(response.Body))(t))
}

// reports waits for a metric to have a value.
func (s *server) reports(t *testing.T, metric string, value int) {
	t.Helper()
	line := fmt.Sprintf("\nmullion_%s %d\n", metric, value)
	until(t, s.Listening+" reports"+line, func() bool { return strings.Contains(s.get(t, "/metrics"), line) })
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		check(t, err)
		return value
	}
}

func until(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting until ", what)
		}
	}
}
