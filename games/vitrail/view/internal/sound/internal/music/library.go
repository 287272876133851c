package music

import (
	"github.com/mullion/mullion/engine/audio"
	"github.com/mullion/mullion/games/vitrail/view/internal/sound/internal/timbre"
)

// library is a waltz on tiptoe in B minor, for a musical box.
func library() audio.Score {
	tiptoe := strain{
		"Bm | Bm/A# | Bm/A | E/G# | Gmaj7 | Em6 | C#m7b5 | F#7",
		`F#5 . B5 C#6 D6 . | C#6 - F#5 | F#5 . B5 C#6 D6 . | E6 - G#5 |
		 F#6 . D6 . B5 G5 | C#6 . B5 . G5 E5 | G5 F#5 G5 B5 E6 - | A#5 - .`,
	}
	candle := strain{
		"Bm | D7/A | G | B7/F# | Em | C | Bm/F# - F#7 | Bm",
		`F#5 . B5 C#6 D6 . | C6 - F#5 | G5 . B5 D6 F#6 . | D#6 - A5 |
		 G5 . B5 . E6 G6 | E6 . C6 . G5 E5 | D5 F#5 B5 - A#5 C#6 | B5 - .`,
	}
	pages := strain{
		"Gmaj7 | A | F#m7 | Bm | Gm | D/F# | Em7 | F#sus4 - F#",
		"B4 D5 A5 | E5 - - - D5 C#5 | A4 C#5 E5 | D5 - F#5 | Bb5 - - A5 G5 - | F#5 - D5 | E5 G5 D6 | B5 - A#5",
	}
	moths := strain{
		"Em | Bm/D | C | Bm | Em | G7 | F#7 | F#7",
		`B5 C6 B5 G5 E5 G5 | F#5 G5 F#5 D5 B4 D5 | E5 G5 C6 E6 D6 C6 | B5 - . |
		 B5 C6 B5 G5 B5 E6 | F6 E6 D6 B5 G5 F5 | F#5 G5 F#5 E5 C#5 A#4 | F#5 . .`,
	}
	clock := band{
		part(timbre.Pluck, 0.2, 0, "b - ."),
		part(timbre.Bead, 0.07, -0.4, ". 2+3+4 2+3+4?"),
		part(timbre.Shaker, 0.028, 0.5, "x? x x"),
	}
	dust := clock.with(part(timbre.Rim, 0.04, 0.4, "1+3"), part(timbre.Drum, 0.18, 0, "x | x?"))
	dance := clock.with(
		part(timbre.Harmonium, 0.034, 0.35, "1+2+3 - 1+2+3?"),
		part(timbre.Drum, 0.21, 0, "x | x . . . . x?"),
		part(timbre.Brush, 0.065, 0.15, ". x x? | . . x . x? x?"),
	)
	box, glass := lead{timbre.Bead, 0.22, 0.1, 0}, lead{timbre.Glass, 0.23, 0.1, 0}
	reed, rim := lead{timbre.Reed, 0.13, -0.15, -12}, lead{timbre.Rim, 0.13, 0, 0}
	return audio.Score{
		Tempo: 138, Beats: 3,
		Intro: []audio.Section{dust.with(part(timbre.TowerBell, 0.2, 0.2, "B3 | .")).vamp("Bm | Bm | Bm | F#7")},
		Loop: []audio.Section{
			dust.play(tiptoe, glass),
			dust.play(candle, glass),
			dance.play(pages, rim),
			dance.play(moths, box),
			dance.play(tiptoe, reed),
			dance.play(candle, reed, glass),
			dust.play(pages, lead{timbre.Handbell, 0.22, 0, 0}),
			dance.play(pages, reed, rim),
			dust.play(moths, box, reed),
			dance.play(candle, glass, rim),
		},
	}
}
