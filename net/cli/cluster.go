package cli

import (
	"context"
	"errors"
	"fmt"
	"math"
	"net"
	"strconv"

	"github.com/dustin/go-humanize"

	"github.com/mullion/mullion/net/internal/service/cluster"
	"github.com/mullion/mullion/net/internal/service/node"
	"github.com/mullion/mullion/net/internal/service/store/mongodb"
)

// clusterFlags make a server one of many. They are wired in here, so that a
// program which only hosts a game links neither MongoDB nor NATS.
type clusterFlags struct {
	Store           string   `setting:"" placeholder:"URL" help:"Keep the data in MongoDB instead of SQLite: mongodb://HOST/DATABASE."`
	NATS            string   `setting:"" name:"nats" placeholder:"URL" help:"Form one service with the other servers on this NATS: nats://HOST:PORT. It needs --store."`
	NATSCredentials string   `setting:"" name:"nats-credentials" placeholder:"FILE" help:"A NATS .creds file."`
	NATSReplicas    int      `setting:"" name:"nats-replicas" default:"1" help:"How many servers of a NATS cluster keep the shared state."`
	NATSMaxBytes    byteSize `setting:"" name:"nats-max-bytes" placeholder:"SIZE" help:"The most memory that NATS may use for the shared state, such as 64MiB. Some accounts require it."`
	NATSCA          string   `setting:"" name:"nats-ca" placeholder:"FILE" help:"The PEM certificates of a private authority that signed NATS's."`
	NATSCert        string   `setting:"" name:"nats-cert" placeholder:"FILE" help:"A PEM certificate to show to NATS, with --nats-key."`
	NATSKey         string   `setting:"" name:"nats-key" placeholder:"FILE" help:"That certificate's PEM key."`
	Advertise       string   `setting:"" placeholder:"HOST:PORT" help:"Where other servers send players who should come here. The default is this machine's own address."`
}

// byteSize is a flag such as 64MiB, 1GB or 500000.
type byteSize int64

func (s *byteSize) UnmarshalText(text []byte) error {
	bytes, err := humanize.ParseBytes(string(text))
	if err != nil || bytes > math.MaxInt64 {
		return fmt.Errorf("%q is not a size, such as 64MiB", text)
	}
	*s = byteSize(bytes)
	return nil
}

func (f clusterFlags) Validate() error {
	if (f.NATSCert == "") != (f.NATSKey == "") {
		return errors.New("--nats-cert and --nats-key go together")
	}
	if f.NATSMaxBytes != 0 && f.NATSMaxBytes < cluster.MinBytes {
		return fmt.Errorf("--nats-max-bytes must be at least %s", humanize.IBytes(cluster.MinBytes))
	}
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
	release, err := shared.Claim(ctx, mongodb.Serving)
	if err != nil {
		return nil, errors.Join(err, shared.Close())
	}
	config.Store = shared
	closeStore := func() {
		release()
		_ = shared.Close() // every write is durable already
	}
	if f.NATS == "" {
		return closeStore, nil
	}
	others, err := cluster.Join(ctx, cluster.Config{
		URL: f.NATS, Credentials: f.NATSCredentials, Replicas: f.NATSReplicas, MaxBytes: int64(f.NATSMaxBytes),
		Authority: f.NATSCA, Certificate: f.NATSCert, Key: f.NATSKey, Logger: node.Subsystem(config.Logger, "cluster"),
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
