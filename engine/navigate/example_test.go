package navigate_test

import (
	"fmt"
	"image"
	"log"
	"testing/fstest"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/navigate"
	"github.com/mullion/mullion/engine/physics"
	"github.com/mullion/mullion/engine/tilemap"
)

// dungeon adds a grid with a wall for each '#', in cells of 16 units.
func dungeon(w *ecs.World, rows ...string) *navigate.Grid[fixed.Vec] {
	grid, err := navigate.Add(w, navigate.Config[fixed.Vec]{
		Cells: image.Rect(0, 0, len(rows[0]), len(rows)), CellSize: fixed.V(16, 16),
		Cell: func(at image.Point) navigate.Cell {
			wall := rows[at.Y][at.X] == '#'
			return navigate.Cell{Solid: wall, Opaque: wall}
		},
	})
	if err != nil {
		log.Fatal(err)
	}
	return grid
}

// A bot that moves in floats walks round a wall.
func Example() {
	type Position struct{ physics.Vec }
	type Bot struct {
		Position
		navigate.Path
	}
	w := ecs.NewWorld()
	grid, err := navigate.Add(w, navigate.Config[physics.Vec]{
		Cells: image.Rect(0, 0, 10, 10), CellSize: physics.V(16, 16),
		Cell: func(at image.Point) navigate.Cell { return navigate.Cell{Solid: at.X == 5 && at.Y < 8} },
	})
	if err != nil {
		log.Fatal(err)
	}
	ecs.NewSpawner[Bot](w).Spawn(Bot{Position: Position{physics.V(20, 20)}})

	const speed = 2
	bots := ecs.NewQuery2[Position, navigate.Path](w)
	for tick := range 200 {
		for e, bot := range bots.All() {
			next, status := grid.Follow(bot.B, bot.A.Vec, physics.V(12, 12), physics.V(140, 20))
			step := next.Sub(bot.A.Vec)
			bot.A.Vec = bot.A.Add(step.Unit().Mul(min(step.Len(), speed)))
			if status != navigate.OnTheWay {
				fmt.Printf("%v at %.0f, %.0f in tick %d\n", status, bot.A.X, bot.A.Y, tick)
				w.Commands().Despawn(e)
			}
		}
		w.Flush()
	}
	// Output: Arrived at 140, 20 in tick 140
}

// Each tile's properties say what its cells are like.
func ExampleAdd_tiled() {
	level, err := tilemap.Read(fstest.MapFS{"marsh.tmx": {Data: []byte(`
		<map orientation="orthogonal" width="5" height="2" tilewidth="16" tileheight="16">
		 <tileset firstgid="1" name="ground" tilewidth="16" tileheight="16" tilecount="2" columns="2">
		  <image source="ground.png" width="32" height="16"/>
		  <tile id="1"><properties><property name="cost" type="int" value="8"/></properties></tile>
		 </tileset>
		 <layer name="ground" width="5" height="2"><data encoding="csv">1,1,2,1,1, 1,1,1,1,1</data></layer>
		</map>`)}}, "marsh.tmx")
	if err != nil {
		log.Fatal(err)
	}
	ground := level.Layer("ground")
	grid, err := navigate.Add(ecs.NewWorld(), navigate.Config[fixed.Vec]{
		Cells: level.Cells, CellSize: fixed.V(level.CellSize.X, level.CellSize.Y),
		Cell: func(at image.Point) navigate.Cell {
			tile := ground.At(at).Tile
			if tile == nil {
				return navigate.Cell{Solid: true}
			}
			wall := tile.Properties.Bool("wall", false)
			return navigate.Cell{Solid: wall, Opaque: wall, Cost: uint8(tile.Properties.Int("cost", 1))}
		},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(grid.Find(nil, fixed.V(8, 8), fixed.V(12, 12), fixed.V(72, 8)))
	// Output: [{40 24} {72 8}] OnTheWay
}

// A tower defence refuses the tower that would close the last gap.
func ExampleGrid_WouldBlock() {
	type Tower struct{ navigate.Obstacle }
	w := ecs.NewWorld()
	grid, towers := dungeon(w, ".....", ".....", "....."), ecs.NewSpawner[Tower](w)
	gate, base, size := grid.Center(image.Pt(0, 0)), grid.Center(image.Pt(4, 0)), fixed.V(10, 10)
	for y := range 3 {
		site := image.Rect(2, y, 3, y+1)
		if grid.WouldBlock(site, []fixed.Vec{gate}, size, base) {
			fmt.Println("refused", site.Min)
			continue
		}
		towers.Spawn(Tower{navigate.Obstacle{Cells: site, Cell: navigate.Cell{Solid: true}}})
		distance, _ := grid.Distance(gate, size, base)
		fmt.Println("built", site.Min, "and the way is", distance)
	}
	// Output:
	// built (2,0) and the way is 48
	// built (2,1) and the way is 68
	// refused (2,2)
}

// Each of a crowd makes for the nearer exit.
func ExampleGrid_Flow() {
	grid := dungeon(ecs.NewWorld(), "........", "..####..")
	exits := []fixed.Vec{fixed.V(8, 24), fixed.V(120, 24)}
	for _, at := range []fixed.Vec{fixed.V(50, 8), fixed.V(80, 8)} {
		for range 60 {
			next, _ := grid.Flow(at, fixed.V(10, 10), exits...)
			at = at.Add(next.Sub(at).Limit(fixed.Int(2)))
		}
		fmt.Println(at)
	}
	// Output:
	// {8 24}
	// {120 24}
}

// A roguelike's fog hides what the hero cannot see.
func ExampleGrid_Visible() {
	rows := []string{
		"###########",
		"#.....#...#",
		"#.........#",
		"#.....#...#",
		"###########",
	}
	grid := dungeon(ecs.NewWorld(), rows...)
	var seen [5][11]bool
	for _, at := range grid.Visible(nil, grid.Center(image.Pt(1, 2)), 20) {
		seen[at.Y][at.X] = true
	}
	for y, row := range rows {
		for x, kind := range row {
			if !seen[y][x] {
				kind = '?'
			}
			fmt.Print(string(kind))
		}
		fmt.Println()
	}
	// Output:
	// #######????
	// #.....#???#
	// #.........#
	// #.....#???#
	// #######????
}
