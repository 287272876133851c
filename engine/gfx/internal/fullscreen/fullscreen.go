// Package fullscreen keeps a game told of whether its desktop window fills the screen. On X, neither Ebitengine nor
// SDL2 notices a change that the window manager makes, so there the window manager is asked.
package fullscreen

import (
	"time"

	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/gfx/internal/x11"
	"github.com/mullion/mullion/engine/input"
)

const (
	pollInterval = 250 * time.Millisecond
	// settleTime is how long the desktop may take over a request before it counts as refused.
	settleTime = time.Second
)

// Switch is the full-screen state of one window.
type Switch struct {
	get     func() bool
	set     func(on bool)
	managed *x11.Window
	// believed is what the game last asked for or was told.
	believed bool
	nextPoll time.Time
}

// New returns the switch of a window that was opened with config. Get and set are those of the back end's library.
func New(config gfx.WindowConfig, get func() bool, set func(on bool)) *Switch {
	return &Switch{get: get, set: set, managed: x11.Watch(config.Title), believed: config.Fullscreen, nextPoll: time.Now().Add(settleTime)}
}

// Close frees the switch.
func (s *Switch) Close() { s.managed.Close() }

// Set is [gfx.Window.SetFullscreen].
func (s *Switch) Set(on bool) {
	s.set(on)
	s.managed.SetFullscreen(on) // the library does nothing if it takes the window to be so already
	s.believed, s.nextPoll = on, time.Now().Add(settleTime)
}

// Poll appends an [input.FullscreenEvent] if the window is not as the game believes. Call it each frame.
func (s *Switch) Poll(events []input.Event) []input.Event {
	now := time.Now()
	if now.Before(s.nextPoll) {
		return events
	}
	s.nextPoll = now.Add(pollInterval)
	on, known := s.managed.Fullscreen()
	if !known {
		on = s.get()
	}
	if on == s.believed {
		return events
	}
	s.believed = on
	return append(events, input.FullscreenEvent{Fullscreen: on})
}
