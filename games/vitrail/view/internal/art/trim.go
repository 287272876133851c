package art

import "github.com/mullion/mullion/engine/atlas"

// Trim is the glass of the menus and the HUD. All but Corner and Border is white, to be tinted.
type Trim struct {
	// Quarry is QuarrySize square from the origin, and repeats both ways.
	Quarry *atlas.Sprite
	// Border runs BorderLength from the origin, and Corner hides its joints.
	Border, Corner *atlas.Sprite
	// Cap is the pointed right end of a bar BarHeight tall, and Span is BarSpan of its middle.
	Cap, Span *atlas.Sprite
	// Gem is a lozenge and Petal one eighth of a flower. Both are about 40 long.
	Gem, Petal *atlas.Sprite
}

// The sizes of the parts in Trim.
const (
	QuarrySize   = 240
	BorderLength = 96
	BarHeight    = 64
	CapWidth     = 40
	BarSpan      = 400
)

func newTrim(s *atlas.Sheet) Trim {
	const q = QuarrySize
	bars := path{{{X: -q, Y: -q}, {X: q, Y: 2 * q}}, {{X: -q, Y: 2 * q}, {X: q, Y: -q}}}.Repeat(10, q/3, 0).Move(-q, 0)
	quarry := group{glass(box(-q/2, -q/2, 1.5*q, 1.5*q), 0xffffff, 0xc8d0e8).cut(bars)}.figure(4)
	quarry.Frame, quarry.Detail = box(-4, -4, q+4, q+4), 0.8
	span := group{glass(box(-20, -30, BarSpan+20, 30), 0xb8b8c0)}.figure(4)
	span.Frame = box(-4, -35, BarSpan+4, 35)
	return Trim{
		Quarry: s.Add(quarry), Span: s.Add(span),
		Cap: s.Add(group{
			glass(level("M0 0 L0 -30 C20 -28 26 -10 40 0"), 0xffffff).cut(trace("M0 0 L40 0")),
		}.figure(4)),
		Border: s.Add(group{
			glass(box(0, -10, 48, 10), 0x3c64d8), glass(box(48, -10, 96, 10), 0x2f9c9c),
			glass(trace("M34 0 L48 -10 L62 0 L48 10 Z"), 0xf0b848),
		}.figure(3.5)),
		Corner: s.Add(group{glass(foil(4, 27), 0xd8483c).cut(atlas.Rays(4, 0, 30).Turn(45)), jewel(circle(0, 0, 9), 0xffc850)}.figure(3.5)),
		Gem:    s.Add(group{jewel(trace("M0 -20 L15 0 L0 20 L-15 0 Z"), 0xe0e0e0)}.figure(4)),
		Petal:  s.Add(group{glass(leaf(34, 22).Move(6, 0), 0xffffff)}.figure(3)),
	}
}
