package art

import "github.com/mullion/mullion/engine/atlas"

// Hazards are the parts that hazards, and the links between a boss's parts, are built from. Each lies along the x
// axis, and is drawn for a bar HazardWidth wide.
type Hazards struct {
	Crucible, PipeMouth, Hub, HammerHead, Barb *atlas.Sprite
	// These repeat every HazardWidth from the origin.
	Molten, Shaft *atlas.Sprite
	Spoke         *atlas.Sprite // repeats every SpokeLength
	Link          *atlas.Sprite // repeats every LinkLength
	Pleat         *atlas.Sprite
}

// The sizes of the parts in Hazards.
const (
	HazardWidth = 100
	SpokeLength = 200
	LinkLength  = 28
	PleatLength = 430
)

func newHazards(s *atlas.Sheet) Hazards {
	add := func(g group, lead float32) *atlas.Sprite { return s.Add(g.figure(lead)) }
	spoke := group{
		metal(level("M10 0 L10 -40 Q100 -40 100 -96 Q100 -40 190 -40 L190 0"), rust),
		metal(box(0, -36, SpokeLength, 36), pewter, bone),
		metal(level("M20 0 Q100 -96 180 0"), brass).cut(trace("M100 -50 L100 50")),
	}.figure(12)
	spoke.Detail = 0.35
	return Hazards{
		Crucible: add(all(
			group{metal(level("M-60 0 L-60 -96 C0 -110 60 -90 84 -60 L104 -66 L104 0"), slate, soot).cut(courses(70, 60, 110, 170).Move(-60, 0))},
			group{metal(level("M88 0 L88 -72 L112 -76 L112 0"), bronze).cut(trace("M80 -26 L120 -26 M80 26 L120 26"))}), 6),
		PipeMouth: add(group{
			metal(level("M-40 0 L-40 -36 C0 -36 14 -42 26 -54 L26 0"), verdigris, slate).cut(trace("M-40 -18 L26 -26 M-40 0 L26 0 M-40 18 L26 26")),
			metal(level("M22 0 L22 -56 Q34 -58 34 -46 L34 0"), brass, bronze).cut(trace("M20 -36 L36 -36").Repeat(5, 0, 18)),
		}, 2),
		Hub: add(group{metal(foil(6, 54), pewter, slate).cut(atlas.Rays(6, 0, 60).Turn(30)), metal(circle(0, 0, 22), brass)}, 4),
		HammerHead: add(group{
			metal(level("M-104 0 L-104 -30 L-92 -44 Q-56 -32 -24 -50 L-24 0"), slate, pewter).cut(trace("M-92 -50 L-92 50 M-92 0 L0 0")),
			metal(level("M-26 0 L-26 -53 L-6 -53 L0 -46 L0 0"), pewter).cut(trace("M-30 -18 L0 -18 M-30 18 L0 18")),
			metal(foil(4, 20).Move(-58, 0), rust).cut(atlas.Rays(4, 0, 22).Turn(45).Move(-58, 0)),
		}, 2.6),
		Molten: add(group{
			glass(level("M-6 0 L-6 -46 C25 -60 70 -36 106 -46 L106 0"), 0xff8a1c, 0xffa830),
			glass(band("M-6 -6 C30 -30 70 18 106 -6", 42, 56, 42), 0xfff0b0).lead(2),
		}, 4),
		Shaft: add(group{
			metal(box(0, -42, 100, 42), soot, slate).cut(trace("M0 -42 L100 42 M0 42 L100 -42")),
			metal(box(0, -50, 100, -36), bronze), metal(box(0, 36, 100, 50), bronze), metal(circle(50, 0, 10), brass),
		}, 2.6),
		Spoke: s.Add(spoke),
		Barb:  add(group{metal(atlas.Polygon(8, 15, 4).Turn(45), bone)}, 2),
		Link:  add(chainLink(), 2.2),
		Pleat: add(pleat(), 3.8),
	}
}
