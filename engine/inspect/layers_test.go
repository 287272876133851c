package inspect_test

import (
	"image"
	"testing"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/gfx/headless"
	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/engine/inspect"
	"github.com/mullion/mullion/engine/navigate"
)

// yardGame has cells of 10 units, a wall in (1, 2), a tower in (3, 2), and a path along the top row.
type yardGame struct{}

func (yardGame) Info() engine.Info { return engine.Info{Name: "yard", MaxPlayers: 1} }

func (yardGame) Setup(w *ecs.World, _ *ecs.Schedule, _ engine.Match) error {
	grid, err := navigate.Add(w, navigate.Config[fixed.Vec]{
		Cells: image.Rect(0, 0, 5, 3), CellSize: fixed.V(10, 10),
		Cell: func(at image.Point) navigate.Cell {
			return navigate.Cell{Solid: at == image.Pt(1, 2), Opaque: at == image.Pt(1, 2)}
		},
	})
	if err != nil {
		return err
	}
	type tower struct{ navigate.Obstacle }
	type walker struct{ navigate.Path }
	ecs.NewSpawner[tower](w).Spawn(tower{navigate.Obstacle{Cells: image.Rect(3, 2, 4, 3), Cell: navigate.Cell{Solid: true}}})
	var path navigate.Path
	grid.Follow(&path, fixed.V(5, 5), fixed.Vec{}, fixed.V(45, 5))
	ecs.NewSpawner[walker](w).Spawn(walker{path})
	return nil
}

func TestTheGridAndItsPathsAreDrawnThroughTheCamera(t *testing.T) {
	local, err := engine.NewLocal(yardGame{}, engine.Match{}, 1)
	if err != nil {
		t.Fatal(err)
	}
	b, window := bench{inspect.New(local), local}, headless.New(gfx.Width/2, gfx.Height/2)
	b.press(input.KeyF1)
	canvas := gfx.NewCanvas(window)
	draw := func() *image.RGBA {
		return window.Capture(func() {
			canvas.Begin()
			canvas.Save()
			canvas.Translate(600, 400)
			canvas.Scale(10, 10)
			b.Follow(canvas)
			canvas.Restore()
			b.Draw(canvas)
			canvas.Flush()
		})
	}
	picture := draw()
	if path, wall, open := picture.RGBAAt(425, 225), picture.RGBAAt(375, 325), picture.RGBAAt(425, 325); path.G < 100 || wall.R < open.R+50 {
		t.Errorf("the path is %v, the wall %v and open ground %v", path, wall, open)
	}
	click := func(x, y float32) bool {
		return b.Handle(input.MouseEvent{X: x, Y: y, Button: input.MouseLeft, Down: true})
	}
	if click(750, 650) || !click(950, 650) {
		t.Error("a click does not pick the tower, and only the tower")
	}
	b.press(input.KeyF4)
	if draw().RGBAAt(425, 225).G > 100 {
		t.Error("the path is still drawn")
	}
}
