package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"github.com/mullion/mullion/internal/stamp"
	"github.com/mullion/mullion/net/internal/control/trust"
	"github.com/mullion/mullion/net/internal/play/netcode"
	"github.com/mullion/mullion/net/internal/play/room"
	"github.com/mullion/mullion/net/internal/service/hub"
	"github.com/mullion/mullion/net/internal/service/node"
	"github.com/mullion/mullion/net/internal/service/operator"
	"github.com/mullion/mullion/net/internal/service/web"
	"github.com/mullion/mullion/net/lobby"
)

// dataFlags are what serve and the commands that look after it have in common.
type dataFlags struct {
	Config settingsFile `placeholder:"FILE" help:"A TOML file of settings, named as the flags are. Flags and the environment win over it."`
	Data   string       `setting:"" default:"data" placeholder:"DIR" help:"The folder of the database and the certificate (default: ${default})."`
}

type serveCommand struct {
	dataFlags `embed:""`

	Listen    string         `setting:"" default:":${port}" placeholder:"HOST:PORT" help:"Where players connect, by TCP and UDP. Port 0 picks one (default: ${default})."`
	RoomPorts room.PortRange `setting:"" placeholder:"A-B" help:"Give each room its own UDP port from this range."`
	Metrics   string         `setting:"" default:"127.0.0.1:0" placeholder:"HOST:PORT" help:"Where to serve /metrics and /healthz, or \"off\" (default: ${default})."`
	Sync      netcode.Sync   `setting:"" placeholder:"MODE" help:"auto, inputs, snapshots or views."`
	DebugSync bool           `setting:"" help:"After a wrong hash, have clients name the first tick, entity and component that differ."`

	MaxLoad maxLoad `setting:"" default:"${max_load}" placeholder:"PERCENT" help:"The share of the cores' time up to which matches are let start, or \"off\" (default: ${default})."`

	ShutdownTimeout time.Duration `setting:"" default:"1m" help:"How long running matches may go on after SIGTERM."`
	LogLevel        slog.Level    `setting:"" default:"info" help:"debug, info, warn or error."`
	LogFormat       logFormat     `setting:"" default:"text" help:"text or json."`

	Certificate certificateFlags `embed:"" group:"Certificate:"`
	Proxies     proxyFlags       `embed:"" group:"Behind a proxy:"`
	Browsers    webFlags         `embed:"" group:"Browsers:"`
	Cluster     clusterFlags     `embed:"" group:"Many servers:"`
	Replays     replayFlags      `embed:"" group:"Replays:"`
	Limits      limitFlags       `embed:"" group:"Limits:"`
}

// logFormat is "text" or "json". Like the other choices, it may be typed in any case.
type logFormat string

func (f *logFormat) UnmarshalText(text []byte) error {
	*f = logFormat(strings.ToLower(strings.TrimSpace(string(text))))
	if *f != "text" && *f != "json" {
		return fmt.Errorf("unknown format %q: choose from text, json", text)
	}
	return nil
}

// maxLoad is typed as a percentage or "off", and held as [room.ServerConfig] takes it.
type maxLoad struct{ share float64 }

func (l *maxLoad) UnmarshalText(text []byte) error {
	typed := strings.ToLower(strings.TrimSpace(string(text)))
	if typed == "off" {
		l.share = math.Inf(1)
		return nil
	}
	percent, err := strconv.Atoi(strings.TrimSpace(strings.TrimSuffix(typed, "%")))
	if err != nil || percent < 1 || percent > 100 {
		return fmt.Errorf("%q is neither a whole percentage from 1 to 100, nor off", text)
	}
	l.share = float64(percent) / 100
	return nil
}

func (l maxLoad) String() string {
	if math.IsInf(l.share, 1) {
		return "off"
	}
	return fmt.Sprintf("%.0f", 100*l.share)
}

// limitFlags converts to hub.Limits.
type limitFlags struct {
	Players     int           `setting:"" name:"max-players" default:"${players}" help:"Players logged in at once."`
	Rooms       int           `setting:"" name:"max-rooms" default:"${rooms}" help:"Rooms open at once."`
	LoginBurst  int           `setting:"" default:"${login_burst}" help:"Logins and registrations at once from one address."`
	LoginRate   float64       `setting:"" default:"${login_rate}" help:"The same, each second, once the burst is spent."`
	RequestRate float64       `setting:"" default:"${request_rate}" help:"Requests a second from one connection."`
	ChatRate    float64       `setting:"" default:"${chat_rate}" help:"Chat lines, messages and invitations a second from one connection."`
	IdleRoom    time.Duration `setting:"" default:"${idle_room}" help:"How long a room may wait with nothing happening."`
}

