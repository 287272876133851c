package music

import (
	"github.com/mullion/mullion/engine/audio"
	"github.com/mullion/mullion/games/vitrail/view/internal/sound/internal/timbre"
)

// tide is a boat song in C minor. Each beat rocks in three.
func tide() audio.Score {
	ebb := strain{
		"Cm | Abmaj7 | Eb | Bb/D | Fm7 | Cm/Eb | Dm7b5 | Gsus4 G",
		`G4 - - C5 - D5 Eb5 - - - D5 C5 | G5 - - - - - Eb5 - - C5 - - | Bb4 - - Eb5 - F5 G5 - - - Ab5 G5 | F5 - - . |
		 Ab5 - - - G5 F5 C5 - - Eb5 - F5 | G5 - - - F5 Eb5 C5 - - G4 - - | Ab4 - C5 D5 - F5 Ab5 - - G5 - F5 | G5 - D5 .`,
	}
	flood := strain{
		"Cm | Abmaj7 | Eb | Gm | Ab | Fm Db | Cm/G G7 | Cm",
		`G4 - - C5 - D5 Eb5 - - - F5 G5 | C6 - - - - - G5 - - Eb5 - - | G5 - - Bb5 - G5 Eb5 - - - F5 G5 | D5 - - . |
		 C5 - Eb5 Bb5 - - Ab5 - - Eb5 - - | Ab5 - G5 F5 - - F5 - Eb5 Db5 - - | C5 - - Eb5 - - D5 - - B4 - - | C5 - - .`,
	}
	open := strain{
		"Ab | Bb/Ab | Gm7 | Cm7 | Fm7 | Bb7 | Ebmaj7 | G7",
		`C6 - Eb6 C6 | D6 - - - - - Bb5 - - F5 - - | Bb5 - D6 Bb5 | C6 - - - - - G5 - - Eb5 - - |
		 Ab5 - - G5 - Ab5 C6 - - Eb6 - - | D6 - - C6 - Bb5 F5 - - Ab5 - - | G5 - Bb5 D6 | B5 - G5 F5`,
	}
	water := band{
		part(timbre.Bead, 0.085, 0.45, "1 2 3 4 5 6 7 6 5 4 3 2"),
		part(timbre.Pedal, 0.12, 0, "b b"),
		part(timbre.Surf, 0.035, -0.6, "x . | ."),
	}
	rowing := water.with(
		part(timbre.Harmonium, 0.04, -0.35, "1+2+3 1+2+3"),
		part(timbre.Drum, 0.22, 0, "x . . . . x? x . . . . ."),
		part(timbre.Tabor, 0.1, 0.25, ". . . x . . . . . x . G3?"),
	)
	racing := rowing.with(
		part(timbre.Shaker, 0.035, -0.4, "x . x? x . x? x . x? x x? x?"),
		part(timbre.Brush, 0.08, 0.15, ". x . x"),
	)
	reed, organ := lead{timbre.Reed, 0.14, -0.05, 0}, lead{timbre.FullOrgan, 0.12, -0.1, -12}
	glass, rim := lead{timbre.Glass, 0.2, 0.15, 0}, lead{timbre.Rim, 0.11, 0, 0}
	return audio.Score{
		Tempo: 96, Beats: 4,
		Intro: []audio.Section{water.vamp("Cm | Abmaj7/C")},
		Loop: []audio.Section{
			rowing.play(ebb, reed),
			racing.play(flood, reed),
			rowing.play(open, rim, glass),
			water.with(part(timbre.Harmonium, 0.03, -0.35, "1+2+3 1+2+3")).play(ebb, lead{timbre.Glass, 0.23, 0, 12}),
			racing.play(open, organ, glass),
			racing.play(flood, reed, organ),
		},
	}
}
