package physics_test

import (
	"math"
	"testing"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/physics"
)

func (s *scene) join(j physics.Joint) ecs.Entity {
	e := s.world.Spawn()
	ecs.NewAccessor[physics.Joint](s.world).Add(e, j)
	return e
}

func (s *scene) joint(e ecs.Entity) *physics.Joint {
	return ecs.NewAccessor[physics.Joint](s.world).Get(e)
}

func (s *scene) reading(e ecs.Entity) physics.JointReading {
	r, _ := s.ReadJoint(e)
	return r
}

func inTheAir() *scene { return newScene(physics.Config{Gravity: physics.V(0, gravity)}) }

// period returns the mean seconds between the rises of a value through zero.
func (s *scene) period(ticks int, value func() float32) float32 {
	var rises []float32
	for tick := range ticks {
		before := value()
		s.run(1)
		if now := value(); before < 0 && now >= 0 {
			rises = append(rises, float32(tick)+before/(before-now))
		}
	}
	if len(rises) < 2 {
		return 0
	}
	return (rises[len(rises)-1] - rises[0]) / float32(len(rises)-1) / 60
}

func TestAPendulumHasItsPeriodAndKeepsSwinging(t *testing.T) {
	const length, swing = 2, 0.2
	hanging := physics.V(0, length)
	for name, c := range map[string]struct {
		shape physics.Shape
		joint physics.Joint
		// gyration is the square of the radius of gyration about the body's center, if it turns with the swing.
		gyration float64
	}{
		"rod":   {physics.Circle(0.1), physics.Joint{Kind: physics.Distance, Length: length}, 0},
		"rope":  {physics.Circle(0.1), physics.Joint{Kind: physics.Distance, Max: length}, 0},
		"bead":  {physics.Circle(0.02), physics.Joint{Kind: physics.Revolute, AnchorB: hanging.Neg()}, 0},
		"plank": {physics.Box(0.2, 4), physics.Joint{Kind: physics.Revolute, AnchorB: hanging.Neg()}, (16 + 0.04) / 12},
	} {
		s, at := inTheAir(), hanging.Rotate(swing)
		c.joint.B = s.put(physics.Dynamic, at.X, at.Y, c.shape)
		b := s.body(c.joint.B)
		b.Angle = swing
		s.join(c.joint)
		want := 2 * math.Pi * math.Sqrt((length*length+c.gyration)/(gravity*length)) * (1 + swing*swing/16)
		wantNear(t, name+": the period", s.period(900, func() float32 { return b.Position.X }), want, want*0.002)
		var widest float32
		for range 200 {
			s.run(1)
			widest = max(widest, b.Position.X)
		}
		wantNear(t, name+": the swing after 15 s", widest, length*math.Sin(swing), 0.01)
	}
}

func TestASeeSawTipsToItsLimitAndSleeps(t *testing.T) {
	s := inTheAir()
	plank := s.put(physics.Dynamic, 0, 0, physics.Box(6, 0.2))
	hinge := s.join(physics.Joint{Kind: physics.Revolute, B: plank, Min: -0.3, Max: 0.3})
	crate := s.crate(2, -0.6)
	s.run(300)
	r := s.reading(hinge)
	wantNear(t, "the angle", r.Angle, 0.3, 0.002)
	wantNear(t, "the force", r.Force.Y, -gravity*2.2, 0.05)
	wantNear(t, "the torque", r.Torque, -gravity*float64(s.body(crate).Position.X), 0.1)
	if !s.Asleep(plank) || !s.Asleep(crate) {
		t.Error("it is still awake")
	}
}
