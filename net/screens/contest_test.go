package screens_test

import (
	"strings"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/engine/settings"
	"github.com/mullion/mullion/engine/ui"
	"github.com/mullion/mullion/net/screens"
)

// The buttons of a contest.
const (
	scoreGoal engine.Buttons = 1 << iota
	blowWhistle
)

// contest is a game in which a goal is worth ten points, and anyone can end the match. Each bot scores as many
// points as the number of its seat, less one. A victory unlocks the wizard.
type contest struct{ info engine.Info }

type trophies struct{ Wins, Matches int }

func newContest(changes ...func(*engine.Info)) contest {
	info := engine.Info{
		Name: "contest", Title: "Contest", Rules: 1, MinPlayers: 2, MaxPlayers: 2, Deterministic: true, Places: engine.PlacesByScore,
		SeatOptions: []engine.Option{{Name: "hero", Choices: []engine.Choice{
			{Value: "knight"}, {Value: "ranger"}, {Value: "wizard", Hint: "Win a match."},
		}}},
		Stats: []engine.Stat{{Name: "goals"}, {Name: "secret", Hidden: true}, {Name: engine.StatScore, Title: "Points"}},
		Saved: engine.Saved[trophies]{
			Version: 1,
			Offers:  func(t trophies, _, hero string) bool { return hero != "wizard" || t.Wins > 0 },
			AfterMatch: func(t *trophies, _ trophies, s engine.Standing) {
				t.Matches++
				if s.Verdict == engine.Victory {
					t.Wins++
				}
			},
		},
	}
	for _, change := range changes {
		change(&info)
	}
	return contest{info}
}

func seating(players int) func(*engine.Info) {
	return func(info *engine.Info) { info.MaxPlayers = players }
}

func inTwoTeams(info *engine.Info) {
	info.Teams = []engine.Team{{Name: "sea", Size: info.MaxPlayers / 2}, {Name: "sun", Size: info.MaxPlayers / 2}}
}

func withMostStats(info *engine.Info) {
	for _, title := range []string{"Shots on target", "Passes completed", "Tackles won", "Distance covered", "Fouls suffered"} {
		info.Stats = append(info.Stats, engine.Stat{Name: strings.Fields(title)[0], Title: title})
	}
	info.Stats[1].Hidden = false
}

func (g contest) Info() engine.Info { return g.info }

func (contest) Setup(w *ecs.World, s *ecs.Schedule, _ engine.Match) error {
	seats, outcome := engine.NewSeats(w), ecs.Resource[engine.Outcome](w)
	s.Add("play", ecs.SystemFunc(func(*ecs.World) {
		for seat, in := range seats.All() {
			if seats.Arrived(seat) && in.X > 0 {
				seats.AddStat(seat, engine.StatScore, int64(seat))
			}
			if seats.Pressed(seat, scoreGoal) {
				seats.AddStat(seat, "goals", 1)
				seats.AddStat(seat, engine.StatScore, 10)
				outcome.Score++
			}
			if seats.Pressed(seat, blowWhistle) {
				outcome.Over, outcome.Cleared = true, true
			}
		}
	}))
	return nil
}

func (contest) NewBot(*ecs.World, int, uint64) engine.Bot {
	return func() engine.Input { return engine.Input{X: 1} }
}

func (g contest) config() screens.Config {
	return screens.Config{
		Game: g, Storage: settings.Memory{},
		Controls: input.Controls{
			input.Button("Goal", scoreGoal, input.KeyG, input.KeyH, input.PadWest),
			input.Button("Whistle", blowWhistle, input.KeyF, input.KeyJ, input.PadNorth),
		},
		NewView: func(*screens.Client, *engine.Feed) screens.View {
			return screens.ViewFunc(func(canvas *gfx.Canvas) { canvas.Rect(gfx.Screen(), gfx.RGB(0x14323c)) })
		},
	}
}

// goals scores some, and waits until the match has counted them.
func (d *desk) goals(count int) {
	d.t.Helper()
	d.see("Match with score")
	for range count {
		feed := d.Playing().Feed()
		before := feed.Runner().Outcome().Score
		d.Send(input.KeyEvent{Key: input.KeyG, Down: true})
		d.until("the goal", func() bool { return feed.Runner().Outcome().Score > before })
		d.Send(input.KeyEvent{Key: input.KeyG})
		d.until("the key's release", func() bool {
			return engine.NewSeats(feed.Runner().World()).Input(feed.Seats()[0]).Buttons == 0
		})
	}
}

func (d *desk) seeNo(texts ...string) {
	d.t.Helper()
	for _, text := range texts {
		if screen := read(d.Client); strings.Contains(screen, text) {
			d.t.Errorf("saw %q. The screen says: %s", text, screen)
		}
	}
}

// widget returns the first on the top screen whose words begin with text.
func (d *desk) widget(text string) (found ui.Widget) {
	d.t.Helper()
	d.until(text, func() bool {
		if screen, ok := d.App.Scenes.Top().(*ui.Screen); ok {
			for _, found = range screen.Widgets() {
				if strings.HasPrefix(inEnglish(d.Client, strings.Join(textOf(found), " ")), text) {
					return true
				}
			}
		}
		return false
	})
	return found
}

// click clicks near the right end of each widget.
func (d *desk) click(texts ...string) {
	d.t.Helper()
	for _, text := range texts {
		area := d.widget(text).(interface{ Bounds() gfx.Rect }).Bounds()
		scale := float32(d.Height) / gfx.Height
		d.Click((area.X+area.W*0.9)*scale, (area.Y+area.H/2)*scale)
		d.frames(1)
	}
}

func (d *desk) buttons(buttons ...input.PadButton) {
	if d.Gamepads == nil {
		d.Gamepads = []input.Pad{{}}
		d.frames(1)
	}
	for _, button := range buttons {
		for _, depth := range []float32{1, 0} {
			d.Gamepads[0].Values[button] = depth
			d.frames(1)
		}
	}
}

// fits fails if a widget of the top screen lies beyond its edge, unless it is scrolled away.
func (d *desk) fits() {
	d.t.Helper()
	for _, w := range d.App.Scenes.Top().(*ui.Screen).Widgets() {
		if button, ok := w.(*ui.Button); ok {
			if b := button.Bounds(); b.Y+b.H > gfx.Height || b.X+b.W > gfx.Width || b.X < 0 {
				d.t.Errorf("%q lies at %v, off the screen", button.Text, b)
			}
		}
	}
}
