package ui

import (
	"cmp"
	"math"

	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/input"
)

const rowHeight, listHeaderHeight, listPadding = 60, 48, 10

// ListColumn describes a column of a [List].
type ListColumn struct {
	Title string
	// Columns without a Width share the rest. One that is too narrow for its text takes what others can spare.
	Width float32
	Align gfx.Align
}

// Cell is one text of a [List]'s row.
type Cell struct {
	Text string
	Tone Tone
	// Mark, unless it is zero, is the colour of a dot before the text.
	Mark gfx.Color
	// Heading, in a row's first cell, makes the row the title of those below it. The selection passes over it.
	Heading bool
}

// List is a table with one selected row. Accepting, or clicking the selected row, activates it. The wheel
// scrolls it, and so does dragging its bar.
type List struct {
	Element
	// Columns may be empty for one column with no title.
	Columns  []ListColumn
	Rows     [][]Cell
	Selected int
	// Empty is shown when there are no rows, under a spinner if Busy.
	Empty string
	Busy  bool

	OnSelect, OnActivate func(row int)

	widths   listWidths
	window   scrollWindow
	revealed int
	dragging bool
}

func (l *List) measure(*UI, float32) float32 {
	return l.headerHeight() + float32(max(len(l.Rows), 1))*rowHeight + 2*listPadding
}

func (l *List) headerHeight() float32 {
	for _, column := range l.Columns {
		if column.Title != "" {
			return listHeaderHeight
		}
	}
	return 0
}

func (l *List) body() gfx.Rect {
	area := l.bounds.Inset(listPadding, listPadding)
	area.Y, area.H = area.Y+l.headerHeight(), area.H-l.headerHeight()
	return area
}

func (l *List) arrange(placer) {
	l.Selected = max(l.selectable(l.Selected, 1), 0)
	top, height := float32(l.Selected)*rowHeight, float32(rowHeight)
	if l.window.total == 0 && top+height > l.body().H { // A list that opens on a far row shows it among its neighbours.
		l.window.offset = top - float32(int(l.body().H/rowHeight)/2)*rowHeight
	}
	l.window.fit(l.body().H, float32(len(l.Rows))*rowHeight)
	if l.Selected != l.revealed {
		l.revealed = l.Selected
		if l.isHeading(l.Selected - 1) {
			top, height = top-rowHeight, 2*rowHeight
		}
		l.window.reveal(top, height)
	}
}

func (l *List) isHeading(row int) bool {
	return row >= 0 && row < len(l.Rows) && len(l.Rows[row]) > 0 && l.Rows[row][0].Heading
}

// selectable returns the nearest row that is no heading, or -1. It looks in the direction of step first.
func (l *List) selectable(from, step int) int {
	from = min(max(from, 0), len(l.Rows)-1)
	for _, step := range [...]int{step, -step} {
		for row := from; row >= 0 && row < len(l.Rows); row += step {
			if !l.isHeading(row) {
				return row
			}
		}
	}
	return -1
}

func (l *List) scrollBy(distance float32) { l.window.offset += distance }

func (l *List) choose(s *Screen, row int) bool {
	row = l.selectable(row, cmp.Or(cmp.Compare(row, l.Selected), 1))
	if row < 0 || row == l.Selected {
		return false
	}
	l.Selected = row
	s.cue(CueMove)
	tell(l.OnSelect, row)
	return true
}

func (l *List) obey(s *Screen, cmd command) bool {
	page := max(int(l.body().H/rowHeight), 1)
	switch cmd {
	case up:
		return l.choose(s, l.Selected-1)
	case down:
		return l.choose(s, l.Selected+1)
	case pageUp:
		return l.choose(s, l.Selected-page)
	case pageDown:
		return l.choose(s, l.Selected+page)
	case first:
		return l.choose(s, 0)
	case last:
		return l.choose(s, len(l.Rows))
	case accept:
		if len(l.Rows) > 0 && l.OnActivate != nil {
			s.accepted(l)
			l.OnActivate(l.Selected)
		}
		return true
	default:
		return false
	}
}

// rowAt returns the row under a point, or -1.
func (l *List) rowAt(x, y float32) int {
	body := l.body()
	if row := int((y - body.Y + l.window.offset) / rowHeight); body.Contains(x, y) && row < len(l.Rows) && !l.isHeading(row) {
		return row
	}
	return -1
}

