package cli

import (
	"context"
	"errors"
	"fmt"
	"net"
	"strconv"

	"github.com/mullion/mullion/net/internal/service/cluster"
	"github.com/mullion/mullion/net/internal/service/node"
	"github.com/mullion/mullion/net/internal/service/store/mongodb"
)

// clusterFlags make a server one of many. They are wired in here, so that a
// program which only hosts a game links neither MongoDB nor NATS.
type clusterFlags struct {
	Store           string `setting:"" placeholder:"URL" help:"Keep the data in MongoDB instead of SQLite: mongodb://HOST/DATABASE."`
	NATS            string `setting:"" name:"nats" placeholder:"URL" help:"Form one service with the other servers on this NATS: nats://HOST:PORT. It needs --store."`
	NATSCredentials string `setting:"" name:"nats-credentials" placeholder:"FILE" help:"A NATS .creds file."`
	NATSReplicas    int    `setting:"" name:"nats-replicas" default:"1" help:"How many servers of a NATS cluster keep the shared state."`
	Advertise       string `setting:"" placeholder:"HOST:PORT" help:"Where other servers send players who should come here. The default is this machine's own address."`
}

func (f clusterFlags) Validate() error {
	if f.NATS != "" && f.Store == "" {
		return errors.New("--nats needs --store mongodb://...: the servers of one service must share their accounts")
	}
	if f.NATSReplicas < 1 || f.NATSReplicas > cluster.MaxReplicas {
		return fmt.Errorf("--nats-replicas must be from 1 to %d", cluster.MaxReplicas)
	}
	if f.Advertise == "" {
		return nil
	}
	host, port, _ := net.SplitHostPort(f.Advertise)
	if number, err := strconv.ParseUint(port, 10, 16); err != nil || number == 0 || host == "" || net.ParseIP(host).IsUnspecified() {
		return fmt.Errorf("--advertise needs an address that players can connect to, such as eu1.example.org:4242, not %q", f.Advertise)
	}
	return nil
}

// connect fills in the store and the peers that the flags ask for. Call leave
// after the node has closed.
func (f clusterFlags) connect(ctx context.Context, config *node.Config) (leave func(), err error) {
	config.Advertise = f.Advertise
	if f.Store == "" {
		return func() {}, nil
	}
	shared, err := mongodb.Open(ctx, f.Store)
	if err != nil {
		return nil, err
	}
	config.Store = shared
	closeStore := func() { _ = shared.Close() } // every write is durable already
	if f.NATS == "" {
		return closeStore, nil
	}
	others, err := cluster.Join(ctx, cluster.Config{
		URL: f.NATS, Credentials: f.NATSCredentials, Replicas: f.NATSReplicas, Logger: node.Subsystem(config.Logger, "cluster"),
	})
	if err != nil {
		closeStore()
		return nil, err
	}
	config.Peers = others
	return func() {
		others.Close()
		closeStore()
	}, nil
}
