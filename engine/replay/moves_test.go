package replay_test

import (
	"bytes"
	"os"
	"reflect"
	"testing"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/internal/garden"
	"github.com/mullion/mullion/engine/replay"
	"github.com/mullion/mullion/engine/snapshot"
	"github.com/mullion/mullion/internal/private"
)

// recordGarden plays so many ticks with bots. From the 20th on, a newcomer has the last seat.
func recordGarden(seats, ticks int) (file []byte, runner *engine.Runner) {
	game := garden.Game{Seats: seats}
	runner = must(engine.NewRunner(game, must(engine.Prepare(game, engine.Match{Players: seats - 1, Seed: 5}))))
	var out bytes.Buffer
	recorder := must(replay.NewRecorder(&out, runner))
	var bots []engine.Bot
	for seat := range seats {
		bots = append(bots, game.NewBot(runner.World(), seat, 5))
	}
	for tick := 1; tick <= ticks; tick++ {
		var moves engine.Moves
		for seat, bot := range bots {
			if seat < seats-1 || tick >= 20 {
				in := bot()
				in.Present = true
				moves.Inputs = append(moves.Inputs, in)
			}
		}
		if tick == 20 {
			moves.Commands = append(moves.Commands, must(private.Seating(runner, seats-1, engine.Player{Name: "Ada"})))
		}
		moves.Commands = runner.TakeCommands(moves.Commands)
		runner.StepMoves(moves)
		recorder.RecordMoves(moves)
	}
	must(0, recorder.Close())
	return out.Bytes(), runner
}

func TestChannelsCommandsAndLateSeatsAreReplayed(t *testing.T) {
	for _, seats := range []int{2, engine.MaxPlayers} {
		file, runner := recordGarden(seats, 400)
		game, r := garden.Game{Seats: seats}, must(read(file))
		if result := must(replay.Verify(game, r)); result.Hash != must(snapshot.NewCodec(runner.World())).Hash() || result.Unproved != "" {
			t.Errorf("%d seats verify as %+v", seats, result)
		}
		player := must(replay.NewPlayer(game, r))
		for _, position := range []int{400, 7, 333, 400} {
			player.Seek(position)
		}
		got := player.Feed().Runner().Standings()
		if !reflect.DeepEqual(got, runner.Standings()) || got[seats-1].Name != "Ada" || player.Err() != nil {
			t.Errorf("%d seats end as %v, %v", seats, got, player.Err())
		}
		wantError(t, engine.Send(player.Feed().World(), 0, garden.Pick{}), "not played here")
	}
}

func TestFormatVersion3StillOpens(t *testing.T) {
	file := must(os.ReadFile("testdata/v3.replay"))
	result, err := replay.Verify(garden.Game{Seats: 10}, must(read(file)))
	if err != nil || result.Unproved != "" || result.Outcome.Seats[0].Score == 0 || file[len("MULREPLAY")+1] != 3 {
		t.Errorf("%+v, %v", result, err)
	}
}
