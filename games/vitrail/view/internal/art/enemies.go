package art

import "github.com/mullion/mullion/engine/atlas"

func mothBody() group {
	return all(
		group{metal(band("M-20 -3 Q-30 -6 -40 -20", 2, 7, 1), bone)}.stacked(),
		group{
			metal(level("M-4 0 C-2 -10 18 -10 36 0"), slate, pewter).cut(trace("M10 -9 Q14 0 10 9 M20 -9 Q24 0 20 9")),
			metal(circle(-19, 0, 7), pewter),
			jewel(atlas.Ellipse(-5, 0, 12, 9.5), ember),
		})
}

func mothWing() group {
	return group{
		metal(trace("M0 0 C6 -14 14 -28 26 -30 C37 -29 38 -20 36 -16 L46 -12 L35 -9 C28 -2 14 0 0 0 Z"), rust).cut(trace("M4 -2 L36 -20")),
		metal(trace("M-12 0 C-26 -16 -28 -38 -18 -50 C-4 -48 4 -44 8 -38 Q16 -36 15 -28 C14 -16 6 -6 0 0 Z"), slate, bone).
			cut(trace("M-7 0 Q-12 -26 -8 -48 M-6 0 Q2 -18 9 -37 M-25 -24 Q-6 -14 14 -20")).ramp(0, 0, -8, -44),
		metal(circle(-8, -32, 6), soot),
	}
}

func nail() group {
	return all(
		group{metal(trace("M6 -3 C-6 -10 -12 -18 -14 -27 C-22 -20 -22 -12 -20 -3 Z"), rust)}.stacked(),
		group{
			metal(level("M-32 0 L-32 -9 L10 -7 Q34 -5 56 0"), pewter, slate).cut(trace("M-30 0 L56 0 M-6 -9 L-2 0 L-6 9 M16 -8 L20 0 L16 8")).ramp(0, -5, 0, 5),
			metal(level("M-53 0 C-52 -12 -44 -20 -33 -23 L-28 -19 Q-32 -10 -27 0"), slate, pewter).cut(trace("M-48 -13 L-38 0 L-48 13")),
			jewel(circle(-36, 0, 10.5), ember),
		})
}

func censer() group {
	return group{
		metal(circle(0, -50, 8), bronze), hole(circle(0, -50, 3)),
		metal(mirrored("M0 30 L7 30 Q8 42 20 46 L18 50 L0 50"), bronze),
		metal(mirrored("M0 -46 C4 -34 30 -32 33 -4 L0 -4"), brass, verdigris).cut(trace("M0 -44 Q-16 -26 -14 -4 M0 -44 Q16 -26 14 -4")),
		metal(mirrored("M0 2 L35 2 C34 24 16 35 0 35"), brass, bronze).cut(trace("M-20 2 Q-18 24 -4 35 M20 2 Q18 24 4 35 M0 2 L0 35")),
		metal(mirrored("M0 -6 L36 -7 L44 -14 Q45 2 36 5 L0 7"), slate).cut(trace("M-26 -8 L-26 8 M26 -8 L26 8")),
		jewel(foil(4, 16), ember),
	}
}

func shutterFrame() group {
	return group{
		metal(atlas.Join(leaf(22, 14).Turn(-90), leaf(18, 11).Turn(-150), leaf(18, 11).Turn(-30)).Move(0, -48), rust),
		metal(lancet(80, 102).Move(0, 46), slate, pewter).cut(atlas.Rays(10, 20, 70)),
		glass(lancet(56, 78).Move(0, 38), 0x8a2c10, 0x5a1c10).cut(atlas.Rays(8, 0, 50).Turn(22)),
		metal(mirrored("M0 38 L46 38 L42 48 L14 50 L0 62"), rust),
		jewel(level("M-24 0 Q0 -30 24 0"), ember),
	}
}

// shutterLeaf is the right-hand door, hinged at the origin.
func shutterLeaf() group {
	return group{
		metal(trace("M0 38 L0 8 C0 -12 -11 -30 -28 -40 L-28 38 Z"), pewter, slate).cut(trace("M-30 -22 L2 -12").Repeat(5, 0, 12)),
		metal(circle(-22, 2, 4), brass),
	}
}

