package inspect_test

import (
	"image"
	"testing"
	"time"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/collision"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/gfx/headless"
	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/engine/inspect"
	"github.com/mullion/mullion/engine/motion"
)

// crateGame has one box, which slides right by 2 a tick from (800, 500).
type crateGame struct{}

func (crateGame) Info() engine.Info { return engine.Info{Name: "crate", MaxPlayers: 1} }

func (crateGame) Setup(w *ecs.World, s *ecs.Schedule, _ engine.Match) error {
	type crate struct {
		motion.Position
		motion.Velocity
		collision.Box
	}
	s.Add("move", motion.NewMover(w))
	s.Add("collide", collision.NewDetector(w))
	ecs.NewSpawner[crate](w).Spawn(crate{
		motion.Position{Vec: fixed.V(800, 500)}, motion.Velocity{Vec: fixed.V(2, 0)}, collision.Box{Half: fixed.V(40, 40), Layer: 1},
	})
	return nil
}

// remote hides that a session is local.
type remote struct{ engine.Session }

type bench struct {
	*inspect.Inspector
	session engine.Session
}

func open(t *testing.T, offline bool) bench {
	t.Helper()
	local, err := engine.NewLocal(crateGame{}, engine.Match{}, 1)
	if err != nil {
		t.Fatal(err)
	}
	b := bench{session: local}
	if !offline {
		b.session = remote{local}
	}
	b.Inspector = inspect.New(b.session)
	b.press(input.KeyF1)
	return b
}

func (b bench) press(keys ...input.Key) {
	for _, key := range keys {
		b.Handle(input.KeyEvent{Key: key, Down: true})
	}
}

func (b bench) frames(n int) {
	for range n {
		if !b.Paused() {
			b.session.Update(time.Second/60, nil)
		}
		b.Update()
	}
}

func (b bench) x() (x float32) {
	for _, p := range ecs.NewQuery[motion.Position](b.session.Feed().World()).All() {
		x = p.X.Float()
	}
	return x
}

// editX clicks the crate, goes down past its Box to Position.X, and types.
func (b bench) editX(text string) {
	b.Handle(input.MouseEvent{X: 800, Y: 500, Button: input.MouseLeft, Down: true})
	b.press(input.KeyEnd, input.KeyEnd, input.KeyEnd, input.KeyEnd, input.KeyEnd, input.KeyF2)
	for _, r := range text {
		b.Handle(input.TextEvent{Rune: r})
	}
	b.press(input.KeyEnter)
}

func TestPauseStepAndRewind(t *testing.T) {
	b := open(t, true)
	b.frames(10)
	b.press(input.KeyF5)
	b.frames(10)
	b.press(input.KeyF7)
	if b.x() != 822 || b.Tampered() {
		t.Fatalf("at %v after ten ticks, a pause and a step; tampered %v", b.x(), b.Tampered())
	}
	b.press(input.KeyF6, input.KeyF6, input.KeyF6)
	if b.x() != 816 || b.session.Feed().Tick() != 8 || !b.Tampered() {
		t.Fatalf("at %v in tick %d after three rewinds", b.x(), b.session.Feed().Tick())
	}
	for range 20 {
		b.press(input.KeyF6)
	}
	b.press(input.KeyF1)
	b.frames(1)
	if b.x() != 802 {
		t.Errorf("at %v, one tick after rewinding to the start and closing", b.x())
	}
}

func TestEditingAValue(t *testing.T) {
	b := open(t, true)
	b.editX("12.5")
	if b.x() != 12.5 || !b.Tampered() || b.Typing() {
		t.Errorf("at %v; tampered %v, typing %v", b.x(), b.Tampered(), b.Typing())
	}
	for _, bad := range []string{"far", "1e9", "NaN"} {
		b = open(t, true)
		b.editX(bad)
		if b.x() != 800 || b.Tampered() || !b.Typing() {
			t.Errorf("%q moved it to %v, or closed the editor", bad, b.x())
		}
	}
}

func TestATrackpadsSmallStepsAddUp(t *testing.T) {
	b := open(t, true)
	b.Handle(input.MouseEvent{X: 800, Y: 500, Button: input.MouseLeft, Down: true})
	for range 14 { // five rows and a bit
		b.Handle(input.WheelEvent{Notches: -0.125})
	}
	b.press(input.KeyF2)
	b.Handle(input.TextEvent{Rune: '7'})
	b.press(input.KeyEnter)
	if b.x() != 7 {
		t.Errorf("at %v: the cursor did not reach Position.X", b.x())
	}
}

func TestAnOnlineMatchCannotBeChanged(t *testing.T) {
	b := open(t, false)
	b.frames(2)
	b.editX("5")
	b.press(input.KeyF5, input.KeyF6, input.KeyF7)
	if b.x() != 804 || b.Paused() || b.Tampered() {
		t.Errorf("at %v; paused %v, tampered %v", b.x(), b.Paused(), b.Tampered())
	}
}

func TestHitBoxesAreDrawnUntilTurnedOff(t *testing.T) {
	b, window := open(t, true), headless.New(gfx.Width, gfx.Height)
	canvas := gfx.NewCanvas(window)
	edgeIsLit := func() bool {
		picture := window.Capture(func() { canvas.Begin(); b.Draw(canvas); canvas.Flush() })
		edge := image.Pt(760, 500)
		return picture.RGBAAt(edge.X, edge.Y).G > 100
	}
	if !edgeIsLit() {
		t.Error("no box was drawn")
	}
	b.press(input.KeyF4)
	if edgeIsLit() {
		t.Error("the box is still drawn")
	}
}

func TestHitBoxesFollowTheCamera(t *testing.T) {
	b, window := open(t, true), headless.New(gfx.Width/2, gfx.Height/2+100)
	canvas := gfx.NewCanvas(window)
	picture := window.Capture(func() {
		canvas.Begin()
		canvas.Save()
		canvas.Translate(-800, 1800)
		canvas.Scale(2, -2)
		b.Follow(canvas)
		canvas.Restore()
		b.Draw(canvas)
		canvas.Flush()
	})
	// The crate now covers 720 to 880 each way. The window shows it at half size, under a bar of 50 pixels.
	if picture.RGBAAt(360, 450).G < 50 && picture.RGBAAt(359, 450).G < 50 {
		t.Error("the box is not where the camera puts the crate")
	}
	click := func(x, y float32) bool {
		return b.Handle(input.MouseEvent{X: x, Y: y, Button: input.MouseLeft, Down: true})
	}
	if click(800, 500) || !click(870, 730) {
		t.Error("a click does not pick the box where it is drawn")
	}
}
