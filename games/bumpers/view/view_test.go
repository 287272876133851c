package view_test

import (
	"testing"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/gfx/headless"
	"github.com/mullion/mullion/engine/ui"
	"github.com/mullion/mullion/games/bumpers"
	"github.com/mullion/mullion/games/bumpers/view"
)

var both = engine.Inputs{{Present: true}, {Present: true}}

func newFeed(t *testing.T) *engine.Feed {
	t.Helper()
	feed, err := engine.NewFeed(bumpers.Game{}, engine.Match{Players: 2}, 0)
	if err != nil {
		t.Fatal(err)
	}
	return feed
}

func picture(v *view.View) string {
	window := headless.New(480, 270)
	canvas := gfx.NewCanvas(window)
	return string(window.Capture(func() {
		canvas.Begin()
		v.Draw(canvas)
		canvas.Flush()
	}).Pix)
}

func TestRipplesDoNotOutlastAJump(t *testing.T) {
	feed := newFeed(t)
	v := view.New(feed, ui.DefaultTheme())
	feed.Confirm(both)
	feed.Confirm(engine.Inputs{{Present: true}}) // the second disc falls
	fresh := picture(view.New(feed, ui.DefaultTheme()))
	if picture(v) == fresh {
		t.Fatal("the fall made no ripple")
	}
	feed.Jump()
	if picture(v) != fresh {
		t.Error("the ripple is still there")
	}
}

func TestANewcomerIsNotShownTheScoreLeftInTheSeat(t *testing.T) {
	shown := func(score int64, held bool) string {
		feed := newFeed(t)
		feed.Confirm(both)
		frame := ecs.Resource[engine.Frame](feed.World())
		ecs.Resource[engine.Outcome](feed.World()).Seats[0].Score, frame.Inputs[0].Present = score, held
		v := view.New(feed, ui.DefaultTheme())
		feed.Confirm(both)
		return picture(v)
	}
	if shown(900, false) != shown(0, false) {
		t.Error("a newcomer sees the leaver's score")
	}
	if shown(900, true) == shown(0, true) {
		t.Error("a player who is back in a held seat does not see their score")
	}
}
