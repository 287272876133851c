package checks

import (
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/mullion/mullion/engine/app/windowtest"
	"github.com/mullion/mullion/internal/testenv"
)

func TestThePlatformerStarterPlays(t *testing.T) {
	testenv.Slow(t)
	checkout, game := startGame(t, 300, "--template", "platformer")
	game.Write("feel_test.go", checkout.Read("cmd/internal/checks/testdata/platformer/feel_test.go"))
	proveGame(game)

	window := windowtest.Open(t, exec.Command(filepath.Join(game.Dir, "bin", "client")))
	window.Wait("grass in every column of the window", func() bool {
		window.Tap("Return")
		picture, grassy := window.Screenshot(), map[int]bool{}
		size := picture.Bounds().Size()
		for i := range size.X * size.Y {
			if r, g, b, _ := picture.At(i%size.X, i/size.X).RGBA(); g > r && g > b {
				grassy[i%size.X] = true
			}
		}
		return len(grassy) == size.X
	})
}
