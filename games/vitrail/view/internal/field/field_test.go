package field_test

import (
	"image"
	"image/color"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/gfx/headless"
	"github.com/mullion/mullion/engine/language"
	"github.com/mullion/mullion/engine/motion"
	"github.com/mullion/mullion/games/vitrail"
	"github.com/mullion/mullion/games/vitrail/internal/state"
	"github.com/mullion/mullion/games/vitrail/view/internal/field"
	"github.com/mullion/mullion/games/vitrail/view/internal/kit"
	"github.com/mullion/mullion/internal/testenv"
)

const (
	frameTime = time.Second / engine.TickRate
	scale     = 0.5 // pixels to a unit
)

type studio struct {
	window *headless.Window
	canvas *gfx.Canvas
	kit    *kit.Kit
}

func newStudio() *studio {
	s := &studio{window: headless.New(scale*gfx.Width, scale*gfx.Height)}
	s.canvas = gfx.NewCanvas(s.window)
	s.kit = kit.New(kit.Bake(s.canvas.PixelsPerUnit()), &kit.Options{}, language.English(), s.canvas)
	return s
}

// await waits until a match's background is baked.
func (s *studio) await(feed *engine.Feed) {
	for !s.kit.Ready(ecs.Resource[state.Scenery](feed.World()).Theme) {
		s.kit.Update(s.canvas, 0)
		time.Sleep(time.Millisecond)
	}
}

// view returns a new view of a match, whose background is baked.
func (s *studio) view(feed *engine.Feed) *field.Field {
	s.await(feed)
	return field.New(s.kit, feed, strings.ToUpper)
}

func (s *studio) draw(f *field.Field) {
	s.canvas.Begin()
	s.kit.Update(s.canvas, frameTime)
	f.Draw(s.canvas)
	s.canvas.Flush()
}

func (s *studio) capture(f *field.Field) *image.RGBA { return s.window.Capture(func() { s.draw(f) }) }

// bots returns a view of a match that bots play, and a function that plays it on.
func (s *studio) bots(t *testing.T, stage string, players int) (*field.Field, *engine.Feed, func(ticks int)) {
	t.Helper()
	match, err := engine.NewLocal(vitrail.Game{}, engine.Match{Seed: 1, Players: players, Options: map[string]string{engine.OptionStage: stage}}, 0)
	if err != nil {
		t.Fatal(err)
	}
	f := s.view(match.Feed())
	return f, match.Feed(), func(ticks int) {
		for range ticks {
			match.Step()
			f.Update(frameTime)
		}
	}
}

func grey(picture *image.RGBA, x, y float32) int {
	return int(color.GrayModel.Convert(picture.At(int(x*scale), int(y*scale))).(color.Gray).Y)
}

func TestEveryStageIsDrawnToItsEndInFewCalls(t *testing.T) {
	s := newStudio()
	for stage := 1; stage <= 5; stage++ {
		f, feed, play := s.bots(t, strconv.Itoa(stage), 2)
		for !feed.Runner().Outcome().Over {
			play(40)
			s.draw(f)
			if calls := s.canvas.Stats().DrawCalls; calls > 20 || feed.Tick() > 20*60*engine.TickRate {
				t.Fatalf("stage %d, tick %d: %d draw calls", stage, feed.Tick(), calls)
			}
		}
	}
}

func TestSteadyStormAllocatesNothing(t *testing.T) {
	s := newStudio()
	f, _, play := s.bots(t, "storm", 4)
	frame := func() { play(1); s.draw(f) }
	for range 400 {
		frame()
	}
	testenv.AwaitGoroutines("kit.start", func() { s.draw(f) })
	if allocs := testing.AllocsPerRun(100, frame); allocs != 0 {
		t.Errorf("got %v allocations a frame", allocs)
	}
}

func TestShotsAndHeartsStandOutInGreyInEveryColourMode(t *testing.T) {
	s := newStudio()
	f, feed, play := s.bots(t, "storm", 4)
	play(600)
	for mode, name := range kit.ColourModes() {
		s.kit.Options.Colours = kit.ColourMode(mode)
		play(20)
		picture := s.capture(f)
		// stands reports a bright core with something dark close by.
		stands := func(at fixed.Vec, reach float32) bool {
			x, y := at.Float()
			core, rim := 0, 255
			for dy := -reach; dy <= reach; dy++ {
				for dx := -reach; dx <= reach; dx++ {
					rim = min(rim, grey(picture, x+dx, y+dy))
					if dx*dx+dy*dy <= 64 {
						core = max(core, grey(picture, x+dx, y+dy))
					}
				}
			}
			return core > 200 && rim < 60
		}
		shots, faint := 0, 0
		for _, row := range ecs.NewQuery2[state.Shot, motion.Position](feed.World()).All() {
			if gfx.Screen().Inset(40, 40).Contains(row.B.Float()) {
				shots++
				if !stands(row.B.Vec, 2*float32(row.A.Shape.Radius())+4) {
					faint++
				}
			}
		}
		if shots < 300 || faint > shots/50 { // a few lie under other shots
			t.Errorf("%s: %d of %d shots do not stand out", name, faint, shots)
		}
		for _, row := range ecs.NewQuery2[state.Swift, motion.Position](feed.World()).All() {
			if !stands(row.B.Vec, 10) {
				t.Errorf("%s: the heart of seat %d does not stand out", name, row.A.Seat)
			}
		}
	}
}

func TestBackgroundLightsUpWithTheCombo(t *testing.T) {
	s := newStudio()
	f, feed, _ := s.bots(t, "1", 1)
	brightness := func(bonus int32) (sum int) {
		ecs.Resource[state.Team](feed.World()).Combo.Bonus = bonus
		for range 600 {
			f.Update(frameTime)
		}
		picture := s.capture(f)
		for y := float32(150); y < 900; y += 10 {
			for x := float32(0); x < gfx.Width; x += 10 {
				sum += grey(picture, x, y)
			}
		}
		return sum
	}
	if none, half, full := brightness(0), brightness(100), brightness(200); half < none*11/10 || full < half*103/100 {
		t.Errorf("brightness went %d, %d, %d", none, half, full)
	}
}

func TestFallIsShownOnlyOnceConfirmed(t *testing.T) {
	match, err := engine.Prepare(vitrail.Game{}, engine.Match{Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	feed, err := engine.NewPredictedFeed(vitrail.Game{}, match, 0)
	if err != nil {
		t.Fatal(err)
	}
	inputs := engine.Inputs{{Present: true}}
	feed.Confirm(inputs)
	feed.Predict(inputs)
	s := newStudio()
	f := s.view(feed)
	fell := func(w *ecs.World) []byte {
		for _, swift := range ecs.NewQuery[state.Swift](w).All() {
			swift.Fallen = true
		}
		return s.capture(f).Pix
	}
	flying := string(s.capture(f).Pix)
	if string(fell(feed.World())) != flying {
		t.Error("a fall that is only predicted changed the picture")
	}
	if string(fell(feed.Confirmed())) == flying {
		t.Error("a confirmed fall did not change the picture")
	}
}
