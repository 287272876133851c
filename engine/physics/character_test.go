package physics_test

import (
	"math"
	"testing"

	"github.com/mullion/mullion/engine/physics"
)

func TestACharacterLandsExactlyOnTheFloorAndJumpsAnArc(t *testing.T) {
	everyHero(t, pull, func(c *course, shape build) {
		c.floor()
		h := c.hero(shape(12, 20), 0, -77.7, physics.Character{})
		h.run(40)
		h.grounded()
		h.wantAt(0, -10, 0.005)
		if *h.velocity() != (physics.Vec{}) || h.state().GroundNormal != physics.V(0, -1) || h.state().OnWall {
			c.t.Errorf("at rest it has the velocity %v and the state %+v", *h.velocity(), *h.state())
		}
		h.velocity().Y = -300
		top, aloft := float32(0), 0
		h.walk(60, 60, func() {
			top = min(top, h.at().Y+10)
			if !h.state().OnGround {
				aloft++
			}
		})
		wantNear(c.t, "the jump's height", -top, 300*300/(2*pull), 0.05)
		wantNear(c.t, "its ticks in the air", float32(aloft), 2*300.0/pull*60, 1)
		h.wantAt(60, -10, 0.1)
	})
}

func TestACharacterNeverCatchesOnASeam(t *testing.T) {
	everyHero(t, pull, func(c *course, shape build) {
		// No two of these can be made one, and the tiles are drawn as by hand.
		for i := range 40 {
			x, slip := float32(i*tile), float32(i%3)*0.15
			outline := c.points([]float32{x, slip, x + tile - slip, slip, x + tile - slip, tile, x, tile})
			if err := c.AddSolid(outline, physics.Surface{Layer: 1 << (i % 2)}); err != nil {
				c.t.Fatal(err)
			}
			c.thing(physics.Static, 648+x, 8, physics.Box(tile, tile))
		}
		h := c.hero(shape(12, 20), 8, -10, physics.Character{})
		h.run(1)
		for _, speed := range []float32{3, 60, 700, -700, -60, -3} {
			from := h.at().X
			h.walk(speed, 90, h.grounded, func() {
				if h.state().OnWall || h.velocity().X != speed {
					c.t.Fatalf("at %v a second it caught at %v", speed, h.at())
				}
			})
			wantNear(c.t, "the way gone", h.at().X-from, float64(speed)*1.5, 0.4)
		}
	})
}

func TestACharacterFollowsSlopesAtItsOwnSpeed(t *testing.T) {
	everyHero(t, pull, func(c *course, shape build) {
		c.draw(
			`       /\      /#\            `,
			`      /##\    /###\/\         `,
			`     /####\/#########\        `,
			`##############################`,
		)
		h := c.hero(shape(12, 20), 20, 38, physics.Character{})
		h.run(1)
		for _, speed := range []float32{30, -100, 240, -600, 2400, -2400} {
			from, ticks := h.at().X, int(400*60/math.Abs(float64(speed)))
			h.walk(speed, ticks, h.grounded, func() {
				wantNear(c.t, "a tick's way", h.at().X-from, float64(speed)/60, 0.02)
				from = h.at().X
				if depth := c.depth(h); math.Abs(depth) > 0.1 || h.state().OnWall {
					c.t.Fatalf("at %v a second it is %v deep at %v, with %+v", speed, depth, h.at(), *h.state())
				}
			})
		}
		h.walk(60, 81)
		stood := h.at()
		h.walk(0, 300, h.grounded)
		if h.at() != stood || h.state().GroundNormal.Sub(physics.V(-1, -1).Unit()).Len() > 1e-3 {
			c.t.Errorf("on a slope it crept from %v to %v, with the normal %v", stood, h.at(), h.state().GroundNormal)
		}
	})
}

