package art

import "github.com/mullion/mullion/engine/atlas"

// Swift is a player's bird, seen from above. Wing is its upper wing, hinged at the origin; the lower is its reflection.
type Swift struct{ Body, Wing *atlas.Sprite }

// Plumage is the glass of one seat, from its palest pane to its deepest.
type Plumage [3]atlas.RGB

func newSwift(s *atlas.Sheet, seat int, c Plumage) Swift {
	body, wing := swiftBody(c).actor(1.9), swiftWing(seat, c).actor(1.9)
	body.Halo, wing.Halo = 9, 9
	return Swift{Body: s.Add(body), Wing: s.Add(wing)}
}

func swiftBody(c Plumage) group {
	return all(
		group{glass(trace("M-12 1 L-14 -5 C-26 -7 -36 -10 -48 -15 C-40 -7 -34 -3 -27 1 Z"), c[1])}.stacked(),
		group{
			glass(trace("M26 -3.4 L37 0 L26 3.4 Z"), 0xffe9a0),
			glass(level("M-28 0 C-20 -5 -8 -10 5 -9.5 C10 -9 12 -7.5 15 -7.5 C23 -9 29 -5 29 0"), 0xffffff, c[0], c[1]).
				cut(trace("M14 -9 Q9 0 14 9 M-11 -9 Q-17 0 -11 9")).ramp(26, 0, -30, 0).paint(circle(22, -3.6, 0.7), circle(22, 3.6, 0.7)),
		})
}

// swiftWing gives each seat a shape of its own, so that players are told apart without colour.
func swiftWing(seat int, c Plumage) group {
	outline, cuts := "", ""
	switch seat {
	case 0: // a scythe
		outline = "M12 0 C16 -20 -2 -36 -36 -41 C-20 -30 -10 -17 -9 0 Z"
		cuts = "M2 -3 C4 -18 -8 -30 -30 -39 M12 -14 L2 -13 M-4 -22 L-15 -18"
	case 1: // fingered
		outline = "M12 0 C17 -18 6 -36 -16 -42 Q-12 -35 -8 -31 L-27 -33 Q-21 -25 -14 -22 L-28 -19 Q-21 -13 -13 -11 L-20 -5 L-8 0 Z"
		cuts = "M8 -22 L-9 -31 M5 -14 L-15 -22 M2 -7 L-14 -11 M9 -25 Q6 -12 -1 -3"
	case 2: // round
		outline = "M11 0 C20 -18 10 -39 -8 -39 C-20 -39 -22 -31 -17 -26 C-27 -22 -25 -14 -17 -12 C-20 -5 -14 -1 -8 0 Z"
		cuts = "M3 -13 L5 -36 M3 -13 L-18 -27 M3 -13 L-18 -12 M3 -13 L14 -8"
	default: // swept forward to a wrist
		outline = "M11 0 L9 -11 L20 -27 Q-2 -39 -30 -39 Q-12 -31 -3 -23 Q-10 -12 -17 -6 L-8 0 Z"
		cuts = "M20 -27 L-4 -23 M9 -11 L-10 -13 M4 -35 L-4 -23"
	}
	return group{glass(trace(outline), c[0], c[1], c[2]).cut(trace(cuts)).ramp(12, -6, -24, -34)}
}

func prism() group {
	return group{
		glass(trace("M0 -34 L20 -8 L14 22 L0 34 L-14 22 L-20 -8 Z"), 0xff8a6a, 0xffe46a, 0x7dff9a, 0x6ad4ff, 0xa79aff).
			cut(trace("M0 -34 L0 34 M-20 -8 L0 2 L20 -8 M-14 22 L0 2 L14 22")).ramp(-14, -18, 14, 22).scatter(0),
		jewel(trace("M0 -17 L9 0 L0 19 L-9 0 Z"), 0xd8f6ff),
	}
}

// fallen is the ember that a Swift leaves: a flame between folded wings.
func fallen() group {
	return all(
		group{glass(trace("M0 24 C18 22 28 6 25 -16 C18 -4 12 4 0 8 Z"), 0xffffff).cut(trace("M10 4 L17 17"))}.paired(),
		group{jewel(trace("M0 16 C-16 12 -13 -4 -4 -12 C0 -17 1 -22 0 -28 C12 -18 19 10 0 16 Z"), 0xffffff)})
}

// medallion is a loose pane that can be picked up. Its emblem tells what it gives.
func medallion(colour rgb, emblem ...piece) group {
	return all(group{glass(foil(4, 31).Turn(45), colour).cut(atlas.Rays(4, 0, 40))}, emblem)
}

func repairPane() group {
	return medallion(0x2fd870, jewel(mirrored("M0 -7 C6 -21 23 -12 15 2 Q9 11 0 18"), 0xeafff0))
}

func levelPane() group {
	chevron := mirrored("M0 -19 L15 -5 L15 4 L0 -8")
	return medallion(0xffb81f, glass(chevron, 0xffffff), glass(chevron.Move(0, 14), 0xffffff))
}

func threadPane() group {
	return medallion(0x2fb9ff, glass(band("M-15 7 C-4 -18 4 18 15 -7", 7), 0xffffff), jewel(circle(-15, 7, 6), 0xffffff), jewel(circle(15, -7, 6), 0xffffff))
}

func prismPane() group {
	return medallion(0x8f7bff, glass(trace("M0 -20 L13 -3 L0 20 L-13 -3 Z"), 0xffffff).cut(trace("M-13 -3 L13 -3")))
}
