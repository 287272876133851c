package state

import "github.com/mullion/mullion/engine/fixed"

// TerrainStep is the distance between two columns of terrain, in pixels.
const TerrainStep = 120

// Column is the terrain's thickness at one place: up from the bottom of the
// field, and down from its top.
type Column struct{ Floor, Ceiling int16 }

// Terrain is a floor and a ceiling, each a line through its columns. Column i
// stands at x = i*TerrainStep - Stage.Scroll().
type Terrain struct {
	Columns []Column
	// Loop is the column with which it carries on after the last.
	Loop int
}

// Column returns column i, however large i is.
func (t *Terrain) Column(i int) Column {
	n := len(t.Columns)
	if n == 0 {
		return Column{}
	}
	if i >= n {
		i = t.Loop + (i-n)%(n-t.Loop)
	}
	return t.Columns[max(i, 0)]
}

// Gap returns the y of the ceiling and of the floor at x on the field.
func (t *Terrain) Gap(scroll int, x fixed.Num) (top, bottom fixed.Num) {
	along := max(scroll+x.Floor(), 0)
	i, part := along/TerrainStep, fixed.Num(along%TerrainStep)*(fixed.One/TerrainStep)
	a, b := t.Column(i), t.Column(i+1)
	top = fixed.Int(a.Ceiling) + fixed.Num(b.Ceiling-a.Ceiling)*part
	bottom = fixed.Int(Height-a.Floor) - fixed.Num(b.Floor-a.Floor)*part
	return top, bottom
}
