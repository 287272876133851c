package ui

import (
	"cmp"
	"math"
	"slices"
	"time"
	"unicode"

	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/input"
)

const (
	glowTime      = 90 * time.Millisecond
	entranceTime  = 140 * time.Millisecond
	pressTime     = 110 * time.Millisecond
	wheelDistance = 90 // canvas units a notch
)

// Screen is a scene made of widgets. Arrows and the D-pad move focus to the nearest control, and Tab in order;
// Enter, Space and A accept; Escape and B go back; Ctrl+Tab and the shoulder buttons change tabs.
// A tap presses, and a drag scrolls or moves a slider.
type Screen struct {
	// Root fills the canvas.
	Root Widget
	// Overlay dims the scene beneath, in place of drawing a backdrop.
	Overlay bool
	// Backdrop, if set, is drawn in place of the theme's backdrop or the dimming.
	Backdrop func(c *gfx.Canvas)
	// OnBack is called for Escape and B, and for the arrow that a touch screen has in its corner.
	OnBack func()
	// OnEnter is called each time the screen comes to the top, and OnLeave when it is taken off the stack.
	OnEnter, OnLeave func()
	// OnUpdate is called each frame while the screen is on top: the place to copy data into widgets.
	OnUpdate func(elapsed time.Duration)
	// OnEvent sees each event first, and keeps it from the widgets by returning true.
	OnEvent func(e input.Event) bool
	// Shortcuts are lower-case characters that act when typed outside a text input. On a layout of another
	// alphabet, a letter acts as the one that a US layout has in its place.
	Shortcuts map[rune]func()

	ui       *UI
	age      time.Duration
	placed   []Widget
	controls []control
	// language is the tag of the one that the widgets are in.
	language string
	fields   screenFields
	// lastKey is the key that typed the next character, if one did.
	lastKey input.Key

	focus, hovered, grabbed control
	pressedUntil            time.Duration
	pressed                 control
	gesture                 gesture
}

// Screen returns a scene that shows root, with focus on its first control.
func (u *UI) Screen(root Widget) *Screen { return &Screen{Root: root, ui: u} }

// Focus gives w the focus, once it is a visible and enabled control.
func (s *Screen) Focus(w Widget) { s.focus, _ = w.(control) }

// Focused returns the control that has the focus, or nil.
func (s *Screen) Focused() Widget {
	s.layOut()
	if c := s.active(); c != nil {
		return c
	}
	return nil
}

// Widgets returns the visible widgets, parents first, so that a test can read the screen as a player would.
func (s *Screen) Widgets() []Widget {
	s.layOut()
	return slices.Clone(s.placed)
}

// IsOverlay implements [scene.Overlay].
func (s *Screen) IsOverlay() bool { return s.Overlay }

// Enter implements [scene.Enterer].
func (s *Screen) Enter() {
	s.dropGesture()
	s.settleField()
	call(s.OnEnter)
	s.Update(0)
}

// Leave implements [scene.Leaver].
func (s *Screen) Leave() {
	s.settleField()
	call(s.OnLeave)
}

func (s *Screen) layOut() {
	s.followLanguage()
	s.placed, s.controls = s.placed[:0], s.controls[:0]
	placer{screen: s, clip: gfx.Screen()}.place(s.Root, gfx.Screen())
}

// active returns the focused control. If that is hidden, the first stands in. If it is disabled nothing does, so
// that a second Enter on a form that has become busy presses nothing else.
func (s *Screen) active() control {
	switch {
	case slices.Contains(s.controls, s.focus):
		return s.focus
	case len(s.controls) > 0 && !slices.Contains(s.placed, Widget(s.focus)):
		return s.controls[0]
	}
	return nil
}

// Handle implements [scene.Scene].
func (s *Screen) Handle(e input.Event) {
	if s.OnEvent != nil && s.OnEvent(e) {
		return
	}
	s.layOut()
	if s.focus == nil {
		s.focus = s.active()
	}
	if field, ok := s.active().(*TextInput); ok && field.edit(s, e) {
		return
	}
	switch e := e.(type) {
	case input.MouseEvent:
		s.handleMouse(e)
	case input.TouchEvent:
		s.handleTouch(e)
	case input.WheelEvent:
		for _, w := range slices.Backward(s.placed) {
			if target, ok := w.(scroller); ok && w.element().visible.Contains(s.ui.app.Input.Mouse()) {
				target.scrollBy(-e.Notches * wheelDistance)
				break
			}
		}
	case input.TextEvent:
		call(s.shortcutFor(e.Rune))
		s.lastKey = input.NoKey
	case input.KeyEvent:
		if e.Control {
			s.lastKey = input.NoKey
		} else if e.Down && !e.Repeat {
			s.lastKey = e.Key
		}
		s.obey(commandOf(e))
	default:
		s.obey(commandOf(e))
	}
}

// shortcutFor returns what a typed character does, or nil.
func (s *Screen) shortcutFor(char rune) func() {
	if action, ok := s.Shortcuts[unicode.ToLower(char)]; ok {
		return action
	}
	return s.Shortcuts[shortcutLetter(s.lastKey, char)]
}

func (s *Screen) handleMouse(e input.MouseEvent) {
	s.hovered = nil
	for _, c := range s.controls {
		if c.element().visible.Contains(e.X, e.Y) {
			s.hovered = c
		}
	}
	if e.Button != input.NoKey && e.Button != input.MouseLeft {
		return
	}
	if e.Down {
		s.grabbed = s.hovered
	}
	if grabbed := s.grabbed; slices.Contains(s.controls, grabbed) {
		if e.Down {
			s.focus = grabbed
		}
		grabbed.point(s, e)
	}
	if e.Button == input.MouseLeft && !e.Down {
		s.grabbed = nil
	}
}

