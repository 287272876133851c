// Package natstest gives tests a real NATS server, inside the test's process.
package natstest

import (
	"fmt"
	"net"
	"net/netip"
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
func Start(t testing.TB, changes ...func(*server.Options)) *Server {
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
	seed := netip.MustParseAddrPort(probe.Addr().String())
	if err := probe.Close(); err != nil {
		t.Fatal(err)
	}
	port := int(seed.Port())
	for i := range size {
		name := fmt.Sprint("nats", i)
		servers[name] = Start(t, func(o *server.Options) {
			o.ServerName, o.Routes = name, server.RoutesFromStr("nats://"+seed.String())
			o.Cluster = server.ClusterOpts{Name: "test", Host: o.Host, Port: port}
		})
		port = server.RANDOM_PORT
	}
	return servers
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
func (s *Server) Restart(t testing.TB) {
	t.Helper()
	var err error
	s.running, err = server.NewServer(s.options.Clone())
	if err != nil {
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
