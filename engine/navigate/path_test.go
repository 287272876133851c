package navigate_test

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/navigate"
)

// A trip is between two blocks that a walker can stand on.
type trip struct {
	model
	seed, size, span int
	from, goal       image.Point
	distances        map[image.Point]int
	grid             *navigate.Grid[fixed.Vec]
	random           *rand.Rand
}

func trips(t *testing.T, seeds int, try func(trip)) {
	t.Helper()
	for seed := range seeds {
		r := rand.New(rand.NewPCG(uint64(seed), 1))
		p := trip{model: randomModel(r), seed: seed, size: []int{0, 9, 15, 16, 16, 20, 32, 40}[r.IntN(8)], random: r}
		p.span, p.goal = max((p.size+side-1)/side, 1), p.any(r)
		if p.cost(p.goal, p.span) == 0 {
			continue
		}
		p.distances, p.grid = p.dijkstra(p.span, p.goal), p.model.grid(t)
		for range 4 {
			p.from = p.any(r)
			if p.cost(p.from, p.span) != 0 && p.from != p.goal {
				try(p)
			}
		}
	}
}

func TestFindIsNoDearerThanDijkstraAndFitsTheWalker(t *testing.T) {
	var found, lost int
	trips(t, 700, func(p trip) {
		from, goal := middle(p.from, p.span), middle(p.goal, p.span)
		corners, status := p.grid.Find(nil, from, fixed.V(p.size, p.size), goal)
		best, ok := p.distances[p.from]
		if !ok {
			lost++
			if status != navigate.Unreachable || corners != nil {
				t.Fatalf("seed %d: %v by %v, though there is no way", p.seed, status, corners)
			}
			return
		}
		found++
		if status != navigate.OnTheWay || corners[len(corners)-1] != goal {
			t.Fatalf("seed %d: %v by %v, want a way to %v", p.seed, status, corners, goal)
		}
		var cost float64
		for _, next := range corners {
			if p.hits(inCells(from), inCells(next), p.size) {
				t.Fatalf("seed %d: the leg from %v to %v hits a wall", p.seed, from, next)
			}
			cost += p.legCost(inCells(from), inCells(next), p.span)
			from = next
		}
		if cost > float64(best)*1.0115 { // Dijkstra's diagonal is 1.4
			t.Fatalf("seed %d: the way costs %.1f, and Dijkstra's %d", p.seed, cost, best)
		}
	})
	if found < 500 || lost < 50 {
		t.Errorf("only %d ways and %d lost causes were tried", found, lost)
	}
}

func TestDistancesAreDijkstras(t *testing.T) {
	trips(t, 100, func(p trip) {
		want := p.dijkstra(p.span, p.goal, p.from)
		for _, at := range p.all() {
			if p.cost(at, p.span) == 0 {
				continue
			}
			got, ok := p.grid.Distance(middle(at, p.span), fixed.V(p.size, p.size), middle(p.goal, p.span), middle(p.from, p.span))
			if best, reached := want[at]; ok != reached || int(got) != best {
				t.Fatalf("seed %d: %v is at %d, %v; want %d, %v", p.seed, at, got, ok, best, reached)
			}
		}
	})
}

