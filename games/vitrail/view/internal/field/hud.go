package field

import (
	"math"
	"slices"
	"strconv"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/boss"
	"github.com/mullion/mullion/engine/camera"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/games/vitrail/internal/state"
	"github.com/mullion/mullion/games/vitrail/view/internal/kit"
)

const (
	flareX, flareY = state.Width / 2, state.Height - 52
	healthBarWidth = 200
	popSeconds     = 0.9
)

// hud is what the HUD remembers from frame to frame.
type hud struct {
	score      float64 // runs up to the true score
	pops       [24]pop
	nextPop    int
	switchLeft [state.Seats]float32 // seconds for which a weapon's name still shows
	notice     string
	noticeLeft float32
	hint       hint
}

// pop is a word or a score that floats up from where it was earned.
type pop struct {
	x, y, left float32
	points     int64
	text       string
}

func (h *hud) add(p pop) {
	p.left = popSeconds
	h.pops[h.nextPop], h.nextPop = p, (h.nextPop+1)%len(h.pops)
}

// pop shows points, added to any that are still on show nearby.
func (h *hud) pop(x, y float32, points int64) {
	for i := range h.pops {
		if p := &h.pops[i]; p.left > 0 && p.text == "" && kit.Hypot(p.x-x, p.y-y) < 110 {
			points, p.left = points+p.points, 0
		}
	}
	if points > 0 {
		h.add(pop{x: x, y: y, points: points})
	}
}

func (h *hud) say(at fixed.Vec, text string) {
	h.add(pop{x: at.X.Float(), y: at.Y.Float() - 40, text: text})
}
func (h *hud) switched(seat uint8) { h.switchLeft[seat%state.Seats] = 1 }
func (h *hud) notify(text string)  { h.notice, h.noticeLeft = text, 2.5 }

func (f *Field) isLocal(seat uint8) bool { return slices.Contains(f.feed.Seats(), int(seat)) }

func (f *Field) updateHUD() {
	h := &f.hud
	h.score += (float64(f.outcome.Score) - h.score) * min(14*float64(f.dt), 1)
	h.noticeLeft -= f.dt
	for i := range h.pops {
		h.pops[i].left -= f.dt
	}
	for i := range f.birds {
		b := &f.birds[i]
		h.switchLeft[i] -= f.dt
		b.lost = max(b.lost-0.4*f.dt, b.share())
	}
	f.updateHint()
}

// share is how much health to show. A fall that is only predicted leaves a sliver.
func (b *bird) share() float32 {
	return max(float32(b.health.Points)/float32(max(b.health.Max, 1)), 0.02*oneIf(!b.fallen))
}

func (f *Field) number(c *gfx.Canvas, n int64, x, y float32, style kit.Lettering) float32 {
	var digits [20]byte
	return f.kit.Write(c, string(strconv.AppendInt(digits[:0], n, 10)), x, y, style)
}

// drawHUDShade darkens the scenery and the fixtures behind the HUD.
func (f *Field) drawHUDShade(c *gfx.Canvas) {
	const margin, depth = camera.MaxShake, 140
	c.Gradient(gfx.Rect{X: -margin, Y: -margin, W: state.Width + 2*margin, H: depth}, kit.Shadow(0.85), gfx.Color{})
	c.Gradient(gfx.Rect{X: -margin, Y: state.Height + margin - depth, W: state.Width + 2*margin, H: depth}, gfx.Color{}, kit.Shadow(0.9))
}

func (f *Field) drawHUD(c *gfx.Canvas) {
	for _, p := range f.hud.pops {
		if p.left > 0 {
			style := kit.Lettering{Height: 27, Colour: kit.Gold().Fade(kit.Unit(3 * p.left)), Align: gfx.Center}
			if y := p.y - 50*(popSeconds-p.left); p.text == "" {
				f.number(c, p.points, p.x, y, style)
			} else {
				f.kit.Write(c, p.text, p.x, y, style)
			}
		}
	}
	f.drawTally(c)
	f.drawFlareGauge(c)
	for seat, x := range [...]float32{36, 470, 1064, 1498} {
		if b := &f.birds[seat]; b.present {
			f.drawSeat(c, b, x)
		}
	}
	if f.boss.State == boss.Absent {
		f.drawProgress(c)
	} else if f.boss.State != boss.Beaten {
		f.drawBossBar(c)
	}
	f.drawWindVane(c)
	f.drawCaptions(c)
	f.drawBanners(c)
}

