package art

import "github.com/mullion/mullion/engine/atlas"

// emberMount sets a great ember in a flower of metal.
func emberMount(x, y, radius float32, colour rgb) group {
	return group{
		metal(foil(8, radius*1.55), colour).cut(atlas.Rays(8, 0, radius*2).Turn(22.5)),
		jewel(circle(0, 0, radius), ember),
	}.move(x, y)
}

// lid shuts over an ember 40 in radius.
func lid() group {
	return group{metal(circle(0, 0, 42), slate, pewter).cut(trace("M0 0 Q30 -22 46 8").Around(7)), metal(circle(0, 0, 8), rust)}
}

// feather has a quill down its middle.
func feather(spine string, width float32, colours ...rgb) piece {
	return metal(band(spine, width*0.45, width*0.9, width, width*0.7, 0), colours...).cut(trace(spine))
}

// scales is rows of overlapping feathers, to cut a body with.
func scales(size float32) path {
	return trace("M0 0 C0 130 200 130 200 0 M100 97 C100 227 300 227 300 97").Scale(size/200, size/200).
		Repeat(9, size, 0).Repeat(9, 0, size*0.97).Move(-4.5*size, -4.5*size)
}

func cockBody() group {
	return all(
		group{
			metal(band("M-6 70 L-14 142", 26, 13, 13), brass), metal(band("M34 70 L30 142", 26, 13, 13), bronze),
			metal(trace("M-150 150 L-104 126 L-110 143 L96 143 L112 126 L160 126 L142 150 L160 174 L112 174 L96 157 L-110 157 L-104 174 Z"), slate, pewter).
				cut(trace("M-150 150 L-108 150 M-108 140 L-108 160 M96 140 L96 160 M96 150 L145 150")),
			metal(circle(8, 154, 22), brass).cut(trace("M-14 154 L30 154")),
			metal(trace("M-122 -92 C-142 -10 -96 92 6 96 C84 98 134 30 138 -62 C96 -26 40 -26 0 -44 C-30 -58 -48 -84 -60 -112 Z"), brass, rust, verdigris).
				cut(scales(40).Turn(-35)).ramp(-110, -60, 110, 70).scatter(0.25),
		},
		emberMount(-58, 10, 31, pewter))
}

func cockWing() group {
	return group{
		feather("M0 14 Q50 62 108 62", 34, slate), feather("M0 8 Q64 44 128 32", 36, verdigris), feather("M0 0 Q70 20 140 0", 36, pewter),
		metal(trace("M-12 -6 C10 -34 60 -24 78 -6 Q58 2 66 18 Q44 16 44 38 C16 40 -16 24 -12 -6 Z"), brass, bronze).cut(trace("M-10 0 L66 18 M-10 0 L74 -8 M-8 4 L44 38")),
	}
}

func cockHead() group {
	return group{
		metal(trace("M-30 -30 C-56 -52 -42 -76 -24 -56 C-28 -90 2 -94 2 -62 C16 -90 42 -78 26 -50 C50 -62 60 -38 34 -20 Z"), rust, 0xb8604c).cut(trace("M-24 -56 L-10 -26 M2 -62 L2 -26 M26 -50 L14 -22")),
		feather("M18 0 Q52 30 82 62", 30, bronze), feather("M8 6 Q36 46 52 88", 32, brass), feather("M-6 10 Q12 54 22 96", 32, bone), feather("M-18 10 Q-16 54 -6 90", 28, brass),
		metal(trace("M-38 10 C-56 40 -34 66 -22 44 Q-14 26 -22 8 Z"), 0xb8604c),
		metal(trace("M-34 -2 L-72 4 Q-54 16 -30 14 Z"), bronze), metal(trace("M-32 -24 Q-64 -24 -82 -2 L-32 0 Z"), bone),
		metal(trace("M-38 -20 C-26 -48 26 -48 36 -14 Q40 10 24 24 Q-6 36 -34 14 Z"), pewter, brass).cut(trace("M6 -40 Q22 -4 0 30")),
		jewel(trace("M-28 -10 Q-14 -26 6 -20 Q0 4 -28 -10 Z"), ember),
	}
}

