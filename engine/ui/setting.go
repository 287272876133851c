package ui

import (
	"cmp"
	"math"

	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/input"
)

// A toggle, a slider and a choice share a look: the label on the left, the value on the right.

// settingPadding leaves room for a theme's ornament at each end.
const settingPadding = 36

// valueArea returns the part of a labelled control that shows its value.
func valueArea(bounds gfx.Rect, label string) gfx.Rect {
	area := bounds.Inset(settingPadding, 0)
	if label != "" {
		area.X, area.W = area.X+area.W*0.42, area.W*0.58
	}
	return area
}

func drawLabelled(u *UI, e *Element, label string, room float32) {
	u.box(PartButton, e.bounds, e.state)
	area := e.bounds.Inset(settingPadding, 0)
	area.W -= room
	u.line(label, area, u.controlStyle(e.state), gfx.Left)
}

// drawTrack draws a groove filled to a share, with a knob there.
func drawTrack(u *UI, track gfx.Rect, knobX, knobRadius, filled float32, disabled bool) {
	state := State{Disabled: disabled}
	u.box(PartTrack, track, state)
	if filled > 0 {
		u.box(PartFill, gfx.Rect{X: track.X, Y: track.Y, W: track.W * filled, H: track.H}, state)
	}
	u.box(PartKnob, gfx.Rect{X: knobX, Y: track.Y + track.H/2}.Inset(-knobRadius, -knobRadius), state)
}

// Toggle is on or off.
type Toggle struct {
	Element
	Label    string
	On       bool
	OnChange func(on bool)
}

func (*Toggle) measure(u *UI, _ float32) float32 { return u.controlHeight() }

func (t *Toggle) obey(s *Screen, cmd command) bool {
	if cmd == accept {
		t.On = !t.On
		s.accepted(t)
		tell(t.OnChange, t.On)
	}
	return cmd == accept
}

func (t *Toggle) point(s *Screen, e input.MouseEvent) {
	if clicked(e, t.visible) {
		t.obey(s, accept)
	}
}

func (t *Toggle) draw(u *UI) {
	const width, height = 72, 36
	b, style := t.bounds, u.style(smallTextSize, u.Theme.Muted)
	offWord, onWord := u.Language.Text("Off"), u.Language.Text("On")
	wordWidth := min(max(u.app.Canvas.TextWidth(offWord, style), u.app.Canvas.TextWidth(onWord, style))+15, b.W/4)
	drawLabelled(u, &t.Element, t.Label, width+wordWidth+defaultGap/2)
	track := gfx.Rect{X: b.X + b.W - settingPadding - width, Y: b.Y + (b.H-height)/2, W: width, H: height}
	word, on := offWord, float32(0)
	if t.On {
		word, on = onWord, 1
	}
	drawTrack(u, track, track.X+height/2+on*(width-height), height/2-4, on, t.state.Disabled)
	u.line(word, gfx.Rect{X: track.X - wordWidth, Y: b.Y, W: wordWidth - 14, H: b.H}, style, gfx.Right)
}

// Slider is a number in a range: from 0 to 1 in twenty steps, shown as a percentage, unless it says otherwise.
// Left and right move it by a step, Page Up, Page Down and the triggers by a tenth, and Home and End to its ends.
type Slider struct {
	Element
	Label                 string
	Value, Min, Max, Step float32
	Format                func(value float32) string
	OnChange              func(value float32)

	// figureWidth is the room for the wider of the figures at its ends.
	figureWidth float32
}

const sliderFigureWidth = 104

func (*Slider) measure(u *UI, _ float32) float32 { return u.controlHeight() }

func (s *Slider) span() float32 { return cmp.Or(s.Max-s.Min, 1) }
func (s *Slider) step() float32 { return cmp.Or(s.Step, s.span()/20) }

func (s *Slider) track() gfx.Rect {
	area := valueArea(s.bounds, s.Label)
	area.W -= s.figureRoom()
	return area.Inset(6, area.H/2-6)
}

func (s *Slider) figureRoom() float32 {
	return max(min(s.figureWidth, valueArea(s.bounds, s.Label).W*0.45), sliderFigureWidth)
}

func (s *Slider) figure(u *UI, value float32) string {
	if s.Format != nil {
		return s.Format(value)
	}
	return u.Language.Format("%d%%", int(math.Round(float64(value*100))))
}

func (s *Slider) set(screen *Screen, value float32) {
	steps := float32(math.Round(float64((value - s.Min) / s.step())))
	value = s.Min + min(max(steps*s.step(), 0), s.span())
	if value != s.Value {
		s.Value = value
		tell(s.OnChange, value)
		screen.cue(CueMove)
	}
}

