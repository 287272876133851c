package ui

import (
	"cmp"

	"github.com/mullion/mullion/engine/gfx"
)

// leastScrollHeight is kept for a list or a log, however much text stands beside it.
const leastScrollHeight = 2 * controlHeight

// placer lays a tree out, and lists its controls in the order of Tab.
type placer struct {
	screen   *Screen
	clip     gfx.Rect
	scroll   *Scroll
	disabled bool
}

func (p placer) place(w Widget, area gfx.Rect) {
	e := w.element()
	if e.Hidden {
		return
	}
	p.disabled = p.disabled || e.Disabled
	top, bottom := max(area.Y, p.clip.Y), min(area.Y+area.H, p.clip.Y+p.clip.H)
	e.bounds, e.visible = area, gfx.Rect{X: area.X, Y: top, W: area.W, H: max(bottom-top, 0)}
	e.scroll, e.state.Disabled, e.share = p.scroll, p.disabled, p.screen.ui.shrunk()
	p.screen.placed = append(p.screen.placed, w)
	if c, ok := w.(control); ok && !p.disabled {
		p.screen.controls = append(p.screen.controls, c)
	}
	if c, ok := w.(container); ok {
		c.arrange(p)
	}
}

func drawAll(u *UI, widgets ...Widget) {
	for _, w := range widgets {
		if e := w.element(); !e.Hidden && e.visible.H > 0 {
			w.draw(u)
		}
	}
}

// Group lays widgets out in a line. Make one with [Column] or [Row].
type Group struct {
	Element
	Children []Widget
	// Gap is the space between children.
	Gap float32

	across bool
}

// Column stacks widgets from the top, each as wide as the column. If they are too tall for it, their text shrinks.
func Column(children ...Widget) *Group { return &Group{Children: children, Gap: defaultGap} }

// Row sets widgets side by side, each as high as the row.
func Row(children ...Widget) *Group { return &Group{Children: children, Gap: defaultGap, across: true} }

// Spacer returns a blank that takes up spare room.
func Spacer() *Custom { return Grow(&Custom{}) }

// sharedWidth returns the width of each of a row's children that has none of its own.
func (g *Group) sharedWidth(width float32) float32 {
	sharing := 0
	for _, child := range g.Children {
		if e := child.element(); !e.Hidden {
			width -= e.Width + g.Gap
			if e.Width == 0 {
				sharing++
			}
		}
	}
	return max(width+g.Gap, 0) / float32(max(sharing, 1))
}

func (g *Group) measure(u *UI, width float32) (height float32) {
	shared := g.sharedWidth(width)
	for _, child := range g.Children {
		switch e := child.element(); {
		case e.Hidden:
		case g.across:
			height = max(height, heightOf(u, child, cmp.Or(e.Width, shared))+g.Gap)
		case e.Grow:
			height += e.Height + g.Gap
		default:
			height += heightOf(u, child, width) + g.Gap
		}
	}
	return max(height-g.Gap, 0)
}

func (g *Group) arrange(p placer) {
	area, u := g.bounds, p.screen.ui
	if !g.across {
		defer func(share float32) { u.share = share }(u.share)
		g.shrinkText(u)
	}
	growing := 0
	for _, child := range g.Children {
		if e := child.element(); e.Grow && !e.Hidden {
			growing++
		}
	}
	shared, spare := g.sharedWidth(area.W), float32(0)
	if growing > 0 && !g.across {
		spare = max(area.H-g.measure(u, area.W), 0) / float32(growing)
	}
	for _, child := range g.Children {
		e := child.element()
		switch {
		case e.Hidden:
			continue
		case g.across:
			area.W = cmp.Or(e.Width, shared)
		case e.Grow:
			area.H = e.Height + spare
		default:
			area.H = heightOf(u, child, area.W)
		}
		p.place(child, area)
		if g.across {
			area.X += area.W + g.Gap
		} else {
			area.Y += area.H + g.Gap
		}
	}
}

// shrinkText leaves in u the largest share of its size at which a column's text fits, or else comes nearest to that.
func (g *Group) shrinkText(u *UI) {
	room := g.bounds.H + 1
	for _, child := range g.Children {
		if _, scrolls := child.(scroller); scrolls && child.element().Grow && !child.element().Hidden {
			room -= max(leastScrollHeight-child.element().Height, 0)
		}
	}
	best, least := u.shrunk(), g.measure(u, g.bounds.W)
	for share := best * shrinkStep; least > room && share >= leastShare; share *= shrinkStep {
		u.share = share
		if height := g.measure(u, g.bounds.W); height < least {
			best, least = share, height
		}
	}
	u.share = best
}

