package field

import (
	"math"

	"github.com/mullion/mullion/engine/boss"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/games/vitrail/internal/state"
	"github.com/mullion/mullion/games/vitrail/view/internal/kit"
)

const (
	titleSeconds = 3.6
	hintY        = 900
)

// hint is the prompt on show.
type hint struct {
	number  uint16
	text    string
	opacity float32
}

// updateHint fades one prompt out before the next comes in. It words the one on show anew in each frame, since the
// player can change keys or devices meanwhile.
func (h *hud) updateHint() {
	prompt, wanted, fade := &h.hint, h.stage.Hint, 5*h.dt
	if prompt.number != wanted {
		prompt.opacity = kit.Unit(prompt.opacity - fade)
	}
	if prompt.opacity == 0 {
		prompt.number = wanted
	}
	if prompt.number == wanted && wanted > 0 && int(wanted) <= len(h.scenery.Hints) {
		prompt.opacity = kit.Unit(prompt.opacity + fade)
		prompt.text = h.wordHint(h.scenery.Hints[wanted-1])
	}
}

func (h *hud) drawBanners(c *gfx.Canvas) {
	if h.noticeLeft > 0 {
		h.kit.Write(c, h.notice, state.Width/2, 110, kit.Lettering{Height: 30, Colour: kit.Gold().Fade(kit.Unit(2 * h.noticeLeft)), Align: gfx.Center})
	}
	age := h.since(h.confirmedStage.StatusAt)
	switch status := h.confirmedStage.Status; {
	case h.outcome.Over:
	case status == state.Won:
		h.drawBanner(c, "The light returns", "", kit.Gold(), age-0.8, 1000)
	case status == state.Lost:
		h.drawBanner(c, "The light goes out", "", gfx.RGB(0xa8b0d0), age, 1000)
	case status == state.Regrouping:
		h.drawBanner(c, "All have fallen", "The flock gathers at the last checkpoint", gfx.RGB(0xa8b0d0), age, 1000)
	case h.boss.State == boss.Entering:
		h.drawBanner(c, bossName(h.boss.Kind), "Strike the ember", gfx.RGB(0xffa050), h.since(h.boss.Since), 2.9)
	default:
		h.drawBanner(c, h.scenery.Title, h.scenery.Subtitle, kit.Gold(), float32(h.seconds), titleSeconds)
	}
	h.drawHint(c)
}

// drawBanner shows a title that is age seconds old, and lasts until life.
func (h *hud) drawBanner(c *gfx.Canvas, title, line string, colour gfx.Color, age, life float32) {
	const y = 270
	opacity := kit.Unit(min(2.5*age, 2.5*(life-age)))
	if opacity == 0 {
		return
	}
	c.Save()
	c.Fade(opacity)
	h.kit.Glow.Draw(c, gfx.Placement{X: state.Width / 2, Y: y + 30, ScaleX: 14, ScaleY: 3}, kit.Shadow(0.9))
	h.kit.Heading(c, title, gfx.Rect{X: 200, Y: y - 70, W: state.Width - 400, H: 140}, gfx.Center, colour)
	reach := 420 * kit.Unit(1.6*age)
	c.Line(state.Width/2-reach, y+72, state.Width/2+reach, y+72, 9, kit.Shadow(1))
	c.Line(state.Width/2-reach, y+72, state.Width/2+reach, y+72, 3, colour)
	h.kit.Trim.Corner.Draw(c, kit.At(state.Width/2, y+72, 0.6), gfx.White())
	c.Text(line, state.Width/2, y+120, gfx.TextStyle{Font: gfx.SmallCaps, Size: 36, Color: gfx.White(), Align: gfx.Center, MaxWidth: 1500})
	c.Restore()
}

func (h *hud) drawHint(c *gfx.Canvas) {
	prompt := &h.hint
	if prompt.opacity == 0 || len(h.feed.Seats()) == 0 {
		return
	}
	style := gfx.TextStyle{Font: gfx.Bold, Size: 29, Color: gfx.White(), Align: gfx.Center, MaxWidth: 1640}
	width := min(c.TextWidth(prompt.text, style), style.MaxWidth) + 130
	c.Save()
	c.Fade(prompt.opacity)
	h.kit.Bar(c, gfx.Rect{X: (state.Width - width) / 2, Y: hintY - 29, W: width, H: 58}, gfx.RGB(0x1c2858).Fade(0.88), kit.Gold())
	c.Text(prompt.text, state.Width/2, hintY, style)
	c.Restore()
}

// drawWindVane shows where the wind is about to blow.
func (h *hud) drawWindVane(c *gfx.Canvas) {
	left := -h.since(h.boss.WindAt)
	x, y := h.boss.NextWind.Float()
	if left <= 0 || x == 0 && y == 0 {
		return
	}
	c.Save()
	c.Translate(state.Width/2, state.Height/2)
	c.Rotate(heading(x, y))
	for i := range 3 {
		along := h.cycle(1, float32(i)/3)
		drawChevron(c, 360*along-180, 70, 14, gfx.White().Fade(0.55*float32(math.Sin(math.Pi*float64(along)))))
	}
	c.Restore()
}