func cockTail() group {
	return all(group{
		feather("M-62 56 C-20 50 20 70 30 124", 30, bronze), feather("M-62 48 C-10 10 62 30 70 108", 38, slate, pewter),
		feather("M-64 40 C-24 -40 90 -36 100 70", 44, rust, brass), feather("M-68 34 C-52 -96 90 -110 112 6", 46, verdigris, pewter),
		feather("M-72 30 C-86 -110 20 -160 92 -88", 42, brass, bronze),
	}, emberMount(-46, 30, 16, pewter))
}

// cockVane points up. Its letter is drawn over it, upright.
func cockVane() group {
	return group{
		metal(mirrored("M0 -62 Q16 -26 46 -2 L22 -6 L26 46 L0 32"), pewter, verdigris).cut(trace("M0 -62 L0 40 M-24 -6 L24 -6")),
		metal(circle(0, 2, 28), brass), glass(circle(0, 2, 21), ember),
	}
}

func greatBell() group {
	eye := group{metal(trace("M16 -44 Q40 -62 62 -46 Q42 -24 16 -44 Z"), soot).paint(trace("M20 -44 Q40 -38 58 -46")), metal(band("M10 -60 Q40 -80 68 -62", 11, 9, 2), pewter)}
	crown := group{
		feather("M30 -132 Q110 -130 168 -96", 30, slate), feather("M30 -138 Q120 -160 190 -146", 34, verdigris), feather("M24 -146 Q100 -190 172 -204", 34, pewter),
		metal(band("M10 -120 C70 -130 60 -190 16 -176", 18, 14), bronze),
	}
	return all(
		crown.paired(),
		group{
			metal(foil(3, 30).Turn(-90).Move(0, -162), brass).cut(atlas.Rays(3, 0, 40).Turn(90).Move(0, -162)),
			metal(bellOutline().Scale(1.42, 1.33).Move(0, -145), brass, bronze, verdigris).ramp(-120, -60, 150, 90).scatter(0.2).
				cut(trace("M-90 -96 Q0 -80 90 -96 M-110 4 Q0 22 110 4 M-140 76 Q0 104 140 76"), trace("M0 -200 L0 -88 M-40 -200 L-44 -90 M40 -200 L44 -90 M-56 10 L-74 88 M56 10 L74 88")),
			metal(trace("M-146 96 Q0 126 146 96 L142 122 Q0 152 -142 122 Z"), pewter, slate).cut(trace("M-120 90 L-120 150").Repeat(9, 30, 0)),
			metal(mirrored("M0 -62 L7 -56 L15 -10 L0 -3"), brass),
		},
		eye.paired(), emberMount(0, 50, 31, slate))
}

func clapper() group {
	return group{metal(band("M0 0 L0 100", 10, 16), slate), metal(mirrored("M0 84 C34 88 30 128 8 132 L0 150"), pewter).cut(trace("M0 80 L0 150"))}
}

func smallBell() group {
	return all(group{
		metal(circle(0, -64, 14), pewter), hole(circle(0, -64, 6)), metal(circle(0, 66, 13), slate),
		metal(bellOutline().Scale(0.68, 0.6).Move(0, -62), brass, bronze, verdigris).cut(bellBands().Scale(0.68, 0.6).Move(0, -62)).ramp(-50, -20, 70, 40),
	}, group{jewel(foil(4, 19), ember)})
}