func (g *Group) draw(u *UI) { drawAll(u, g.Children...) }

// Frame holds one widget. Make one with [Panel], [Pad] or [Center].
type Frame struct {
	Element
	Child Widget

	padX, padY  float32
	panel       bool
	centerWidth float32
}

// Panel sets a column of widgets on the theme's panel.
func Panel(children ...Widget) *Frame {
	return &Frame{Child: Column(children...), padX: panelPadding, padY: panelPadding, panel: true}
}

// Pad leaves x to the left and right of a widget, and y above and below.
func Pad(x, y float32, child Widget) *Frame { return &Frame{Child: child, padX: x, padY: y} }

// Center sets a widget of the given width, and of the height it wants, in the middle of the space. It widens
// with the theme's text, as far as the space allows.
func Center(width float32, child Widget) *Frame { return &Frame{Child: child, centerWidth: width} }

func (f *Frame) measure(u *UI, width float32) float32 {
	return heightOf(u, f.Child, f.childWidth(u, width)) + 2*f.padY
}

func (f *Frame) childWidth(u *UI, width float32) float32 {
	if f.centerWidth == 0 {
		return width - 2*f.padX
	}
	return max(min(f.centerWidth*u.widening(), width-2*panelPadding), min(f.centerWidth, width))
}

func (f *Frame) arrange(p placer) {
	area := f.bounds.Inset(f.padX, f.padY)
	if f.centerWidth > 0 {
		u := p.screen.ui
		area = area.Inset((area.W-f.childWidth(u, area.W))/2, max(area.H-f.measure(u, area.W), 0)/2)
	}
	p.place(f.Child, area)
}

func (f *Frame) draw(u *UI) {
	if f.panel {
		u.box(PartPanel, f.bounds, State{})
	}
	drawAll(u, f.Child)
}

// Scroll shows part of a tall widget. The wheel moves it, and so does focus.
type Scroll struct {
	Element
	Child Widget
	// MaxHeight bounds a Scroll that has no Height and does not Grow, and is otherwise as high as its child.
	MaxHeight float32

	window   scrollWindow
	followed control
}

// haloMargin leaves room inside a clip for the glow around a focused control.
const haloMargin = 8

func (s *Scroll) measure(u *UI, width float32) float32 {
	return min(heightOf(u, s.Child, width), cmp.Or(s.MaxHeight, gfx.Height))
}

func (s *Scroll) scrollBy(distance float32) { s.window.offset += distance }

func (s *Scroll) arrange(p placer) {
	area := s.bounds
	area.H = heightOf(p.screen.ui, s.Child, area.W)
	if area.H > s.bounds.H {
		area.W -= scrollBarRoom
		area.H = heightOf(p.screen.ui, s.Child, area.W)
	}
	s.window.fit(s.bounds.H, area.H)
	area.Y -= s.window.offset
	p.clip, p.scroll = s.visible, s
	before := len(p.screen.controls)
	p.place(s.Child, area)
	for _, c := range p.screen.controls[before:] {
		if b := c.element().bounds; c == p.screen.focus && c != s.followed {
			s.window.reveal(b.Y-area.Y-controlHeight, b.H+2*controlHeight)
		}
	}
	s.followed = p.screen.focus
}

func (s *Scroll) draw(u *UI) {
	c := u.app.Canvas
	c.Save()
	c.Clip(s.bounds.Inset(-haloMargin, -haloMargin/2))
	drawAll(u, s.Child)
	c.Restore()
	s.window.draw(u, s.bounds)
}

const scrollBarRoom = 22

// scrollWindow is which part of some tall content is shown.
type scrollWindow struct{ offset, shown, total float32 }

func (w *scrollWindow) fit(shown, total float32) {
	w.shown, w.total, w.offset = shown, total, max(min(w.offset, total-shown), 0)
}

func (w *scrollWindow) reveal(top, height float32) {
	w.offset = min(max(w.offset, top+height-w.shown), top)
}

// draw puts a bar at the right of area if there is more to see.
func (w *scrollWindow) draw(u *UI, area gfx.Rect) {
	const width, shortest = 6, 36
	if w.total <= w.shown {
		return
	}
	length := max(area.H*w.shown/w.total, shortest)
	bar := gfx.Rect{X: area.X + area.W - width, Y: area.Y + (area.H-length)*w.offset/(w.total-w.shown), W: width, H: length}
	color := u.Theme.Muted.Fade(0.6)
	u.app.Canvas.RoundRect(bar, width, color, color)
}
