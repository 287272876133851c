package view_test

import (
	"image"
	"testing"
	"time"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/app"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/gfx/headless"
	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/engine/settings"
	"github.com/mullion/mullion/games/vitrail/internal/state"
	"github.com/mullion/mullion/games/vitrail/view"
	"github.com/mullion/mullion/net/screens"
)

// startLate runs ten frames while the baker is blocked, with some events in the first. It then lets the baker
// go, and returns after the client's first frame.
func startLate(t *testing.T, flags screens.Flags, early ...input.Event) *player {
	t.Helper()
	p := &player{T: t, window: &proofWindow{Window: headless.New(320, 180)}}
	release := make(chan struct{})
	p.config = view.ConfigWithLateArt(release, gfx.Backend{Run: func(_ gfx.WindowConfig, frame func(gfx.Window) bool) error {
		p.window.Send(early...)
		for i := range 10 {
			picture := p.window.Capture(func() { frame(p.window) })
			if p.client != nil || !isDusk(picture) {
				t.Fatalf("without art, frame %d is not dusk, or has started the client", i)
			}
		}
		close(release)
		for frame(p.window) {
			time.Sleep(time.Millisecond)
		}
		return nil
	}})
	p.config.Storage = settings.Memory{}
	err := p.config.Backends[0].Run(gfx.WindowConfig{}, func(window gfx.Window) bool {
		client, err := screens.Start(app.New(window), p.config, flags)
		if err != nil {
			t.Fatal(err)
		}
		p.client = client
		client.App.Frame(0)
		return false
	})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func isDusk(picture *image.RGBA) bool {
	for i := 0; i < len(picture.Pix); i += 4 {
		if red, blue := picture.Pix[i], picture.Pix[i+2]; red > 0x20 || blue < 0x28 || blue > 0x38 {
			return false
		}
	}
	return true
}

func (p *player) picture() *image.RGBA { return p.window.Capture(func() { p.client.App.Frame(0) }) }

func TestFramesComeBeforeTheArtAndTheMenuFadesIn(t *testing.T) {
	p := startLate(t, screens.Flags{})
	if !isDusk(p.picture()) {
		t.Error("the menu did not begin in dusk")
	}
	p.wait(0.3)
	if isDusk(p.picture()) {
		t.Error("the dusk did not lift")
	}
}

func TestAPressBeforeTheMenuShowsChoosesNothing(t *testing.T) {
	p := startLate(t, screens.Flags{},
		input.KeyEvent{Key: input.KeyEnter, Down: true}, input.KeyEvent{Key: input.KeyEnter}, input.KeyEvent{Key: input.KeyF11, Down: true})
	p.wait(0.3)
	if p.client.Playing() != nil || !p.window.Fullscreen {
		t.Fatal("Enter started a match, or F11 was lost")
	}
	p.press("Play: ", input.KeyEnter)
	if p.client.Playing() == nil {
		t.Error("the menu is deaf")
	}
}

func TestAStageWaitsForItsArtAndHeedsAKeyThatIsHeld(t *testing.T) {
	p := startLate(t, screens.Flags{Stage: "2"}, input.KeyEvent{Key: input.KeySpace, Down: true})
	feed := p.client.Playing().Feed()
	if feed.Tick() != 0 {
		t.Errorf("the match is first drawn at tick %d", feed.Tick())
	}
	p.wait(1)
	if ecs.NewQuery[state.Bolt](feed.World()).Len() == 0 {
		t.Error("the held key fired nothing")
	}
}

func TestAStageIsPausedIfTheFocusWentBeforeItShowed(t *testing.T) {
	p := startLate(t, screens.Flags{Stage: "2"}, input.FocusEvent{Focused: true}, input.FocusEvent{})
	p.wait(1)
	p.find("Paused")
	if tick := p.client.Playing().Feed().Tick(); tick != 0 {
		t.Errorf("the match ran to tick %d", tick)
	}
}
