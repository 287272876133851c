package navigate_test

import (
	"encoding/json"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/navigate"
	"github.com/mullion/mullion/engine/snapshot"
)

func spawnObstacle(w *ecs.World, o navigate.Obstacle) ecs.Entity {
	return ecs.NewSpawner[struct{ navigate.Obstacle }](w).Spawn(struct{ navigate.Obstacle }{o})
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type (
	wanderer struct {
		At, Goal fixed.Vec
		Size     int32
		Seen     int64
	}
	// A town has walkers among obstacles that come, change and go.
	town struct {
		world *ecs.World
		grid  *navigate.Grid[fixed.Vec]
		codec *snapshot.Codec
		dice  *fixed.Rand
	}
)

func newTown(t *testing.T) town {
	t.Helper()
	r := rand.New(rand.NewPCG(5, 5))
	m := model{image.Rect(0, 0, 30, 30), map[image.Point]navigate.Cell{}}
	for _, at := range m.all() {
		wall := r.IntN(14) == 0
		m.cells[at] = navigate.Cell{Solid: wall, Opaque: wall, Cost: uint8(r.IntN(3))}
	}
	w := ecs.NewWorld()
	s := town{world: w, grid: add(t, w, m, fixed.V(side, side)), dice: ecs.RegisterResource[fixed.Rand](w, "dice")}
	ecs.Register[wanderer](w, "wanderer")
	*s.dice = fixed.NewRand(1)
	type bundle struct {
		Wanderer wanderer
		navigate.Path
	}
	for i := range int32(12) {
		ecs.NewSpawner[bundle](w).Spawn(bundle{Wanderer: wanderer{At: s.somewhere(), Goal: s.somewhere(), Size: i * 2}})
	}
	var err error
	s.codec, err = snapshot.NewCodec(w)
	must(t, err)
	return s
}

func (s town) somewhere() fixed.Vec { return cell(s.dice.IntN(30), s.dice.IntN(30)) }

func (s town) tick() uint64 {
	for e, o := range ecs.NewQuery[navigate.Obstacle](s.world).All() {
		switch s.dice.IntN(120) {
		case 0:
			s.world.Commands().Despawn(e)
		case 1:
			o.Solid = !o.Solid
		case 2:
			o.Opaque = !o.Opaque
		}
	}
	s.world.Flush()
	if s.dice.IntN(8) == 0 {
		at := s.grid.CellAt(s.somewhere())
		spawnObstacle(s.world, navigate.Obstacle{Cells: image.Rectangle{at, at.Add(image.Pt(1, 5))}, Cell: navigate.Cell{Solid: true, Cost: 7}})
	}
	for _, row := range ecs.NewQuery2[wanderer, navigate.Path](s.world).All() {
		a, size := row.A, fixed.V(int(row.A.Size), int(row.A.Size))
		next, status := s.grid.Follow(row.B, a.At, size, a.Goal)
		if a.Size%4 == 0 {
			next, status = s.grid.Flow(a.At, size, a.Goal)
		}
		if status != navigate.OnTheWay {
			a.Goal = s.somewhere()
		}
		a.At = a.At.Add(next.Sub(a.At).Limit(fixed.Int(5)))
		a.Seen += int64(len(s.grid.Visible(nil, a.At, 4)))
	}
	return s.codec.Hash()
}

func TestRestoresAndLateJoinsGiveTheSameHashes(t *testing.T) {
	const ticks = 150
	s := newTown(t)
	var states [ticks]ecs.State
	var hashes [ticks]uint64
	var sent, files [ticks][]byte
	for i := range ticks {
		var shot snapshot.Snapshot
		s.world.Save(&states[i])
		must(t, s.codec.Capture(&shot))
		file, err := json.Marshal(s.world)
		must(t, err)
		sent[i], files[i] = s.codec.Encode(nil, &shot, nil), file
		hashes[i] = s.tick()
	}
	// Every processor must end here. A change to it breaks the replays of games that use this package.
	if want := uint64(0x8ced9a286687bb16); hashes[ticks-1] != want {
		t.Errorf("the last hash is %#x, want %#x", hashes[ticks-1], want)
	}
	rerun := func(how string, s town, from int) {
		for i := from; i < min(from+8, ticks); i++ {
			if s.tick() != hashes[i] {
				t.Fatalf("after %s at tick %d, tick %d differs", how, from, i)
			}
		}
	}
	for _, from := range rand.New(rand.NewPCG(1, 1)).Perm(ticks) {
		s.world.Restore(&states[from])
		rerun("a restore", s, from)
		if from%5 != 0 {
			continue
		}
		var shot snapshot.Snapshot
		late, loaded := newTown(t), newTown(t)
		must(t, late.codec.Decode(&shot, sent[from], nil))
		must(t, late.codec.Apply(&shot))
		rerun("a snapshot", late, from)
		must(t, json.Unmarshal(files[from], loaded.world))
		rerun("loading JSON", loaded, from)
	}
}

func TestAnObstacleCountsAtOnce(t *testing.T) {
	w := ecs.NewWorld()
	g := add(t, w, drawn("..m.."), fixed.V(side, side))
	var path navigate.Path
	check := func(when string, want navigate.Status, sees bool, at navigate.Cell) {
		t.Helper()
		_, followed := g.Follow(&path, cell(0, 0), fixed.Vec{}, cell(4, 0))
		_, flowed := g.Flow(cell(0, 0), fixed.Vec{}, cell(4, 0))
		if followed != want || flowed != want || g.Sees(cell(0, 0), cell(4, 0)) != sees || g.At(image.Pt(2, 0)) != at {
			t.Errorf("%s: Follow %v, Flow %v, and the cell is %+v", when, followed, flowed, g.At(image.Pt(2, 0)))
		}
	}
	check("at first", navigate.OnTheWay, true, navigate.Cell{Cost: 9})
	door := spawnObstacle(w, navigate.Obstacle{Cells: image.Rect(2, -9, 3, 9), Cell: navigate.Cell{Solid: true}})
	check("shut", navigate.Unreachable, true, navigate.Cell{Solid: true})
	smoke := spawnObstacle(w, navigate.Obstacle{Cells: image.Rect(2, 0, 3, 1), Cell: navigate.Cell{Opaque: true, Cost: 255}})
	check("under smoke", navigate.Unreachable, false, navigate.Cell{Solid: true, Opaque: true})
	ecs.NewAccessor[navigate.Obstacle](w).Get(door).Solid = false
	check("opened", navigate.OnTheWay, false, navigate.Cell{Opaque: true, Cost: 255})
	w.Despawn(smoke)
	check("cleared", navigate.OnTheWay, true, navigate.Cell{Cost: 9})
}

func TestNothingIsSearchedTwice(t *testing.T) {
	w := ecs.NewWorld()
	g := add(t, w, drawn("......#.", "......#."), fixed.V(side, side))
	wall := navigate.Cell{Solid: true}
	spawnObstacle(w, navigate.Obstacle{Cells: image.Rect(2, 0, 3, 1), Cell: wall})
	searches := func(when string, want int) {
		t.Helper()
		before := g.Searches()
		g.Flow(cell(0, 0), fixed.V(3, 3), cell(5, 0))
		g.Distance(cell(1, 1), fixed.V(9, 9), cell(5, 0).Add(fixed.V(1, 1)))
		if got := g.Searches() - before; got != want {
			t.Errorf("%s: %d searches, want %d", when, got, want)
		}
	}
	var state ecs.State
	w.Save(&state)
	searches("at first", 1)
	w.Restore(&state)
	searches("after a rollback", 0)
	spawnObstacle(w, navigate.Obstacle{Cells: image.Rect(3, 0, 4, 1), Cell: navigate.Cell{Opaque: true}})
	searches("with smoke", 0)
	for _, want := range []int{1, 0, 0} {
		w.Restore(&state)
		searches("before the tower", 0)
		spawnObstacle(w, navigate.Obstacle{Cells: image.Rect(4, 0, 5, 1), Cell: wall})
		searches("with a tower that each rollback builds again", want)
	}

	var path navigate.Path
	before := g.Searches()
	for range 5 {
		g.Follow(&path, cell(0, 0), fixed.Vec{}, cell(7, 0))
	}
	if _, status := g.Follow(&path, cell(7, 1), fixed.Vec{}, cell(7, 0)); g.Searches() != before+2 || status != navigate.OnTheWay {
		t.Errorf("%v after %d searches for a goal that was out of reach", status, g.Searches()-before)
	}
}

func TestFlowsAreBoundedAndNothingIsAllocated(t *testing.T) {
	w := ecs.NewWorld()
	g, err := navigate.Add(w, navigate.Config[vec]{Cells: image.Rect(0, 0, 20, 20), CellSize: vec{1, 1}, Flows: 3})
	must(t, err)
	door := ecs.NewAccessor[navigate.Obstacle](w).Get(spawnObstacle(w, navigate.Obstacle{Cells: image.Rect(5, 0, 6, 15)}))
	var (
		path    navigate.Path
		corners []vec
		cells   []image.Point
	)
	allocations := testing.AllocsPerRun(3, func() {
		for y := range 12 {
			from, goal := vec{0.5, 0.5}, g.Center(image.Pt(19, y))
			door.Solid, door.Cost = y%3 == 0, uint8(y)
			corners, _ = g.Find(corners[:0], from, vec{}, goal)
			cells = g.Visible(cells[:0], from, 9)
			g.Follow(&path, from, vec{}, goal)
			g.Flow(from, vec{}, goal)
			g.WouldBlock(image.Rect(9, 9, 10, 10), []vec{from}, vec{}, goal)
			g.Sees(from, goal)
		}
	})
	if allocations != 0 || g.KeptFlows() != 3 {
		t.Errorf("%v allocations, and %d flows kept", allocations, g.KeptFlows())
	}
}

func TestTheDearestWayAcrossTheLargestGrid(t *testing.T) {
	g, err := navigate.Add(ecs.NewWorld(), navigate.Config[fixed.Vec]{
		Cells: image.Rect(-4096, 0, 4096, 128), CellSize: fixed.V(8, 4),
		Cell: func(at image.Point) navigate.Cell {
			return navigate.Cell{Cost: 255, Solid: at.Y%4 == 1 && at.X < 4095 || at.Y%4 == 3 && at.X > -4096}
		},
	})
	must(t, err)
	from, goal := g.Center(image.Pt(-4096, 0)), g.Center(image.Pt(-4096, 126))
	if d, _ := g.Distance(from, fixed.Vec{}, goal); d != (64*8191+126)*2550 {
		t.Errorf("the distance is %d", d)
	}
	if corners, _ := g.Find(nil, from, fixed.V(8, 4), goal); len(corners) != 127 {
		t.Errorf("%d corners, want 127", len(corners))
	}
}

func TestMistakesAreRefusedWithTheRemedy(t *testing.T) {
	type config = navigate.Config[vec]
	small, one := image.Rect(0, 0, 4, 4), vec{1, 1}
	for want, c := range map[string]config{
		"give the level's extent": {CellSize: one},
		"at most 1048576":         {Cells: image.Rect(0, 0, 1025, 1024), CellSize: one},
		"within 4096":             {Cells: image.Rect(math.MinInt, 0, math.MaxInt, 1), CellSize: one},
		"give at least 1/16":      {Cells: small},
		"use smaller units":       {Cells: small, CellSize: vec{1, float32(math.Inf(1))}},
		"give 1 to 256":           {Cells: small, CellSize: one, Flows: -1},
	} {
		if _, err := navigate.Add(ecs.NewWorld(), c); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q in it", err, want)
		}
	}
	w := ecs.NewWorld()
	g := add(t, w, model{bounds: small}, one)
	for want, mistake := range map[string]func(){
		"call Add once":         func() { add(t, w, model{bounds: small}, one) },
		"call navigate.Add":     func() { navigate.In[vec](ecs.NewWorld()) },
		"give 0 to 16 cells":    func() { g.Flow(one, vec{-1, 0}, one) },
		"or use larger cells":   func() { g.Find(nil, one, vec{1, 17}, one) },
		"division by zero":      func() { g.Sees(one, vec{float32(math.NaN()), 0}) },
		"give 0 or more":        func() { g.Visible(nil, one, -1) },
		"add a navigate.Path t": func() { g.Follow(nil, one, one, one) },
	} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.HasPrefix(got, "navigate: ") || !strings.Contains(got, want) {
					t.Errorf("got %q, want %q in it", got, want)
				}
			}()
			mistake()
		}()
	}
}
