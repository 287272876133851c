package replay_test

import (
	"bytes"
	"fmt"
	"log"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/internal/walkers"
	"github.com/mullion/mullion/engine/replay"
)

func ExampleRecorder() {
	game := walkers.Game{}
	session, err := engine.NewLocal(game, engine.Match{}, 1)
	if err != nil {
		log.Fatal(err)
	}
	var file bytes.Buffer
	recorder, err := replay.NewRecorder(&file, session.Feed().Runner())
	if err != nil {
		log.Fatal(err)
	}
	session.AfterMoves = recorder.RecordMoves
	session.Step(engine.Input{Buttons: walkers.Fire})
	if err := recorder.Close(); err != nil {
		log.Fatal(err)
	}

	recorded, err := replay.Read(&file)
	if err != nil {
		log.Fatal(err)
	}
	result, err := replay.Verify(game, recorded)
	fmt.Println(recorded.Ticks, result.Outcome.Score, err)
	// Output: 1 1 <nil>
}
