package manifold_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/mullion/mullion/engine/physics/internal/geom"
	"github.com/mullion/mullion/engine/physics/internal/manifold"
)

func randomShape(random *rand.Rand) geom.Shape {
	count, radius := 1+random.IntN(6), 0.05+random.Float32()/2
	if count > 2 && random.IntN(2) == 0 {
		radius = 0
	}
	points, turn, squash := make([]geom.Vec, count), random.Float32()*7, 0.2+random.Float32()
	for i := range points {
		p := geom.Vec{X: 1}.Rotate((float32(i) + random.Float32()/2) * 2 * math.Pi / float32(count))
		points[i] = geom.Vec{X: p.X, Y: p.Y * squash}.Rotate(turn)
	}
	return geom.NewShape(radius, points...)
}

// Each pair is slid together until it overlaps by a known depth, as package geom measures it by another method.
func TestGapsAndNormalsAreThoseOfTheShapes(t *testing.T) {
	random, finder, origin := rand.New(rand.NewPCG(3, 4)), manifold.Finder{Slop: 0.005, Margin: 0.02}, geom.At(geom.Vec{})
	const pairs = 20_000
	wrong := 0
	for range pairs {
		a, b := randomShape(random), randomShape(random)
		at, depth := geom.Vec{X: 5}.Rotate(random.Float32()*7), 0.02+random.Float32()/50
		far := geom.Distance(&a, origin, &b, geom.At(at))
		toward := far.Normal
		if toward.Dot(at) > 0 {
			toward = toward.Neg()
		}
		at = geom.MulAdd(at, far.Distance+depth, toward)
		want := geom.Distance(&a, origin, &b, geom.At(at)).Distance
		if want > -finder.Slop {
			continue // they only grazed
		}
		var placed geom.Shape
		placed.Place(&b, geom.At(at))
		m := finder.Shapes(&a, &placed)
		// Bare corners that meet within the slop have no contact, on purpose.
		if m.Gap() == manifold.Apart && a.Radius+b.Radius == 0 {
			wrong++
			continue
		}
		// Moving out along the normal, by the depth, must free the shapes.
		freed := geom.Distance(&a, origin, &b, geom.At(geom.MulAdd(at, -want, m.Normal))).Distance
		if m.Gap() < want-finder.Slop || m.Gap() > want+finder.Slop && a.Radius+b.Radius > 0 || m.Gap() > 0 || freed < -finder.Slop {
			t.Fatalf("the gap is %v, want %v; moving out leaves %v\n%v\n%v\n%v", m.Gap(), want, freed, a, placed, m)
		}
	}
	if wrong > pairs/1000 {
		t.Errorf("%d overlapping pairs had no contact", wrong)
	}
}
