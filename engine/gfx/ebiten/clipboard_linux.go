//go:build amd64 || arm64

package ebiten

import "github.com/mullion/mullion/engine/gfx/internal/x11"

// clipboard asks the X server itself, since Ebitengine offers none.
type clipboard = x11.Clipboard