func bobbin() group {
	flange := group{
		metal(mirrored("M0 -56 L5 -44 L5 -36 L0 -36"), pewter),
		metal(mirrored("M0 -42 Q24 -42 38 -32 Q40 -26 34 -24 L0 -22"), slate, pewter).cut(trace("M-14 -44 L-18 -20 M14 -44 L18 -20")),
	}
	return all(
		group{metal(mirrored("M0 -26 L22 -26 Q32 0 22 26 L0 26"), rust, brass).cut(trace("M-32 -22 Q0 -12 32 -30").Repeat(7, 0, 9))},
		flange.stacked(),
		group{jewel(trace("M0 -17 L14 0 L0 17 L-14 0 Z"), ember)})
}

// snuffer opens its mouth along the x axis.
func snuffer() group {
	return group{
		metal(band("M-26 0 C-44 4 -62 0 -62 -16 C-62 -30 -42 -30 -44 -17", 9, 6, 5, 3), brass),
		metal(level("M-36 0 C-16 -8 12 -14 30 -31 L32 0"), slate, pewter).cut(trace("M-12 -12 Q-17 0 -12 12 M14 -22 Q6 0 14 22 M-36 0 L30 0")),
		metal(level("M24 0 Q24 -20 29 -34 L48 -31 L37 -22 L47 -15 L35 -9 L43 0"), bone).cut(trace("M22 -20 L38 -22 M22 20 L38 22 M22 -8 L36 -9 M22 8 L36 9")),
		jewel(level("M-12 0 Q2 -20 18 0"), ember),
	}
}

func snufferWing() group {
	return group{metal(trace("M6 0 C12 -18 6 -36 -6 -50 Q-12 -36 -30 -38 Q-26 -24 -40 -18 Q-24 -12 -18 0 Z"), soot, slate).
		cut(trace("M4 -16 L-30 -38 M4 -16 L-40 -18"))}
}

// gutter is a gargoyle whose feet are at y = 30.
func gutter() group {
	return group{
		metal(band("M26 8 C48 18 62 4 56 -12 C52 -22 40 -18 44 -10", 15, 9, 5, 2), slate),
		metal(trace("M-8 -10 C-4 -30 8 -42 26 -46 Q22 -36 32 -30 Q24 -24 32 -14 L16 -4 Z"), rust).cut(trace("M0 -10 L30 -31 M0 -10 L22 -42")),
		metal(trace("M-24 -8 C-8 -20 22 -18 36 4 C32 20 -8 22 -24 10 Z"), verdigris, slate).cut(trace("M14 -18 Q22 0 14 20 M24 -14 Q31 0 25 18 M-14 -18 Q-8 0 -14 20")),
		metal(band("M-28 -18 Q-24 -32 -12 -36", 9, 6, 0), bone),
		metal(trace("M-18 -8 C-20 -24 -38 -26 -44 -18 L-60 -20 L-58 -9 L-42 -5 L-55 3 L-50 9 C-36 12 -20 8 -18 -8 Z"), pewter).
			cut(trace("M-42 -5 L-18 -3")).paint(circle(-36, -14, 1.6)),
		jewel(circle(2, 0, 11), ember),
	}
}

// gutterLeg hangs from its hip, at the origin.
func gutterLeg() group {
	return group{metal(trace("M-6 -3 Q4 -8 9 2 L6 13 L7 21 L-12 21 Q-8 15 -2 14 Z"), pewter)}
}