func (l *List) point(s *Screen, e input.MouseEvent) {
	body := l.body()
	if e.Down {
		l.dragging = l.window.total > l.window.shown && e.X > body.X+body.W-scrollBarRoom
	}
	if l.dragging {
		l.window.offset = (e.Y-body.Y)/body.H*l.window.total - l.window.shown/2
		return
	}
	if row := l.rowAt(e.X, e.Y); row >= 0 && clicked(e, l.visible) && !l.choose(s, row) {
		l.obey(s, accept)
	}
}

func (l *List) draw(u *UI) {
	c, body := u.app.Canvas, l.body()
	if len(l.Rows) == 0 {
		u.box(PartField, l.bounds, State{Focused: l.state.Focused, Glow: l.state.Glow / 2})
		l.drawEmpty(u, l.bounds.Inset(3*textPadding, 0))
		return
	}
	u.box(PartField, l.bounds, State{})
	l.window.draw(u, body)
	if l.window.total > l.window.shown {
		body.W -= scrollBarRoom / 1.5
	}
	l.fitColumns(u, body.W)
	for i, column := range l.Columns {
		area := l.cell(gfx.Rect{X: body.X, Y: body.Y - listHeaderHeight, W: body.W, H: listHeaderHeight}, i)
		u.line(column.Title, area, u.style((smallTextSize-2)*l.widths.share, u.Theme.Muted), column.Align)
	}
	c.Save()
	c.Clip(body.Inset(-haloMargin, -haloMargin/2))
	for i := max(int(l.window.offset/rowHeight), 0); i < len(l.Rows); i++ {
		area := gfx.Rect{X: body.X, Y: body.Y + float32(i)*rowHeight - l.window.offset, W: body.W, H: rowHeight}
		if area.Y >= body.Y+body.H {
			break
		}
		l.drawRow(u, i, area)
	}
	c.Restore()
}

func (l *List) drawRow(u *UI, i int, area gfx.Rect) {
	state := State{Hovered: l.state.Hovered && l.rowAt(u.app.Input.Mouse()) == i}
	if i == l.Selected && !l.state.Disabled {
		state.Selected, state.Focused, state.Glow = true, l.state.Focused, l.state.Glow
	}
	if state.Selected || state.Hovered {
		u.box(PartRow, area.Inset(0, 2), state)
	}
	style := u.style((textSize-2)*l.widths.share, u.Theme.Text)
	if l.isHeading(i) {
		style.Font = u.Theme.StrongFont
		band := cmp.Or(l.Rows[i][0].Mark, u.Theme.Muted)
		u.app.Canvas.RoundRect(area.Inset(0, 4), 8, band.Fade(0.22), band.Fade(0.12))
	}
	for j, cell := range l.Rows[i][:min(len(l.Rows[i]), max(len(l.Columns), 1))] {
		box, align := l.cell(area, j), gfx.Left
		if j < len(l.Columns) {
			align = l.Columns[j].Align
		}
		if cell.Mark != (gfx.Color{}) {
			u.app.Canvas.Circle(box.X+markRadius, box.Y+box.H/2, markRadius, cell.Mark)
			box.X, box.W = box.X+markRoom, box.W-markRoom
		}
		style.Color = cell.Tone.color(u.Theme)
		if state.Selected {
			style.Color = style.Color.Mix(u.Theme.Text, 0.45) // the selection is brighter than what the tones were chosen for
		}
		u.line(cell.Text, box, style, align)
	}
}

func (l *List) drawEmpty(u *UI, area gfx.Rect) {
	style := u.style(textSize-2, u.Theme.Muted)
	style.Align = gfx.Center
	style, area = u.block(l.Empty, area.Inset(0, listPadding), u.keepingWords(l.Empty, area.W, style))
	if l.Busy {
		x, _ := area.Center()
		drawSpinner(u, x, area.Y-24)
		area.Y += 24
	}
	u.paragraph(l.Empty, area, style, true)
}

// Spinner shows that something is under way.
type Spinner struct{ Element }

func (*Spinner) measure(*UI, float32) float32 { return controlHeight }

func (s *Spinner) draw(u *UI) {
	x, y := s.bounds.Center()
	drawSpinner(u, x, y)
}

func drawSpinner(u *UI, x, y float32) {
	const radius, width = 22, 5
	angle := float32(math.Mod(u.clock.Seconds(), 1) * 2 * math.Pi)
	u.app.Canvas.Ring(x, y, radius, width, u.Theme.Muted.Fade(0.25))
	u.app.Canvas.Arc(x, y, radius, angle, angle+math.Pi/2, width, u.Theme.Accent)
}
