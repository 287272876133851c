// A pixel-art meadow from files: an Aseprite sheet, a grid of tiles, a nine-slice panel, particles and a camera.
// To see a picture change as you save it, run it with ART=examples/sprites/art.
package main

import (
	"embed"
	"io/fs"
	"log"
	"os"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/asset"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/gfx/ebiten"
	"github.com/mullion/mullion/engine/gfx/sdl2"
	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/engine/shell"
	"github.com/mullion/mullion/engine/ui"
)

//go:embed art
var embedded embed.FS

// art is every picture of the game. They share one texture.
type art struct {
	*asset.Library
	sky, hills, tree, spark *gfx.Sprite
	fox, meadow             *asset.Sheet
	fire                    *asset.Animation
	panel                   *asset.NineSlice
}

func loadArt(files fs.FS) (*art, error) {
	l := asset.NewLibrary(files, gfx.Nearest)
	meadow := l.Grid("meadow.png", asset.Grid{Width: tile, Height: tile, Margin: 1, Spacing: 1}, asset.TopLeft)
	a := &art{
		Library: l, sky: l.Picture("sky.png", asset.TopLeft), hills: l.Picture("hills.png", asset.TopLeft),
		tree: l.Picture("tree.png", asset.Bottom), spark: l.Picture("spark.png", asset.Center),
		fox: l.Aseprite("fox.json", asset.Bottom), meadow: meadow, fire: meadow.Loop(7, 7, 8, 9),
		panel: l.NineSlice("panel.png", 3, 3, 3, 3),
	}
	return a, l.Err()
}

// theme puts the game's panel behind the built-in menus.
func (a *art) theme() *ui.Theme {
	theme := ui.DefaultTheme()
	plain := theme.Box
	theme.Box = func(c *gfx.Canvas, part ui.Part, area gfx.Rect, state ui.State) {
		if part == ui.PartPanel || part == ui.PartButton || part == ui.PartPrimary {
			a.panel.Draw(c, area, 4, gfx.White().Shade(0.6+0.4*state.Glow))
		} else {
			plain(c, part, area, state)
		}
	}
	return theme
}

func (a *art) config() shell.Config {
	return shell.Config{
		Game:       game{},
		Controls:   input.Movement(input.Button("Jump", jump, input.KeySpace, input.KeyShiftRight, input.PadSouth)),
		Backends:   []gfx.Backend{ebiten.Backend(), sdl2.Backend()},
		Resolution: gfx.Resolution{Width: 320, Height: 180},
		Theme:      a.theme(),
		NewView:    func(c *shell.Client, feed *engine.Feed) shell.View { return newView(c, feed, a) },
	}
}

func main() {
	files, _ := fs.Sub(embedded, "art") // the name is valid
	if folder := os.Getenv("ART"); folder != "" {
		files = os.DirFS(folder)
	}
	a, err := loadArt(files)
	if err != nil {
		log.Fatal(err)
	}
	shell.Main(a.config())
}
