package scene_test

import (
	"strings"
	"testing"
	"time"

	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/gfx/headless"
	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/engine/scene"
)

type journal []string

func (j *journal) expect(t *testing.T, want string) {
	t.Helper()
	if got := strings.Join(*j, " "); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	*j = nil
}

type noted struct {
	name    string
	journal *journal
	overlay bool
	onLeave func()
}

func (n *noted) note(what string)     { *n.journal = append(*n.journal, n.name+"."+what) }
func (n *noted) Handle(input.Event)   { n.note("handle") }
func (n *noted) Update(time.Duration) { n.note("update") }
func (n *noted) Draw(*gfx.Canvas)     { n.note("draw") }
func (n *noted) Enter()               { n.note("enter") }
func (n *noted) IsOverlay() bool      { return n.overlay }

func (n *noted) Leave() {
	n.note("leave")
	if n.onLeave != nil {
		n.onLeave()
	}
}

type busy struct{ noted }

func (b *busy) UpdateCovered(time.Duration) { b.note("covered") }

func runFrame(s *scene.Stack) {
	s.Handle(input.TextEvent{})
	s.Update(0)
	s.Draw(gfx.NewCanvas(headless.New(1, 1)))
}

func TestChangesWaitForTheEndOfTheFrame(t *testing.T) {
	var j journal
	var s scene.Stack
	s.Push(&noted{name: "menu", journal: &j})
	s.Apply()
	s.Change(&noted{name: "game", journal: &j})
	runFrame(&s)
	s.Apply()
	j.expect(t, "menu.enter menu.handle menu.update menu.draw menu.leave game.enter")
	s.Pop()
	s.Pop()
	s.Apply()
	runFrame(&s)
	j.expect(t, "game.leave")
	if s.Top() != nil {
		t.Error("the stack is not empty")
	}
}

func TestOverlayShowsTheSceneBeneathAndTakesItsInput(t *testing.T) {
	var j journal
	var s scene.Stack
	s.Push(&noted{name: "menu", journal: &j})
	s.Push(&busy{noted{name: "game", journal: &j}})
	s.Push(&noted{name: "pause", journal: &j, overlay: true})
	s.Apply()
	runFrame(&s)
	j.expect(t, "pause.enter pause.handle game.covered pause.update game.draw pause.draw")
}

func TestRemoveTakesWhatLiesAboveAndLeaveMayAskForMore(t *testing.T) {
	var j journal
	var s scene.Stack
	menu, room := &noted{name: "menu", journal: &j}, &noted{name: "room", journal: &j}
	room.onLeave = func() { s.Push(&noted{name: "notice", journal: &j}) }
	s.Push(menu)
	s.Push(room)
	s.Push(&noted{name: "match", journal: &j})
	s.Apply()
	s.Remove(room)
	s.Remove(room)
	s.Apply()
	s.PopTo(menu)
	s.Apply()
	j.expect(t, "match.enter match.leave room.leave notice.enter notice.leave menu.enter")
}
