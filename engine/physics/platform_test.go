package physics_test

import (
	"math"
	"slices"
	"testing"

	"github.com/mullion/mullion/engine/physics"
)

func TestACharacterRidesAPlatformInEveryDirection(t *testing.T) {
	for _, oneWay := range []bool{false, true} {
		everyHero(t, pull, func(c *course, shape build) {
			platform := c.thing(physics.Kinematic, 0, 4, physics.Box(64, 8))
			c.colliders.Get(platform).OneWay = oneWay
			h := c.hero(shape(12, 20), 5, -10, physics.Character{})
			h.run(1)
			for _, v := range []physics.Vec{{X: 80}, {Y: -100}, {Y: 100}, {X: -70, Y: 900}, {X: 3000, Y: -3000}, {}} {
				c.body(platform).Velocity = v
				h.walk(0, 30, h.grounded)
				at := c.body(platform).Position.Sub(c.base)
				h.wantAt(float64(at.X)+5, float64(at.Y)-14, 0.1)
				if s := h.state(); s.Ground != platform || s.Carried != v {
					c.t.Fatalf("on a platform that moves at %v its state is %+v", v, *s)
				}
			}

			c.body(platform).Velocity = physics.V(150, -60)
			h.run(1)
			h.velocity().Y = -250
			gap := float32(0)
			h.walk(0, 45, func() { gap = max(gap, c.body(platform).Position.Y-c.base.Y-h.at().Y-14) })
			at := c.body(platform).Position.Sub(c.base)
			h.wantAt(float64(at.X)+5, float64(at.Y)-14, 0.6)
			wantNear(c.t, "the height of a jump over the platform", gap, 250*250/(2.0*pull), 0.3)
		})
	}
}

func TestACharacterRidesATurningPlatform(t *testing.T) {
	everyHero(t, pull, func(c *course, shape build) {
		plank := c.thing(physics.Kinematic, 0, 0, physics.Box(200, 8))
		h := c.hero(shape(12, 20), 60, -14, physics.Character{})
		h.run(1)
		for _, spin := range []float32{0.6, -0.6, -0.6, 0.6} {
			c.body(plank).Spin = spin
			h.walk(0, 60, h.grounded, func() {
				b := c.body(plank)
				gap := blobOf(shape(12, 20), plane(h.at()), 0).gap(blobOf(physics.Box(200, 8), 0, b.Angle))
				if math.Abs(gap) > 0.1 {
					c.t.Fatalf("at the angle %v it is %v from the plank", b.Angle, gap)
				}
			})
		}
		h.wantAt(60, -14, 0.5)
	})
}

func TestAPlatformPushesACharacterAtAnySpeedButNeverIntoAWall(t *testing.T) {
	for _, speed := range []float32{30, 300, 6000} {
		everyHero(t, pull, func(c *course, shape build) {
			c.floor()
			c.block(300, -200, 302, 0)
			ram := c.thing(physics.Kinematic, -20, -40, physics.Box(4, 80))
			c.body(ram).Velocity.X = speed
			h := c.hero(shape(12, 20), 0, -10, physics.Character{})
			crushed := false
			h.walk(0, int(400*60/speed), func() {
				crushed = crushed || h.state().Crushed
				if front := c.body(ram).Position.X - c.base.X + 2; front < 288 && h.at().X-6 < front-0.1 {
					c.t.Fatalf("the ram at %v is in or past the character at %v", front, h.at())
				}
				if depth := c.depth(h); depth > 0.1 || h.at().X > 300 {
					c.t.Fatalf("it is %v deep in the level at %v", depth, h.at())
				}
			})
			if !crushed && speed < 1000 {
				c.t.Error("it was never Crushed")
			}
			h.walk(-100, 60)
			if h.at().X > 200 || h.state().Crushed {
				c.t.Errorf("afterwards it is stuck at %v", h.at())
			}
		})
	}
}

func TestALiftPicksACharacterUpAndACeilingHoldsItDown(t *testing.T) {
	everyHero(t, pull, func(c *course, shape build) {
		c.floor()
		c.block(-100, -102, 100, -100)
		lift := c.thing(physics.Kinematic, 0, 20, physics.Box(64, 8))
		c.body(lift).Velocity.Y = -120
		h := c.hero(shape(12, 20), 0, -10, physics.Character{})
		h.walk(0, 38, h.grounded)
		h.wantAt(0, -70, 0.1)
		crushed := false
		h.walk(0, 90, func() {
			crushed = crushed || h.state().Crushed
			if h.at().Y < -90.1 {
				c.t.Fatalf("it was pushed into the ceiling, to %v", h.at())
			}
		})
		h.wantAt(0, -10, 0.1)
		if !crushed {
			c.t.Error("it was never Crushed")
		}
	})
}

