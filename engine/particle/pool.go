// Package particle moves and draws ornament that has no part in a game's rules: sparks, smoke and shards.
package particle

import (
	"math"
	"math/rand/v2"
	"time"

	"github.com/mullion/mullion/engine/atlas"
	"github.com/mullion/mullion/engine/gfx"
)

// Image is what a particle looks like: a [*gfx.Sprite], an [*atlas.Sprite], or a drawing of the game's own.
type Image interface {
	Draw(c *gfx.Canvas, at gfx.Placement, tint gfx.Color)
}

// Particle is a sprite in free flight. Lengths are the units that it is drawn in, angles radians, and rates
// are for a second.
type Particle struct {
	Image Image
	// Sprite is used if Image is nil.
	//
	// Deprecated: set Image, which takes any sprite.
	Sprite *atlas.Sprite
	Colour gfx.Color // it fades out over the second half of its life
	Life   time.Duration

	X, Y, VX, VY float32
	Angle, Spin  float32
	Scale        float32 // 0 means 1
	Grow         float32 // added to Scale
	Gravity      float32 // downwards
	Drag         float32 // its speed falls by a factor of e this many times

	pane           *atlas.Pane
	scaleX, scaleY float32 // of a shard's sprite
	tumble         float32
	age            time.Duration
}

// Pool holds a bounded number of particles, and allocates nothing after [NewPool]. When it is full, a new particle
// takes the place of an old one. It is not safe for concurrent use.
type Pool struct {
	live   []Particle
	evict  int
	random *rand.Rand
}

// NewPool returns a pool for up to capacity particles, which must be at least 1.
func NewPool(capacity int) *Pool {
	return &Pool{live: make([]Particle, 0, capacity), random: rand.New(rand.NewPCG(1, 1))}
}

// Len returns the number of particles alive.
func (p *Pool) Len() int { return len(p.live) }

// Add starts one particle.
func (p *Pool) Add(particle Particle) {
	if particle.Image == nil && particle.Sprite != nil {
		particle.Image = particle.Sprite
	}
	if particle.Scale == 0 {
		particle.Scale = 1
	}
	if len(p.live) < cap(p.live) {
		p.live = append(p.live, particle)
		return
	}
	p.evict = (p.evict + 1) % len(p.live)
	p.live[p.evict] = particle
}

// Spray starts n copies of a particle, each pointing and thrown at up to speed in a direction within spread of its
// Angle. Their lives vary, up to the particle's own.
func (p *Pool) Spray(n int, like Particle, speed, spread float32) {
	for range n {
		next := like
		next.Angle += p.between(-spread, spread)
		sin, cos := math.Sincos(float64(next.Angle))
		throw := speed * p.between(0.3, 1)
		next.VX, next.VY = like.VX+throw*float32(cos), like.VY+throw*float32(sin)
		next.Life = time.Duration(float32(like.Life) * p.between(0.6, 1))
		p.Add(next)
	}
}

// Shatter breaks a sprite along its leading. Each pane starts just where it was drawn with the placement, and
// tumbles away from like's X and Y at about speed, the small ones faster. All else is taken from like.
func (p *Pool) Shatter(sprite *atlas.Sprite, at gfx.Placement, like Particle, speed float32) {
	like.Angle, like.scaleX, like.scaleY = at.Angle, orOne(at.ScaleX), orOne(at.ScaleY)
	for i := range sprite.Panes {
		shard := like
		shard.pane = &sprite.Panes[i]
		shard.X, shard.Y = atlas.Place(at, shard.pane.Centre)
		sin, cos := math.Sincos(math.Atan2(float64(shard.Y-like.Y), float64(shard.X-like.X)) + float64(p.between(-0.4, 0.4)))
		lightness := 0.5 + 8/(8+shard.pane.Radius)
		throw := speed * lightness * p.between(0.5, 1.2)
		shard.VX, shard.VY = like.VX+throw*float32(cos), like.VY+throw*float32(sin)
		shard.Spin, shard.tumble = p.between(-6, 6)*lightness, p.between(3, 11)*lightness
		shard.Life = time.Duration(float32(like.Life) * p.between(0.7, 1))
		p.Add(shard)
	}
}

// Update moves every particle, and drops those whose life is over.
func (p *Pool) Update(elapsed time.Duration) {
	dt := float32(elapsed.Seconds())
	for i := 0; i < len(p.live); {
		q := &p.live[i]
		q.age += elapsed
		if q.age >= q.Life {
			last := len(p.live) - 1
			*q, p.live = p.live[last], p.live[:last]
			continue
		}
		kept := 1 / (1 + q.Drag*dt)
		q.VX, q.VY = q.VX*kept, q.VY*kept+q.Gravity*dt
		q.X, q.Y, q.Angle, q.Scale = q.X+q.VX*dt, q.Y+q.VY*dt, q.Angle+q.Spin*dt, q.Scale+q.Grow*dt
		i++
	}
}

// Draw draws every particle.
func (p *Pool) Draw(c *gfx.Canvas) {
	for i := range p.live {
		q := &p.live[i]
		if q.Scale <= 0 {
			continue
		}
		colour := q.Colour.Fade(min(2-2*float32(q.age)/float32(q.Life), 1))
		at := gfx.Placement{X: q.X, Y: q.Y, Angle: q.Angle, ScaleX: q.Scale, ScaleY: q.Scale}
		if q.pane == nil {
			q.Image.Draw(c, at, colour)
			continue
		}
		// A shard narrows as it turns edge on, and glints as it faces the viewer.
		face := float32(math.Cos(float64(q.tumble) * q.age.Seconds()))
		at.ScaleX, at.ScaleY = at.ScaleX*q.scaleX, at.ScaleY*q.scaleY*face
		q.pane.Draw(c, at, colour)
		if glint := face*face*5 - 4; glint > 0 {
			q.pane.Draw(c, at, colour.Fade(glint).Light())
		}
	}
}

func (p *Pool) between(lo, hi float32) float32 { return lo + (hi-lo)*p.random.Float32() }

func orOne(scale float32) float32 {
	if scale == 0 {
		return 1
	}
	return scale
}
