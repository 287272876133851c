package atlas

import (
	"cmp"
	"image"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/mullion/mullion/engine/gfx"
)

// sheetWidth is in pixels. A wider figure widens its sheet.
const sheetWidth = 2040

// Sheet collects figures and bakes them into one picture, so that all its sprites share a draw call.
// It is not safe for concurrent use.
type Sheet struct {
	density float32
	jobs    []job
	white   *Sprite
	// background says that frames are drawn while it bakes.
	background bool
	pacer      *pacer

	texture  *gfx.Texture
	vertices []gfx.Vertex
	indices  []uint32
}

type job struct {
	figure Figure
	sprite *Sprite
	seed   uint64
}

// layout is where a figure lies in a picture of its own.
type layout struct {
	width, height int
	origin        Point   // the figure's origin, in pixels
	density       float32 // pixels to a unit
}

// NewSheet returns an empty sheet that bakes at density pixels to each unit of a figure.
func NewSheet(density float32) *Sheet {
	s := &Sheet{density: density}
	s.white = s.Add(Figure{Frame: Circle(0, 0, 2/density), Haze: func(_, _ float32) float32 { return 1 }})
	return s
}

// NewBackgroundSheet is like [NewSheet] for a goroutine that bakes while the game draws. The sheet leaves one
// processor to the frames. Where there is only one, as in a browser, its Add and Bake stop every few milliseconds to
// let a frame through.
func NewBackgroundSheet(density float32) *Sheet {
	s := NewSheet(density)
	s.background = true
	if runtime.GOMAXPROCS(0) == 1 {
		s.pacer = &pacer{now: time.Now, rest: rest, resumed: time.Now()}
	}
	return s
}

// Free releases the sheet's texture. Its sprites must not be drawn again.
func (s *Sheet) Free() { s.texture.Free() }

// Add returns the sprite of a figure. Its panes are known, and it can be drawn, once the sheet has been baked.
func (s *Sheet) Add(f Figure) *Sprite {
	s.pacer.giveWay()
	frame, margin := f.Frame, float32(0)
	if len(frame) == 0 {
		for _, piece := range f.Pieces {
			frame, margin = Join(frame, piece.Outline), max(margin, cmp.Or(piece.Lead, f.Lead)/2+f.Rim)
		}
	}
	lo, hi := frame.Bounds()
	sprite := &Sprite{sheet: s, Min: lo, Max: hi}
	border := float32(fringePixels + 1)
	if len(f.Frame) > 0 {
		border = 0
	}
	sprite.layout = newLayout(lo, hi, margin, s.density*cmp.Or(f.Detail, 1), border)
	if f.Halo > 0 {
		density := min(haloReach/f.Halo, sprite.density/2)
		sprite.Halo = &Sprite{sheet: s, Min: lo, Max: hi, layout: newLayout(lo, hi, margin, density, haloReach+1)}
	}
	s.jobs = append(s.jobs, job{f, sprite, uint64(len(s.jobs))})
	return sprite
}

func newLayout(lo, hi Point, margin, density, borderPixels float32) layout {
	border := margin*density + borderPixels
	return layout{
		width: int((hi.X-lo.X)*density+2*border) + 1, height: int((hi.Y-lo.Y)*density+2*border) + 1,
		origin: Point{border - lo.X*density, border - lo.Y*density}, density: density,
	}
}

// Bake paints every figure, on all processors, and returns the picture, which must not be changed. The same figures
// in the same order always give the same picture. Call it once, after the last Add. It needs no window, and may run
// on any goroutine.
func (s *Sheet) Bake() *image.RGBA {
	picture := image.NewRGBA(s.pack())
	s.texture = gfx.NewTexture(picture)
	s.texture.MarkWhite(s.white.corner.X+1, s.white.corner.Y+1)
	slices.SortStableFunc(s.jobs, func(a, b job) int {
		return cmp.Compare(b.sprite.width*b.sprite.height, a.sprite.width*a.sprite.height)
	})
	queue := make(chan job, len(s.jobs))
	for _, j := range s.jobs {
		queue <- j
	}
	close(queue)
	s.jobs = nil
	noise := newNoise()
	var workers sync.WaitGroup
	for range s.workers() {
		workers.Go(func() {
			p := plan{pacer: s.pacer}
			for j := range queue {
				j.bake(picture, &p, noise)
			}
		})
	}
	workers.Wait()
	return picture
}

