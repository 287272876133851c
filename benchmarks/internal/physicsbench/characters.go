package physicsbench

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing/fstest"

	"github.com/mullion/mullion/benchmarks/internal/measure"
	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/physics"
	"github.com/mullion/mullion/engine/physics/tiles"
	"github.com/mullion/mullion/engine/tilemap"
)

const (
	characterCount, characterSteps = 1000, 60
	// The tower is a map of floors, each with hills, walls and one-way ledges.
	towerColumns, towerFloors, floorRows, tilePixels = 200, 10, 10, 16
)

// CharacterCases returns the row for characters.
func CharacterCases() []measure.Case {
	return []measure.Case{{
		Name: "characters", Against: "as many dynamic bodies", N: characterCount, Unit: measure.Unit{Name: "ms", Nanoseconds: 1e6 * characterSteps},
		Ours:     func(n int) measure.Work { return crowd(n, true) },
		Baseline: func(n int) measure.Work { return crowd(n, false) },
	}}
}

// tower returns a map whose tiles are a block, two slopes and a ledge.
func tower() (*tilemap.Map, error) {
	const block, rising, falling, ledge = '1', '2', '3', '4'
	r := rand.New(rand.NewPCG(1, 2))
	cells := make([][towerColumns]rune, towerFloors*floorRows+1)
	for x := range towerColumns {
		cells[0][x] = block
	}
	for floor := range towerFloors {
		bottom, height := (floor+1)*floorRows, 0
		for x := range towerColumns {
			fill := height
			switch roll := r.IntN(12); {
			case x%25 == 0 || x == towerColumns-1:
				fill = floorRows - 1
			case roll < 2 && height < 3:
				height++
				cells[bottom-height][x] = rising
			case roll < 4 && height > 0:
				cells[bottom-height][x] = falling
				height--
				fill--
			case roll == 4:
				fill++
			case roll < 8:
				cells[bottom-height-3][x] = ledge
			}
			for y := bottom - fill; y <= bottom; y++ {
				cells[y][x] = block
			}
		}
	}
	var csv []string
	for _, row := range cells {
		for _, cell := range row {
			csv = append(csv, string(max(cell, '0')))
		}
	}
	return tilemap.Read(fstest.MapFS{"tower.tmx": {Data: fmt.Appendf(nil, `
<map orientation="orthogonal" width="%[1]d" height="%[2]d" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="rock" tilewidth="16" tileheight="16" tilecount="4" columns="4">
  <image source="rock.png" width="64" height="16"/>
  <tile id="1"><objectgroup><object x="0" y="0"><polygon points="0,16 16,0 16,16"/></object></objectgroup></tile>
  <tile id="2"><objectgroup><object x="0" y="0"><polygon points="0,0 16,16 0,16"/></object></objectgroup></tile>
  <tile id="3"><properties><property name="oneway" type="bool" value="true"/></properties></tile>
 </tileset>
 <layer name="walls" width="%[1]d" height="%[2]d"><data encoding="csv">%[3]s</data></layer>
</map>`, towerColumns, len(cells), strings.Join(csv, ","))}}, "tower.tmx")
}

// A runner goes one way until a wall stops it, and jumps now and then.
type runner struct {
	Speed float32
	Wait  int32
}

// crowd times runners in the tower, half of them boxes and half capsules. They are characters, or else upright
// dynamic bodies with no friction. They pass through each other.
func crowd(n int, characters bool) measure.Work {
	const runners physics.Layers = 2
	w := ecs.NewWorld()
	y := &yard{world: w, space: physics.NewSpace(w, physics.Config{Gravity: physics.V(0, 900), Meter: tilePixels})}
	level, err := tower()
	if err == nil {
		err = tiles.Add(y.space, level, "walls")
	}
	if err != nil {
		return measure.Work{Run: func() {}, Check: func(int) error { return err }}
	}
	r, states := rand.New(rand.NewPCG(3, 4)), ecs.NewAccessor[physics.Character](w)
	for i := range n {
		shape := [...]physics.Shape{physics.Box(12, 14), physics.Capsule(12, 20)}[i%2]
		at := physics.V(float32(r.IntN(towerColumns/25)*25+2+r.IntN(21)), float32(r.IntN(towerFloors)*floorRows+2)).Mul(tilePixels)
		e := ecs.NewSpawner[solid](w).Spawn(solid{
			physics.Body{Kind: physics.Dynamic, Upright: true, Position: at}, physics.Collider{Shape: shape, Layer: runners, Ignore: runners},
		})
		ecs.NewAccessor[runner](w).Add(e, runner{Speed: float32((60 + r.IntN(90)) * (r.IntN(2)*2 - 1)), Wait: int32(r.IntN(120))})
		if characters {
			states.Add(e, physics.Character{Step: 4, Nudge: 3})
		}
	}

	var all, aloft, sloping, walled int
	everyone := ecs.NewQuery3[runner, physics.Body, physics.Character](w, ecs.Optional[physics.Character]())
	y.schedule.Add("run", ecs.SystemFunc(func(*ecs.World) {
		for _, row := range everyone.All() {
			run, b, c := row.A, row.B, row.C
			grounded, stopped := b.Velocity.Y < 1 && b.Velocity.Y > -1, b.Velocity.X < 1 && b.Velocity.X > -1
			if c != nil {
				grounded, stopped = c.OnGround, c.OnWall
				all, aloft, sloping, walled = all+1, aloft+count(!grounded), sloping+count(c.GroundNormal.X != 0), walled+count(stopped)
			}
			run.Wait--
			if grounded && stopped && run.Wait%2 == 0 {
				run.Speed = -run.Speed
			} else if grounded && (stopped || run.Wait < 0) {
				b.Velocity.Y, run.Wait = -330, 120
			}
			b.Velocity.X = run.Speed
		}
	}))
	y.schedule.Add("physics", y.space)
	y.checks = append(y.checks, func() error {
		if characters && (aloft < all/5 || aloft > all*2/3 || sloping < all/10 || walled < all/50) {
			return fmt.Errorf("of %d moves, %d were in the air, %d on a slope and %d at a wall", all, aloft, sloping, walled)
		}
		walls := level.Layer("walls")
		for _, row := range everyone.All() {
			at := row.B.Position
			if cell := walls.CellAt(at.Fixed()); characters && (!cell.In(level.Cells) || walls.At(cell) == walls.At(level.Cells.Min)) {
				return fmt.Errorf("a character is in a block or off the map, at %v", at)
			}
		}
		return nil
	})
	y.run(200)
	return y.repeating(characterSteps)
}

func count(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
