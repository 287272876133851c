package kit

import (
	"github.com/mullion/mullion/engine/atlas"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/games/vitrail/internal/state"
)

// Part is a sprite in its place.
type Part struct {
	Sprite *atlas.Sprite
	At     gfx.Placement
}

// Bird returns the parts of a seat's Swift. Spread is how far the wings are out, from 0 to 1, and bank, from -1 to 1,
// shortens the one on the side that it turns to.
func (k *Kit) Bird(seat uint8, at gfx.Placement, spread, bank float32) [3]Part {
	bird := &k.Swifts[seat%state.Seats]
	upper, lower := at, at
	upper.ScaleY *= spread * min(1+0.3*bank, 1.05)
	lower.ScaleY *= -spread * min(1-0.3*bank, 1.05)
	upper.Angle -= 0.35 * (1 - spread)
	lower.Angle += 0.35 * (1 - spread)
	return [...]Part{{bird.Wing, upper}, {bird.Wing, lower}, {bird.Body, at}}
}

// DrawBird draws a seat's Swift with its wings out.
func (k *Kit) DrawBird(c *gfx.Canvas, seat uint8, at gfx.Placement, tint gfx.Color) {
	for _, part := range k.Bird(seat, at, 1, 0) {
		part.Sprite.Draw(c, part.At, tint)
	}
}

// DrawShining draws a bird's parts inside an edge of light, which nothing else on the field has. Shine adds to the
// brightness of its panes.
func DrawShining(c *gfx.Canvas, parts [3]Part, shine float32) {
	const coats = 4
	for range coats {
		for _, part := range parts {
			part.Sprite.Halo.Draw(c, part.At, gfx.White().Light())
		}
	}
	for _, part := range parts {
		part.Sprite.Draw(c, part.At, gfx.White())
		part.Sprite.Draw(c, part.At, gfx.White().Fade(shine).Light())
	}
}
