package cli

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"runtime/pprof"
	"slices"
	"strconv"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/net/internal/play/netcode"
	"github.com/mullion/mullion/net/internal/play/room"
	"github.com/mullion/mullion/net/internal/tools/load"
)

const (
	maxLoadRooms   = 2000
	maxLoadSeconds = 3600
	loadPlayers    = 4
	maxLoadPlayers = 16_000
	// loadStage is played by default, in a game that has it.
	loadStage = "storm"
)

// loadServerFlags are those that load passes on to its server.
type loadServerFlags struct {
	Game    string       `help:"The game to play. The default is the program's first."`
	Rooms   int          `help:"How many rooms to fill." default:"100"`
	Sync    netcode.Sync `placeholder:"MODE" help:"inputs, snapshots or views. The default is views if the game has them, or else inputs if it is deterministic."`
	MaxLoad maxLoad      `default:"${max_load}" placeholder:"PERCENT" help:"As for serve. With \"off\", every room plays (default: ${default})."`
	Profile string       `placeholder:"FILE" help:"Write the server's CPU profile, for go tool pprof."`
}

type loadCommand struct {
	loadServerFlags
	Seconds int           `help:"How long to measure." default:"20"`
	Warmup  time.Duration `help:"How long the last room plays before that." default:"5s"`
	Players int           `help:"How many play in each room. The default is 4, or the nearest that the game allows."`
	Stage   string        `help:"A stage's name. The default is storm, if the game has it."`
	Heavy   int           `placeholder:"N" help:"Give so many of the rooms the option crowd=10."`
	Cores   int           `help:"How many cores the server may use." default:"1"`
}

type loadReport struct {
	Rooms         int     `json:"rooms"`
	Admitted      int     `json:"admitted_rooms"`
	Refused       int     `json:"refused_rooms"`
	Players       int     `json:"players"`
	Dropped       int     `json:"dropped"`
	Ticks         uint64  `json:"ticks"`
	SkippedTicks  uint64  `json:"skipped_ticks"`
	LateTickShare float64 `json:"late_tick_share"`

	InputDelayMillis    float64 `json:"input_delay_ms"`
	InputDelayP99Millis float64 `json:"input_delay_p99_ms"`

	CPUCores         float64 `json:"cpu_cores"`
	CPUVersusFloor   float64 `json:"cpu_vs_floor"`
	CPUVersusOwnEnd  float64 `json:"cpu_vs_own_end"`
	RoomCPUMillis    float64 `json:"cpu_ms_per_room_s"`
	FloorTickMicros  float64 `json:"floor_tick_us"`
	FloorSendMicros  float64 `json:"floor_send_us"`
	FloorReadMicros  float64 `json:"floor_receive_us"`
	MemoryBytes      uint64  `json:"memory_bytes"`
	RoomBytes        uint64  `json:"bytes_per_room"`
	DatagramsIn      float64 `json:"datagrams_in_per_s"`
	DatagramsOut     float64 `json:"datagrams_out_per_s"`
	BytesIn          float64 `json:"bytes_in_per_s"`
	BytesOut         float64 `json:"bytes_out_per_s"`
	DroppedDatagrams uint64  `json:"dropped_datagrams"`
}

func (*loadCommand) Help() string {
	return `The server runs in its own process, on loopback. Each room has light clients, which
speak the real protocol and move every channel, but run no rules and give no commands.
The floor is the bare ticks of the same matches,
plus sealing, sending, receiving and opening as many datagrams.
It is measured straight afterwards, on up to 20 matches, each alone in the cache.
The clients need CPU too, so leave them a core.

    refused_rooms    refused by --max-load for 8 seconds
    dropped          players who lost the lobby, or had no update for two seconds
    late_tick_share  ticks that began over 4 ms late, each with the rest of its update
    skipped_ticks    those over 250 ms late, and so never run; the floor leaves them out
    input_delay_ms   from one player's sending an input until another gets it
    cpu_cores        the server's user and system time; also cpu_ms_per_room_s
    cpu_vs_floor     that time over the floor
    cpu_vs_own_end   the same, with only the server's end of each datagram in the floor
    bytes_per_room   growth of the live heap and stacks, with the lobby connections
    bytes_in_per_s   the matches' datagrams, with IP and UDP headers; also bytes_out_per_s

Example:

    mullion load --rooms 200 --seconds 20 --json`
}

