package shell

import (
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/internal/touchlayer"
)

// For a finger, a replay's bar is enlarged about the middle of its lower edge, until it nearly fills the width.
const barZoom, barPivotX, barPivotY = 1.34, gfx.Width / 2, 1040

// replayFinger is the touch that a replay follows.
type replayFinger struct {
	input.TouchEvent
	down bool
	// wakes says that it came down while the bar was hidden, and only brings that back.
	wakes bool
}

// touch drags the track at once, but presses anything else only when the finger lifts.
func (w *watching) touch(e input.TouchEvent) {
	f := &w.finger
	if _, down := w.play.c.App.Input.Touch(f.Finger); e.Phase == input.TouchBegan && (!f.down || !down || e.Finger == f.Finger) {
		*f = replayFinger{TouchEvent: e, down: true, wakes: w.idle >= barLife+barFade}
	}
	if !f.down || e.Finger != f.Finger {
		return
	}
	f.down = e.Down()
	at := onReplayBar(e.X, e.Y)
	press := input.MouseEvent{X: at.X, Y: at.Y, Button: input.MouseLeft, Down: true}
	switch {
	case f.wakes:
	case w.dragging && e.Phase != input.TouchCanceled:
		w.point(input.MouseEvent{X: at.X, Y: at.Y})
	case e.Phase == input.TouchBegan && onReplayTrack(at.X, at.Y):
		w.point(press)
	case e.Phase == input.TouchEnded && w.play.c.kit().InCorner(f.X, f.Y) && w.play.c.kit().InCorner(e.X, e.Y):
		w.play.Quit()
	case e.Phase == input.TouchEnded:
		w.point(press)
	}
	w.dragging = w.dragging && f.down
}

// onReplayBar returns the place on the bar, at its usual size, that a finger means.
func onReplayBar(x, y float32) gfx.Point {
	const reach = 26
	at := gfx.Point{X: barPivotX + (x-barPivotX)/barZoom, Y: barPivotY + (y-barPivotY)/barZoom}
	for _, button := range [...]gfx.Rect{replaySpeed(), replayStandings()} {
		if button.Contains(at.X, at.Y) {
			return at
		}
	}
	for _, button := range [...]gfx.Rect{replaySpeed(), replayStandings()} {
		if button.Inset(-reach, -reach).Contains(at.X, at.Y) {
			at.X, at.Y = button.Center()
			return at
		}
	}
	if track := replayTrack(); replayBar().Contains(at.X, at.Y) && onReplayTrack(at.X, track.Y) {
		at.Y = track.Y
	}
	return at
}

func onReplayTrack(x, y float32) bool { return replayTrack().Inset(-16, -28).Contains(x, y) }

// prepareForFinger draws the way back, and enlarges what is drawn next.
func (w *watching) prepareForFinger(canvas *gfx.Canvas) {
	theme := w.play.c.UI.Theme
	touchlayer.DrawBack(canvas, theme.Text, theme.Muted, theme.Accent, 0)
	canvas.Translate(barPivotX, barPivotY)
	canvas.Scale(barZoom, barZoom)
	canvas.Translate(-barPivotX, -barPivotY)
}