func (s *Screen) obey(cmd command) {
	if cmd == noCommand {
		return
	}
	s.hovered = nil
	from := s.active()
	if from != nil && from.obey(s, cmd) {
		return
	}
	switch cmd {
	case back:
		if s.OnBack != nil {
			s.cue(CueBack)
			s.OnBack()
		}
	case next, previous:
		s.moveInOrder(cmd == next)
	case up, down, left, right:
		from = cmp.Or(from, s.focus)
		if from != nil {
			s.moveTo(cmp.Or(s.besideOnPad(from, cmd), s.nearest(from, cmd)))
		}
	case nextTab, previousTab, pageUp, pageDown:
		// These reach their widget wherever the focus is.
		for _, w := range s.placed {
			if listener, ok := w.(interface{ overhear(*Screen, command) bool }); ok && listener.overhear(s, cmd) {
				return
			}
		}
	default:
	}
}

func (s *Screen) moveInOrder(forwards bool) {
	count, step := len(s.controls), 1
	if !forwards {
		step = count - 1
	}
	if count > 0 {
		s.moveTo(s.controls[(slices.Index(s.controls, s.active())+step)%count])
	}
}

func (s *Screen) moveTo(c control) {
	if c != nil && c != s.active() {
		s.focus = c
		s.cue(CueMove)
		if field, ok := c.(*TextInput); ok {
			field.cursor, field.anchor = math.MaxInt, math.MaxInt
		}
	}
}

// besideOnPad returns the neighbour in a row that up or down leads to from a control that uses left and right
// itself, or nil. A gamepad has no Tab.
func (s *Screen) besideOnPad(from control, direction command) control {
	at := slices.Index(s.controls, from)
	if !s.ui.usingPad || !stepsSideways(from) || at < 0 || direction.step() != 0 {
		return nil
	}
	at++
	if direction == up {
		at -= 2
	}
	if at < 0 || at >= len(s.controls) || s.controls[at].element().bounds.Y != from.element().bounds.Y {
		return nil
	}
	return s.controls[at]
}

func stepsSideways(c control) bool {
	switch c.(type) {
	case *Choice, *Slider, *Tabs:
		return true
	}
	return false
}

// nearest returns the control next to from in a direction. Up and down wrap around.
func (s *Screen) nearest(from control, direction command) (best control) {
	const wrapCost, leavingCost, sidewaysCost = 100 * gfx.Height, 20 * gfx.Height, 4
	a, least := facing(from.element().bounds, direction), float32(math.MaxFloat32)
	for _, c := range s.controls {
		b := facing(c.element().bounds, direction)
		ahead := b.Y - (a.Y + a.H)
		aside := max(b.X-(a.X+a.W), a.X-(b.X+b.W), 0)
		cost := ahead + sidewaysCost*aside + max(a.X+a.W/2-(b.X+b.W), b.X-(a.X+a.W/2), 0)/gfx.Width
		// What is scrolled away is reached from inside its Scroll alone, and before anything outside.
		if e := c.element(); e.scroll != from.element().scroll {
			if e.visible.H == 0 {
				continue
			}
			if from.element().scroll != nil {
				cost += leavingCost
			}
		}
		if ahead < -1 {
			if direction.step() != 0 || b.Y+b.H > a.Y+1 {
				continue
			}
			cost += wrapCost
		}
		if cost < least {
			best, least = c, cost
		}
	}
	return best
}

// facing turns r so that the direction points down.
func facing(r gfx.Rect, direction command) gfx.Rect {
	if direction.step() != 0 {
		r = gfx.Rect{X: r.Y, Y: r.X, W: r.H, H: r.W}
	}
	if direction == up || direction == left {
		r.Y = -r.Y - r.H
	}
	return r
}

func (s *Screen) cue(c Cue) { s.ui.app.Publish(c) }

// accepted shows a control pressed for a moment.
func (s *Screen) accepted(c control) {
	s.pressed, s.pressedUntil = c, s.ui.clock+pressTime
	s.cue(CueAccept)
}

// Update implements [scene.Scene].
func (s *Screen) Update(elapsed time.Duration) {
	s.age += elapsed
	s.updateGesture(elapsed)
	if s.OnUpdate != nil {
		s.OnUpdate(elapsed)
	}
	s.layOut()
	s.tellFields()
	active, ease := s.active(), float32(elapsed)/float32(glowTime)
	for _, w := range s.placed {
		state := &w.element().state
		if w == Widget(active) {
			state.Glow = min(state.Glow+ease, 1)
		} else {
			state.Glow = max(state.Glow-ease, 0)
		}
	}
}

// Draw implements [scene.Scene].
func (s *Screen) Draw(c *gfx.Canvas) {
	entered := min(float32(s.age)/float32(entranceTime), 1)
	switch {
	case s.Backdrop != nil:
		s.Backdrop(c)
	case s.Overlay:
		// A game of another shape reaches into the bars.
		c.Rect(gfx.Screen().Inset(-2*gfx.Width, -2*gfx.Width), gfx.Color{A: 0.62 * entered})
	default:
		s.ui.Theme.Backdrop(c, s.ui.clock)
	}
	s.layOut()
	active := s.active()
	for _, w := range s.placed {
		state := &w.element().state
		state.Focused, state.Hovered = w == Widget(active), w == Widget(s.hovered)
		state.Pressed = state.Hovered && w == Widget(s.grabbed) || w == Widget(s.pressed) && s.ui.clock < s.pressedUntil
	}
	c.Save()
	c.Fade(0.4 + 0.6*entered)
	c.Translate(0, 18*(1-entered)*(1-entered))
	drawAll(s.ui, s.Root)
	c.Restore()
	s.drawBackButton(c)
}