func (s *Slider) obey(screen *Screen, cmd command) bool {
	leap := max(s.span()/10, s.step())
	switch cmd {
	case left, right:
		s.set(screen, s.Value+float32(cmd.step())*s.step())
	case pageUp:
		s.set(screen, s.Value-leap)
	case pageDown:
		s.set(screen, s.Value+leap)
	case first:
		s.set(screen, s.Min)
	case last:
		s.set(screen, s.Min+s.span())
	default:
		return false
	}
	return true
}

func (s *Slider) point(screen *Screen, e input.MouseEvent) {
	track := s.track()
	if e.Down && e.X < track.X-settingPadding {
		screen.grabbed = nil // a click on the label only takes the focus
		return
	}
	s.set(screen, s.Min+s.span()*(e.X-track.X)/track.W)
}

func (s *Slider) draw(u *UI) {
	const knobRoom = 14
	style := u.style(smallTextSize+2, u.Theme.Muted)
	// The ends count too, so that the track stays where it is while the knob moves.
	s.figureWidth = max(u.app.Canvas.TextWidth(s.figure(u, s.Min), style), u.app.Canvas.TextWidth(s.figure(u, s.Min+s.span()), style)) + knobRoom + 1
	area, track := valueArea(s.bounds, s.Label), s.track()
	drawLabelled(u, &s.Element, s.Label, area.W+settingPadding)
	share := min(max((s.Value-s.Min)/s.span(), 0), 1)
	drawTrack(u, track, track.X+track.W*share, 15, share, s.state.Disabled)
	area.X, area.W = area.X+area.W-s.figureRoom()+knobRoom, s.figureRoom()-knobRoom
	u.line(s.figure(u, s.Value), area, style, gfx.Right)
}

// Choice is one of a few options. Left and right step through them, and so does a click on either half.
type Choice struct {
	Element
	Label    string
	Options  []string
	Selected int
	OnChange func(selected int)
}

func (*Choice) measure(u *UI, _ float32) float32 { return u.controlHeight() }

// chevronRoom is kept free on each side of a choice's value.
const chevronRoom = 22

// valueArea takes from the label's spare room what the longest option needs. If both do not fit, each
// has a share by its length.
func (c *Choice) valueArea(u *UI) gfx.Rect {
	area, canvas := valueArea(c.bounds, c.Label), u.app.Canvas
	if c.Label == "" {
		return area
	}
	var longest float32
	for _, option := range c.Options {
		longest = max(longest, canvas.TextWidth(option, gfx.TextStyle{Font: u.Theme.StrongFont, Size: u.scaled(textSize - 2)}))
	}
	label, room := canvas.TextWidth(c.Label, u.style(textSize, u.Theme.Text)), c.bounds.W-2*settingPadding
	const ends = 2*chevronRoom + 2
	width := min(max(area.W, longest+ends), room-label-defaultGap)
	if text := room - defaultGap - ends; label+longest > text {
		width = text*min(max(longest/(label+longest), 0.3), 0.7) + ends
	}
	taken := width - area.W
	area.X, area.W = area.X-taken, area.W+taken
	return area
}

func (c *Choice) obey(s *Screen, cmd command) bool {
	step, count := cmd.step(), len(c.Options)
	if cmd == accept {
		step = 1
	}
	if step != 0 && count > 1 {
		c.Selected = (c.Selected + step + count) % count
		s.cue(CueMove)
		tell(c.OnChange, c.Selected)
	}
	return step != 0
}

func (c *Choice) point(s *Screen, e input.MouseEvent) {
	if !clicked(e, c.visible) {
		return
	}
	if area := c.valueArea(s.ui); e.X > area.X-settingPadding && e.X < area.X+area.W/3 {
		c.obey(s, left)
	} else {
		c.obey(s, right)
	}
}

func (c *Choice) draw(u *UI) {
	area, style := c.valueArea(u), u.controlStyle(c.state)
	drawLabelled(u, &c.Element, c.Label, area.W+defaultGap-1)
	if c.state.Disabled {
		style.Color = u.Theme.Muted // still read by those who may not change it
	}
	style.Font, style.Size = u.Theme.StrongFont, u.scaled(textSize-2)
	if c.Selected >= 0 && c.Selected < len(c.Options) {
		u.line(c.Options[c.Selected], area.Inset(chevronRoom, 0), style, gfx.Center)
	}
	if c.state.Disabled || len(c.Options) < 2 {
		return
	}
	x, y := area.Center()
	for _, side := range [...]float32{-1, 1} {
		tip := x + side*(area.W/2-2)
		chevron := []gfx.Point{{X: tip - side*10, Y: y - 11}, {X: tip, Y: y}, {X: tip - side*10, Y: y + 11}}
		u.app.Canvas.Polyline(chevron, 3.5, u.Theme.Muted.Mix(u.Theme.Accent, c.state.Glow))
	}
}