// serverDefaults fills in the defaults that the tags above refer to.
func serverDefaults() kong.Vars {
	d, text := hub.DefaultLimits(), fmt.Sprint
	return kong.Vars{
		"port": text(lobby.DefaultPort), "players": text(d.Players), "rooms": text(d.Rooms), "login_burst": text(d.LoginBurst),
		"login_rate": text(d.LoginRate), "request_rate": text(d.RequestRate), "chat_rate": text(d.ChatRate), "idle_room": text(d.IdleRoom),
		"max_load": maxLoad{room.DefaultMaxLoad}.String(),
	}
}

func (serveCommand) Help() string {
	return `Each setting is also an environment variable, and a key of the --config file.
SIGTERM, SIGINT or SIGHUP lets running matches finish. Another signal, a second or more later,
ends them where they stand, and keeps their results.

Example:

    mullion serve --listen :4242 --data data`
}

func (l limitFlags) Validate() error {
	if !(min(float64(l.Players), float64(l.Rooms), float64(l.LoginBurst), l.LoginRate, l.RequestRate, l.ChatRate, float64(l.IdleRoom)) > 0) {
		return errors.New("--max-players, --max-rooms, --login-burst, --login-rate, --request-rate, --chat-rate and --idle-room must each be above zero")
	}
	return nil
}

func (c *serveCommand) Run(in *invocation) error {
	config, err := c.nodeConfig(in)
	if err != nil {
		return err
	}
	// Before anything is opened, or a newer program would migrate a running server's database.
	if err := operator.CheckUnused(in.ctx, c.Data); err != nil {
		return err
	}
	renewer, err := c.Certificate.open(&config)
	if err != nil {
		return err
	}
	defer renewer.stop()
	leave, err := c.Cluster.connect(in.ctx, &config)
	if err != nil {
		return err
	}
	defer leave()
	browsers, err := c.Browsers.listen(&config, c.Proxies.before(webPort))
	if err != nil {
		return err
	}
	if browsers != nil {
		defer browsers.Close()
	}
	n, err := node.Start(in.ctx, config)
	if err != nil {
		return err
	}
	defer n.Close()
	if browsers != nil {
		browsers.Serve(web.Node{Lobby: n.Serve, Rooms: n.Rooms.Serve, Peers: n.Peers.Nodes, Address: cmp.Or(config.Advertise, n.ShareAddress())})
	}
	renewer.start(n.WebURL)
	metrics := ""
	if c.Metrics != "off" && c.Metrics != "" {
		door, err := operator.OpenMetrics(c.Metrics, n)
		if err != nil {
			return err
		}
		defer door.Close()
		metrics = door.Address
	}
	admin, err := operator.OpenAdmin(c.Data, n, metrics)
	if err != nil {
		return err
	}
	defer admin.Close()

	ready := map[string]string{"listening": n.Address(), "web": n.WebURL, "metrics": metrics, "fingerprint": trust.ShownFingerprint(n.Identity)}
	if err := in.report(ready, "listening on %s", n.Address()); err != nil {
		return err
	}
	log := node.Subsystem(config.Logger, "server")
	log.Info("started", "version", stamp.Version(""), "share", n.ShareAddress(), "web", n.WebURL, "metrics", metrics, "fingerprint", ready["fingerprint"])

	<-in.ctx.Done()
	ctx, cancel := context.WithTimeout(in.hurry, c.ShutdownTimeout)
	defer cancel()
	defer log.Info("stopped")
	return n.Shutdown(ctx)
}

func (c *serveCommand) nodeConfig(in *invocation) (node.Config, error) {
	if c.Data == "" {
		return node.Config{}, errors.New("--data is empty: name a folder")
	}
	options := &slog.HandlerOptions{Level: c.LogLevel}
	config := node.Config{
		Games: in.Games, Handlers: in.Handlers, Hooks: hub.Hooks(in.Hooks), Listen: c.Listen, Data: c.Data, RoomPorts: c.RoomPorts,
		Limits: hub.Limits(c.Limits), Match: hub.MatchConfig{Sync: c.Sync, Debug: c.DebugSync},
		MaxLoad: c.MaxLoad.share, OwnsProcess: true,
		Proxies: c.Proxies.before(lobbyPort), Replays: c.Replays.budget(),
		Logger: slog.New(slog.NewTextHandler(in.Stderr, options)),
	}
	if c.LogFormat == "json" {
		config.Logger = slog.New(slog.NewJSONHandler(in.Stderr, options))
	}
	return config, nil
}