func lantern() group {
	return group{
		metal(circle(0, -52, 10), brass), hole(circle(0, -52, 4.5)),
		glass(mirrored("M0 -24 L31 -24 L22 30 L0 30"), 0xffd97a, 0xffbd55).cut(trace("M-15 -24 L-11 30 M15 -24 L11 30")),
		jewel(trace("M0 22 C-15 18 -10 2 -3 -5 Q1 -10 0 -17 C11 -8 16 18 0 22 Z"), ember),
		metal(mirrored("M0 -47 C8 -44 12 -32 30 -30 L41 -35 Q40 -22 30 -21 L0 -21"), verdigris, pewter).cut(trace("M0 -46 L-13 -20 M0 -46 L13 -20")),
		metal(mirrored("M0 28 L28 28 Q24 40 7 42 L0 56"), verdigris, slate).cut(trace("M-9 28 L-5 44 M9 28 L5 44")),
	}
}

func chainLink() group {
	return group{
		metal(atlas.Ellipse(0, 0, 11, 7), slate), hole(atlas.Ellipse(0, 0, 6, 2)),
		metal(band("M6 0 L24 0", 3, 6, 3), pewter),
	}
}

func caltrop() group {
	return all(
		group{metal(level("M14 0 L20 -9 L44 0"), rust)}.turn(45).around(4),
		group{metal(level("M10 0 L16 -12 L32 -8 L30 -18 Q48 -10 64 0"), pewter, slate).cut(trace("M10 0 L64 0"))}.around(4),
		group{metal(atlas.Polygon(8, 24).Turn(22.5), bronze).cut(atlas.Rays(8, 0, 30).Turn(22.5)), jewel(circle(0, 0, 14), ember)})
}

func slag() group {
	return group{
		metal(trace("M-48 -10 L-34 -36 L-14 -38 L2 -52 L30 -40 L34 -22 L52 -4 L42 28 L20 34 L6 50 L-28 42 L-34 20 Z"), soot, slate, rust).cells(27, 25),
		jewel(trace("M-26 -8 L-8 -10 L2 -28 L8 -8 L28 2 L10 10 L4 28 L-8 10 Z"), ember),
	}
}

func gargoyle() group {
	return all(
		group{
			metal(band("M50 40 C110 90 150 40 124 4 C110 -12 90 4 104 18", 34, 20, 12, 5), slate, verdigris).cells(30, 30),
			metal(trace("M-56 -34 C-20 -56 50 -30 72 30 C66 72 0 76 -34 46 C-58 24 -66 -8 -56 -34 Z"), verdigris, slate).cut(scales(28).Turn(-60)),
			metal(trace("M24 26 C44 6 80 24 66 58 L50 76 L54 94 L12 94 Q18 82 32 80 L30 62 Q12 46 24 26 Z"), pewter).cut(trace("M28 62 L66 58")),
			metal(trace("M-40 22 Q-22 14 -18 34 L-40 64 L-62 66 L-80 78 L-76 60 L-88 56 L-66 48 L-52 50 Z"), pewter).cut(trace("M-54 48 L-40 64")),
			metal(band("M-60 -64 C-50 -100 -20 -104 -4 -92", 20, 13, 0), bone).cut(trace("M-60 -90 L-40 -76 M-34 -108 L-28 -86")),
			metal(trace("M-78 -26 L-118 -14 L-112 -4 C-84 6 -56 -4 -50 -24 Z"), slate),
			metal(trace("M-38 -44 C-40 -76 -80 -80 -92 -60 L-122 -54 L-126 -34 L-116 -24 L-112 -34 L-102 -26 L-98 -34 L-72 -24 C-54 -14 -38 -24 -38 -44 Z"), pewter).cut(trace("M-70 -72 Q-56 -48 -72 -24")),
			metal(trace("M-94 -54 L-74 -60 L-78 -48 Z"), soot),
		},
		emberMount(-14, 4, 19, bronze))
}

func gargoyleWing() group {
	return group{
		metal(trace("M0 0 C-10 -40 -4 -80 14 -104 C60 -112 104 -96 132 -70 Q100 -72 104 -40 Q74 -50 70 -16 Q44 -28 30 4 Z"), rust, soot).cut(trace("M14 -102 Q70 -84 104 -40 M14 -102 Q52 -66 70 -16 M14 -102 Q30 -50 30 4")),
		metal(band("M2 4 C-10 -40 -4 -80 10 -122", 18, 12, 11, 0), pewter),
	}
}
