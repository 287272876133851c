package online

import (
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/ui"
	"github.com/mullion/mullion/internal/menus"
	"github.com/mullion/mullion/net/client"
)

// loadingText says how far the player has come with getting into a match.
func loadingText(kit menus.Kit, progress client.Loading) string {
	if progress.CatchingUp {
		return kit.Format("Catching up with the match… %d%%", int(100*progress.Share))
	}
	const megabyte = 1e6
	total := float64(progress.Bytes) / megabyte
	return kit.Format("Downloading the match… %.1f of %.1f MB", progress.Share*total, total)
}

// drawProgress draws a bar across the middle of an area, filled to a share from 0 to 1.
func drawProgress(canvas *gfx.Canvas, theme *ui.Theme, area gfx.Rect, share float64) {
	const thickness = 12
	bar := area.Inset(0, (area.H-thickness)/2)
	theme.Box(canvas, ui.PartTrack, bar, ui.State{})
	bar.W = max(bar.W*float32(min(share, 1)), thickness)
	theme.Box(canvas, ui.PartFill, bar, ui.State{})
}