func TestASteepSlopeIsAWall(t *testing.T) {
	everyHero(t, pull, func(c *course, shape build) {
		c.floor()
		c.polygon(50, 0, 150, -173, 150, 0)
		h := c.hero(shape(12, 20), 0, -10, physics.Character{Step: 4})
		h.run(1)
		h.walk(200, 60, h.grounded)
		wantNear(c.t, "its height at the foot", h.at().Y, -10, 0.1)
		if !h.state().OnWall {
			c.t.Error("it does not report the wall")
		}
		h.velocity().Y = -300
		top := float32(0)
		h.walk(200, 90, func() { top = min(top, h.at().Y+10) })
		wantNear(c.t, "the height of a jump at it", -top, 50, 0.2)
		wantNear(c.t, "its height after sliding back", h.at().Y, -10, 0.1)

		h.state().MaxSlope = math.Pi / 3
		h.walk(60, 50, h.grounded)
		if h.at().Y > -80 {
			c.t.Errorf("with a MaxSlope of 60 degrees it only reached %v", h.at())
		}
	})
}

func TestACharacterCanJumpOutOfASteepCleft(t *testing.T) {
	everyHero(t, pull, func(c *course, shape build) {
		c.polygon(-40, -100, 0, 0, -40, 0)
		c.polygon(40, -100, 0, 0, 40, 0)
		h := c.hero(shape(12, 20), 9, -90, physics.Character{})
		h.run(90)
		h.walk(0, 30, h.grounded)
		h.walk(50, 30, h.grounded)
		wantNear(c.t, "its place across", h.at().X, 0, 0.2)
	})
}

func TestACharacterTakesStepsUpToItsLimit(t *testing.T) {
	for _, speed := range []float32{20, 100, 500} {
		everyHero(t, pull, func(c *course, shape build) {
			c.floor()
			for i := range float32s(6) {
				c.block(40+8*i, -6-6*i, 200, 0)
			}
			c.block(120, -43, 200, 0)
			h := c.hero(shape(12, 20), 0, -10, physics.Character{Step: 6})
			h.run(1)
			ticks := int(105 * 60 / speed)
			h.walk(speed, ticks, h.grounded)
			h.wantAt(float64(speed)*float64(ticks)/60, -46, 0.5)
			h.walk(speed, 60, h.grounded)
			h.wantAt(114, -46, 0.1)
			h.walk(-speed, ticks, h.grounded)
			wantNear(c.t, "its height back down", h.at().Y, -10, 0.01)
		})
	}
}

func float32s(n int) func(func(float32) bool) {
	return func(yield func(float32) bool) {
		for i := 0; i < n && yield(float32(i)); i++ {
		}
	}
}

func TestACharacterFallsOffALedgeAndIsNotPulledDownIt(t *testing.T) {
	for _, speed := range []float32{100, 3000} {
		everyHero(t, pull, func(c *course, shape build) {
			c.floor()
			c.block(-100, -32, 0, 0)
			h := c.hero(shape(12, 20), -20, -42, physics.Character{Step: 4})
			h.run(1)
			aloft := 0
			h.walk(speed, 38, func() {
				if !h.state().OnGround {
					aloft++
				}
			})
			// A fall of 32 takes 16 ticks, and a round foot starts up to 4 lower.
			wantNear(c.t, "its ticks in the air", float32(aloft), 15, 1)
			h.wantAt(float64(speed)*38/60-20, -10, 0.5)
		})
	}
}