func (c *loadCommand) Run(in *invocation) error {
	if c.Rooms < 1 || c.Rooms > maxLoadRooms || c.Seconds < 1 || c.Seconds > maxLoadSeconds || c.Cores < 1 {
		return fmt.Errorf("--rooms must be from 1 to %d, --seconds from 1 to %d, and --cores at least 1", maxLoadRooms, maxLoadSeconds)
	}
	game, match, err := c.match(in)
	if err != nil {
		return err
	}
	heavy, err := c.heavyOptions(game, match)
	if err != nil {
		return err
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	server := exec.Command(self, "load-server", "--game="+game.Info().Name, "--rooms="+strconv.Itoa(c.Rooms), "--sync="+c.Sync.String(),
		"--max-load="+c.MaxLoad.String(), "--profile="+c.Profile)
	server.Env = append(os.Environ(), "GOMAXPROCS="+strconv.Itoa(c.Cores))
	result, err := load.Run(in.ctx, load.Config{
		Game: game, Match: match, Rooms: c.Rooms, Warmup: c.Warmup, Seconds: c.Seconds, Server: server, Progress: in.Stderr,
		ServerCores: c.Cores, HeavyRooms: c.Heavy, HeavyOptions: heavy,
	})
	if err != nil {
		return err
	}
	r := newLoadReport(c.Rooms, result)
	return in.report(r, `%d rooms admitted and %d refused; %d players, %d dropped
ticks:   %d, of which %.2f%% more than %v late; %d skipped
inputs:  %.1f ms from one player to another; %.1f at the 99th percentile
CPU:     %.2f cores, %.2f times the floor (%.2f without the clients' end); %.2f ms a second for each room
floor:   %.1f us a tick, %.1f us to send a datagram, %.1f us to receive one
memory:  %d MB in all; %d kB live for each room
traffic: %.0f datagrams (%.0f kB) a second in, %.0f (%.0f kB) out; %d dropped`,
		r.Admitted, r.Refused, r.Players, r.Dropped, r.Ticks, 100*r.LateTickShare, room.LateAfter, r.SkippedTicks, r.InputDelayMillis, r.InputDelayP99Millis,
		r.CPUCores, r.CPUVersusFloor, r.CPUVersusOwnEnd, r.RoomCPUMillis,
		r.FloorTickMicros, r.FloorSendMicros, r.FloorReadMicros, r.MemoryBytes/1e6, r.RoomBytes/1e3,
		r.DatagramsIn, r.BytesIn/1e3, r.DatagramsOut, r.BytesOut/1e3, r.DroppedDatagrams)
}

func (c *loadCommand) match(in *invocation) (engine.Game, engine.Match, error) {
	game, err := in.game(c.Game)
	if err != nil {
		return nil, engine.Match{}, err
	}
	info := game.Info()
	match := engine.Match{Players: cmp.Or(c.Players, min(max(loadPlayers, info.MinPlayers), info.MaxPlayers)), Options: map[string]string{}}
	for _, option := range info.Options {
		if option.Name == engine.OptionStage && slices.ContainsFunc(option.Choices, func(c engine.Choice) bool { return c.Value == loadStage }) {
			match.Options[engine.OptionStage] = loadStage
		}
	}
	if c.Stage != "" {
		match.Options[engine.OptionStage] = c.Stage
	}
	if c.Rooms*match.Players > maxLoadPlayers {
		return nil, match, fmt.Errorf("%d rooms of %d are more than the limit of %d players", c.Rooms, match.Players, maxLoadPlayers)
	}
	if _, err := c.Sync.For(info); err != nil {
		return nil, match, err
	}
	_, err = engine.Prepare(game, match)
	return game, match, err
}

func (c *loadCommand) heavyOptions(game engine.Game, match engine.Match) (map[string]string, error) {
	if c.Heavy < 0 || c.Heavy > c.Rooms {
		return nil, fmt.Errorf("--heavy must be from 0 to the %d of --rooms", c.Rooms)
	}
	if c.Heavy == 0 {
		return nil, nil
	}
	match.Options = maps.Clone(match.Options)
	match.Options["crowd"] = "10"
	_, err := engine.Prepare(game, match)
	return match.Options, err
}

func newLoadReport(rooms int, r load.Result) loadReport {
	seconds := r.Elapsed.Seconds()
	micros := func(d time.Duration) float64 { return float64(d) / float64(time.Microsecond) }
	perSecond := func(n uint64) float64 { return float64(uint64(float64(n) / seconds)) }
	return loadReport{
		Rooms: rooms, Admitted: r.Admitted, Refused: rooms - r.Admitted,
		Players: r.Players, Dropped: r.Dropped, Ticks: r.Ticks, LateTickShare: float64(r.LateTicks) / float64(r.Ticks),
		CPUCores: r.CPU.Seconds() / seconds, CPUVersusFloor: float64(r.CPU) / float64(r.Floor.Total),
		CPUVersusOwnEnd: float64(r.CPU) / float64(r.Floor.OwnEnd), SkippedTicks: r.SkippedTicks,
		InputDelayMillis: micros(r.InputDelay.Mean) / 1000, InputDelayP99Millis: micros(r.InputDelay.P99) / 1000,
		RoomCPUMillis:   1000 * r.CPU.Seconds() / seconds / float64(r.Admitted),
		FloorTickMicros: micros(r.Floor.Tick), FloorSendMicros: micros(r.Floor.Send), FloorReadMicros: micros(r.Floor.Receive),
		MemoryBytes: r.MemoryBytes, RoomBytes: r.RoomBytes,
		DatagramsIn: perSecond(r.DatagramsIn), DatagramsOut: perSecond(r.DatagramsOut),
		BytesIn: perSecond(r.BytesIn), BytesOut: perSecond(r.BytesOut), DroppedDatagrams: r.Counts.Dropped(),
	}
}

// loadServerCommand is the process that load starts.
type loadServerCommand struct{ loadServerFlags }

func (*loadServerCommand) Help() string { return example("mullion load --rooms 200") }

func (c *loadServerCommand) Run(in *invocation) error {
	game, err := in.game(c.Game)
	if err != nil {
		return err
	}
	if c.Profile != "" {
		file, err := os.Create(c.Profile)
		if err != nil {
			return err
		}
		defer file.Close()
		if err := pprof.StartCPUProfile(file); err != nil {
			return err
		}
		defer pprof.StopCPUProfile()
	}
	return load.Serve(in.ctx, game, c.Sync, c.Rooms, c.MaxLoad.share, in.Stdin, in.Stdout)
}
