package lobbyroom_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/net/internal/service/hub/account"
	. "github.com/mullion/mullion/net/internal/service/hub/lobbyroom"
)

func joinNumber(n int) Join {
	return Join{Player: account.Player{ID: account.ID(n + 1), Name: fmt.Sprint("Player ", n)}}
}

// balance puts players into teams of the given sizes, has the host balance them, and returns their new teams.
func balance(t *testing.T, sizes, teams []int, ratings []float64) (after []int, moves int) {
	t.Helper()
	config := Config{MaxPlayers: len(teams), IdleLimit: time.Hour}
	for _, size := range sizes {
		config.Teams = append(config.Teams, engine.Team{Size: size})
	}
	room, action := New(config, nil), Balance{Ratings: map[account.ID]float64{}}
	apply := func(e Event) {
		if _, err := room.Apply(time.Unix(1e9, 0), e); err != nil {
			t.Fatal(err)
		}
	}
	for n, team := range teams {
		apply(joinNumber(n))
		apply(Request{account.ID(n + 1), SetTeam{team}})
	}
	for n, rating := range ratings {
		action.Ratings[account.ID(n+1)] = rating
	}
	apply(Request{1, action})
	for n, m := range room.View().Members {
		after = append(after, m.Team)
		if m.Team != teams[n] {
			moves++
		}
	}
	return after, moves
}

// even reports whether all fit, and no team with room is two behind another.
func even(sizes, counts []int) bool {
	for team, count := range counts {
		if count > sizes[team] || count < sizes[team] && count+2 <= slices.Max(counts) {
			return false
		}
	}
	return true
}

func TestBalancingMakesTheFewestMoves(t *testing.T) {
	for _, sizes := range [][]int{{6, 6, 6}, {1, 6, 3}, {2, 2, 6}} {
		var all [][]int
		for n := range 7 * 7 * 7 {
			all = append(all, []int{n % 7, n / 7 % 7, n / 49})
		}
		for _, counts := range all[1:] {
			if counts[0] > sizes[0] || counts[1] > sizes[1] || counts[2] > sizes[2] {
				continue
			}
			teams := slices.Concat(slices.Repeat([]int{0}, counts[0]), slices.Repeat([]int{1}, counts[1]), slices.Repeat([]int{2}, counts[2]))
			fewest := len(teams)
			for _, goal := range all {
				if goal[0]+goal[1]+goal[2] == len(teams) && even(sizes, goal) {
					fewest = min(fewest, max(0, counts[0]-goal[0])+max(0, counts[1]-goal[1])+max(0, counts[2]-goal[2]))
				}
			}
			after, moves := balance(t, sizes, teams, nil)
			got := make([]int, 3)
			for _, team := range after {
				got[team]++
			}
			if !even(sizes, got) || moves != fewest {
				t.Errorf("%v of %v became %v in %d moves; %d would do", counts, sizes, got, moves, fewest)
			}
		}
	}
}

func TestBalancingGoesByRating(t *testing.T) {
	for _, c := range []struct {
		name        string
		teams, want []int
		ratings     []float64
	}{
		{"the one who moves evens the strengths", []int{0, 0, 0, 1}, []int{0, 1, 0, 1}, []float64{20, 35, 30, 15}},
		{"lopsided teams of one size swap", []int{0, 0, 1, 1}, []int{0, 1, 1, 0}, []float64{40, 32, 20, 12}},
		{"nearly even teams stay", []int{0, 0, 1, 1}, []int{0, 0, 1, 1}, []float64{26, 25.5, 25, 24.5}},
		{"the short side gets the strongest", []int{0, 0, 1}, []int{1, 0, 0}, []float64{45, 20, 22}},
	} {
		got, _ := balance(t, []int{4, 4}, c.teams, c.ratings)
		mirrored := slices.Clone(got)
		for i := range mirrored {
			mirrored[i] = 1 - got[i]
		}
		if !slices.Equal(got, c.want) && !slices.Equal(mirrored, c.want) {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}
}

func TestBalancingAFullRoomLeavesItEvenAndSettled(t *testing.T) {
	random, sizes := rand.New(rand.NewPCG(1, 2)), []int{128, 128}
	teams, ratings := make([]int, engine.MaxPlayers), make([]float64, engine.MaxPlayers)
	for n := range ratings {
		ratings[n] = 25 + 6*random.NormFloat64()
	}
	after, moves := balance(t, sizes, teams, ratings)
	var gap float64
	for n, team := range after {
		gap += float64(2*team-1) * ratings[n]
	}
	if _, again := balance(t, sizes, after, ratings); moves != 64 || math.Abs(gap) > 2.5 || again != 0 {
		t.Errorf("%d moves left a gap of %.1f, and a second balancing moved %d", moves, gap, again)
	}
}
