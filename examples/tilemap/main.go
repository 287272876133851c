// A viewer of Tiled maps.
//
//	go run ./examples/tilemap [MAP] [--png OUT]
package main

import (
	"embed"
	"fmt"
	_ "image/gif" // the kinds of picture that maps use, beside PNG
	_ "image/jpeg"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/alecthomas/kong"
	_ "golang.org/x/image/bmp"
	_ "golang.org/x/image/webp"

	"github.com/mullion/mullion/engine/app"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/gfx/ebiten"
	"github.com/mullion/mullion/engine/tilemap"
	"github.com/mullion/mullion/engine/tilemap/mapview"
)

//go:embed island
var island embed.FS

type options struct {
	Map string `arg:"" optional:"" help:"A .tmx, .tmj or .json map. The default is a small island."`
	PNG string `placeholder:"OUT" help:"Write the whole map to this file, one pixel to a texel, and open no window."`
}

func main() {
	var opts options
	kong.Parse(&opts, kong.Name("tilemap"), kong.Description("View a Tiled map."))
	if err := opts.run(); err != nil {
		fmt.Fprintln(os.Stderr, "tilemap:", err)
		os.Exit(1)
	}
}

func (o options) run() error {
	files, name, err := locate(o.Map)
	if err != nil {
		return err
	}
	level, err := tilemap.Read(files, name)
	if err != nil {
		return err
	}
	view, err := mapview.New(level, nil)
	if err != nil {
		return err
	}
	if o.PNG != "" {
		return writePNG(view, o.PNG)
	}
	return app.Run(ebiten.Backend(), gfx.WindowConfig{Title: filepath.Base(name)}, func(a *app.App) error {
		a.Scenes.Push(newViewer(a, view))
		return nil
	})
}

// locate opens the whole disk, since a map's tilesets may lie any number of folders above it.
func locate(path string) (files fs.FS, name string, err error) {
	if path == "" {
		return island, "island/island.tmx", nil
	}
	path, err = filepath.Abs(path)
	if err != nil {
		return nil, "", err
	}
	root := filepath.VolumeName(path) + string(filepath.Separator)
	return os.DirFS(root), filepath.ToSlash(path[len(root):]), nil
}
