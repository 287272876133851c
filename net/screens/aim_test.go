package screens_test

import (
	"testing"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/net/internal/service/node"
	"github.com/mullion/mullion/net/screens"
)

// pointing has a stick, an angle and a point, and no rules.
type pointing struct{}

func (pointing) Info() engine.Info {
	return engine.Info{Name: "pointing", MaxPlayers: 2, Channels: []engine.Channel{
		{Name: "lean", Kind: engine.StickChannel}, {Name: "facing", Kind: engine.AngleChannel}, {Name: "target", Kind: engine.PointChannel},
	}}
}

func (pointing) Setup(*ecs.World, *ecs.Schedule, engine.Match) error { return nil }

func TestAimReachesTheServerAndHoldsStillUnderAMenu(t *testing.T) {
	s := &service{newParty(t), startServer(t, func(c *node.Config) { c.Games = []engine.Game{pointing{}} })}
	config, scrolled := testConfig(), float32(0)
	config.Game = pointing{}
	config.Controls = append(input.Aim("Aim", 0, 1, 2), input.Button("Fire", 1, input.MouseLeft, input.NoKey, input.NoPadButton))
	config.NewView = func(*screens.Client, *engine.Feed) screens.View {
		return screens.ViewFunc(func(c *gfx.Canvas) { c.Translate(-scrolled, 0) })
	}
	d := s.open(config, screens.Flags{Join: s.server.LocalAddress(), Name: "Ada"})
	d.press("Quick play", "Start")
	d.see("Match with score")
	feed := d.Playing().Feed()
	confirmed := func(what string, want engine.Input) {
		t.Helper()
		d.until(what, func() bool { return engine.NewSeats(feed.Confirmed()).Input(0) == want })
	}

	d.Send(input.MouseEvent{X: 640, Y: 600, Button: input.MouseLeft, Down: true})
	held := engine.Input{Present: true}.WithAngle(1, fixed.QuarterTurn).WithPoint(2, fixed.V(960, 900))
	firing := held.WithAxes(0, 0, 127)
	firing.Buttons = 1
	confirmed("the aim", firing)

	d.keys(input.KeyEscape)
	d.Send(input.MouseEvent{X: 40, Y: 360, Button: input.MouseLeft})
	scrolled = 500
	d.Tap(input.KeyJ)
	moved := feed.Tick() + 10
	d.until("later ticks", func() bool { return feed.Runner().Tick() > moved })
	confirmed("the stick and the button let go, and the rest held", held)

	d.keys(input.KeyEscape)
	confirmed("the aim again", held.WithAxes(0, -127, 0).WithAngle(1, fixed.HalfTurn).WithPoint(2, fixed.V(560, 540)))
}
