package art

import (
	"math"

	"github.com/mullion/mullion/engine/atlas"
	"github.com/mullion/mullion/games/vitrail/internal/state"
)

// shot is an enemy's: a white core, the reserved hue, and a dark rim. Those that a thread cannot sweep are larger, with
// heavier lead.
func shot(shape state.Shape, hue rgb) atlas.Figure {
	g := [state.Shapes]group{
		state.Bead:   {spark(circle(0, 0, 12), hue)},
		state.Needle: {spark(level("M-24 0 Q4 -17 22 0"), hue)},
		state.Drop:   {spark(level("M-22 0 C-6 -6 -2 -11 4 -10.5 C10 -10 13 -5 13 0"), hue)},
		state.Smoke:  {spark(foil(7, 19), hue), spark(circle(0, 0, 12), hue).lead(0.1)},
		state.Blade:  {spark(level("M-9 0 Q-8 -17 -22 -28 C2 -27 15 -14 15 0"), hue).lead(5)},
		state.Orb:    {glass(atlas.Polygon(16, 34, 25), hue).cut(atlas.Rays(8, 0, 34).Turn(22.5)), spark(circle(0, 0, 20), hue)},
	}[shape]
	f := g.figure(2)
	f.Rim = 2.2
	return f
}

// bolt is a Swift's shot, in white, to be tinted. It has no dark rim, so it is never taken for an enemy's.
func bolt(weapon state.Weapon, level int) atlas.Figure {
	grow := 1 + 0.08*float32(level)
	var form func(x, y float32) float32
	switch weapon {
	case state.Standard: // a drop of light, which gains a bow wave and then a second
		form = func(x, y float32) float32 {
			wave := func(at float32) float32 { return unit(1.3-abs(x-at+0.16*y*y)/1.5) * unit((10-abs(y))/5) }
			return max(comet(x, y, 14, 46, 5.5), wave(19)*unit(float32(level)), wave(25)*unit(float32(level-2)))
		}
	case state.Spread: // a star, which gains points
		form = func(x, y float32) float32 {
			points := math.Cos(math.Atan2(float64(y), float64(x)) * float64(3+level))
			return max(unit((8.5+3.5*float32(points)-hypot(x, y))/2), 0.6*comet(x, y, 4, 34, 5))
		}
	case state.Laser: // a ray, which gains a twist of light
		form = func(x, y float32) float32 {
			twist := unit(1.2-abs(abs(y)-2.2*float32(level)*abs(float32(math.Sin(float64(x)/7))))/1.2) * unit((34-abs(x+6))/14)
			return max(comet(x, y, 34, 47, 3.2), twist*unit(float32(level)))
		}
	default: // a small bird, whose wings lengthen
		form = func(x, y float32) float32 {
			wings := unit((4.6-0.3*abs(y)-abs(x-2+0.07*y*y))/1.4) * unit(11+1.5*float32(level)-abs(y))
			return max(comet(x, y, 17, 30, 5), wings)
		}
	}
	return atlas.Figure{Frame: box(-50*grow, -18*grow, 38*grow, 18*grow), Haze: func(x, y float32) float32 {
		x, y = x/grow, y/grow
		return max(form(x, y), 0.24*falloff(hypot((x+4)/40, y/17)))
	}}
}

// comet is a round head that reaches ahead of the origin, and a tail that thins and fades behind it.
func comet(x, y, ahead, behind, radius float32) float32 {
	if x > 0 {
		return unit((1 - hypot(x/ahead, y/radius)) * radius / 1.2)
	}
	left := unit(1 + x/behind)
	return unit((radius*left-abs(y))/1.2) * unit(1.6*left)
}

func haze(reach float32, detail float32, opacity func(x, y float32) float32) atlas.Figure {
	return atlas.Figure{Frame: box(-reach, -reach, reach, reach), Detail: detail, Haze: func(x, y float32) float32 { return opacity(x/reach, y/reach) }}
}

// LightRadius is the radius of Glow, Ring, Glint and Streak.
const LightRadius = 64

func glow(x, y float32) float32 { return falloff(hypot(x, y)) }

func ring(x, y float32) float32 {
	r := hypot(x, y)
	return unit((0.97-r)*30) * unit((r-0.55)/0.4) * unit((r-0.55)/0.4) * unit((r-0.55)/0.4)
}

func glint(x, y float32) float32 {
	arms := unit(1-sqrt(abs(x))-sqrt(abs(y))) * 2.4
	return unit(arms + 0.5*falloff(2*hypot(x, y)))
}

func streak(x, y float32) float32 { return unit(1.6 * falloff(hypot(x, 7*y))) }

// falloff goes smoothly from 1 at 0 to nothing at 1.
func falloff(r float32) float32 { return unit(1-r) * unit(1-r) * (1 + unit(r)) }

func unit(x float32) float32     { return min(max(x, 0), 1) }
func abs(x float32) float32      { return max(x, -x) }
func sqrt(x float32) float32     { return float32(math.Sqrt(float64(x))) }
func hypot(x, y float32) float32 { return sqrt(x*x + y*y) }
