package physics

import (
	"fmt"

	"github.com/mullion/mullion/ecs"
)

// Character is the component that makes a [Body] with a [Collider] walk. Rules set the body's Velocity, and the space
// moves it as far as it can go, takes away the velocity that walls stop, and says what it touches. The body is made
// Kinematic. To put a character somewhere, set its Position: if that is in a wall, it goes to the nearest free place.
//
// Gravity pulls it, and on the ground its Velocity is level and relative to that ground: a slope does not change how
// fast it goes across. Any upward velocity is a jump. With no gravity, or a Weightless body, it is seen from above, and
// all that it touches is wall.
//
// Only the Collider on its own entity stops it, and not its parts. It pushes dynamic bodies and weighs on them, and
// they do not push it. Kinematic ones carry and push it, but never into the level. A field that is out of range, or a
// missing Body or Collider, makes the next tick panic.
type Character struct {
	// MaxSlope is the steepest ground, in radians up to 1.5. Zero means 50 degrees. It slides down steeper ground.
	MaxSlope float32
	// Step is the height of the stairs that it walks up and down. It and Nudge are never less than Config.Meter/32.
	Step float32
	// Nudge is how far it is shifted to get round a corner: past a ceiling's edge, onto a ledge, or into a doorway.
	Nudge float32
	// Strength is how hard it pushes dynamic bodies, in multiples of its weight. Zero means 2. Its mass is its
	// collider's, and in weaker gravity it pushes as it would at 30 meters a second, each second.
	Strength float32
	// Drop lets it through one-way platforms. One tick of it is enough for the platform that it stands on.
	Drop bool
	// Solid makes it an obstacle to other characters, which otherwise pass through it.
	Solid bool

	// The space sets the rest in each tick. Crushed says that it has no room: a body squeezes it, or it has grown.
	// It can still walk out.
	OnGround, OnWall, OnCeiling, Crushed bool
	// Ground, Wall and Ceiling are the bodies that it touches, or zero for the level or for none.
	Ground, Wall, Ceiling ecs.Entity
	// GroundNormal and WallNormal point at the character, or are zero.
	GroundNormal, WallNormal Vec
	// Carried is the velocity of its ground. In the air it keeps the level part of that, on top of its own Velocity.
	Carried Vec

	memory memory
}

// memory is what a character's next move needs to know of its last.
type memory struct {
	// At is where the move ended, if Moved.
	At    Vec
	Moved bool
	// Wedged says that its ground does not carry it or bear its weight, and meets it as a wall.
	Wedged bool
	// Foot is the point of the ground that it stands on, and Foothold the same point in the frame of the ground's body.
	Foot, Foothold Vec
	// Sinking is the speed at which it would go down if its weight had no more effect on that body.
	Sinking float32
	Shove   shove
}

const (
	// defaultSlope is 50 degrees, and maxSlope leaves a slope's height finite.
	defaultSlope, maxSlope = 0.8726646, 1.5
	defaultStrength        = 2
	// leastPullMeters is the gravity by which the strength of a character in less is measured.
	leastPullMeters = 30
	// maxStepMeters bounds how much of the level one move looks at.
	maxStepMeters = 100
)

func (c *Character) check(e ecs.Entity, collider *Collider, meter float32) {
	if collider == nil {
		panic(fmt.Sprintf("physics: entity %v has a Character, and lacks a Body or a Collider; give it all three", e))
	}
	most := maxStepMeters * meter
	if c.MaxSlope >= 0 && c.MaxSlope <= maxSlope && c.Step >= 0 && c.Step <= most && c.Nudge >= 0 && c.Nudge <= most &&
		c.Strength >= 0 && c.Strength <= 1e6 && c.Carried.Dot(c.Carried) <= 1e12 {
		return
	}
	checkFields("Character", e, []field{
		{"MaxSlope (in radians)", c.MaxSlope, 0, maxSlope}, {"Step", c.Step, 0, most}, {"Nudge", c.Nudge, 0, most},
		{"Strength", c.Strength, 0, 1e6}, {"Carried.X", c.Carried.X, -1e6, 1e6}, {"Carried.Y", c.Carried.Y, -1e6, 1e6},
	})
}
