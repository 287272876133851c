// Package view draws Bumpers.
package view

import (
	"fmt"
	"slices"
	"time"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/ui"
	"github.com/mullion/mullion/games/bumpers"
)

// A ripple spreads from an impact as its age goes from 0 to 1.
type ripple struct {
	bumpers.Impact
	age float32
}

// View draws one match.
type View struct {
	feed    *engine.Feed
	theme   *ui.Theme
	discs   *ecs.Query[bumpers.Disc]
	smooth  *engine.Smoother[bumpers.Disc]
	ripples []ripple
	clock   time.Duration
	// inherited is the score that others had left in each seat played here.
	inherited map[int]int64
}

// New returns a view of feed, in the theme's colours.
func New(feed *engine.Feed, theme *ui.Theme) *View {
	v := &View{feed: feed, theme: theme, inherited: map[int]int64{}, discs: ecs.NewQuery[bumpers.Disc](feed.World())}
	v.smooth = engine.NewSmoother(feed, func(d *bumpers.Disc) (x, y float32) { return float32(d.X), float32(d.Y) })
	engine.On(feed, func(i bumpers.Impact) { v.ripples = append(v.ripples, ripple{Impact: i}) })
	engine.OnJump(feed, func() { v.ripples = nil })
	for _, seat := range feed.Seats() {
		// A seat that is taken already was held for this player, so its score is theirs.
		if seats := engine.NewSeats(feed.Confirmed()); !seats.Input(seat).Present {
			v.inherited[seat] = seats.Outcome(seat).Score
		}
	}
	return v
}

// Update ages the ripples.
func (v *View) Update(elapsed time.Duration) {
	v.clock += elapsed
	for i := range v.ripples {
		v.ripples[i].age += 2 * float32(elapsed.Seconds())
	}
	v.ripples = slices.DeleteFunc(v.ripples, func(r ripple) bool { return r.age >= 1 })
}

// Draw draws the scores, the floor and the discs.
func (v *View) Draw(c *gfx.Canvas) {
	round := ecs.Resource[bumpers.Round](v.feed.World())
	v.theme.Backdrop(c, v.clock)
	v.drawScores(c, round)
	c.Translate(gfx.Width/2, gfx.Height/2)
	floor := float32(round.Floor)
	c.Ring(0, 0, bumpers.FullFloor, 2, v.theme.Muted.Fade(0.3))
	c.Glow(0, 0, floor*1.5, v.theme.Accent.Fade(0.35).Light())
	c.Circle(0, 18, floor, gfx.RGB(0x0b0f1e))
	for ring := float32(0); floor > 60*ring; ring++ {
		c.Circle(0, 0, floor-60*ring, gfx.RGB(0x232c52).Shade(1+ring*0.09))
	}
	c.Ring(0, 0, floor, 6, v.theme.Accent)
	for _, r := range v.ripples {
		x, y, color := float32(r.X), float32(r.Y), v.theme.Seat(r.Seat)
		c.Ring(x, y, 20+110*r.age, 14*(1-r.age), color.Fade(1-r.age).Light())
		if r.Fell {
			c.Circle(x, y+60*r.age, bumpers.DiscRadius*(1-r.age), color.Shade(1-r.age))
		}
	}
	for e, d := range v.discs.All() {
		v.drawDisc(c, e, d)
	}
	if wait := int(round.Start) - int(v.feed.Tick()); wait > 0 {
		c.Text(fmt.Sprint(wait/30+1), 0, 0, gfx.TextStyle{Font: gfx.Bold, Size: 160, Color: v.theme.Text, Align: gfx.Center})
	}
}

func (v *View) drawDisc(c *gfx.Canvas, e ecs.Entity, d *bumpers.Disc) {
	const r = bumpers.DiscRadius
	x, y := v.smooth.At(e, d)
	color := v.theme.Seat(d.Seat)
	for back := float32(1); back <= 5; back++ {
		c.Circle(x-float32(d.VX)*back*1.5, y-float32(d.VY)*back*1.5, r-3*back, color.Fade(0.1).Light())
	}
	if v.feed.Tick() >= d.DashAt {
		c.Glow(x, y, 2.2*r, color.Fade(0.5).Light())
	}
	c.Circle(x, y+7, r, color.Shade(0.3))
	c.Circle(x, y, r, color.Shade(0.7))
	c.Circle(x, y-2, r-7, color)
	c.Arc(x, y, r-4, 3.6, 5, 4, gfx.White().Fade(0.6))
	c.Text(fmt.Sprint(d.Seat+1), x, y-2, gfx.TextStyle{Font: gfx.Bold, Size: 34, Color: color.Shade(0.2), Align: gfx.Center})
	if slices.Contains(v.feed.Seats(), d.Seat) {
		c.Ring(x, y+2, r+10, 3, gfx.White())
	}
}

func (v *View) drawScores(c *gfx.Canvas, round *bumpers.Round) {
	style := gfx.TextStyle{Font: gfx.Bold, Size: 38, Color: v.theme.Text}
	c.Text(fmt.Sprintf("Round %d of %d", round.Number, bumpers.Rounds), 70, 90, style)
	y, confirmed := float32(140), engine.NewSeats(v.feed.Confirmed())
	for seat := range engine.NewSeats(v.feed.World()).All() {
		v.theme.Box(c, ui.PartPanel, gfx.Rect{X: 64, Y: y, W: 290, H: 72}, ui.State{})
		style.Color = v.theme.Seat(seat)
		c.Text(fmt.Sprintf("%d    %d", seat+1, confirmed.Outcome(seat).Score-v.inherited[seat]), 96, y+36, style)
		y += 88
	}
}