// drawCaptions draws all the HUD's type together, as it takes a draw call of its own.
func (f *Field) drawCaptions(c *gfx.Canvas) {
	for _, label := range [...]struct {
		text string
		x    float32
	}{{"Score", 36}, {"Combo", 330}, {"Kills", 1500}, {"Wave", 1650}, {"Lives", 1770}} {
		kit.Caption(c, label.text, label.x, 22, kit.Lettering{Height: 16, Colour: gfx.RGB(0xd0d8f0)})
	}
	centred := kit.Lettering{Height: 18, Colour: gfx.White(), Align: gfx.Center}
	if f.team.Flare >= state.FlareFull {
		kit.Caption(c, "Flare", flareX, flareY-70, centred)
	}
	for seat, left := range f.hud.switchLeft {
		if b := &f.birds[seat]; left > 0 && f.isLocal(uint8(seat)) {
			centred.Colour = gfx.White().Fade(kit.Unit(4 * left))
			kit.Caption(c, b.swift.Weapon.String(), b.x, b.y+66, centred)
		}
	}
}

// drawTally draws the score and combo at the top left, and the kills, wave and lives at the top right.
func (f *Field) drawTally(c *gfx.Canvas) {
	figure := kit.Lettering{Height: 38, Colour: gfx.White()}
	f.number(c, int64(math.Round(f.hud.score)), 36, 62, figure)
	f.number(c, int64(f.outcome.Kills), 1500, 62, figure)
	f.number(c, int64(f.stage.Wave), 1650, 62, figure)
	f.number(c, int64(f.team.Lives), 1770, 62, figure)
	f.kit.Fallen.Draw(c, kit.At(1852, 62, 0.85), kit.Gold())

	tenths := f.team.Combo.Percent() / 10
	figure.Colour = gfx.White().Mix(gfx.RGB(0xffc030), kit.Unit(float32(f.team.Combo.Bonus)/fullComboBonus))
	x := 330 + f.kit.Write(c, "×", 330, 62, figure)
	x += f.number(c, int64(tenths/10), x, 62, figure)
	x += f.kit.Write(c, ".", x, 62, figure)
	f.number(c, int64(tenths%10), x, 62, figure)
	left := -f.since(f.team.Combo.FadeAt) * engine.TickRate / float32(max(f.scenery.ComboHold, 1))
	f.kit.Gauge(c, gfx.Rect{X: 332, Y: 92, W: 96, H: 6}, 1, left*oneIf(f.team.Combo.Bonus > 0), kit.Gold())
}

func (f *Field) drawSeat(c *gfx.Canvas, b *bird, x float32) {
	const y = state.Height - 72
	seat, colour := b.swift.Seat, f.kit.Seat(b.swift.Seat)
	f.kit.DrawBird(c, seat, kit.Turned(x+34, y+18, 0.82, -math.Pi/2), gfx.White().Shade(1-0.6*oneIf(b.fallen)))
	x += 84
	bar := gfx.Rect{X: x, Y: y - 14, W: healthBarWidth, H: 20}
	f.kit.Gauge(c, bar, 5, b.share(), colour.Mix(gfx.White(), oneIf(b.share() <= 0.25)*(0.4+0.4*f.wave(1.5, 0))))
	c.Rect(gfx.Rect{X: x + bar.W*b.share(), Y: bar.Y, W: bar.W * max(b.lost-b.share(), 0), H: bar.H}, gfx.White().Fade(0.7))
	for weapon := range state.Weapons {
		left, chosen, level := x+float32(weapon)*51, weapon == b.swift.Weapon, min(b.swift.Levels[weapon], state.MaxLevel)
		slot := gfx.Rect{X: left, Y: y + 16, W: 47, H: 30}
		c.RoundRect(slot.Inset(-2, -2), 9, kit.Shadow(0.95), kit.Shadow(0.95))
		c.RoundRect(slot, 7, colour.Shade(0.16+0.5*oneIf(chosen)), colour.Shade(0.1+0.25*oneIf(chosen)))
		f.kit.Bolts[weapon][1].Draw(c, kit.At(left+27, y+31, 0.56), gfx.White().Fade(0.7+0.3*oneIf(chosen)))
		if chosen {
			c.StrokeRoundRect(slot, 7, 2.5, gfx.White())
		}
		for pip := range uint8(state.MaxLevel) {
			f.kit.Trim.Gem.Draw(c, kit.At(left+10+13.5*float32(pip), y+56, 0.42), kit.Gold().Shade(0.25+0.75*oneIf(pip < level)))
		}
	}
	f.kit.Prism.Draw(c, kit.At(x+232, y+18, 0.75), gfx.White().Shade(0.35+0.65*oneIf(b.swift.Prisms > 0)))
	f.number(c, int64(b.swift.Prisms), x+254, y+22, kit.Lettering{Height: 28, Colour: gfx.White()})
}