// bellowsMouth is a wind's head with full cheeks, blowing down a nozzle.
func bellowsMouth() group {
	curl := group{
		metal(band("M40 -30 C90 -40 120 -90 84 -104 C60 -110 54 -80 74 -78", 34, 24, 14, 4), verdigris).cells(40, 40),
		metal(band("M6 -50 C30 -80 30 -118 0 -112 C-16 -106 -10 -88 2 -92", 30, 18, 10, 3), pewter).cells(40, 40),
	}
	return all(
		curl.stacked(),
		group{
			metal(level("M-62 0 C-66 -50 -20 -78 24 -74 C70 -70 96 -36 96 0"), brass, bronze).cut(courses(60, 44, 72).Move(10, 0)),
			metal(trace("M-44 -40 Q-24 -62 2 -50 Q-16 -32 -44 -40 Z"), soot), metal(band("M-54 -46 Q-26 -76 12 -62", 6, 12, 2), pewter),
			metal(band("M-54 46 Q-20 72 24 56", 6, 14, 2), pewter),
		},
		emberMount(-8, 4, 30, rust))
}

// bellowsJaw is the upper half of the nozzle, hinged at the origin.
func bellowsJaw() group {
	return group{metal(trace("M8 0 L8 -30 C-24 -16 -48 -16 -66 -38 L-74 -34 Q-66 -16 -70 0 Z"), pewter, slate).cut(trace("M-14 -30 L-14 0 M-56 -40 L-52 0"))}
}

func bellowsBoard() group {
	g := group{
		metal(band("M180 0 C230 0 250 -20 268 -4", 30, 18, 24), bronze), metal(circle(268, -4, 17), brass),
		metal(level("M-212 0 L-208 -18 C-100 -22 -20 -52 100 -50 C170 -48 206 -28 206 0"), rust, bronze).cut(trace("M-212 0 L210 0"), trace("M-150 -60 Q-130 0 -150 60").Repeat(5, 72, 0)),
		metal(band("M-190 0 C-120 -26 -90 26 -30 0 C10 -18 30 -24 50 0", 8, 14, 14, 8), verdigris).cells(50, 50),
		metal(foil(6, 40).Move(104, 0), pewter, slate).cut(atlas.Rays(6, 0, 44).Turn(30).Move(104, 0)), metal(circle(104, 0, 12), brass),
	}
	for _, at := range trace("M-60 -27 0 -34 50 -37 160 -28")[0] {
		g = all(g, group{metal(circle(at.X, at.Y, 6), brass)}.stacked())
	}
	return g
}

// pleat is one fold of leather, 100 tall, to be stretched between the boards.
func pleat() group {
	return group{metal(trace("M0 -6 L380 -50 L430 0 L380 50 L0 6 Z"), 0x8c6858, 0x5c4850).cut(trace("M0 0 L430 0"), trace("M110 -50 L130 0 L110 50").Repeat(3, 100, 0)).ramp(0, -10, 0, 10)}
}

func bellowsPipe() group {
	return group{
		metal(mirrored("M0 -74 L18 -90 L24 -76 L40 -84 Q28 -60 28 -40 L28 34 L12 80 L0 80"), pewter, slate).cut(trace("M-34 -56 Q0 -46 34 -56 M-30 34 L30 34 M0 -76 L0 -50 M-30 -30 Q0 -20 30 -30")),
		jewel(lancet(30, 48).Move(0, 30), ember),
	}
}

func indexSpine() group {
	return all(
		group{metal(band("M0 90 C20 120 -16 140 8 170", 18, 16, 20), rust)},
		group{
			metal(trace("M0 -96 L98 -118 L104 98 L0 116 Z"), rust, bronze).cells(60, 70),
			metal(trace("M72 -113 L102 -122 L104 -84 Q84 -90 72 -113 Z"), brass), metal(trace("M76 106 L108 102 L106 66 Q86 78 76 106 Z"), brass),
			metal(trace("M0 -88 Q40 -116 86 -100 L90 84 Q44 76 0 104 Z"), pewter),
			metal(trace("M0 -88 Q30 -124 74 -112 L76 66 Q32 62 0 100 Z"), bone).cut(trace("M0 -30 Q30 -62 76 -54 M0 40 Q30 8 76 12")).paint(trace("M12 -80 Q34 -104 64 -98").Repeat(12, 0, 13.5)),
		}.paired(),
		group{
			metal(level("M-66 0 Q0 -72 66 0"), slate, pewter).cut(atlas.Rays(12, 0, 70)),
			jewel(level("M-48 0 Q0 -50 48 0"), ember), metal(mirrored("M0 -22 Q12 0 0 22"), soot),
		})
}

