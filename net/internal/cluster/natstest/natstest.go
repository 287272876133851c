// Package natstest gives tests a real NATS server, inside the test's process.
package natstest

import (
	"fmt"
	"net"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
)

const startTimeout = time.Minute

// Server is a NATS server on loopback that lasts as long as its test.
type Server struct {
	options server.Options
	running *server.Server
}

// Start starts a server with JetStream. Each of changes may alter its options.
func Start(t *testing.T, changes ...func(*server.Options)) *Server {
	t.Helper()
	s := &Server{options: server.Options{
		Host: "127.0.0.1", Port: server.RANDOM_PORT, JetStream: true, StoreDir: t.TempDir(), NoLog: true, NoSigs: true,
	}}
	for _, change := range changes {
		change(&s.options)
	}
	s.Restart(t)
	t.Cleanup(s.Stop)
	return s
}

// Address returns the server's host and port.
func (s *Server) Address() string { return fmt.Sprintf("%s:%d", s.options.Host, s.options.Port) }

// URL returns what clients connect to.
func (s *Server) URL() string { return "nats://" + s.Address() }

// Stop ends the server, which loses the streams that it kept in memory.
func (s *Server) Stop() {
	s.running.Shutdown()
	s.running.WaitForShutdown()
}

// Restart runs a stopped server again on the same port.
func (s *Server) Restart(t *testing.T) {
	t.Helper()
	var err error
	if s.running, err = server.NewServer(s.options.Clone()); err != nil {
		t.Fatal(err)
	}
	s.running.Start()
	if !s.running.ReadyForConnections(startTimeout) {
		t.Fatal("NATS did not start")
	}
	if address, ok := s.running.Addr().(*net.TCPAddr); ok {
		s.options.Port = address.Port
	}
}
