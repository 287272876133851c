package field

import (
	"regexp"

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

// updateHint fades one prompt out before the next comes in.
func (f *Field) updateHint() {
	h, wanted := &f.hud.hint, f.stage.Hint
	showing := wanted == h.number && wanted > 0
	h.opacity = kit.Unit(h.opacity + 5*f.dt*(2*oneIf(showing)-1))
	if wanted != h.number && h.opacity == 0 && wanted > 0 && int(wanted) <= len(f.scenery.Hints) {
		h.number = wanted
		h.text = regexp.MustCompile(`\{\w+\}`).ReplaceAllStringFunc(f.scenery.Hints[wanted-1], func(word string) string {
			return "[" + f.Label(word[1:len(word)-1]) + "]"
		})
	}
}

func (f *Field) drawBanners(c *gfx.Canvas) {
	if h := &f.hud; h.noticeLeft > 0 {
		f.kit.Write(c, h.notice, state.Width/2, 110, kit.Lettering{Height: 30, Colour: kit.Gold().Fade(kit.Unit(2 * h.noticeLeft)), Align: gfx.Center})
	}
	age := f.since(f.confirmedStage.StatusAt)
	switch status := f.confirmedStage.Status; {
	case f.outcome.Over:
	case status == state.Won:
		f.drawBanner(c, "The light returns", "", kit.Gold(), age-0.8, 1000)
	case status == state.Lost:
		f.drawBanner(c, "The light goes out", "", gfx.RGB(0xa8b0d0), age, 1000)
	case status == state.Regrouping:
		f.drawBanner(c, "All have fallen", "The flock gathers at the last checkpoint", gfx.RGB(0xa8b0d0), age, 1000)
	case f.boss.State == boss.Entering:
		f.drawBanner(c, bossName(f.boss.Kind), "Strike the ember", gfx.RGB(0xffa050), f.since(f.boss.Since), 2.9)
	default:
		f.drawBanner(c, f.scenery.Title, f.scenery.Subtitle, kit.Gold(), float32(f.seconds), titleSeconds)
	}
	f.drawHint(c)
}

// drawBanner shows a title that is age seconds old, and lasts until life.
func (f *Field) drawBanner(c *gfx.Canvas, title, line string, colour gfx.Color, age, life float32) {
	const y = 270
	opacity := kit.Unit(min(2.5*age, 2.5*(life-age)))
	if opacity == 0 {
		return
	}
	c.Save()
	c.Fade(opacity)
	f.kit.Glow.Draw(c, gfx.Placement{X: state.Width / 2, Y: y + 30, ScaleX: 14, ScaleY: 3}, kit.Shadow(0.9))
	f.kit.Heading(c, title, gfx.Rect{X: 200, Y: y - 70, W: state.Width - 400, H: 140}, gfx.Center, colour)
	reach := 420 * kit.Unit(1.6*age)
	c.Line(state.Width/2-reach, y+72, state.Width/2+reach, y+72, 9, kit.Shadow(1))
	c.Line(state.Width/2-reach, y+72, state.Width/2+reach, y+72, 3, colour)
	f.kit.Trim.Corner.Draw(c, kit.At(state.Width/2, y+72, 0.6), gfx.White())
	c.Text(line, state.Width/2, y+120, gfx.TextStyle{Font: gfx.SmallCaps, Size: 36, Color: gfx.White(), Align: gfx.Center, MaxWidth: 1500})
	c.Restore()
}

func (f *Field) drawHint(c *gfx.Canvas) {
	h := &f.hud.hint
	if h.opacity == 0 || len(f.feed.Seats()) == 0 {
		return
	}
	style := gfx.TextStyle{Font: gfx.Bold, Size: 29, Color: gfx.White(), Align: gfx.Center, MaxWidth: 1640}
	width := min(c.TextWidth(h.text, style), style.MaxWidth) + 130
	c.Save()
	c.Fade(h.opacity)
	f.kit.Bar(c, gfx.Rect{X: (state.Width - width) / 2, Y: hintY - 29, W: width, H: 58}, gfx.RGB(0x1c2858).Fade(0.88), kit.Gold())
	c.Text(h.text, state.Width/2, hintY, style)
	c.Restore()
}
