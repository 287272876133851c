package music

import (
	"github.com/mullion/mullion/engine/audio"
	"github.com/mullion/mullion/games/vitrail/view/internal/sound/internal/timbre"
)

// rose turns in five, three and two, in D minor. The menu's figure is its tune.
func rose() audio.Score {
	wheel := strain{
		"Dm | Bbmaj7 | Gm7 | Asus4 | Dm/F | C | Bb | A",
		`F5 - - A5 - - E6 - D6 - | D6 - - - - - A5 - F5 - | G5 - - Bb5 - - F6 - D6 - | E6 - - - . |
		 F6 - - E6 - - D6 - A5 - | C6 - - G5 - - E5 - G5 - | F5 - - Bb5 - - D6 - F5 - | E5 - - - .`,
	}
	spokes := strain{
		"Dm | Bbmaj7 | Gm7 | C7 | F | Gm | A7 | Dm",
		`F5 - - A5 - - E6 - D6 - | D6 - - - - - F6 - D6 - | Bb5 - - D6 - - G6 - F6 - | E6 - - C6 Bb5 |
		 A5 - - C6 - - G6 - F6 - | D6 - - Bb5 - - G5 - Bb5 - | A5 - - E5 - - G5 - C#6 - | D6 - - - .`,
	}
	light := strain{
		"Bb | F/A | Eb | Bb/D | Gm | Dm/F | Em7b5 | A7",
		`D5 - - F5 Bb5 | A5 - - G5 F5 | G5 - - Bb5 Eb6 | D6 - - C6 Bb5 |
		 Bb5 - A5 G5 - - D5 - G5 - | A5 - G5 F5 - - D5 - F5 - | G5 - - Bb5 - - D6 - E6 - | C#6 - - A5 G5`,
	}
	tracery := band{
		high(timbre.Bead, 0.06, 0.5, "1! 2 3 2! 3 4 3! 4 5! 4"),
		part(timbre.Harmonium, 0.034, -0.35, "1+2+3"),
	}
	turning := tracery.with(
		part(timbre.Pluck, 0.19, 0, "b - b? f - b? o - f -"),
		part(timbre.Drum, 0.25, 0, "x . . x . . x . . ."),
		part(timbre.Tabor, 0.11, 0.25, ". . x? . . x? . . G3 G3?"),
	)
	blazing := turning.with(
		part(timbre.FullOrgan, 0.03, -0.5, "2+3+4 - . 2+3+4 - . 2+3+4 . 2+3+4 ."),
		part(timbre.Brush, 0.095, 0.15, ". . . x . . . . x . | . . . x . . . x? x x?"),
		part(timbre.Shaker, 0.035, -0.3, "x x? x? x x? x? x x? x x?"),
	)
	hushed := tracery.with(part(timbre.Pedal, 0.12, 0, "b"))
	toll := part(timbre.TowerBell, 0.19, -0.2, "D4 | . | . | .")
	bell, glass := lead{timbre.Handbell, 0.2, 0.1, 0}, lead{timbre.Glass, 0.2, 0.1, 0}
	reed, organ := lead{timbre.Reed, 0.14, -0.1, -12}, lead{timbre.FullOrgan, 0.14, -0.1, -12}
	return audio.Score{
		Tempo: 152, Beats: 5,
		Intro: []audio.Section{hushed.with(toll).vamp("Dm | Bb/D | Gm/D | A")},
		Loop: []audio.Section{
			turning.play(wheel, reed),
			turning.play(spokes, reed, glass),
			blazing.play(light, lead{timbre.Reed, 0.125, 0, 0}),
			blazing.play(spokes, organ, bell),
			hushed.play(wheel, glass, lead{timbre.Rim, 0.08, -0.2, 0}),
			turning.play(light, bell),
			blazing.play(wheel, organ, bell),
			blazing.play(spokes, organ, glass),
		},
	}
}
