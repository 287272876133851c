package fixed_test

import (
	"fmt"
	"hash/fnv"
	"math"
	"testing"

	"github.com/mullion/mullion/engine/fixed"
)

func TestTrigonometryMatchesFloats(t *testing.T) {
	for i := range 1 << 16 {
		a := fixed.Angle(i)
		sin, cos := math.Sincos(float64(i) * math.Pi / (1 << 15))
		if (a.Sin()-fixed.FromFloat(sin)).Abs() > 2 || (a.Cos()-fixed.FromFloat(cos)).Abs() > 2 {
			t.Fatalf("angle %d: sine %v, cosine %v; want %v, %v", i, a.Sin(), a.Cos(), sin, cos)
		}
		v := fixed.Vec{X: fixed.FromFloat(cos * 900), Y: fixed.FromFloat(sin * 900)}
		if off := (v.Angle() - a).Signed(); off < -2 || off > 2 {
			t.Fatalf("angle %d read back as %d", i, v.Angle())
		}
	}
}

func TestAxesAreExact(t *testing.T) {
	for i, want := range []fixed.Vec{fixed.V(7, 0), fixed.V(0, 7), fixed.V(-7, 0), fixed.V(0, -7)} {
		a := fixed.Degrees(90 * i)
		if got := a.Vec(fixed.Int(7)); got != want || want.Angle() != a {
			t.Errorf("%d degrees: %v, and back %d", 90*i, got, want.Angle())
		}
	}
}

func TestEdgesOfTheRange(t *testing.T) {
	far := fixed.Vec{X: fixed.Min, Y: fixed.Min}
	for name, c := range map[string][2]fixed.Num{
		"length saturates": {far.Len(), fixed.Max},
		"3-4-5":            {fixed.V(18000, 24000).Len(), fixed.Int(30000)},
		"root":             {fixed.Int(144).Sqrt(), fixed.Int(12)},
		"negative root":    {fixed.Int(-1).Sqrt(), 0},
		"huge float":       {fixed.FromFloat(1e30), fixed.Max},
		"minus infinity":   {fixed.FromFloat(math.Inf(-1)), fixed.Min},
		"NaN":              {fixed.FromFloat(math.NaN()), 0},
		"wide lerp":        {fixed.Int(-30000).Lerp(fixed.Int(30000), fixed.Half), 0},
		"wide scale":       {fixed.Int(30000).Scale(1000, 3000), fixed.Int(10000)},
		"zero direction":   {fixed.Vec{}.WithLen(fixed.One).X, 0},
	} {
		if c[0] != c[1] {
			t.Errorf("%s: got %v, want %v", name, c[0], c[1])
		}
	}
}

func TestRandIsEvenAndForksLeaveItAlone(t *testing.T) {
	r := fixed.NewRand(1)
	if a, b := r.Fork(1), r.Fork(2); a == b || r != fixed.NewRand(1) {
		t.Fatal("forks are equal, or moved their parent")
	}
	var counts [10]int
	for range 100_000 {
		counts[r.IntN(10)]++
		if n := r.Between(-fixed.One, fixed.One); n < -fixed.One || n >= fixed.One {
			t.Fatalf("Between gave %v", n)
		}
	}
	for value, n := range counts {
		if n < 9600 || n > 10400 {
			t.Errorf("%d came up %d times in 100,000", value, n)
		}
	}
}

// Replays depend on every bit of these results, on every platform.
func TestResultsAreFrozen(t *testing.T) {
	h, r := fnv.New64a(), fixed.NewRand(7)
	for range 5000 {
		v := fixed.Vec{X: r.Between(fixed.Min/2, fixed.Max/2), Y: r.Between(fixed.Min/2, fixed.Max/2)}
		u := v.WithLen(fixed.Int(9)).Rotate(r.Angle())
		fmt.Fprintf(h, "%d %d %d %d %d;", v.Len(), v.Angle(), u, u.X.Div(fixed.Int(3)).Ease(), v.X.Sqrt())
	}
	if got := h.Sum64(); got != 0xb9ec67605f895bc1 {
		t.Errorf("hash %#x", got)
	}
}

func Example() {
	toTarget := fixed.V(300, 400)
	velocity := toTarget.WithLen(fixed.Int(10))
	fmt.Println(toTarget.Len(), velocity, velocity.Rotate(fixed.QuarterTurn))
	// Output: 500 {6 8} {-8 6}
}
