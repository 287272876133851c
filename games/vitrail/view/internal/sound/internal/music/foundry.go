package music

import (
	"github.com/mullion/mullion/engine/audio"
	"github.com/mullion/mullion/games/vitrail/view/internal/sound/internal/timbre"
)

// FoundryTempo is the tempo of the Bell Foundry and its boss, in beats a minute. The stage's
// hammers fall on these beats.
const FoundryTempo = 120

// foundry is a work song in E minor, square on the beat, with a peal of changes in the middle.
func foundry() audio.Score {
	work := strain{
		"Em | Em | A/E | Em | C | D | Bsus4 | B7",
		`E5 - E5 - B4 - E5 F#5 | G5 - F#5 E5 B5 - - - | A5 - A5 - C#6 - A5 F#5 | G5 - F#5 D5 E5 - - - |
		 E5 - G5 - C6 - B5 G5 | F#5 - A5 - D6 - C6 A5 | B5 - F#5 - E5 - F#5 - | D#5 - - - B4 - . .`,
	}
	pour := strain{
		"Em | G | A | C | Em/B | Am | C B7 | Em",
		`E5 - E5 - B4 - E5 F#5 | G5 - A5 B5 D6 - - - | C#6 - C#6 - A5 - B5 C#6 | E6 - D6 C6 G5 - - - |
		 B5 - G5 - E5 - G5 B5 | C6 - A5 - E5 - A5 C6 | G5 - E5 - F#5 - D#5 - | E5 - - - - - . .`,
	}
	// From bar to bar neighbouring bells swap places, as ringers do it.
	changes := strain{
		"G | Em | Cmaj7 | D | G/B | Cmaj7 | Am7 | Bsus4 B",
		`D6 B5 A5 G5 E5 D5 - - | B5 D6 G5 A5 D5 E5 - - | B5 G5 D6 D5 A5 E5 - - | G5 B5 D5 D6 E5 A5 - - |
		 G5 D5 B5 E5 D6 A5 - - | D5 G5 E5 B5 A5 D6 - - | D5 E5 G5 A5 B5 D6 - - | E6 - B5 - F#5 - D#5 -`,
	}
	embers := strain{
		"Am | Em/G | F | Em | Am | C | F#m7b5 | B7",
		"C5 - - E5 | B4 - - G4 | A4 C5 F5 E5 | E5 - B4 - | C5 E5 B5 A5 | G5 - - E5 | A5 - F#5 C5 | B4 D#5 F#5 A5",
	}
	hammers := band{
		part(timbre.Drum, 0.25, 0, "x! x x x"),
		part(timbre.Anvil, 0.085, 0.4, ". . B5 . . . B5 E6?"),
		part(timbre.Pluck, 0.18, 0, "b b? o b? b b? f o?"),
	}
	bellows := hammers.with(part(timbre.FullOrgan, 0.032, -0.4, ". 1+2+3 . 1+2+3 . 1+2+3 . 1+2+3"))
	blast := bellows.with(
		part(timbre.Shaker, 0.035, -0.3, "x . x? x? x . x? x? x . x? x? x . x? x?"),
		part(timbre.Brush, 0.09, 0.1, ". x . x | . x . x | . x . x | . . x . . x? x x"),
	)
	cooling := band{
		part(timbre.Drum, 0.22, 0, "x x? x? x?"),
		part(timbre.Pedal, 0.11, 0, "b"),
		part(timbre.Harmonium, 0.036, -0.3, "1+2+3"),
		high(timbre.Bead, 0.06, 0.5, ". 3 . 2 . 4 . 2"),
	}
	toll := part(timbre.TowerBell, 0.2, -0.2, "E4 | . | . | .")
	bell, reed := lead{timbre.Handbell, 0.23, 0.05, 0}, lead{timbre.Reed, 0.14, -0.1, -12}
	return audio.Score{
		Tempo: FoundryTempo, Beats: 4,
		Intro: []audio.Section{hammers.with(toll).vamp("Em | Em | Em | Em D")},
		Loop: []audio.Section{
			bellows.play(work, bell),
			blast.play(pour, bell, reed),
			hammers.with(part(timbre.Harmonium, 0.036, -0.3, "1+2+3 1+2+3")).play(changes, bell),
			cooling.play(embers, lead{timbre.Reed, 0.13, 0, 0}),
			blast.play(work, lead{timbre.FullOrgan, 0.15, 0, -12}),
			blast.play(pour, bell, reed),
			blast.play(changes, bell, lead{timbre.Bead, 0.09, -0.4, 12}),
		},
	}
}
