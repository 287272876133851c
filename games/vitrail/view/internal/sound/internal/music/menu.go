package music

import (
	"github.com/mullion/mullion/engine/audio"
	"github.com/mullion/mullion/games/vitrail/view/internal/sound/internal/timbre"
)

// menu is a slow air in D major, in three. Its middle turns to the minor.
func menu() audio.Score {
	question := strain{
		"D | Bm | G | A | D/F# | Em7 | Gmaj7 | Asus4 - A",
		`F#5 A5 E6 | D6 - B5 | B5 - A5 G5 F#5 G5 | E5 |
		 F#5 A5 E6 | D6 - - - B5 G5 | F#5 - - G5 B5 - | A5 - .`,
	}
	answer := strain{
		"D | Bm | G | F#7 | Bm | G | D/A - A7 | D",
		`F#5 A5 E6 | D6 - F#6 | E6 D6 B5 | C#6 - A#5 |
		 B5 D6 F#5 | G5 - - A5 B5 - | A5 - - F#5 E5 C#5 | D5 - .`,
	}
	shadow := strain{
		"Bb | F/A | Gm | Dm | Bb | C | Asus4 | A7",
		`D5 F5 C6 | A5 - - - G5 F5 | Bb4 D5 A5 | F5 - - - E5 D5 |
		 F5 - - G5 A5 Bb5 | C6 G5 E5 | D5 - E5 | C#5 E5 G5`,
	}
	still := band{
		part(timbre.Harmonium, 0.04, -0.3, "1+2+3 - 1+2+3?"),
		part(timbre.Pedal, 0.1, 0, "b"),
	}
	flowing := still.with(part(timbre.Bead, 0.085, 0.45, "1 3 4 5 4 3"))
	full := flowing.with(
		part(timbre.Handbell, 0.06, -0.55, ". 4 3"),
		part(timbre.Drum, 0.16, 0, "x . . . . x?"),
	)
	glass, rim, reed := lead{timbre.Glass, 0.25, 0.1, 0}, lead{timbre.Rim, 0.1, -0.1, 0}, lead{timbre.Reed, 0.14, -0.1, -12}
	return audio.Score{
		Tempo: 88, Beats: 3,
		Intro: []audio.Section{flowing.vamp("Dadd9 | Gmaj7/D")},
		Loop: []audio.Section{
			flowing.play(question, glass),
			flowing.play(answer, glass),
			still.with(high(timbre.Bead, 0.06, 0.5, "4 3 2 3 2 1")).play(shadow, reed, rim),
			full.play(question, reed, rim),
			full.play(answer, glass, reed),
		},
	}
}

// ending broadens the menu's air into a hymn in four, and takes it to the top of its range.
func ending() audio.Score {
	verse := strain{
		"D | Bm | G D/F# | Em7 A | D | Bm F#m | G Em7 | Asus4 A",
		`F#5 A5 E6 - | D6 - - B5 | B5 - A5 G5 A5 - F#5 - | G5 F#5 E5 - |
		 F#5 A5 E6 - | D6 - C#6 A5 | B5 - - A5 G5 - B5 - | A5 - - .`,
	}
	rising := strain{
		"G | A/G | F#m | Bm | Em7 | D/F# | Gmaj7 | Asus4 A7",
		`B4 D5 A5 G5 | C#5 E5 B5 A5 | A5 - - G5 F#5 - C#5 - | D5 - - F#5 |
		 G5 B5 F#6 E6 | D6 - A5 - | B5 C#6 D6 F#6 | E6 - - .`,
	}
	landing := strain{
		"D | F#7 | Bm D/A | G Gm | D/A | Em7 A7 | G/D | D",
		`F#5 A5 E6 D6 | C#6 - F#6 E6 | D6 - - C#6 D6 - F#6 - | G6 - D6 Bb5 |
		 A5 D6 F#6 - | G5 B5 E6 C#6 | D6 | - - - .`,
	}
	hymn := band{
		part(timbre.Harmonium, 0.045, -0.3, "1+2+3 1+2+3"),
		part(timbre.Pedal, 0.11, 0, "b b"),
	}
	lit := hymn.with(part(timbre.Bead, 0.08, 0.45, "1 3 4 5 6 5 4 3"), part(timbre.Drum, 0.16, 0, "x . x? ."))
	pealing := lit.with(
		high(timbre.Handbell, 0.05, -0.55, "4 3 2 1"),
		part(timbre.Brush, 0.05, 0.2, ". . x . . . x x?"),
	)
	glass, reed := lead{timbre.Glass, 0.23, 0.1, 0}, lead{timbre.Reed, 0.14, -0.1, -12}
	organ := lead{timbre.FullOrgan, 0.13, -0.1, -12}
	return audio.Score{
		Tempo: 84, Beats: 4,
		Intro: []audio.Section{hymn.with(high(timbre.Handbell, 0.12, 0.2, "6 5 4 3 4 3 2 1")).vamp("G | Asus4 A")},
		Loop: []audio.Section{
			hymn.play(verse, glass, lead{timbre.Rim, 0.06, -0.2, 0}),
			lit.play(rising, reed),
			pealing.play(landing, glass, organ),
			lit.play(verse, reed),
			lit.play(rising, glass, reed),
			pealing.play(landing, glass, organ),
		},
	}
}

// cleared is a fanfare, then a quiet rocking for as long as the results stand.
func cleared() audio.Score {
	fanfare := strain{"Bb C | D", "D5 F5 C6 Bb5 E5 G5 D6 C6 | F#5 A5 E6 D6 - - - -"}
	organ := band{
		part(timbre.FullOrgan, 0.05, -0.2, "1+2+3 1+2+3 | 1+2+3+4"),
		part(timbre.Pedal, 0.13, 0, "b b | b"),
		part(timbre.Drum, 0.22, 0, "x . x x? | x!"),
	}
	rest := band{
		part(timbre.Harmonium, 0.048, -0.3, "1+2+3"),
		part(timbre.Bead, 0.08, -0.5, ". 1 2 3 4 3 2 1"),
		part(timbre.Pedal, 0.1, 0, "b"),
		high(timbre.Glass, 0.2, 0.4, "1 2 3 5 | 4 - 3 -"),
	}
	return audio.Score{
		Tempo: 108, Beats: 4,
		Intro: []audio.Section{organ.play(fanfare, lead{timbre.Handbell, 0.22, 0.1, 0})},
		Loop:  []audio.Section{rest.vamp("Dadd9 | Gmaj7/D | Bm7 | Gadd9 | D/F# | Em7 | Gmaj7 | Asus4")},
	}
}

// defeated turns the figure upside down, and ends.
func defeated() audio.Score {
	fall := strain{"Dm | Gm/Bb | Asus4 - A | Dm", "A5 F5 Bb4 | D5 - G4 | A4 - C#5 | D5"}
	dirge := band{
		part(timbre.Harmonium, 0.045, -0.3, "1+2+3 | 1+2+3 | 1+2+3 - 1+2+3 | 1+2+3"),
		part(timbre.Pedal, 0.1, 0, "b"),
		part(timbre.TowerBell, 0.18, 0.3, "D4 | . | . | D4"),
	}
	return audio.Score{Tempo: 84, Beats: 3, Intro: []audio.Section{dirge.play(fall, lead{timbre.Glass, 0.24, 0, 0})}}
}