// indexLeaf turns about the spine, at the origin.
func indexLeaf() group {
	return group{metal(trace("M0 -88 Q36 -140 120 -136 Q104 -50 122 40 Q50 44 0 100 Z"), bone, pewter).cut(trace("M0 0 Q50 -50 114 -50")).paint(trace("M20 -88 Q50 -120 100 -118").Repeat(9, 0, 16))}
}

func indexPage() group {
	return group{
		metal(trace("M-32 -42 Q0 -50 18 -44 L34 -26 Q28 10 36 42 Q0 34 -30 46 Q-38 0 -32 -42 Z"), bone).cut(trace("M-36 6 Q0 -2 34 4")).paint(trace("M-24 15 Q0 9 24 13").Repeat(3, 0, 9), trace("M6 -20 L24 -19 M6 -10 L24 -9")),
		metal(trace("M18 -44 L34 -26 L14 -24 Z"), slate), jewel(foil(4, 15).Move(-12, -20), ember),
	}
}

func eclipseSun() group {
	return all(
		group{metal(circle(0, 0, 118), brass, bronze).cut(atlas.Rays(24, 0, 120)), metal(circle(0, 0, 100), brass, rust).cut(trace("M0 0 Q70 -40 104 10").Around(10))},
		group{metal(leaf(52, 26).Move(44, 0), bone)}.around(10),
		emberMount(0, 0, 42, rust))
}

func eclipseCorona() group {
	return all(
		group{metal(trace("M100 -14 L168 0 L100 14 Z"), pewter).cut(trace("M100 0 L170 0"))}.turn(15).around(12),
		group{metal(band("M100 0 C124 -20 150 18 186 0", 36, 26, 12, 0), rust, brass).cut(trace("M134 -30 L134 30"))}.around(12))
}

func eclipseMoon() group {
	g := group{
		metal(circle(0, 0, 126), soot, 0x484458).cut(courses(70, 50, 92, 130).Move(-30, 0)),
		metal(trace("M-20 -124 C70 -134 128 -66 126 0 C128 66 70 134 -20 124 C30 100 46 70 44 50 L30 44 L44 36 L32 28 Q46 20 42 12 L14 6 Q40 -20 42 -40 C44 -80 20 -106 -20 -124 Z"), pewter, slate).
			cut(atlas.Rays(12, 0, 200).Move(-20, 0)),
		metal(trace("M56 -36 Q72 -48 92 -34 Q74 -18 56 -36 Z"), soot),
	}
	for _, at := range trace("M-70 -50 -30 10 -76 48 -20 -66")[0] {
		g = append(g, metal(atlas.Polygon(10, 17, 7).Turn(at.X).Move(at.X, at.Y), bone))
	}
	return g
}

func eclipseRay() group {
	return group{
		metal(band("M-30 -14 C-10 -50 14 -22 38 -42", 18, 20, 12, 0), rust), metal(band("M-30 14 C-10 50 14 22 38 42", 18, 20, 12, 0), rust),
		metal(trace("M-48 0 C-48 -36 -6 -36 16 -16 Q36 2 70 -6 Q44 24 16 24 C-6 36 -48 36 -48 0 Z"), brass, bronze).cut(trace("M-18 0 Q20 10 68 -5 M8 -22 Q18 0 8 28")),
		jewel(circle(-18, 0, 17), ember),
	}
}
