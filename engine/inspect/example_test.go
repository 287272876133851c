package inspect_test

import (
	"fmt"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/engine/inspect"
)

func Example() {
	session, err := engine.NewLocal(crateGame{}, engine.Match{}, 1)
	if err != nil {
		panic(err)
	}
	inspector := inspect.New(session)
	for _, key := range []input.Key{input.KeyF1, input.KeyF7, input.KeyF7} { // open, and step twice
		inspector.Handle(input.KeyEvent{Key: key, Down: true})
	}

	// Each frame, and then Follow and Draw after the game's own drawing:
	if !inspector.Paused() {
		session.Update(time.Second/60, []engine.Input{{}})
	}
	inspector.Update()

	fmt.Println(session.Feed().Tick(), inspector.Paused())
	// Output: 2 true
}
