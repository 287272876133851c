package cluster

import (
	"context"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net"
	"net/url"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// The version in these names keeps nodes that could not understand each other apart.
const (
	streamName  = "MULLION_V1"
	statePrefix = "mullion.v1.state."
	nodePrefix  = "mullion.v1.node."
	allSubject  = "mullion.v1.all"
)

// removalLifetime is how long the stream remembers that a record was removed. A
// node that reads this far behind has long since begun a new term.
const removalLifetime = 6 * LeaseLifetime

// minAPILevel is that of NATS 2.12. Some releases of 2.11 silently stretch a
// lease to removalLifetime.
const minAPILevel = 2

// JetStream's errors that the client library has no names for.
const (
	codeStreamFull       jetstream.ErrorCode = 10077
	codeMaxBytesRequired jetstream.ErrorCode = 10113
)

func hasCode(err error, code jetstream.ErrorCode) bool {
	failure, ok := errors.AsType[*jetstream.APIError](err)
	return ok && failure.ErrorCode == code
}

// checkURL comes before the client's own parsing, whose errors quote the URL.
func checkURL(list string) error {
	for address := range strings.SplitSeq(list, ",") {
		address = strings.TrimSpace(address)
		if !strings.Contains(address, "://") {
			address = "nats://" + address
		}
		parsed, err := url.Parse(address)
		if err != nil || parsed.Hostname() == "" || strings.Contains(parsed.Path+parsed.RawQuery+parsed.Fragment, "@") {
			return errors.New("the NATS URL is not valid: write nats://USER:PASSWORD@HOST:PORT, with any of , / ? # % in the password percent-encoded")
		}
		switch parsed.Scheme {
		case "nats", "tls", "ws", "wss":
		default:
			return errors.New("the NATS URL must start with nats://, tls://, ws:// or wss://")
		}
	}
	return nil
}

// connect makes a connection that does not reconnect by itself: the client gives
// up for good after some errors, and replays stale messages after others. It calls
// refused when NATS denies it a subject.
func (c *Cluster) connect(closed chan<- struct{}, refused func(error)) (*nats.Conn, error) {
	options := []nats.Option{
		nats.Name("mullion"), nats.NoReconnect(), nats.NoEcho(),
		nats.Timeout(requestTimeout), nats.FlusherTimeout(requestTimeout),
		nats.ClosedHandler(func(*nats.Conn) { close(closed) }),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) {
			if errors.Is(err, nats.ErrPermissionViolation) {
				refused(err)
			}
			c.config.Logger.Warn("NATS reports a problem", "error", err)
		}),
	}
	if c.config.Credentials != "" {
		options = append(options, nats.UserCredentials(c.config.Credentials))
	}
	if c.config.Authority != "" {
		options = append(options, nats.RootCAs(c.config.Authority))
	}
	if c.config.Certificate != "" {
		options = append(options, nats.ClientCert(c.config.Certificate, c.config.Key))
	}
	connection, err := nats.Connect(c.config.URL, options...)
	if err != nil {
		return nil, fmt.Errorf("connect to NATS: %w%s", err, c.config.tlsAdvice(err))
	}
	return connection, nil
}

// tlsAdvice returns what to add to a failure to connect. A server that demands a
// client's certificate may only hang up, so that has no error of its own.
func (c Config) tlsAdvice(err error) string {
	failure, _ := errors.AsType[*net.OpError](err)
	hungUp := failure != nil && failure.Op != "dial" || errors.Is(err, io.EOF)
	switch {
	case errors.As(err, new(x509.UnknownAuthorityError)):
		return "; give the authority that signed its certificate with --nats-ca"
	case hungUp && c.Certificate == "":
		return "; if it demands a certificate of its clients, give --nats-cert and --nats-key"
	}
	return ""
}

// openStream makes the stream if need be. It is kept in memory: the nodes can
// always say it all again.
func openStream(ctx context.Context, js jetstream.JetStream, config Config) (jetstream.Stream, error) {
	info, err := js.AccountInfo(ctx)
	switch {
	case errors.Is(err, jetstream.ErrJetStreamNotEnabled), errors.Is(err, jetstream.ErrJetStreamNotEnabledForAccount):
		return nil, errors.New("NATS runs without JetStream; start nats-server with --jetstream, and enable it for the account")
	case err != nil:
		return nil, fmt.Errorf("reach JetStream: %w", err)
	case info.API.Level < minAPILevel:
		return nil, errors.New("NATS is too old; version 2.12 or later is needed")
	}
	stream, err := js.CreateOrUpdateStream(ctx, jetstream.StreamConfig{
		Name:                   streamName,
		Subjects:               []string{statePrefix + ">"},
		Storage:                jetstream.MemoryStorage,
		Replicas:               config.Replicas,
		MaxBytes:               config.MaxBytes,
		Discard:                jetstream.DiscardNew, // a full stream must fail, not forget who is there
		MaxMsgsPerSubject:      1,
		AllowMsgTTL:            true,
		SubjectDeleteMarkerTTL: removalLifetime, // an expiry is announced, as an empty message
		Duplicates:             time.Second,
	})
	if hasCode(err, codeMaxBytesRequired) {
		return nil, errors.New("the NATS account requires each stream to have a size; give one, such as --nats-max-bytes 64MiB")
	}
	if err != nil {
		return nil, fmt.Errorf("make the stream %s: %w", streamName, err)
	}
	return stream, nil
}
