package effect

import (
	"github.com/mullion/mullion/engine/audio"
	"github.com/mullion/mullion/games/vitrail/view/internal/sound/internal/timbre"
)

// A bolt landing, and what it breaks. Armour is a dull knock and a weak point a bright one.
var (
	Armour    = sound(70*ms, strike(lead, 0.17, 56))
	WeakPoint = sound(60*ms, strike(shard, 0.12, g6), strike(air(1, 0, 0, 70*ms), 0.06, c8))
	// KillChime goes with each kill, and climbs with the combo.
	KillChime  = sound(60*ms, strike(timbre.Glass, 0.1, c5))
	SmallBreak = sound(50*ms, strike(air(0, 4, 0, 220*ms), 0.17, g7), strike(slide(nil, 14, 0, 150*ms), 0.16, 45),
		after(20*ms, run(shard, 0.07, 37*ms, 101, 96.5, 105)))
	LargeBreak = sound(80*ms, strike(crash, 0.24, c7), strike(thump, 0.32, 38), strike(lead, 0.16, 50),
		after(25*ms, run(shard, 0.085, 48*ms, 98, 103.5, 94, 100.5, 106, 96)))
	CoreBreak = sound(500*ms, strike(air(0, 8, 0, 1900*ms), 0.22, c7), strike(rumble, 0.45, 34), strike(thump, 0.36, 33),
		strike(timbre.TowerBell, 0.22, a3),
		run(shard, 0.1, 85*ms, 92, 104, 97.5, 107, 95, 101, 109, 98.5, 105.5, 94, 102, 108))
)

// Attacks, and the wind-up that announces them.
var (
	WindUp = sound(160*ms, hold(swell(buzz, 0.8, 0.3, -9, 200*ms), 0.06, 200*ms, 63))
	Dart   = sound(90*ms, strike(air(5, 14, 12*ms, 330*ms), 0.22, 85))
	// Shots is in the order of the shapes: bead, needle, drop, smoke, blade and orb.
	Shots = [...]*audio.Sound{
		sound(90*ms, strike(slide(hollow, 7, 0, 130*ms), 0.1, 58)),
		sound(90*ms, strike(slide(buzz, 10, 0, 80*ms), 0.08, 75), strike(air(3, 0, 0, 50*ms), 0.08, 99)),
		sound(90*ms, strike(slide(nil, -13, 3*ms, 170*ms), 0.14, 66)),
		sound(200*ms, strike(air(1, 7, 35*ms, 380*ms), 0.2, 66)),
		sound(120*ms, strike(air(7, -9, 20*ms, 300*ms), 0.13, 97), strike(timbre.Anvil, 0.06, 87)),
		sound(150*ms, strike(slide(buzz, 8, 15*ms, 520*ms), 0.12, 42, 42.4)),
	}
	// Toll is the Carillon's great bell, and Peal one of its small ones.
	Toll = sound(200*ms, strike(timbre.TowerBell, 0.4, a3))
	Peal = sound(0, strike(timbre.TowerBell, 0.2, c5))
)

// Hazards: each that comes and goes has a warning, and a sound as it starts.
var (
	PourWarning    = sound(200*ms, run(slide(nil, -10, 4*ms, 110*ms), 0.1, 85*ms, 52, 57, 50, 59, 55))
	Pour           = sound(200*ms, strike(air(0, -5, 90*ms, 1500*ms), 0.13, 102), strike(air(1, 5, 70*ms, 1300*ms), 0.26, 48))
	HammerWarning  = sound(200*ms, run(lead, 0.09, 62*ms, 70, 71, 72, 73))
	Hammer         = sound(100*ms, strike(timbre.Anvil, 0.24, a4, 64.3), strike(thump, 0.36, 35))
	CurrentWarning = sound(300*ms, strike(air(9, -3, 160*ms, 900*ms), 0.2, a5))
	Current        = sound(300*ms, hold(swell(hollow, 0.4, 0.8, -1, 500*ms), 0.12, 700*ms, a3, e4))
	BeamWarning    = sound(300*ms, hold(swell(nil, 1, 0.1, -14, 500*ms), 0.055, 550*ms, a6, a6+0.3))
	Beam           = sound(300*ms, strike(slide(buzz, 2, 10*ms, 1600*ms), 0.1, 45, 45.25, e3), strike(air(2, 6, 0, 900*ms), 0.1, a7))
)

// Bosses.
var (
	BossArrives = sound(0, strike(rumble, 0.4, 36), hold(swell(buzz, 0.9, 0.3, -2, 900*ms), 0.11, 1700*ms, 33, 45, 51))
	BossChanges = sound(0, strike(crash, 0.24, g6), strike(rumble, 0.36, 40), run(timbre.Anvil, 0.17, 140*ms, 63, 60, 57),
		after(400*ms, hold(swell(buzz, 0.9, 0.3, -7, 600*ms), 0.1, 800*ms, 45, 46)))
	BossDying = sound(0, strike(slide(buzz, 19, 40*ms, 4500*ms), 0.13, 33, 39.3), strike(air(1, 24, 200*ms, 4500*ms), 0.24, 45))
	Wind      = sound(500*ms, run(slide(buzz, -3, 30*ms, 300*ms), 0.06, 130*ms, 80, 77), hold(swell(nil, 0, 1, -12, 700*ms), 0.17, 900*ms, c4))
	Inhale    = sound(500*ms, hold(swell(hollow, 0.15, 1, -17, 1200*ms), 0.19, 1400*ms, a4))
	Exhale    = sound(500*ms, strike(air(1, 17, 120*ms, 2800*ms), 0.3, c4), hold(timbre.Harmonium, 0.07, 900*ms, 45, e3))
)
