package atlas

import "math/rand/v2"

// Rays returns n cuts about the origin, evenly spread, each from one radius to the other. The first lies on the x axis.
func Rays(n int, from, to float32) Path { return Path{{{from, 0}, {to, 0}}}.Around(n) }

// Rings returns a circular cut about the origin for each radius.
func Rings(radii ...float32) Path {
	var out Path
	for _, r := range radii {
		out = append(out, Circle(0, 0, r)...)
	}
	return out
}

// Cells returns cuts that break the box around an outline into irregular panes of about width by height.
// The same seed gives the same cuts.
func Cells(outline Path, width, height float32, seed uint64) Path {
	lo, hi := outline.Bounds()
	const margin = 3 // sites outside the box, so that the cells within it are whole
	columns, rows := int((hi.X-lo.X)/width)+2*margin+1, int((hi.Y-lo.Y)/height)+2*margin+1
	random := rand.New(rand.NewPCG(seed, 0))
	sites := make([]Point, columns*rows)
	for i := range sites {
		x, y := i%columns, i/columns
		sites[i] = Point{float32(x-margin) + 0.5*float32(y%2) + 0.7*random.Float32(), float32(y-margin) + 0.7*random.Float32()}
	}
	var out Path
	var near []Point
	for y := 1; y < rows-1; y++ {
		for x := 1; x < columns-1; x++ {
			near = near[:0]
			for ny := max(y-2, 0); ny < min(y+3, rows); ny++ {
				near = append(near, sites[ny*columns+max(x-2, 0):ny*columns+min(x+3, columns)]...)
			}
			site := sites[y*columns+x]
			for _, other := range near {
				if other.X <= site.X {
					continue // each pair once
				}
				if edge, ok := border(site, other, near); ok {
					out = append(out, edge)
				}
			}
		}
	}
	return out.Scale(width, height).Move(lo.X, lo.Y)
}

// border returns the stretch of the line midway between a and b to which no other site is nearer.
func border(a, b Point, sites []Point) ([]Point, bool) {
	mid := Point{(a.X + b.X) / 2, (a.Y + b.Y) / 2}
	length := hypot(b.X-a.X, b.Y-a.Y)
	along := Point{(a.Y - b.Y) / length, (b.X - a.X) / length}
	from, to := float32(-1.5), float32(1.5)
	for _, c := range sites {
		if c == a || c == b {
			continue
		}
		nx, ny := c.X-a.X, c.Y-a.Y
		slope := nx*along.X + ny*along.Y
		limit := (nx*((a.X+c.X)/2-mid.X) + ny*((a.Y+c.Y)/2-mid.Y)) / slope
		if slope >= 0 {
			to = min(to, limit)
		} else {
			from = max(from, limit)
		}
	}
	return []Point{{mid.X + along.X*from, mid.Y + along.Y*from}, {mid.X + along.X*to, mid.Y + along.Y*to}}, from < to
}
