package sdl2

import (
	"errors"

	"github.com/mullion/mullion/engine/gfx"
)

func run(gfx.WindowConfig, func(gfx.Window) bool) error {
	return errors.New("the sdl2 back end does not run in a browser")
}