func TestWalkersArriveAndNeverEnterAWall(t *testing.T) {
	trips(t, 300, func(p trip) {
		best, ok := p.distances[p.from]
		if !ok {
			return
		}
		offCenter := func(block image.Point) fixed.Vec {
			room := fixed.Int(p.span*side-max(p.size, 2)) / 2
			return middle(block, p.span).Add(fixed.Vec{X: room.Scale(p.random.IntN(201)-100, 100), Y: room.Scale(p.random.IntN(201)-100, 100)})
		}
		from, goal, size := offCenter(p.from), offCenter(p.goal), fixed.V(p.size, p.size)
		speed := fixed.Ratio(7+p.random.IntN(300), 7)
		var path, floatPath navigate.Path
		for name, steer := range map[string]func(at fixed.Vec) (fixed.Vec, navigate.Status){
			"Follow": func(at fixed.Vec) (fixed.Vec, navigate.Status) { return p.grid.Follow(&path, at, size, goal) },
			"Flow":   func(at fixed.Vec) (fixed.Vec, navigate.Status) { return p.grid.Flow(at, size, goal) },
		} {
			at, searches := from, p.grid.Searches()
			for tick := 0; ; tick++ {
				next, status := steer(at)
				if status == navigate.Arrived && next == goal && at.Within(goal, fixed.One/8) {
					break
				}
				next = at.Add(next.Sub(at).Limit(speed))
				if status != navigate.OnTheWay || tick > 4*best+100 || p.hits(inCells(at), inCells(next), p.size) {
					t.Fatalf("seed %d: %s is %v from %v to %v in tick %d", p.seed, name, status, at, next, tick)
				}
				at = next
			}
			if n := p.grid.Searches() - searches; n > 2 {
				t.Fatalf("seed %d: %s searched %d times for one walk", p.seed, name, n)
			}
		}
		floats := add(t, ecs.NewWorld(), p.model, vec{side, side})
		at, end := vec{from.X.Float(), from.Y.Float()}, vec{goal.X.Float(), goal.Y.Float()}
		for tick := 0; ; tick++ {
			next, status := floats.Follow(&floatPath, at, vec{float32(p.size), float32(p.size)}, end)
			if status == navigate.Arrived {
				break
			}
			share := min(speed.Float()/float32(math.Hypot(float64(next.X-at.X), float64(next.Y-at.Y))), 1)
			next = vec{at.X + (next.X-at.X)*share, at.Y + (next.Y-at.Y)*share}
			a, b := [2]float64{float64(at.X) / side, float64(at.Y) / side}, [2]float64{float64(next.X) / side, float64(next.Y) / side}
			if status != navigate.OnTheWay || tick > 4*best+100 || p.hits(a, b, p.size) {
				t.Fatalf("seed %d: with floats, %v from %v to %v in tick %d", p.seed, status, at, next, tick)
			}
			at = next
		}
	})
}

