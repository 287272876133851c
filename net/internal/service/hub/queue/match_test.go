package queue_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/mullion/mullion/net/internal/service/hub/queue"
)

var now = time.Unix(1e9, 0)

func format(t testing.TB, minPlayers, maxPlayers int, teams ...int) queue.Format {
	t.Helper()
	f, err := queue.NewFormat(minPlayers, maxPlayers, teams)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func party(size int, skill float64, seconds int) queue.Party {
	return queue.Party{Size: size, Skill: skill, Since: now.Add(-time.Duration(seconds) * time.Second)}
}

func solo(skill float64, seconds int) queue.Party { return party(1, skill, seconds) }

func guest(seconds int) queue.Party {
	p := solo(1500, seconds)
	p.Guest = true
	return p
}

// describe writes matches with their sides in a fixed order.
func describe(matches []queue.Match) (text string) {
	for _, m := range matches {
		for _, side := range m.Sides {
			slices.Sort(side)
		}
		slices.SortFunc(m.Sides, slices.Compare)
		text += fmt.Sprint(m.Sides)
	}
	return text
}

func TestWhoMeetsWhom(t *testing.T) {
	duel, four, pairs := format(t, 1, 2), format(t, 2, 4), format(t, 2, 4, 2, 2)
	for _, c := range []struct {
		name    string
		format  queue.Format
		parties []queue.Party
		want    string
	}{
		{"nobody", duel, nil, ""},
		{"never one side alone", duel, []queue.Party{solo(1500, 9999)}, ""},
		{"equals at once", duel, []queue.Party{solo(1500, 0), solo(1540, 0)}, "[[0] [1]]"},
		{"too far apart", duel, []queue.Party{solo(1500, 19), solo(1700, 0)}, ""},
		{"until the range has widened", duel, []queue.Party{solo(1500, 20), solo(1700, 0)}, "[[0] [1]]"},
		{"anyone in the end", duel, []queue.Party{solo(0, 1e6), solo(1e5, 0)}, "[[0] [1]]"},
		{"the nearest", duel, []queue.Party{solo(1500, 40), solo(1300, 30), solo(1550, 0)}, "[[0] [2]]"},
		{"the longest waiter first", duel, []queue.Party{solo(1500, 0), solo(1501, 1), solo(1540, 2)}, "[[1] [2]]"},
		{"the longer waiter among equals", duel, []queue.Party{solo(1500, 0), solo(1500, 1), solo(1500, 2)}, "[[1] [2]]"},
		{"another node's clock is ahead", duel, []queue.Party{solo(1500, -90), solo(1510, -90)}, "[[0] [1]]"},
		{"holds out for a full match", four, []queue.Party{solo(1500, 19), solo(1500, 0), solo(1500, 0)}, ""},
		{"settles for three", four, []queue.Party{solo(1500, 20), solo(1500, 0), solo(1500, 0)}, "[[0] [1] [2]]"},
		{"not yet for two", four, []queue.Party{solo(1500, 29), solo(1500, 0)}, ""},
		{"settles for two", four, []queue.Party{solo(1500, 30), solo(1500, 0)}, "[[0] [1]]"},
		{"never under the game's least", format(t, 3, 4), []queue.Party{solo(1500, 999), solo(1500, 999)}, ""},
		{"takes all it can", four, []queue.Party{solo(1500, 99), solo(1500, 0), solo(1500, 0), solo(1900, 0)}, "[[0] [1] [2] [3]]"},
		{"strongest with weakest", pairs, []queue.Party{solo(1400, 30), solo(1450, 0), solo(1550, 0), solo(1600, 0)}, "[[0 3] [1 2]]"},
		{"a party stays whole", pairs, []queue.Party{party(2, 1600, 30), solo(1400, 0), solo(1450, 0)}, "[[0] [1 2]]"},
		{"never two against one", pairs, []queue.Party{party(2, 1500, 99), solo(1500, 99)}, ""},
		{"three make one against one", pairs, []queue.Party{solo(1500, 99), solo(1500, 9), solo(1500, 0)}, "[[0] [1]]"},
		{"sizes that cannot be", pairs, []queue.Party{party(3, 1500, 99), party(3, 1500, 99), party(0, 1500, 99), party(-1, 1500, 99)}, ""},
		{
			"a pair that fits before a nearer one that does not", format(t, 10, 10, 5, 5),
			[]queue.Party{party(2, 1500, 9), party(2, 1500, 0), party(3, 1510, 0), party(5, 1520, 0)}, "[[0 2] [3]]",
		},
		{
			"lone players are saved for the large parties", format(t, 6, 6, 3, 3),
			[]queue.Party{solo(1500, 9), solo(1500, 1), solo(1500, 0), party(2, 1510, 0), party(2, 1520, 0)}, "[[0 3] [1 4]]",
		},
		{"guests with guests", duel, []queue.Party{guest(50), solo(1500, 9), guest(0), solo(1500, 0)}, "[[0] [2]][[1] [3]]"},
		{"a guest and an account wait", duel, []queue.Party{guest(29), solo(1500, 29)}, ""},
		{"and then meet", duel, []queue.Party{guest(30), solo(1500, 0)}, "[[0] [1]]"},
	} {
		if got := describe(c.format.Match(now, c.parties)); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestFormats(t *testing.T) {
	for _, c := range []struct {
		min, max int
		teams    []int
		largest  int
	}{
		{1, 128, nil, 1}, {2, 10, []int{5, 5}, 5}, {2, 5, []int{1, 4}, 1}, {2, 7, []int{7, 7}, 3}, {2, 9, []int{1, 4, 4}, 4},
	} {
		if got := format(t, c.min, c.max, c.teams...).LargestParty(); got != c.largest {
			t.Errorf("%+v: the largest party is %d", c, got)
		}
	}
	if _, err := queue.NewFormat(5, 5, []int{1, 4}); err == nil {
		t.Error("one against four passed for even teams")
	}
}

func crowd(random *rand.Rand, count, largest int) []queue.Party {
	parties := make([]queue.Party, count)
	for i := range parties {
		parties[i] = party(1, 1500+200*random.NormFloat64(), random.IntN(60))
		if random.IntN(3) == 0 {
			parties[i].Size = 1 + random.IntN(largest)
		}
		parties[i].Guest = random.IntN(10) == 0
	}
	return parties
}

func total(parties []queue.Party, side []int) (size int, skill float64) {
	for _, i := range side {
		size += parties[i].Size
		skill += float64(parties[i].Size) * parties[i].Skill
	}
	return size, skill
}

func TestEveryMatchIsLegal(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	made := 0
	for range 400 {
		maxPlayers := 2 + random.IntN(23)
		minPlayers := 1 + random.IntN(maxPlayers)
		teams := make([]int, []int{0, 2, 2, 3, 6}[random.IntN(5)])
		for i := range teams {
			teams[i] = 1 + random.IntN(maxPlayers)
		}
		f, err := queue.NewFormat(minPlayers, maxPlayers, teams)
		if err != nil {
			continue
		}
		parties, seen := crowd(random, random.IntN(80), f.LargestParty()), map[int]bool{}
		for _, m := range f.Match(now, parties) {
			made++
			size, _ := total(parties, m.Sides[0])
			players := size * len(m.Sides)
			legal := len(m.Sides) >= 2 && players >= minPlayers && players <= maxPlayers
			for n, side := range m.Sides {
				other, _ := total(parties, side)
				legal = legal && other == size && (len(teams) == 0 && size == 1 || teams[m.Teams[n]] >= size && slices.Index(m.Teams, m.Teams[n]) == n)
				for _, i := range side {
					legal = legal && !seen[i]
					seen[i] = true
				}
			}
			if !legal {
				t.Fatalf("%d to %d players in teams %v: %+v of %+v", minPlayers, maxPlayers, teams, m, parties)
			}
		}
	}
	if made < 1000 {
		t.Errorf("only %d matches were made", made)
	}
}

func TestTwoTeamsAreAsEvenAsCanBe(t *testing.T) {
	random, f := rand.New(rand.NewPCG(3, 4)), format(t, 10, 10, 5, 5)
	parties := crowd(random, 1000, 4)
	matches := f.Match(now, parties)
	if len(matches) < 100 {
		t.Fatalf("only %d matches were made", len(matches))
	}
	for _, m := range matches {
		all := slices.Concat(m.Sides...)
		_, whole := total(parties, all)
		_, made := total(parties, m.Sides[0])
		for subset := range 1 << len(all) {
			var side []int
			for at, i := range all {
				if subset>>at&1 == 1 {
					side = append(side, i)
				}
			}
			if size, skill := total(parties, side); size == 5 && math.Abs(whole-2*skill) < math.Abs(whole-2*made)-1e-3 {
				t.Fatalf("%v would be more even than %v", side, m.Sides)
			}
		}
	}
}

func TestLargestMatchesAreEven(t *testing.T) {
	for _, c := range []struct {
		teams  int
		within float64
	}{{2, 5}, {8, 5}, {32, 60}} {
		random := rand.New(rand.NewPCG(5, 6))
		parties := make([]queue.Party, 128)
		for i := range parties {
			parties[i] = solo(1500+200*random.NormFloat64(), 99)
		}
		matches := format(t, 2, 128, slices.Repeat([]int{128 / c.teams}, c.teams)...).Match(now, parties)
		if len(matches) != 1 || len(matches[0].Sides) != c.teams {
			t.Fatalf("%d teams: got %v", c.teams, matches)
		}
		var sums []float64
		for _, side := range matches[0].Sides {
			_, skill := total(parties, side)
			sums = append(sums, skill)
		}
		if gap := slices.Max(sums) - slices.Min(sums); gap > c.within {
			t.Errorf("%d teams: the sums are %.1f apart", c.teams, gap)
		}
	}
}

// Each second brings exactly one match of others, who need nobody else.
func TestNobodyStarves(t *testing.T) {
	f := format(t, 10, 10, 5, 5)
	for _, awkward := range []queue.Party{solo(3000, 0), party(4, 200, 0), party(5, 1500, 0), guest(0)} {
		served := false
		for second := 0; second <= 60 && !served; second++ {
			parties := append([]queue.Party{awkward}, slices.Repeat([]queue.Party{solo(1500, -second)}, 10)...)
			m := f.Match(now.Add(time.Duration(second)*time.Second), parties)[0]
			served = slices.Contains(slices.Concat(m.Sides...), 0)
		}
		if !served {
			t.Errorf("%+v still waits after a minute", awkward)
		}
	}
}

// BenchmarkPass reports the time for each party, which should hardly grow with their number.
func BenchmarkPass(b *testing.B) {
	for _, c := range []struct {
		name   string
		format queue.Format
		change func(i int, p *queue.Party)
	}{
		{"1v1", format(b, 2, 2), func(int, *queue.Party) {}},
		{"5v5", format(b, 2, 10, 5, 5), func(int, *queue.Party) {}},
		{"64v64", format(b, 2, 128, 64, 64), func(int, *queue.Party) {}},
		{"32_teams_of_4", format(b, 2, 128, slices.Repeat([]int{4}, 32)...), func(int, *queue.Party) {}},
		{"none_in_range", format(b, 2, 2), func(i int, p *queue.Party) { *p = solo(float64(100*i), 0) }},
		{"none_fit", format(b, 128, 128, 64, 64), func(_ int, p *queue.Party) { p.Size = 3 }},
	} {
		for _, count := range []int{1000, 10000} {
			parties := crowd(rand.New(rand.NewPCG(7, 8)), count, min(5, c.format.LargestParty()))
			for i := range parties {
				c.change(i, &parties[i])
			}
			b.Run(fmt.Sprintf("%s/%d", c.name, count), func(b *testing.B) {
				for b.Loop() {
					c.format.Match(now, parties)
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*count), "ns/party")
			})
		}
	}
}