// drawFlareGauge draws a flower whose petals light as the flare fills.
func (f *Field) drawFlareGauge(c *gfx.Canvas) {
	const petals = 10
	share := float32(f.team.Flare) / state.FlareFull
	turn, scale := float32(-math.Pi/2), float32(1.1)
	if share >= 1 {
		turn, scale = 2*math.Pi*f.cycle(0.15, 0), 1.2+0.06*f.wave(1, 0)
		f.kit.Light(c, flareX, flareY, 130, kit.Gold().Fade(0.8))
	}
	for i := range petals {
		lit := kit.Unit(share*petals - float32(i))
		f.kit.Trim.Petal.Draw(c, kit.Turned(flareX, flareY, scale, turn+2*math.Pi*float32(i)/petals), gfx.RGB(0x485070).Mix(gfx.RGB(0xffc838), lit))
	}
	f.kit.Trim.Gem.Draw(c, kit.At(flareX, flareY, 0.7), gfx.RGB(0x707898).Mix(gfx.White(), share))
}

// drawProgress shows the way to the boss, and the checkpoints on it.
func (f *Field) drawProgress(c *gfx.Canvas) {
	if f.scenery.Mode != state.Timeline || f.scenery.BossAt == 0 {
		return
	}
	way := gfx.Rect{X: 700, Y: 30, W: 520, H: 5}
	along := func(clock uint32) float32 { return kit.Unit(float32(clock) / float32(f.scenery.BossAt)) }
	f.kit.Gauge(c, way, 1, along(f.stage.Clock), kit.Gold())
	for _, clock := range f.scenery.Checkpoints {
		f.kit.Trim.Gem.Draw(c, kit.At(way.X+way.W*along(clock), way.Y+2, 0.45), kit.Gold().Shade(0.4+0.6*oneIf(clock <= f.stage.Clock)))
	}
	f.kit.Trim.Gem.Draw(c, kit.At(way.X+way.W, way.Y+2, 0.75), kit.Ember())
	f.kit.DrawBird(c, 0, kit.At(way.X+way.W*along(f.stage.Clock), way.Y+2, 0.42), gfx.White())
}

func (f *Field) drawBossBar(c *gfx.Canvas) {
	share := float32(f.boss.Health) / float32(max(f.boss.MaxHealth, 1))
	if f.boss.State == boss.Entering {
		share *= kit.Unit(f.since(f.boss.Since) / 2)
	}
	bar := gfx.Rect{X: 560, Y: 56, W: 800, H: 20}
	f.kit.Write(c, bossName(f.boss.Kind), state.Width/2, 27, kit.Lettering{Height: 29, Colour: gfx.RGB(0xffd8b0), Align: gfx.Center})
	f.kit.Gauge(c, bar, 3, share, kit.Ember())
	f.kit.Trim.Corner.Draw(c, kit.At(bar.X-14, bar.Y+bar.H/2, 0.75), gfx.White())
	f.kit.Trim.Corner.Draw(c, kit.At(bar.X+bar.W+14, bar.Y+bar.H/2, 0.75), gfx.White())
}
