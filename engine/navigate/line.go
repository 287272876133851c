package navigate

// A line visits the cells that a segment passes through, with no rounding.
type line struct {
	cell int32
	// acrossStep and downStep lead to the next cell, and across and down count those still to take.
	acrossStep, downStep, across, down int32
	// Times run from 0 to whole along the segment. These are when the next column and row begin, and how long one lasts.
	nextColumn, nextRow, column, row, whole int64
}

func (f *frame) line(a, b point) line {
	dx, dy := int64(max(abs(b.X-a.X), 1)), int64(max(abs(b.Y-a.Y), 1))
	l := line{cell: f.indexAt(a), column: cellUnits * dy, row: cellUnits * dx, whole: dx * dy}
	along := func(from, to, step int32) (int32, int32, int64) {
		if to < from {
			return -step, from>>cellBits - to>>cellBits, int64(from % cellUnits)
		}
		return step, to>>cellBits - from>>cellBits, int64(cellUnits - from%cellUnits)
	}
	l.acrossStep, l.across, l.nextColumn = along(a.X, b.X, 1)
	l.downStep, l.down, l.nextRow = along(a.Y, b.Y, f.width)
	l.nextColumn *= dy
	l.nextRow *= dx
	return l
}

func (l *line) ended() bool { return l.across|l.down == 0 }

// step enters the next cell, and returns when. Through a corner it enters neither cell beside it.
func (l *line) step() (time int64) {
	across := l.down == 0 || l.across > 0 && l.nextColumn <= l.nextRow
	down := l.across == 0 || l.down > 0 && l.nextRow <= l.nextColumn
	if across {
		time = l.nextColumn
		l.cell, l.across, l.nextColumn = l.cell+l.acrossStep, l.across-1, l.nextColumn+l.column
	}
	if down {
		time = l.nextRow
		l.cell, l.down, l.nextRow = l.cell+l.downStep, l.down-1, l.nextRow+l.row
	}
	return time
}