func TestACharacterFitsGapsOfExactlyItsSize(t *testing.T) {
	t.Run("passage", func(t *testing.T) {
		everyHero(t, pull, func(c *course, shape build) {
			c.draw(
				`      ####    `,
				`              `,
				`     /####\   `,
				`##############`,
			)
			h := c.hero(shape(16, 16), 20, 40, physics.Character{})
			h.run(1)
			h.walk(97, 110, h.grounded)
			h.wantAt(20+97*110.0/60, 40, 0.5)
			h.walk(-97, 110, h.grounded)
			h.wantAt(20, 40, 0.5)
		})
	})
	t.Run("niche in a wall that it falls along", func(t *testing.T) {
		everyHero(t, pull, func(c *course, shape build) {
			c.block(8, -300, 100, 0)
			c.block(8, 16, 100, 300)
			h := c.hero(shape(16, 16), 0, -250, physics.Character{})
			h.walk(240, 50)
			h.grounded()
			wantNear(c.t, "its height", h.at().Y, 8, 0.1)
		})
	})
	t.Run("shaft", func(t *testing.T) {
		everyHero(t, pull, func(c *course, shape build) {
			c.block(-100, 0, -8, 100)
			c.block(8, 0, 100, 100)
			c.block(-100, 100, 100, 120)
			h := c.hero(shape(16, 16), -30, -8, physics.Character{Nudge: 3})
			h.run(1)
			h.walk(120, 14)
			h.walk(0, 60)
			h.wantAt(0, 92, 0.1)
			h.velocity().Y = -500
			h.walk(60, 70)
			h.grounded()
			wantNear(c.t, "its height after jumping out", h.at().Y, -8, 0.1)
		})
	})
	t.Run("doorway from above", func(t *testing.T) {
		everyHero(t, 0, func(c *course, shape build) {
			c.block(-200, 0, -8, 32)
			c.block(8, 0, 200, 32)
			for _, speed := range []float32{37, 170, 900} {
				h := c.hero(shape(16, 16), -50, -8, physics.Character{})
				h.steer(speed, speed, int(120*60/speed))
				if h.at().Y < 40 {
					c.t.Errorf("sliding along the wall at %v it ended at %v", speed, h.at())
				}
			}
			h := c.hero(shape(16, 16), 3.5, -20, physics.Character{Nudge: 4})
			h.steer(0, 60, 70)
			h.wantAt(0, 48, 2.5)
		})
	})
}

func TestCeilingsStopAJumpUnlessOnlyACornerIsMet(t *testing.T) {
	everyHero(t, pull, func(c *course, shape build) {
		c.floor()
		c.block(0, -60, 100, -40)
		jump := func(x float32) (top float32, bumped bool) {
			h := c.hero(shape(12, 20), x, -10, physics.Character{Nudge: 3})
			h.run(1)
			h.velocity().Y = -300
			h.walk(0, 50, func() {
				top, bumped = min(top, h.at().Y+10), bumped || h.state().OnCeiling
				if h.state().OnCeiling && h.velocity().Y < 0 {
					c.t.Errorf("against the ceiling it still rises at %v", h.velocity().Y)
				}
			})
			return -top, bumped
		}
		if top, bumped := jump(50); !bumped || math.Abs(float64(top)-20) > 0.01 {
			c.t.Errorf("under the ceiling it rose %v, and bumped is %v", top, bumped)
		}
		if top, bumped := jump(-3.5); bumped || top < 49.5 {
			c.t.Errorf("at the corner it rose %v, and bumped is %v", top, bumped)
		}
	})
}

func TestAWallTakesNothingFromAJumpOrAFall(t *testing.T) {
	everyHero(t, pull, func(c *course, shape build) {
		c.draw(` #`, ` #`, ` #`, ` #`, ` #`, ` #`, `##`)
		h := c.hero(shape(12, 20), 10, 86, physics.Character{Step: 4, Nudge: 3})
		h.walk(100, 2)
		h.velocity().Y = -300
		h.walk(100, 20)
		h.wantAt(10, 36, 0.05)
		h.walk(0, 19)
		if s := h.state(); !s.OnWall || s.WallNormal != physics.V(-1, 0) || s.OnGround {
			c.t.Errorf("beside the wall its state is %+v", *s)
		}
		h.walk(-20, 1)
		if h.state().OnWall {
			c.t.Error("it reports a wall that it has left")
		}
	})
}

