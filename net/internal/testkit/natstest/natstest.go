// Package natstest gives tests a real nats-server, which `make test` installs.
// [testenv.Program] says what happens when there is none.
package natstest

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/mullion/mullion/internal/testenv"
)

const patience = time.Minute

var readyInLog = regexp.MustCompile(`(?s)Listening for client connections on 127\.0\.0\.1:(\d+).*Server is ready`)

// Server is a NATS server on loopback that lasts as long as its test.
type Server struct {
	program, folder, port string

	interrupt func()
	exited    chan struct{}
}

// Start starts a server with JetStream. The lines of config, in nats-server's own
// syntax, end its configuration file, and so override that: "jetstream: disabled".
// They may not set the address or the store's folder.
func Start(t testing.TB, config ...string) *Server {
	t.Helper()
	const anyPort = "-1"
	s := &Server{program: testenv.Program(t, "nats-server"), folder: t.TempDir(), port: anyPort}
	content := "jetstream: enabled\n" + strings.Join(config, "\n") + "\n"
	if err := os.WriteFile(filepath.Join(s.folder, "nats.conf"), []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Stop)
	s.Restart(t)
	return s
}

// StartCluster starts servers that replicate each other's streams, and returns
// them by name. They may not have elected a leader yet.
func StartCluster(t *testing.T, size int) map[string]*Server {
	t.Helper()
	servers := map[string]*Server{}
	// The first server has no one to call, but JetStream demands a route: its own.
	probe, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	first := probe.Addr().String()
	if err := probe.Close(); err != nil {
		t.Fatal(err)
	}
	listen := first
	for i := range size {
		name := fmt.Sprint("nats", i)
		servers[name] = Start(t, "server_name: "+name, fmt.Sprintf(`cluster { name: test, listen: %q, routes: ["nats://%s"] }`, listen, first))
		listen = "127.0.0.1:-1"
	}
	return servers
}

// Address returns the server's host and port.
func (s *Server) Address() string { return "127.0.0.1:" + s.port }

// URL returns what clients connect to.
func (s *Server) URL() string { return "nats://" + s.Address() }

// Log returns what the server has logged since it last started.
func (s *Server) Log() string {
	log, _ := os.ReadFile(filepath.Join(s.folder, "log")) // Restart has made it
	return string(log)
}

// Stop ends the server, which loses the streams that it kept in memory.
func (s *Server) Stop() {
	if s.exited != nil {
		s.interrupt()
		<-s.exited
	}
}

// Restart runs a stopped server again on the same port, and waits until it is ready.
func (s *Server) Restart(t testing.TB) {
	t.Helper()
	log, err := os.Create(filepath.Join(s.folder, "log"))
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()
	// Not the test's context: the server must outlast the cleanups of its clients.
	ctx, interrupt := context.WithCancel(context.Background())
	process := exec.CommandContext(ctx, s.program, "--config", "nats.conf", "--addr", "127.0.0.1", "--port", s.port, "--store_dir", s.folder)
	process.Dir, process.Stderr, process.WaitDelay = s.folder, log, patience
	process.Cancel = func() error { return process.Process.Signal(os.Interrupt) }
	testenv.EndWithTest(process)
	if err := process.Start(); err != nil {
		interrupt()
		t.Fatal(err)
	}
	exited := make(chan struct{})
	s.interrupt, s.exited = interrupt, exited
	go func() {
		_ = process.Wait() // the log says why it ended
		close(exited)
	}()
	if err := s.awaitReady(); err != nil {
		t.Fatalf("nats-server %v:\n%s", err, s.Log())
	}
}

// awaitReady also learns the port from the log.
func (s *Server) awaitReady() error {
	timeout := time.After(patience)
	for {
		if found := readyInLog.FindStringSubmatch(s.Log()); found != nil {
			s.port = found[1]
			return nil
		}
		select {
		case <-s.exited:
			return errors.New("ended")
		case <-timeout:
			return errors.New("did not get ready")
		case <-time.After(10 * time.Millisecond):
		}
	}
}