func (s *Sheet) workers() int {
	switch {
	case s.pacer != nil:
		return 1
	case s.background:
		return max(runtime.GOMAXPROCS(0)-1, 1)
	}
	return runtime.GOMAXPROCS(0)
}

// pack puts each sprite, tallest first, at the lowest place on the skyline of those before it.
func (s *Sheet) pack() image.Rectangle {
	const gap, step = 1, 8 // pixels
	var sprites []*Sprite
	width := sheetWidth
	for _, j := range s.jobs {
		sprites, width = append(sprites, j.sprite), max(width, j.sprite.width+gap+step)
		if j.sprite.Halo != nil {
			sprites = append(sprites, j.sprite.Halo)
		}
	}
	slices.SortStableFunc(sprites, func(a, b *Sprite) int { return cmp.Compare(b.height, a.height) })
	skyline := make([]int, width/step)
	bounds := image.Rect(0, 0, 1, 1)
	for _, sprite := range sprites {
		s.pacer.giveWay()
		span := (sprite.width + gap + step - 1) / step
		best, floor := 0, slices.Max(skyline[:span])
		for x := 1; x+span <= len(skyline); x++ {
			if skyline[x] != skyline[x-1] {
				if y := slices.Max(skyline[x : x+span]); y < floor {
					best, floor = x, y
				}
			}
		}
		sprite.corner = image.Pt(best*step, floor)
		for x := range span {
			skyline[best+x] = floor + sprite.height + gap
		}
		bounds = bounds.Union(sprite.region())
	}
	return bounds
}

func (j *job) bake(picture *image.RGBA, p *plan, n *noise) {
	sprite := j.sprite
	sprite.bind(sprite.sheet.texture)
	dst := picture.SubImage(sprite.region()).(*image.RGBA)
	if j.figure.Haze != nil {
		paintHaze(dst, sprite.layout, j.figure.Haze, p.pacer)
		return
	}
	p.layOut(&j.figure, sprite.layout)
	regions := p.findPanes()
	random := rand.New(rand.NewPCG(j.seed, 0))
	glazings := make([]glazing, len(regions))
	sprite.Panes = make([]Pane, len(regions))
	for i, slabs := range p.meshes(len(regions)) {
		g := newGlazing(&j.figure.Pieces[regions[i].piece], regions[i], p, random)
		glazings[i] = g
		sprite.Panes[i] = Pane{
			Centre: Point{(g.centre.X - p.origin.X) / p.density, (g.centre.Y - p.origin.Y) / p.density},
			Radius: g.radius / p.density, Chance: random.Float32(), Finish: g.finish, sprite: sprite, slabs: slabs,
		}
	}
	glaze(dst, &j.figure, p, glazings, n)
	if sprite.Halo != nil {
		sprite.Halo.bind(sprite.sheet.texture)
		blur(picture.SubImage(sprite.Halo.region()).(*image.RGBA), sprite.Halo.layout, dst, sprite.layout, p.pacer)
	}
}

func paintHaze(dst *image.RGBA, at layout, haze func(x, y float32) float32, pacer *pacer) {
	for y := range at.height {
		pacer.did(at.width)
		for x := range at.width {
			v := level(haze((float32(x)+0.5-at.origin.X)/at.density, (float32(y)+0.5-at.origin.Y)/at.density), 1)
			copy(dst.Pix[y*dst.Stride+4*x:], []uint8{v, v, v, v})
		}
	}
}
