package art

import (
	"github.com/mullion/mullion/engine/atlas"
	"github.com/mullion/mullion/games/vitrail/internal/state"
)

// Rig is how a kind of enemy is put together.
type Rig struct {
	Limbs []Limb // from the back forwards
	// Ember is where its weak point is, and EmberRadius how large; 0 is none.
	Ember       atlas.Point
	EmberRadius float32
}

// Limb is a sprite on a joint.
type Limb struct {
	Sprite           *atlas.Sprite
	X, Y             float32
	Scale            float32 // 0 means 1
	MirrorX, MirrorY bool
	Motion           Motion
	Amount           float32 // of the motion
	Hertz, Phase     float32 // of a motion that repeats; the phase is in turns
}

// Motion is how a limb moves on its joint.
type Motion uint8

// The motions. The last three follow how far the enemy's armour is open.
const (
	Still Motion = iota
	Flap         // shortens by up to Amount of its height
	Leaf         // narrows by up to Amount of its width
	Swing        // turns Amount radians either way
	Spin         // turns all the way round
	Door         // folds back past its hinge
	Jaw          // turns Amount radians
	Lid          // shrinks away
)

func newRigs(s *atlas.Sheet) (rigs [state.Kinds]Rig) {
	small := func(g group) *atlas.Sprite { return s.Add(g.actor(2.5)) }
	large := func(g group) *atlas.Sprite {
		f := g.actor(3.8)
		f.Detail = 0.85
		return s.Add(f)
	}
	cover := small(lid())
	rig := func(x, y, radius float32, limbs ...Limb) Rig {
		return Rig{Limbs: append(limbs, Limb{Sprite: cover, X: x, Y: y, Scale: radius / 40, Motion: Lid}), Ember: atlas.Point{X: x, Y: y}, EmberRadius: radius}
	}
	flipX := func(l Limb) Limb { l.MirrorX, l.X = true, -l.X; return l }
	flipY := func(l Limb) Limb { l.MirrorY, l.Y = true, -l.Y; return l }
	later := func(l Limb, x, phase float32) Limb { l.X, l.Phase = x, phase; return l }

	mothWing := Limb{Sprite: small(mothWing()), Y: -3, Scale: 0.9, Motion: Flap, Amount: 0.6, Hertz: 4.5}
	door := Limb{Sprite: small(shutterLeaf().scale(1.15, 1.15)), X: 32, Motion: Door}
	batWing := Limb{Sprite: small(snufferWing()), Y: -10, Motion: Flap, Amount: 0.5, Hertz: 3}
	leg := Limb{Sprite: small(gutterLeg()), X: -14, Y: 10, Motion: Swing, Amount: 0.5, Hertz: 2}
	wing := Limb{Sprite: large(gargoyleWing()), X: 8, Y: -26, Motion: Flap, Amount: 0.5, Hertz: 1.1}
	jaw := Limb{Sprite: large(bellowsJaw()), X: -50, Motion: Jaw, Amount: 0.55}
	page := Limb{Sprite: large(indexLeaf()), Motion: Leaf, Amount: 0.55, Hertz: 0.7}

	rigs[state.Moth] = rig(-5, 0, 10, mothWing, flipY(mothWing), Limb{Sprite: small(mothBody())})
	rigs[state.Nail] = rig(-36, 0, 10, Limb{Sprite: small(nail())})
	rigs[state.Censer] = rig(0, 0, 15, Limb{Sprite: small(censer())})
	rigs[state.Shutter] = Rig{Limbs: []Limb{{Sprite: small(shutterFrame().scale(1.15, 1.15))}, door, flipX(door)}, EmberRadius: 20}
	rigs[state.Bobbin] = rig(0, 0, 15, Limb{Sprite: small(bobbin()), Scale: 0.92})
	rigs[state.Snuffer] = rig(3, 0, 12, batWing, flipY(batWing), Limb{Sprite: small(snuffer())})
	rigs[state.Gutter] = rig(2, 0, 11, later(leg, -6, 0.5), later(leg, 28, 0), Limb{Sprite: small(gutter())}, leg, later(leg, 20, 0.5))
	rigs[state.Lantern] = rig(0, 6, 12, Limb{Sprite: small(lantern()), Motion: Swing, Amount: 0.12, Hertz: 0.6})
	rigs[state.Caltrop] = rig(0, 0, 14, Limb{Sprite: small(caltrop())})
	rigs[state.Slag] = rig(0, 0, 16, Limb{Sprite: small(slag())})
	rigs[state.Gargoyle] = rig(-14, 4, 19, later(wing, -22, 0.1), Limb{Sprite: large(gargoyle())}, wing)

	rigs[state.CockBody] = rig(-58, 10, 31, Limb{Sprite: large(cockBody())}, Limb{Sprite: large(cockWing()), X: 6, Y: -6, Motion: Swing, Amount: 0.2, Hertz: 0.8})
	rigs[state.CockHead] = rig(-12, -13, 13, Limb{Sprite: large(cockHead()), Motion: Swing, Amount: 0.06, Hertz: 0.5})
	rigs[state.CockTail] = rig(-46, 30, 16, Limb{Sprite: large(cockTail()), Motion: Swing, Amount: 0.05, Hertz: 0.4})
	rigs[state.CockVane] = rig(0, 2, 21, Limb{Sprite: large(cockVane())})
	rigs[state.GreatBell] = rig(0, 50, 31, Limb{Sprite: large(clapper()), Y: 40, Motion: Swing, Amount: 0.45, Hertz: 0.5}, Limb{Sprite: large(greatBell())})
	rigs[state.Bell] = rig(0, 0, 18, Limb{Sprite: large(smallBell())})
	rigs[state.BellowsMouth] = rig(-8, 4, 30, jaw, flipY(jaw), Limb{Sprite: large(bellowsMouth())})
	rigs[state.BellowsBoard] = Rig{Limbs: []Limb{{Sprite: large(bellowsBoard())}}}
	rigs[state.BellowsPipe] = rig(0, 8, 18, Limb{Sprite: large(bellowsPipe())})
	rigs[state.IndexSpine] = rig(0, 0, 30, page, flipX(page), Limb{Sprite: large(indexSpine())})
	rigs[state.IndexPage] = rig(-12, -20, 14, Limb{Sprite: small(indexPage()), Motion: Leaf, Amount: 0.2, Hertz: 1.6})
	rigs[state.EclipseSun] = rig(0, 0, 42, Limb{Sprite: large(eclipseCorona()), Motion: Spin, Hertz: 0.04}, Limb{Sprite: large(eclipseSun())})
	rigs[state.EclipseMoon] = Rig{Limbs: []Limb{{Sprite: large(eclipseMoon())}}}
	rigs[state.EclipseRay] = rig(-18, 0, 17, Limb{Sprite: large(eclipseRay())})
	return rigs
}
