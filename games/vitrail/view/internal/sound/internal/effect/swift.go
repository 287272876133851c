package effect

import (
	"github.com/mullion/mullion/engine/audio"
	"github.com/mullion/mullion/games/vitrail/view/internal/sound/internal/timbre"
)

// Weapons holds each weapon's sound at each level: a plucked drop, a strum of three, a thin whistle
// and a rush of air. Every level adds a note.
var Weapons = [...][4]*audio.Sound{
	levels(strike(slide(nil, 5, 0, 150*ms), 0.14, g5), strike(shard, 0.035, c6, e6, g6)),
	levels(run(slide(hollow, 3, 0, 130*ms), 0.085, 24*ms, g4, c5, e5), after(72*ms, run(shard, 0.035, 20*ms, c6, d6, e6))),
	levels(strike(slide(nil, -4, 4*ms, 110*ms), 0.06, e7), strike(slide(hollow, -7, 4*ms, 90*ms), 0.022, a6, e6, a5)),
	levels(
		append(strike(air(2, -14, 50*ms, 620*ms), 0.15, c8), strike(slide(hollow, -9, 8*ms, 330*ms), 0.17, c3)...),
		after(60*ms, run(slide(hollow, -9, 8*ms, 250*ms), 0.06, 60*ms, g3, c4, e4))),
}

func levels(base, extras notes) (sounds [4]*audio.Sound) {
	for level := range sounds {
		sounds[level] = sound(50*ms, base, extras[:level])
	}
	return sounds
}

// What happens to a Swift.
var (
	Joined   = sound(0, run(timbre.Glass, 0.13, 70*ms, e5, g5, d6, c6))
	Switched = sound(0, strike(lead, 0.08, c6), after(35*ms, strike(timbre.Bead, 0.13, c6)))
	Hurt     = sound(80*ms, strike(slide(buzz, 12, 0, 420*ms), 0.2, a3-1, a3), strike(crash, 0.25, c7),
		strike(thump, 0.3, 38), run(shard, 0.12, 30*ms, 97, 91.5))
	Fell = sound(80*ms, strike(crash, 0.3, e7), strike(thump, 0.34, 33), run(shard, 0.12, 45*ms, 104, 99, 101.5, 94, 96.5, 89),
		after(150*ms, run(timbre.Glass, 0.17, 130*ms, e6, c6, a5, e5, a4)))
	Relit = sound(0, hold(swell(nil, 0.6, 0.4, -12, 260*ms), 0.16, 260*ms, c5),
		after(220*ms, run(timbre.Handbell, 0.15, 80*ms, e5, g5, d6, c6)))
)

// The thread, the prism and the flare.
var (
	ThreadJoined  = sound(250*ms, hold(timbre.Rim, 0.08, 200*ms, g5, d6))
	ThreadSnapped = sound(250*ms, strike(slide(buzz, 14, 0, 260*ms), 0.13, d4), strike(air(1, 0, 0, 40*ms), 0.2, g7))
	Swept         = sound(45*ms, strike(timbre.Bead, 0.085, c6))
	PrismPlanted  = sound(0, strike(lead, 0.12, c4), run(timbre.Glass, 0.11, 45*ms, c5, g5, e6))
	PrismSplit    = sound(140*ms, run(slide(nil, 0, 6*ms, 260*ms), 0.035, 22*ms, c7, e7, g7))
	PrismFaded    = sound(0, run(slide(nil, 1, 25*ms, 600*ms), 0.09, 90*ms, e6, g5, c5))
	PrismSnuffed  = sound(0, strike(air(1, 14, 15*ms, 350*ms), 0.3, c5), run(lead, 0.15, 70*ms, 66, 59))
	FlareReady    = sound(0, run(timbre.Handbell, 0.13, 110*ms, g6, c7, g6, c7))
	FlareSpent    = sound(0, hold(swell(hollow, 0.5, 0.7, -24, 250*ms), 0.26, 250*ms, c5))
	FlareBurst    = sound(0, strike(thump, 0.36, 36), strike(air(0, 10, 0, 1500*ms), 0.16, c8),
		hold(timbre.FullOrgan, 0.07, 450*ms, c3, g3, c4, e4), run(timbre.Glass, 0.1, 50*ms, c6, e6, g6, c7, e7, g7))
	Dissolved = sound(500*ms, after(120*ms, run(timbre.Bead, 0.07, 55*ms, c8, a7, g7, e7, d7, c7, a6, g6)))
)

// The panes that can be picked up.
var (
	Repair       = sound(0, hold(timbre.Harmonium, 0.07, 250*ms, c4, e4, g4), run(timbre.Glass, 0.12, 110*ms, g5, c6))
	Level        = sound(0, run(timbre.FullOrgan, 0.12, 60*ms, c5, e5, g5, c6), after(240*ms, strike(timbre.Handbell, 0.16, e6)))
	LongerThread = sound(0, hold(swell(nil, 1, 0, -12, 220*ms), 0.14, 260*ms, d6), after(220*ms, strike(timbre.Glass, 0.12, a6)))
	SparePrism   = sound(0, run(timbre.Bead, 0.16, 55*ms, c6, g6, e6, c7, g6, e7))
)

// The course of a match, and the menus.
var (
	Checkpoint = sound(0, run(timbre.Handbell, 0.16, 250*ms, g5, e5, c6))
	LifeLost   = sound(0, after(500*ms, run(timbre.TowerBell, 0.3, 600*ms, a3, a3)))
	Resumed    = sound(0, run(timbre.Reed, 0.14, 120*ms, g4, c5, d5, g5))
	Move       = sound(0, strike(slide(nil, 0, 0, 120*ms), 0.09, g6), strike(shard, 0.025, g7))
	Accept     = sound(0, run(timbre.Glass, 0.12, 60*ms, g5, d6))
	Back       = sound(0, run(timbre.Bead, 0.13, 60*ms, g5, d5))
)
