package engine

import (
	"fmt"
	"math"
	"reflect"
	"time"

	"github.com/mullion/mullion/ecs"
)

const (
	correctionHalfLife  = 50 * time.Millisecond
	defaultJumpDistance = 200
	// restDistance ends a fade before it reaches denormal floats, which are slow.
	restDistance = 1e-4
)

// tickSmoother hides a smoother's component type from the feed.
type tickSmoother interface {
	beforeTick()
	beforeRollback()
	afterRewind(sameTick bool)
	afterRollback()
	fade(elapsed time.Duration)
	forget()
}

// point is a place and an angle in radians, or a move and a turn.
type point struct{ x, y, angle float32 }

func (p point) plus(q point) point           { return point{p.x + q.x, p.y + q.y, p.angle + q.angle} }
func (p point) times(k float32) point        { return point{p.x * k, p.y * k, p.angle * k} }
func (p point) within(distance float32) bool { return p.x*p.x+p.y*p.y <= distance*distance }

// minus turns the shorter way round.
func (p point) minus(q point) point {
	turn := p.angle - q.angle
	if turn*turn > math.Pi*math.Pi {
		turn = float32(math.Remainder(float64(turn), 2*math.Pi))
	}
	return point{p.x - q.x, p.y - q.y, turn}
}

// trail is what a smoother remembers of one entity.
type trail struct {
	entity ecs.Entity
	// previous is its place one tick ago, and offset the correction left to ease.
	previous, offset point
	// mistaken is its place before the rollback under way.
	mistaken point
	// settled says that it was in the confirmed world. A younger entity's
	// handle can pass to another in a rollback, so it is never eased.
	settled, easing bool
}

// Smoother says where to draw entities whose position is the component T. It
// interpolates between ticks, and spreads a correction over about 150 ms.
//
// It resets itself when the feed jumps in time.
type Smoother[T any] struct {
	// JumpDistance is the longest move, in the game's units, that is smoothed.
	// Anything longer, such as a respawn, jumps. It starts at 200.
	JumpDistance float32

	feed     *Feed
	query    *ecs.Query[T]
	position func(*T) (x, y float32)
	// radians is nil unless WithAngle was called.
	radians func(*T) float32
	trails  []trail
	// playback is nil until ConfirmedAt needs it.
	playback *playback
}

// NewSmoother returns a smoother that follows f for as long as f lives.
func NewSmoother[T any](f *Feed, position func(*T) (x, y float32)) *Smoother[T] {
	s := &Smoother[T]{JumpDistance: defaultJumpDistance, feed: f, query: ecs.NewQuery[T](f.World()), position: position}
	f.smoothers = append(f.smoothers, s)
	return s
}

// WithAngle makes s follow which way T faces too, in radians, and returns s. Call it at once.
func (s *Smoother[T]) WithAngle(radians func(*T) float32) *Smoother[T] {
	s.radians = radians
	return s
}

// At returns where to draw e in this frame, given its component in [Feed.World].
func (s *Smoother[T]) At(e ecs.Entity, component *T) (x, y float32) {
	at := s.smooth(e, component)
	return at.x, at.y
}

// Angle is [Smoother.At] for the angle. It turns the shorter way round, and jumps when the place does.
// It panics unless [Smoother.WithAngle] was called.
func (s *Smoother[T]) Angle(e ecs.Entity, component *T) (radians float32) {
	if s.radians == nil {
		panic(fmt.Sprintf("engine: the Smoother of %v follows no angle; call WithAngle when you make it", reflect.TypeFor[T]()))
	}
	return s.smooth(e, component).angle
}

func (s *Smoother[T]) smooth(e ecs.Entity, component *T) point {
	at := s.locate(component)
	if ready := s.feed.predicted.shared.Interpolated; ready != nil && ready(e) {
		return at
	}
	if i := int(e.Index()); i < len(s.trails) && s.trails[i].entity == e {
		t := &s.trails[i]
		if back := t.previous.minus(at); back.within(s.JumpDistance) {
			at = at.plus(back.times(1 - s.feed.alpha)).plus(t.offset)
		}
	}
	return at
}

func (s *Smoother[T]) locate(component *T) (at point) {
	at.x, at.y = s.position(component)
	if s.radians != nil {
		at.angle = s.radians(component)
	}
	return at
}

// trailOf returns the trail of e, starting one at its present place if it is new.
func (s *Smoother[T]) trailOf(e ecs.Entity, at point) *trail {
	i := int(e.Index())
	for len(s.trails) <= i {
		s.trails = append(s.trails, trail{})
	}
	if s.trails[i].entity != e {
		s.trails[i] = trail{entity: e, previous: at}
	}
	return &s.trails[i]
}

func (s *Smoother[T]) beforeTick() {
	for e, component := range s.query.All() {
		at := s.locate(component)
		t := s.trailOf(e, at)
		if !t.previous.minus(at).within(s.JumpDistance) && !t.easing {
			t.offset = point{}
		}
		t.previous = at
	}
}

func (s *Smoother[T]) beforeRollback() {
	for e, component := range s.query.All() {
		at := s.locate(component)
		t := s.trailOf(e, at)
		t.mistaken, t.easing = at, t.settled
	}
}

// afterRewind leaves the way from the tick before as it is, if no tick is to be run again.
func (s *Smoother[T]) afterRewind(sameTick bool) {
	for e, component := range s.query.All() {
		at := s.locate(component)
		t := s.trailOf(e, at)
		if !sameTick || !t.settled {
			t.previous = at
		}
		t.settled = true
	}
}

func (s *Smoother[T]) afterRollback() {
	for e, component := range s.query.All() {
		at := s.locate(component)
		t := s.trailOf(e, at)
		if t.easing {
			t.offset = t.offset.plus(t.mistaken.minus(at))
		}
		t.easing = false
		if !t.offset.within(s.JumpDistance) {
			t.offset = point{}
		}
	}
}

func (s *Smoother[T]) fade(elapsed time.Duration) {
	left := float32(math.Exp2(-float64(elapsed) / float64(correctionHalfLife)))
	for i := range s.trails {
		offset := &s.trails[i].offset
		*offset = offset.times(left)
		if offset.within(restDistance) {
			offset.x, offset.y = 0, 0
		}
		if offset.angle*offset.angle <= restDistance*restDistance {
			offset.angle = 0
		}
	}
}

func (s *Smoother[T]) forget() { clear(s.trails) }
