package music

import (
	"github.com/mullion/mullion/engine/audio"
	"github.com/mullion/mullion/games/vitrail/view/internal/sound/internal/timbre"
)

// orchard is a morning tune in G major that keeps landing ahead of the beat.
func orchard() audio.Score {
	flight := strain{
		"G | D/F# | Em | Cmaj7 | G/B | Am7 | C | D",
		`B4 - D5 A5 - - G5 - | F#5 - - D5 - - A4 - | G4 - B4 F#5 - - E5 - | E5 - - - . C5 D5 E5 |
		 D5 - - G5 - - B5 - | A5 - G5 E5 - - C5 - | E5 - G5 - C6 - B5 A5 | - - - - . . . .`,
	}
	home := strain{
		"G | D/F# | Em | Cmaj7 | Am7 | Bm7 | C D | G",
		`B4 - D5 A5 - - G5 - | F#5 - - A5 - - D6 - | B5 - - G5 - - E5 F#5 | G5 - - - . E5 G5 B5 |
		 C6 - B5 A5 - - E5 - | B5 - A5 F#5 - - D5 - | E5 - G5 - A5 - F#5 G5 | - - - - . . . .`,
	}
	boughs := strain{
		"Cmaj7 | D/C | Bm7 | Em | Am7 | A7/C# | Dsus4 | D",
		`G5 - - - - - E5 G5 | A5 - - - F#5 - D5 - | F#5 - - - - - D5 F#5 | G5 - - - E5 - B4 - |
		 C5 - E5 - G5 - B5 - | A5 - - G5 - - E5 - | G5 - - - A5 - G5 - | F#5 - - - . D5 C5 A4`,
	}
	cloud := strain{
		"Eb | F | G | G | Eb | F | Am7 | D7",
		`G5 - Bb5 - | A5 - C6 A5 | B5 - - D6 | B5 - - . |
		 G5 Bb5 F6 Eb6 | C6 - A5 F5 | E5 G5 A5 C6 | D6 - - .`,
	}
	dew := band{
		high(timbre.Bead, 0.06, 0.5, "1 3 2 4 3 2 4 3"),
		part(timbre.Harmonium, 0.032, -0.35, "1+2+3 1+2+3"),
	}
	walking := dew.with(
		part(timbre.Pluck, 0.19, 0, "b - . b . . o b"),
		part(timbre.Drum, 0.24, 0, "x . . x? x . . ."),
		part(timbre.Shaker, 0.035, -0.4, "x? x x? x x? x x? x"),
	)
	running := walking.with(part(timbre.Brush, 0.1, 0.15,
		". x . x | . x . x | . x . x | . . . . x . . . . . x? . x . x? x"))
	gliding := dew.with(
		part(timbre.Pedal, 0.12, 0, "b"),
		part(timbre.Tabor, 0.13, 0.25, "x . . x? . . G3 ."),
	)
	glass, reed := lead{timbre.Glass, 0.26, 0.05, 0}, lead{timbre.Reed, 0.125, -0.1, 0}
	rim, bell := lead{timbre.Rim, 0.12, 0, 0}, lead{timbre.Handbell, 0.13, 0.25, 0}
	under := part(timbre.Reed, 0.07, -0.45, "3 - - 2 | 3 - 4 -")
	return audio.Score{
		Tempo: 132, Beats: 4,
		Intro: []audio.Section{dew.with(part(timbre.Pedal, 0.1, 0, "b")).vamp("G | A/G | C/G | Dsus4 D")},
		Loop: []audio.Section{
			walking.play(flight, glass),
			running.with(under).play(home, glass),
			running.play(boughs, reed),
			running.play(home, reed, bell),
			gliding.play(cloud, rim, bell),
			walking.with(under).play(boughs, glass),
			running.play(flight, reed, bell),
			running.with(under).play(home, reed, glass),
		},
	}
}
