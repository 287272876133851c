package rating_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/mullion/mullion/net/internal/service/hub/rating"
)

func skill(mean, deviation float64) rating.Rating {
	return rating.Rating{Mean: mean, Deviation: deviation}
}

func expect(t *testing.T, got, want []rating.Rating, tolerance float64) {
	t.Helper()
	for i := range want {
		if !(math.Abs(got[i].Mean-want[i].Mean) <= tolerance && math.Abs(got[i].Deviation-want[i].Deviation) <= tolerance) {
			t.Errorf("player %d: got %+v, want %+v", i, got[i], want[i])
		}
	}
}

// newcomers returns a match without teams in which player i took place i.
func newcomers(n int) []rating.Entry {
	entries := make([]rating.Entry, n)
	for i := range entries {
		entries[i] = rating.Entry{Rating: rating.New(), Side: i, Place: i}
	}
	return entries
}

// The numbers are the two worked examples of this method on the PyPI page of
// openskill 3.3.0, another implementation of the paper.
func TestPublishedExamples(t *testing.T) {
	const deviation = 7.5012190693964005
	expect(t, rating.Update(newcomers(4)), []rating.Rating{
		skill(32.90569415042095, deviation), skill(27.63523138347365, deviation),
		skill(22.36476861652635, deviation), skill(17.09430584957905, deviation),
	}, 1e-12)

	after := rating.Update([]rating.Entry{
		{Rating: rating.New(), Side: 0, Place: 1}, {Rating: skill(32.444, 5.123), Side: 0, Place: 1},
		{Rating: skill(43.381, 2.421), Side: 1, Place: 2}, {Rating: skill(25.188, 6.211), Side: 1, Place: 2},
	})
	expect(t, after, []rating.Rating{
		skill(28.669648436582808, 8.071520788025197), skill(33.83086971107981, 5.062772998705765),
		skill(43.071274808241974, 2.5), // published as 2.41669, which is under our floor
		skill(23.149503312339064, 6.1378606973362135),
	}, 1e-12)
}

// randomMatch returns two to five sides of one to four players, with ties.
func randomMatch(random *rand.Rand) []rating.Entry {
	var entries []rating.Entry
	for side := range 2 + random.IntN(4) {
		place := random.IntN(4)
		for range 1 + random.IntN(4) {
			r := skill(10+30*random.Float64(), 4+4*random.Float64())
			entries = append(entries, rating.Entry{Rating: r, Side: side, Place: place})
		}
	}
	return entries
}

// The paper derives its rules from the slope and the curvature of the result's
// log-likelihood in a player's skill. This takes both numerically, and so uses
// none of the closed forms.
func TestUpdateFollowsTheLikelihood(t *testing.T) {
	const beta, h = 25.0 / 6, 0.01
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		entries := randomMatch(random)
		mean, variance, place := map[int]float64{}, map[int]float64{}, map[int]int{}
		for _, e := range entries {
			mean[e.Side] += e.Rating.Mean
			variance[e.Side] += e.Rating.Deviation * e.Rating.Deviation
			place[e.Side] = e.Place
		}
		var want []rating.Rating
		for _, e := range entries {
			var slope, curvature float64
			for other := range mean {
				if other == e.Side {
					continue
				}
				c := math.Sqrt(variance[e.Side] + variance[other] + 2*beta*beta)
				likelihood := func(shift float64) float64 {
					ours, theirs := math.Exp((mean[e.Side]+shift)/c), math.Exp(mean[other]/c)
					switch {
					case e.Place < place[other]:
						return math.Log(ours / (ours + theirs))
					case e.Place > place[other]:
						return math.Log(theirs / (ours + theirs))
					}
					return math.Log(math.Sqrt(ours*theirs) / (ours + theirs))
				}
				slope += (likelihood(h) - likelihood(-h)) / (2 * h)
				gamma := math.Sqrt(variance[e.Side]) / c
				curvature += gamma * (likelihood(h) - 2*likelihood(0) + likelihood(-h)) / (h * h)
			}
			v := e.Rating.Deviation * e.Rating.Deviation
			want = append(want, skill(e.Rating.Mean+v*slope, math.Sqrt(v*(1+v*curvature))))
		}
		expect(t, rating.Update(entries), want, 1e-6)
	}
}

