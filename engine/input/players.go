package input

import (
	"math"
	"slices"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/internal/devices"
)

const noPad = -1

// Players turns held controls into the input of each player at this machine.
//
// A lone player has every device. Among several, a gamepad goes to the last player without one and stays theirs
// while it is plugged in. The first two players without a gamepad split the keyboard; one has all of it.
//
// It leaves an input's channels at zero. They depend on the view's camera, so package shell sets them.
type Players struct {
	state    *State
	controls Controls
	pads     []int
	inputs   []engine.Input
	// touched is how far the first player's fingers press each action.
	touched []float32

	// Presses that no tick has seen yet.
	tappedKeys    [KeyCount]bool
	tappedPads    []PadEvent
	tappedActions []bool

	devicesSlot
}

// NewPlayers returns count players who read state. Later changes to the elements of controls take effect at once.
func NewPlayers(state *State, controls Controls, count int) *Players {
	p := &Players{
		state: state, controls: controls,
		pads: slices.Repeat([]int{noPad}, count), inputs: make([]engine.Input, count),
		touched: make([]float32, len(controls)), tappedActions: make([]bool, len(controls)),
	}
	p.devicesSlot = devices.NewSlot(deviceReader{p})
	return p
}

// Handle notes a press, so that it counts even if it is released before the next tick.
func (p *Players) Handle(e Event) {
	switch e := e.(type) {
	case KeyEvent:
		p.tappedKeys[e.Key] = p.tappedKeys[e.Key] || e.Down && !e.Repeat
	case MouseEvent:
		p.tappedKeys[e.Button] = p.tappedKeys[e.Button] || e.Down
	case PadEvent:
		// Sticks are left out: a tap would read as a full push.
		if e.Down && !e.Repeat && e.Button < PadStickUp && !slices.Contains(p.tappedPads, e) {
			p.tappedPads = append(p.tappedPads, e)
		}
	}
}

// Ticked forgets released presses. Call it once a tick has used the result of [Players.Inputs].
func (p *Players) Ticked() {
	clear(p.tappedKeys[:])
	clear(p.tappedActions)
	p.tappedPads = p.tappedPads[:0]
}

// Inputs returns each player's input, valid until the next call.
func (p *Players) Inputs() []engine.Input {
	p.dealPads()
	for player := range p.inputs {
		var in engine.Input
		var x, y float32
		for i := range p.controls {
			action := &p.controls[i]
			depth := p.depth(player, i)
			if depth > releaseDepth {
				in.Buttons |= action.Buttons
			}
			if action.Channels == 0 {
				push := max(depth-devices.DeadZone, 0) / (1 - devices.DeadZone)
				x += push * float32(action.X)
				y += push * float32(action.Y)
			}
		}
		in.X, in.Y = axis(x), axis(y)
		p.inputs[player] = in
	}
	return p.inputs
}

// depth returns how far the player presses an action, from 0 to 1.
func (p *Players) depth(player, action int) float32 {
	b := p.controls[action].Binding
	first, last := p.keySlots(player)
	for _, k := range b.Keys[first:last] {
		if k != NoKey && (p.state.keys[k] || p.tappedKeys[k]) {
			return 1
		}
	}
	switch {
	case player > 0:
		return p.padDepth(player, b.Pad)
	case p.tappedActions[action]:
		return 1
	}
	return max(p.padDepth(player, b.Pad), p.touched[action])
}

func axis(push float32) int8 { return int8(math.Round(float64(min(max(push, -1), 1)) * math.MaxInt8)) }

func (p *Players) dealPads() {
	for player, id := range p.pads {
		if p.state.pad(id) == nil {
			p.pads[player] = noPad
		}
	}
	for i := range p.state.pads {
		id := p.state.pads[i].ID
		for player := len(p.pads) - 1; player >= 0 && !slices.Contains(p.pads, id); player-- {
			if p.pads[player] == noPad {
				p.pads[player] = id
			}
		}
	}
}

// keySlots returns the range of each binding's keys that are the player's.
func (p *Players) keySlots(player int) (first, last int) {
	padless, rank := 0, 0
	for other, id := range p.pads {
		if id == noPad {
			padless++
			if other < player {
				rank++
			}
		}
	}
	switch {
	case padless == 0 && player == 0, padless == 1 && p.pads[player] == noPad:
		return 0, 2
	case p.pads[player] == noPad && rank < 2:
		return rank, rank + 1
	}
	return 0, 0
}

func (p *Players) padDepth(player int, buttons [2]PadButton) (depth float32) {
	for i := range p.state.pads {
		pad := &p.state.pads[i]
		if len(p.pads) > 1 && p.pads[player] != pad.ID {
			continue
		}
		for _, b := range buttons {
			// A trigger that is still down counts for its true depth.
			if slices.Contains(p.tappedPads, PadEvent{Pad: pad.ID, Button: b, Down: true}) && !pad.down[b] {
				return 1
			}
			if b != NoPadButton {
				depth = max(depth, pad.Values[b])
			}
		}
	}
	return depth
}