func TestSmoothing(t *testing.T) {
	for name, c := range map[string]struct {
		rows []string
		size int
		want []fixed.Vec
	}{
		"open ground is one leg":  {[]string{".....", ".....", "....."}, 8, []fixed.Vec{cell(4, 2)}},
		"mud is walked round":     {[]string{".....", "mmmm.", "mmmm."}, 8, []fixed.Vec{cell(3, 0), cell(4, 1), cell(4, 2)}},
		"a point passes a corner": {[]string{".....", ".....", "..#.."}, 0, []fixed.Vec{cell(4, 2)}},
		"smoke is walked through": {[]string{".****", "*****", "****."}, 8, []fixed.Vec{cell(4, 2)}},
	} {
		got, _ := drawn(c.rows...).grid(t).Find(nil, cell(0, 0), fixed.V(c.size, c.size), cell(4, 2))
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestEachFailureHasItsStatus(t *testing.T) {
	g := drawn(
		"...#..#.",
		"......~.",
		"...#...#",
	).grid(t)
	for name, c := range map[string]struct {
		from, size, goal fixed.Vec
		want             navigate.Status
	}{
		"through the gap":     {cell(0, 0), fixed.V(16, 16), cell(5, 0), navigate.OnTheWay},
		"long and thin":       {cell(0, 0), fixed.V(32, 10), cell(5, 0), navigate.OnTheWay},
		"too tall":            {cell(0, 0), fixed.V(10, 17), cell(5, 0), navigate.Unreachable},
		"between two corners": {cell(0, 0), fixed.Vec{}, cell(7, 1), navigate.Unreachable},
		"there":               {cell(1, 1), fixed.V(8, 8), cell(1, 1), navigate.Arrived},
		"as near as it fits":  {fixed.V(12, 12), fixed.V(24, 24), fixed.V(1, 1), navigate.Arrived},
		"from a wall":         {cell(3, 0), fixed.Vec{}, cell(0, 0), navigate.StartBlocked},
		"from outside":        {fixed.V(-30000, 30000), fixed.V(40, 40), cell(0, 0), navigate.StartBlocked},
		"into water":          {cell(0, 0), fixed.Vec{}, cell(6, 1), navigate.GoalBlocked},
		"into a small gap":    {cell(0, 0), fixed.V(20, 20), cell(7, 0), navigate.GoalBlocked},
		"to outside":          {cell(0, 0), fixed.Vec{}, cell(8, 0), navigate.GoalBlocked},
	} {
		_, found := g.Find(nil, c.from, c.size, c.goal)
		next, followed := g.Follow(new(navigate.Path), c.from, c.size, c.goal)
		ahead, flowed := g.Flow(c.from, c.size, c.goal)
		if found != c.want || followed != c.want || flowed != c.want {
			t.Errorf("%s: Find %v, Follow %v and Flow %v; want %v", name, found, followed, flowed, c.want)
		}
		if c.want != navigate.OnTheWay && (next != c.from || ahead != c.from) {
			t.Errorf("%s: told to leave %v for %v and %v", name, c.from, next, ahead)
		}
	}
	if _, status := g.Flow(cell(0, 0), fixed.Vec{}); status != navigate.GoalBlocked {
		t.Errorf("with no goals: %v", status)
	}
	if _, status := g.Flow(cell(0, 0), fixed.Vec{}, cell(3, 0), cell(5, 0)); status != navigate.OnTheWay {
		t.Errorf("with one goal of two in a wall: %v", status)
	}
}

func TestAWayOfManyCornersIsFollowedToItsEnd(t *testing.T) {
	m := model{image.Rect(0, 0, 201, 3), map[image.Point]navigate.Cell{}}
	for _, at := range m.all() {
		m.cells[at] = navigate.Cell{Solid: at.X%4 == 1 && at.Y < 2 || at.X%4 == 3 && at.Y > 0}
	}
	g, at, path := m.grid(t), cell(0, 0), navigate.Path{}
	for range 3000 {
		next, _ := g.Follow(&path, at, fixed.V(side, side), cell(200, 0))
		next = at.Add(next.Sub(at).Limit(fixed.Int(3)))
		if m.hits(inCells(at), inCells(next), side) {
			t.Fatalf("hit a wall between %v and %v", at, next)
		}
		at = next
	}
	if at != cell(200, 0) || g.Searches() > 8 {
		t.Errorf("at %v after %d searches", at, g.Searches())
	}
}

func TestAWalkerThatIsPushedAboutWhileItsGoalMovesStillArrives(t *testing.T) {
	trips(t, 200, func(p trip) {
		if _, ok := p.distances[p.from]; !ok {
			return
		}
		at, goal, size := middle(p.from, p.span), middle(p.goal, p.span), fixed.V(p.size, p.size)
		// A shove ends anywhere in a cell with a way, even partly inside a wall.
		shove := func(v fixed.Vec) fixed.Vec {
			block := p.any(p.random)
			if _, ok := p.distances[block]; !ok {
				return v
			}
			return middle(block, p.span).Add(fixed.V(p.random.IntN(15)-7, p.random.IntN(15)-7))
		}
		var path navigate.Path
		for tick := 0; ; tick++ {
			if tick < 40 && tick%4 == 0 {
				at, goal = shove(at), shove(goal)
			}
			next, status := p.grid.Follow(&path, at, size, goal)
			if status == navigate.Arrived && tick > 40 {
				return
			}
			if status > navigate.Arrived || tick > 2000 || !p.hits(inCells(at), inCells(at), p.size+1) && p.hits(inCells(at), inCells(next), p.size) {
				t.Fatalf("seed %d: %v from %v to %v in tick %d", p.seed, status, at, next, tick)
			}
			at = at.Add(next.Sub(at).Limit(fixed.Int(3)))
		}
	})
}

func TestWouldBlockAgreesWithBuildingIt(t *testing.T) {
	var cutOff int
	trips(t, 200, func(p trip) {
		if _, ok := p.distances[p.from]; !ok {
			return
		}
		at := p.any(p.random)
		tower := image.Rectangle{at, at.Add(image.Pt(1+p.random.IntN(2), 4+p.random.IntN(24)))}.Sub(image.Pt(0, 8))
		from, goal, size := middle(p.from, p.span), middle(p.goal, p.span), fixed.V(p.size, p.size)
		got := p.grid.WouldBlock(tower, []fixed.Vec{from}, size, goal)

		w := ecs.NewWorld()
		built := add(t, w, p.model, fixed.V(side, side))
		spawnObstacle(w, navigate.Obstacle{Cells: tower, Cell: navigate.Cell{Solid: true}})
		_, status := built.Find(nil, from, size, goal)
		covered := tower.Overlaps(image.Rectangle{p.from, p.from.Add(image.Pt(p.span, p.span))})
		if got != (covered || status > navigate.Arrived) {
			t.Fatalf("seed %d: WouldBlock is %v, and once built the walker is %v", p.seed, got, status)
		}
		if status == navigate.Unreachable {
			cutOff++
		}
		if d, _ := p.grid.Distance(from, size, goal); int(d) != p.distances[p.from] {
			t.Fatalf("seed %d: asking changed the way", p.seed)
		}
	})
	if cutOff < 10 {
		t.Errorf("only %d towers cut a way", cutOff)
	}
}