func TestWinsNeverLowerAndLossesNeverRaise(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 2000 {
		entries := randomMatch(random)
		for i := range entries {
			switch entries[i].Side {
			case 0:
				entries[i].Place = -1
			case 1:
				entries[i].Place = 9
			}
		}
		for i, after := range rating.Update(entries) {
			e := entries[i]
			change := after.Shown() - e.Rating.Shown()
			if e.Side == 0 && change < 0 || e.Side == 1 && change > 0 || after.Deviation > e.Rating.Deviation {
				t.Fatalf("%+v became %+v", e, after)
			}
		}
	}
}

func TestOrderOfEntriesDoesNotMatter(t *testing.T) {
	entries := randomMatch(rand.New(rand.NewPCG(5, 6)))
	want := rating.Update(entries)
	slices.Reverse(entries)
	slices.Reverse(want)
	expect(t, rating.Update(entries), want, 1e-9)
}

func TestTieBetweenEqualsMovesNobody(t *testing.T) {
	entries := newcomers(2)
	entries[1].Place = 0
	for _, r := range rating.Update(entries) {
		if r.Shown() != 1500 || r.Deviation >= rating.New().Deviation {
			t.Errorf("got %+v", r)
		}
	}
}

func TestLargeMatchCountsAsFourDuels(t *testing.T) {
	five, many := rating.Update(newcomers(5)), rating.Update(newcomers(128))
	expect(t, []rating.Rating{many[0], many[127]}, []rating.Rating{five[0], five[4]}, 1e-9)
	for i := 1; i < len(many); i++ {
		if many[i].Mean >= many[i-1].Mean {
			t.Fatalf("place %d is worth as much as the one before", i)
		}
	}
}

func TestLeavers(t *testing.T) {
	duel := rating.Update(newcomers(2))
	won, lost := duel[0], duel[1]

	ahead := newcomers(2)
	ahead[0].Left = true
	expect(t, rating.Update(ahead), []rating.Rating{lost, won}, 1e-12)

	ahead[1].Left = true
	expect(t, rating.Update(ahead), []rating.Rating{lost, lost}, 1e-12)

	teams := newcomers(4)
	for i := range teams {
		teams[i].Side, teams[i].Place = i/2, i/2
	}
	want := rating.Update(teams)
	want[1] = want[2]
	teams[1].Left = true
	expect(t, rating.Update(teams), want, 1e-12)
}

func TestOneSideTeachesNothing(t *testing.T) {
	entries := newcomers(2)
	entries[1].Side = 0
	if got := rating.Update(entries); got[0] != rating.New() || got[1] != rating.New() {
		t.Errorf("got %+v", got)
	}
}

func TestVeteranStillMoves(t *testing.T) {
	entries := newcomers(2)
	for played := range 5000 {
		if got := entries[0].Rating.Provisional(); got != (played < 10) {
			t.Fatalf("provisional is %v after %d matches", got, played)
		}
		entries[0].Place, entries[1].Place = entries[1].Place, entries[0].Place
		after := rating.Update(entries)
		entries[0].Rating, entries[1].Rating = after[0], after[1]
	}
	if gain := rating.Update(entries)[0].Shown() - entries[0].Rating.Shown(); gain < 10 {
		t.Errorf("a veteran's win is worth %d points", gain)
	}
}

func TestWinChance(t *testing.T) {
	a, b := []rating.Rating{skill(41, 2.5)}, []rating.Rating{skill(25, 2.5)}
	if gap := a[0].Shown() - b[0].Shown(); gap != 400 {
		t.Fatalf("the gap is %d", gap)
	}
	p, q := rating.WinChance(a, b), rating.WinChance(b, a)
	if math.Abs(p+q-1) > 1e-12 || p/q < 9.5 || p/q > 10.5 {
		t.Errorf("400 points give chances of %v and %v", p, q)
	}
}