func TestOneWayPlatformsHoldFromAboveAndLetItDrop(t *testing.T) {
	everyHero(t, pull, func(c *course, shape build) {
		c.floor()
		c.oneWay(-50, -30, 50, -30)
		c.oneWay(-50, -15, 50, -15)
		c.oneWay(200, 0, 300, -70)
		h := c.hero(shape(12, 20), -100, -10, physics.Character{Step: 4, Nudge: 3})
		h.walk(100, 60)
		h.wantAt(0, -10, 0.1)
		h.velocity().Y = -300
		h.walk(0, 60)
		h.wantAt(0, -40, 0.1)
		for _, below := range []float64{-25, -10, -10} {
			h.state().Drop = true
			h.run(1)
			h.state().Drop = false
			h.run(30)
			h.wantAt(0, below, 0.1)
		}
		h.walk(200, 84, h.grounded)
		if h.at().Y > -60 {
			c.t.Fatalf("it did not walk up the ramp, and is at %v", h.at())
		}
		h.state().Drop = true
		h.walk(-60, 1)
		h.state().Drop = false
		h.walk(-60, 25)
		wantNear(c.t, "its height after dropping on the way down", h.at().Y, -10, 0.1)
	})
}

func TestFromAboveACharacterSlidesAlongWallsAndRestsInCorners(t *testing.T) {
	everyHero(t, 0, func(c *course, shape build) {
		c.polygon(-400, 0, 0, 0, 200, -100, 200, 50, -400, 50)
		h := c.hero(shape(12, 12), -300, -6, physics.Character{})
		h.steer(100, 100, 60)
		h.wantAt(-200, -6, 0.1)
		if s := h.state(); !s.OnWall || s.OnGround || s.WallNormal != physics.V(0, -1) || *h.velocity() != physics.V(100, 0) {
			c.t.Errorf("sliding, it has the velocity %v and the state %+v", *h.velocity(), *s)
		}
		h.steer(100, 400, 150)
		stood := h.at()
		for range 10 {
			h.steer(100, 400, 1)
			h.wantAt(float64(stood.X), float64(stood.Y), 0.005)
		}
	})
}

func TestACharacterInAWallGoesToTheNearestFreePlace(t *testing.T) {
	everyHero(t, pull, func(c *course, shape build) {
		c.block(0, 0, 1000, 600)
		c.block(1008, 0, 2000, 600)
		for _, spawn := range [][4]float32{{300, -3, 300, -10}, {300, 200, 300, -10}, {2, 300, -6, 300}, {90, 300, -6, 300}, {1004, 60, 1004, -10}} {
			h := c.hero(shape(12, 20), spawn[0], spawn[1], physics.Character{})
			h.run(1)
			h.wantAt(float64(spawn[2]), float64(spawn[3]), 4.1)
			if depth := c.depth(h); depth > 0.1 {
				c.t.Errorf("from %v it is still %v deep", spawn[:2], depth)
			}
		}
	})
}

func TestACharacterThatGrowsUnderACeilingStaysThere(t *testing.T) {
	everyHero(t, pull, func(c *course, shape build) {
		c.floor()
		c.block(-40, -16, 40, -14)
		h := c.hero(shape(12, 12), 0, -6, physics.Character{})
		h.run(2)
		c.colliders.Get(h.entity).Shape = shape(12, 20)
		h.run(2)
		if !h.state().Crushed {
			c.t.Error("it is not Crushed")
		}
		h.wantAt(0, -7, 1)
		h.walk(60, 60)
		h.wantAt(63, -10, 3.1)
		if h.state().Crushed {
			c.t.Error("it is Crushed in the open")
		}
	})
}

func TestABadCharacterIsRefused(t *testing.T) {
	for want, settings := range map[string]physics.Character{
		"MaxSlope (in radians) 45": {MaxSlope: 45}, "Step -1": {Step: -1}, "Nudge NaN": {Nudge: float32(math.NaN())}, "Strength -2": {Strength: -2},
	} {
		c := newCourse(t, pull, physics.Vec{})
		c.hero(physics.Box(8, 8), 0, 0, settings)
		wantRefusal(t, want, func() { c.run(1) })
	}
	c := newCourse(t, pull, physics.Vec{})
	c.characters.Add(c.world.Spawn(), physics.Character{})
	wantRefusal(t, "give it all three", func() { c.run(1) })
}
