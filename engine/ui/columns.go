package ui

import (
	"cmp"

	"github.com/mullion/mullion/engine/gfx"
)

const (
	markRadius, markRoom = 9, 34
	// measuredRows bounds the rows whose cells decide the widths of a list's columns.
	measuredRows = 128
)

// listWidths are a list's columns as they are drawn.
type listWidths struct {
	given, needed []float32
	// share is how much of its size the text keeps.
	share float32
}

// fitColumns gives each column its width. One that is too narrow for its text takes from those with room to spare, and
// if that is not enough, all the text shrinks alike.
func (l *List) fitColumns(u *UI, width float32) {
	w := &l.widths
	width -= textPadding
	spare, sharing := width, 0
	for _, c := range l.Columns {
		spare -= c.Width
		if c.Width == 0 {
			sharing++
		}
	}
	w.given, w.needed, w.share = w.given[:0], w.needed[:0], 1
	var needed, lack, slack float32
	gap := textPadding*u.widening() + 1
	for i, c := range l.Columns {
		given := cmp.Or(c.Width, spare/float32(max(sharing, 1)))
		need := min(l.widestText(u, i)+gap, max(given, width/2))
		w.given, w.needed = append(w.given, given), append(w.needed, need)
		needed, lack, slack = needed+need, lack+max(need-given, 0), slack+max(given-need, 0)
	}
	if padding := float32(len(l.Columns)) * textPadding; needed > width {
		w.share = max((width-padding)/(needed-padding), 0.5)
	}
	for i, need := range w.needed {
		switch {
		case needed > width:
			w.given[i] = need * width / needed
		case need > w.given[i]:
			w.given[i] = need
		case lack > 0 && slack > 0:
			w.given[i] -= (w.given[i] - need) * min(lack/slack, 1)
		}
	}
}

func (l *List) widestText(u *UI, column int) float32 {
	c, style := u.app.Canvas, u.style(textSize-2, gfx.Color{})
	widest := c.TextWidth(l.Columns[column].Title, u.style(smallTextSize-2, gfx.Color{}))
	for _, row := range l.Rows[:min(len(l.Rows), measuredRows)] {
		if column >= len(row) {
			continue
		}
		width := c.TextWidth(row[column].Text, style)
		if row[column].Mark != (gfx.Color{}) {
			width += markRoom
		}
		widest = max(widest, width)
	}
	return widest
}

// cell returns a column's part of a row.
func (l *List) cell(row gfx.Rect, column int) gfx.Rect {
	row = row.Inset(textPadding/2, 0)
	for i, width := range l.widths.given[:min(column+1, len(l.widths.given))] {
		row.W = width
		if i < column {
			row.X += width
		}
	}
	return row.Inset(textPadding/2, 0)
}
