package inspect

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/gfx"
)

// Lengths are in canvas units.
const (
	lineHeight = 27
	textSize   = 20
	padding    = 14
	margin     = 16
	sideWidth  = 520
	sideX      = gfx.Width - margin - sideWidth

	plainColor  = 0xe4e9f2
	dimColor    = 0x8f9bb3
	accentColor = 0x6fd3ff
	warnColor   = 0xffb454
)

// panel is a title and a scrolling list of lines.
type panel struct {
	x, y, width float32
	lines       int
}

func entityPanel() panel { return panel{sideX, margin, sideWidth, 9} }
func fieldPanel() panel  { return panel{sideX, 330, sideWidth, 22} }

func (p panel) area() gfx.Rect {
	return gfx.Rect{X: p.x, Y: p.y, W: p.width, H: float32(p.lines+1)*lineHeight + 2*padding}
}

// line returns the place of a line. The title is -1.
func (p panel) line(n int) gfx.Rect {
	return gfx.Rect{X: p.x + padding, Y: p.y + padding + float32(n+1)*lineHeight, W: p.width - 2*padding, H: lineHeight}
}

// visible returns the items that are on show when the cursor is kept mid-way.
func (p panel) visible(cursor, count int) (first, end int) {
	first = max(min(cursor-p.lines/2, count-p.lines), 0)
	return first, min(first+p.lines, count)
}

// itemAt returns the item under a point, or -1.
func (p panel) itemAt(x, y float32, cursor, count int) int {
	first, end := p.visible(cursor, count)
	for item := first; item < end; item++ {
		if p.line(item-first).Contains(x, y) {
			return item
		}
	}
	return -1
}

func (p panel) draw(c *gfx.Canvas, title, note string, cursor, count int, item func(n int, line gfx.Rect)) {
	back := gfx.RGB(0x0d1220).Fade(0.88)
	c.RoundRect(p.area(), 10, back, back)
	write(c, p.line(-1), title, note, accentColor, dimColor)
	first, end := p.visible(cursor, count)
	for n := first; n < end; n++ {
		if n == cursor {
			c.Rect(p.line(n-first).Inset(-6, 0), gfx.RGB(accentColor).Fade(0.2))
		}
		item(n, p.line(n-first))
	}
}

// write puts one text on the left of a line, and another in the room left on its right.
func write(c *gfx.Canvas, line gfx.Rect, left, right string, leftColor, rightColor uint32) {
	_, y := line.Center()
	style := gfx.TextStyle{Font: gfx.Mono, Size: textSize, Color: gfx.RGB(leftColor), MaxWidth: line.W * 0.75}
	used := c.Text(left, line.X, y, style)
	style.Color, style.Align, style.MaxWidth = gfx.RGB(rightColor), gfx.Right, line.W-used-padding
	c.Text(right, line.X+line.W, y, style)
}

func (i *Inspector) click(x, y float32) bool {
	if n := entityPanel().itemAt(x, y, slices.Index(i.entities, i.selected), len(i.entities)); n >= 0 {
		i.selectEntity(i.entities[n])
	} else if n := fieldPanel().itemAt(x, y, i.cursor, len(i.lister.fields)); n >= 0 {
		i.cursor = n
		i.edit()
	} else if e := i.pick(x, y); e != 0 {
		i.selectEntity(e)
	} else {
		return false
	}
	return true
}

// Follow takes c's present transform as the way from the world to the canvas, for hit boxes. Without it they are
// drawn in canvas units. Call it each frame, while the game's camera is in effect.
func (i *Inspector) Follow(c *gfx.Canvas) {
	if i.open {
		i.boxes.camera.Follow(c)
	}
}

// Draw draws the inspector if it is open. Call it after the game's own drawing.
func (i *Inspector) Draw(c *gfx.Canvas) {
	if !i.open {
		return
	}
	if i.showBoxes {
		i.drawLayers(c)
		i.boxes.draw(c, i.selected)
	}
	i.drawSystems(c)
	i.drawEntities(c)
	i.drawFields(c)
	i.drawKeys(c)
}

func (i *Inspector) drawSystems(c *gfx.Canvas) {
	var total float32
	for _, t := range i.timings {
		total += t.micros
	}
	const width, mostLines = 330, 31
	x, title, note := float32(margin), fmt.Sprintf("Tick %d", i.feed.Tick()), fmt.Sprintf("%.1f µs", total)
	for column := range slices.Chunk(i.timings, mostLines) {
		panel{x, 130, width, len(column)}.draw(c, title, note, -1, len(column), func(n int, line gfx.Rect) {
			bar := line.Inset(0, 3)
			bar.W *= column[n].micros / max(total, 1)
			c.Rect(bar, gfx.RGB(accentColor).Fade(0.3))
			write(c, line, column[n].name, fmt.Sprintf("%.1f", column[n].micros), plainColor, plainColor)
		})
		x, title, note = x+width+margin, "continued", ""
	}
}

func entityName(e ecs.Entity) string {
	if e == 0 {
		return "Resources"
	}
	return e.String()
}

func (i *Inspector) drawEntities(c *gfx.Canvas) {
	title, cursor := fmt.Sprintf("%d entities", len(i.entities)-1), slices.Index(i.entities, i.selected)
	entityPanel().draw(c, title, "PgUp PgDn", cursor, len(i.entities), func(n int, line gfx.Rect) {
		var names []string
		// Backwards, since the engine's own components tend to sort first and say least.
		for _, component := range slices.Backward(i.feed.World().Inspect(i.entities[n])) {
			names = append(names, component.Name[strings.LastIndex(component.Name, ".")+1:])
		}
		write(c, line, entityName(i.entities[n]), strings.Join(names, " "), plainColor, dimColor)
	})
}

func (i *Inspector) drawFields(c *gfx.Canvas) {
	fieldPanel().draw(c, entityName(i.selected), "Home End", i.cursor, len(i.lister.fields), func(n int, line gfx.Rect) {
		switch f := i.lister.fields[n]; {
		case !f.value.IsValid() && f.page == nil:
			write(c, line, f.label, "", accentColor, accentColor)
		case n == i.cursor && i.editor.active:
			write(c, line, "  "+f.label, i.editor.text+"_", plainColor, warnColor)
		default:
			write(c, line, "  "+f.label, f.shown(), dimColor, plainColor)
		}
	})
}

func (i *Inspector) drawKeys(c *gfx.Canvas) {
	keys, state := "F1 close   F2 edit   F4 shapes   F5 pause   F6 rewind   F7 step", ""
	if i.local == nil {
		keys, state = "F1 close   F4 shapes", "editing and rewinding are for offline play"
	}
	switch {
	case i.editor.refusal != nil:
		keys, state = "", i.editor.refusal.Error()
	case i.editor.page != nil:
		state = "Enter shows the cells from that index"
	case i.editor.active:
		state = "Enter sets it, Esc cancels"
	case i.paused:
		state = "paused"
	}
	bar := panel{margin, gfx.Height - margin - lineHeight - 2*padding, gfx.Width - 2*margin, 0}
	bar.draw(c, "", "", -1, 0, nil)
	write(c, bar.line(-1), keys, state, plainColor, warnColor)
}
