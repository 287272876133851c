package input

import (
	"slices"
	"time"
)

const (
	repeatDelay    = 400 * time.Millisecond
	repeatInterval = 45 * time.Millisecond

	// An analogue control presses and releases at different depths, so a trembling thumb gives one event.
	pressDepth   = 0.55
	releaseDepth = 0.4
)

// State is what is held now. The loop feeds it once a frame; the zero value is ready.
type State struct {
	keys           [KeyCount]bool
	mouseX, mouseY float32
	pads           []padState
	touches        []TouchEvent
	events         []Event
	// shortcut is the key of a shortcut such as Ctrl+V, while it is the latest key to have gone down and is held.
	shortcut Key

	repeated   Event // boxed once, so that holding a key allocates nothing
	repeatWait time.Duration
}

type padState struct {
	Pad
	down [PadButtonCount]bool
}

// Update takes a frame's raw events and gamepads. It returns the events completed with modifiers, repeats,
// gamepad events, and a release of everything held when focus is lost, and without the text of shortcuts.
// They are valid until the next call.
func (s *State) Update(elapsed time.Duration, raw []Event, pads []Pad) []Event {
	s.events = s.events[:0]
	before := s.repeated
	for _, e := range raw {
		switch e := e.(type) {
		case KeyEvent:
			s.setKey(e.Key, e.Down)
			continue
		case TextEvent:
			if s.shortcut != NoKey && s.control() {
				continue
			}
		case MouseEvent:
			s.mouseX, s.mouseY = e.X, e.Y
			if e.Button != NoKey && e.Button < KeyCount {
				s.keys[e.Button] = e.Down
			}
		case TouchEvent:
			s.setTouch(e)
			continue
		case FocusEvent:
			if !e.Focused {
				s.releaseKeys()
				s.cancelTouches()
			}
		}
		s.events = append(s.events, e)
	}
	s.updatePads(pads)
	if s.repeated != nil && s.repeated == before {
		// A stalled frame must not look like a long hold.
		s.repeatWait -= min(elapsed, repeatInterval)
		if s.repeatWait <= 0 {
			s.repeatWait = repeatInterval
			s.events = append(s.events, s.repeated)
		}
	}
	return s.events
}

// Held reports whether a key or mouse button is down.
func (s *State) Held(k Key) bool { return k < KeyCount && s.keys[k] }

// Mouse returns where the pointer was last seen.
func (s *State) Mouse() (x, y float32) { return s.mouseX, s.mouseY }

// PadCount returns how many gamepads are plugged in.
func (s *State) PadCount() int { return len(s.pads) }

func (s *State) setKey(k Key, down bool) {
	if k == NoKey || k >= MouseLeft || s.keys[k] == down {
		return
	}
	s.keys[k] = down
	e := KeyEvent{Key: k, Down: down, Shift: s.keys[KeyShiftLeft] || s.keys[KeyShiftRight], Control: s.control()}
	s.events = append(s.events, e)
	switch {
	case down && e.Control && !k.IsModifier():
		s.shortcut = k
	case down || k == s.shortcut:
		s.shortcut = NoKey
	}
	if down && !k.IsModifier() {
		e.Repeat = true
		s.repeated, s.repeatWait = e, repeatDelay
	} else if held, ok := s.repeated.(KeyEvent); ok && held.Key == k {
		s.repeated = nil
	}
}

// control is [KeyEvent.Control].
func (s *State) control() bool {
	return !s.keys[KeyAltLeft] && !s.keys[KeyAltRight] &&
		(s.keys[KeyControlLeft] || s.keys[KeyControlRight] || s.keys[KeyMetaLeft] || s.keys[KeyMetaRight])
}

func (s *State) releaseKeys() {
	for k := range KeyCount {
		s.setKey(k, false)
	}
	clear(s.keys[:])
}

func (s *State) updatePads(pads []Pad) {
	for i := len(s.pads) - 1; i >= 0; i-- {
		id := s.pads[i].ID
		if !slices.ContainsFunc(pads, func(p Pad) bool { return p.ID == id }) {
			s.setPad(&s.pads[i], &Pad{ID: id})
			s.pads = slices.Delete(s.pads, i, i+1)
			s.events = append(s.events, PlugEvent{Pad: id})
		}
	}
	for i := range pads {
		id := pads[i].ID
		if s.pad(id) == nil {
			s.pads = append(s.pads, padState{Pad: Pad{ID: id}})
			s.events = append(s.events, PlugEvent{Pad: id, Connected: true})
		}
		s.setPad(s.pad(id), &pads[i])
	}
}

func (s *State) pad(id int) *padState {
	for i := range s.pads {
		if s.pads[i].ID == id {
			return &s.pads[i]
		}
	}
	return nil
}

func (s *State) setPad(p *padState, now *Pad) {
	p.Pad = *now
	for b := PadSouth; b < PadButtonCount; b++ {
		down := p.Values[b] > pressDepth || p.down[b] && p.Values[b] > releaseDepth
		if down == p.down[b] {
			continue
		}
		p.down[b] = down
		s.events = append(s.events, PadEvent{Pad: p.ID, Button: b, Down: down})
		repeated := PadEvent{Pad: p.ID, Button: b, Down: true, Repeat: true}
		if down {
			s.repeated, s.repeatWait = repeated, repeatDelay
		} else if s.repeated == Event(repeated) {
			s.repeated = nil
		}
	}
}