func TestACharacterPushesWhatItIsStrongEnoughFor(t *testing.T) {
	everyHero(t, pull, func(c *course, shape build) {
		c.floor()
		c.block(200, -100, 220, 0)
		light := c.thing(physics.Dynamic, 20, -8, physics.Box(16, 16))
		heavy := c.thing(physics.Dynamic, -40, -8, physics.Box(16, 16))
		c.colliders.Get(heavy).Density = 5
		h := c.hero(shape(12, 20), 0, -10, physics.Character{})
		c.run(60)
		h.walk(-60, 120, h.grounded)
		wantNear(c.t, "the heavy crate's place", c.body(heavy).Position.X-c.base.X, -40, 1)
		if h.state().Wall != heavy {
			c.t.Errorf("its wall is %v, want the heavy crate", h.state().Wall)
		}
		h.walk(60, 152, h.grounded)
		// It reaches the crate in 32 ticks. Friction takes a tick's worth, 9, off the speed of the two.
		wantNear(c.t, "the light crate's place", c.body(light).Position.X-c.base.X, 20+2*51, 4)
		h.walk(300, 120, h.grounded)
		wantNear(c.t, "its place against the wall", c.body(light).Position.X-c.base.X, 192, 0.3)
		wantNear(c.t, "its angle", c.body(light).Angle, 0, 0.02)
		h.wantAt(178, -10, 0.4)
	})
}

func TestACharacterIsSolidToBodiesAndSeenBySensors(t *testing.T) {
	everyHero(t, pull, func(c *course, shape build) {
		c.floor()
		ball := c.thing(physics.Dynamic, -80, -12, physics.Circle(4))
		c.body(ball).Velocity.X, c.body(ball).Weightless = 200, true
		coin := c.thing(physics.Static, 50, -10, physics.Circle(4))
		c.colliders.Get(coin).Sensor = true
		h := c.hero(shape(12, 20), 0, -10, physics.Character{})
		c.run(60)
		h.wantAt(0, -10, 0.01)
		if x := c.body(ball).Position.X - c.base.X; x > -9.8 {
			c.t.Errorf("the ball got to %v", x)
		}
		h.walk(100, 60)
		h.wantAt(100, -10, 0.1)
		if !slices.ContainsFunc(c.touched, func(e physics.Touched) bool { return e.A == coin && e.B == h.entity }) ||
			!slices.Contains(c.separated, physics.Separated{A: coin, B: h.entity, Sensor: true}) {
			c.t.Errorf("the coin saw %v and %v", c.touched, c.separated)
		}
	})
}

func TestASeeSawTipsUnderTheHeavierSide(t *testing.T) {
	everyHero(t, pull, func(c *course, shape build) {
		c.floor()
		c.polygon(-3, 0, -3, -16, 3, -16, 3, 0)
		plank := c.thing(physics.Dynamic, 0, -18, physics.Box(128, 4))
		c.colliders.Get(plank).Friction = 2
		h := c.hero(shape(12, 20), 30, -31, physics.Character{})
		h.run(5)
		h.walk(0, 120, h.grounded)
		tipped := math.Asin(16.0 / 61)
		wantNear(c.t, "the plank's angle", c.body(plank).Angle, tipped, 0.02)

		other := c.hero(shape(12, 20), -55, -50, physics.Character{})
		c.run(20)
		h.walk(0, 150, h.grounded, other.grounded)
		wantNear(c.t, "its angle with another farther out", c.body(plank).Angle, -tipped, 0.02)
		stood := h.at()
		h.run(120)
		h.wantAt(float64(stood.X), float64(stood.Y), 0.2)
	})
}

func TestACharacterStandsStillOnAStackOfCrates(t *testing.T) {
	for _, density := range []float32{0.1, 1, 10} {
		everyHero(t, pull, func(c *course, shape build) {
			c.floor()
			for i := range float32s(3) {
				c.colliders.Get(c.thing(physics.Dynamic, 0, -8-16*i, physics.Box(16, 16))).Density = density
			}
			h := c.hero(shape(12, 20), 2, -70, physics.Character{})
			h.run(120)
			stood := h.at()
			h.walk(0, 300, h.grounded)
			h.wantAt(float64(stood.X), float64(stood.Y), 0.2)
			h.wantAt(2, -58, 2.5)
		})
	}
}

func TestCharactersPassThroughEachOtherUnlessSolid(t *testing.T) {
	everyHero(t, pull, func(c *course, shape build) {
		c.floor()
		h, other := c.hero(shape(12, 20), 0, -10, physics.Character{Solid: true}), c.hero(shape(12, 20), 30, -10, physics.Character{Solid: true})
		h.walk(100, 30)
		h.wantAt(18, -10, 0.1)
		other.wantAt(30, -10, 0.01)

		c.body(h.entity).Position = c.base.Add(physics.V(30, -40))
		h.walk(0, 20)
		other.walk(60, 30, h.grounded)
		other.wantAt(60, -10, 0.1)
		h.wantAt(60, -30, 1.1)

		other.walk(0, 1)
		h.state().Solid, other.state().Solid = false, false
		h.run(30)
		h.wantAt(60, -10, 1.1)
	})
}
