package solver_test

import (
	"math/rand/v2"
	"testing"

	"github.com/mullion/mullion/engine/physics/internal/geom"
	"github.com/mullion/mullion/engine/physics/internal/manifold"
	"github.com/mullion/mullion/engine/physics/internal/solver"
)

// The two are written apart, one for rectangles with no branch and one for any polygon.
func TestTheBoxKernelAgreesWithTheGeneralManifold(t *testing.T) {
	random, s := rand.New(rand.NewPCG(1, 2)), solver.New(1.0/60, 4, 1)
	finder := manifold.Finder{Slop: solver.SlopMeters, Margin: solver.MarginMeters}
	vec := func(least, most float32) geom.Vec {
		return geom.Vec{X: least + random.Float32()*(most-least), Y: least + random.Float32()*(most-least)}
	}
	touching := 0
	for range 20_000 {
		var shapes [2]geom.Shape
		poses, sizes := make([]solver.Pose, 2), make([]solver.Size, 2)
		for i := range shapes {
			h, pose := vec(0.05, 1), geom.Transform{P: vec(-1, 1), R: geom.NewRot(random.Float32() * 7)}
			box := geom.NewShape(0, h.Neg(), geom.Vec{X: h.X, Y: -h.Y}, h, geom.Vec{X: -h.X, Y: h.Y})
			shapes[i].Place(&box, pose)
			poses[i], sizes[i].Half = solver.Pose(pose), h
		}
		var out solver.Manifolds
		s.CollideBoxes(&solver.Pairs{B: [solver.Width]int32{1}, Count: 1}, poses, sizes, &out)
		got, want := out.Get(0), finder.Shapes(&shapes[0], &shapes[1])
		if min(got.Gap(), want.Gap()) > finder.Margin-1e-4 {
			continue
		}
		touching++
		difference := got.Normal.Sub(want.Normal).Len()
		for i := range got.Points {
			difference += got.Points[i].Sub(want.Points[i]).Len() + geom.Abs(got.Gaps[i]-want.Gaps[i])
		}
		if !(difference < 1e-3) {
			t.Fatalf("for %v and %v the kernel gives\n%v, want\n%v", poses, sizes, got, want)
		}
	}
	if touching < 5000 {
		t.Errorf("only %d pairs touched", touching)
	}
}
