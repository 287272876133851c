package music

import (
	"github.com/mullion/mullion/engine/audio"
	"github.com/mullion/mullion/games/vitrail/view/internal/sound/internal/timbre"
)

// The Tarnish has one toccata, in D minor. Each of the first four bosses moves it to its stage's
// key and answers it with a strain of its own, on its own instrument.
func battle(tempo, transpose float64, own strain, voice lead) audio.Score {
	challenge := strain{
		"Dm | Eb/D | Dm | C | Bb | Gm | Eb | A7",
		`D5 - . D5 F5 - A5 - | G5 - - Eb5 - - Bb4 - | D5 - . D5 F5 A5 D6 - | C6 - - G5 - - E5 - |
		 F5 - . F5 Bb5 - D6 - | D6 - C6 Bb5 - - G5 - | Bb5 - G5 Eb5 - G5 Bb5 - | A5 - - G5 - E5 C#5 -`,
	}
	chase := strain{
		"Gm | Dm/F | Em7b5 | Dm | Gm | Bb7 | Asus4 | A",
		`G5 D5 G5 A5 Bb5 A5 G5 Bb5 | A5 D5 F5 G5 A5 G5 F5 A5 | G5 Bb4 E5 F5 G5 F5 E5 G5 | F5 E5 D5 A4 D5 - - . |
		 G5 D5 G5 Bb5 D6 C6 Bb5 G5 | Ab5 F5 D5 F5 Ab5 Bb5 D6 Bb5 | A5 - E5 - D5 - E5 - | C#5 E5 A5 C#6 E6 - - .`,
	}
	organ, bell := lead{timbre.FullOrgan, 0.15, -0.1, -12}, lead{timbre.Handbell, 0.15, 0.2, 0}
	toll := part(timbre.TowerBell, 0.22, 0, "D4 | D4")
	score := audio.Score{
		Tempo: tempo, Beats: 4,
		Intro: []audio.Section{stalking().with(toll).vamp("Dm | Dm")},
		Loop: []audio.Section{
			charging().play(challenge, organ),
			charging().play(own, voice),
			stalking().with(part(timbre.Harmonium, 0.036, -0.3, "1+2+3")).play(chase, lead{timbre.Glass, 0.21, 0.1, 0}),
			storming().play(challenge, organ, bell),
			storming().play(own, voice, organ),
			storming().play(chase, organ, bell),
		},
	}
	for _, sections := range [][]audio.Section{score.Intro, score.Loop} {
		for _, section := range sections {
			for i := range section.Lines {
				if line := &section.Lines[i]; !isDrum(line.Instrument) {
					line.Transpose += transpose
				}
			}
		}
	}
	return score
}

func isDrum(i *audio.Instrument) bool {
	return i == timbre.Drum || i == timbre.Tabor || i == timbre.Brush || i == timbre.Shaker
}

func stalking() band {
	return band{
		part(timbre.Pluck, 0.19, 0, "b! b b o b b o b"),
		part(timbre.Drum, 0.26, 0, "x . . x . . x ."),
		part(timbre.Tabor, 0.12, 0.25, ". . x? . . x? . x? | . . . . x? . . . E4 E4? x x? A3 A3? F3 F3?"),
	}
}

func charging() band {
	return stalking().with(
		part(timbre.FullOrgan, 0.034, -0.45, "1+2+3 - . 1+2+3 - . 1+2+3 ."),
		part(timbre.Brush, 0.11, 0.1, ". x . x"),
	)
}

func storming() band {
	return charging().with(
		high(timbre.Bead, 0.05, 0.55, "4 3 2 1 4 3 2 1 5 4 3 2 4 3 2 1"),
		part(timbre.Shaker, 0.036, -0.3, "x x? x x? x x? x x?"),
	)
}

// weathercock crows, and swings round.
func weathercock() audio.Score {
	return battle(150, 2, strain{
		"F | C/E | Dm | Bb | F | C | Bb | A",
		`C5 F5 A5 C6 - - A5 - | G5 - E5 G5 - - C5 - | A4 D5 F5 A5 - - F5 - | D5 F5 G5 F5 - - . . |
		 C5 F5 A5 C6 - - D6 C6 | G5 - E5 G5 - - C6 - | D6 C6 Bb5 F5 D5 F5 Bb5 - | A5 - - - E5 - . .`,
	}, lead{timbre.Reed, 0.13, 0, 0})
}

// carillon rings down the scale.
func carillon() audio.Score {
	return battle(FoundryTempo, 2, strain{
		"Dm | Bb | F | C | Gm | Dm | Bb | A",
		`D6 C6 A5 G5 F5 D5 A5 - | D6 C6 Bb5 G5 F5 D5 Bb5 - | C6 A5 G5 F5 D5 C5 A5 - | G5 E5 C5 E5 G5 - - - |
		 Bb5 G5 D6 Bb5 A5 G5 D5 - | A5 F5 D6 A5 G5 F5 D5 - | F5 D5 Bb5 F5 D6 Bb5 F6 - | E6 C#6 A5 E5 A5 - - -`,
	}, lead{timbre.Handbell, 0.22, 0, 0})
}

// bellows breathes in for a bar and out for a bar.
func bellows() audio.Score {
	return battle(138, -2, strain{
		"Dm | Gm/D | Dm | Bb | Gm | Eb | Em7b5 | A7",
		`D5 E5 F5 G5 A5 C6 | Bb5 - - G5 | D5 F5 G5 A5 C6 E6 | D6 - - Bb5 |
		 G5 A5 Bb5 C6 D6 F6 | Eb6 - Bb5 G5 | D6 - Bb5 G5 | C#6 - A5 E5`,
	}, lead{timbre.Reed, 0.13, 0, 0})
}

// index flutters, and settles somewhere else.
func index() audio.Score {
	return battle(160, -3, strain{
		"Dm | A/C# | F/C | G/B | Bb | Gm6 | Eb | A7",
		`A5 Bb5 A5 . D6 . F6 . | E6 F6 E6 . C#6 . A5 . | A5 Bb5 A5 . C6 . F6 . | G6 . D6 . B5 - - . |
		 F6 G6 F6 . D6 . Bb5 . | E6 F6 E6 . Bb5 . G5 . | G5 Bb5 Eb6 G6 Eb6 Bb5 G5 Bb5 | A5 . C#6 . E6 - - .`,
	}, lead{timbre.Glass, 0.23, 0, 0})
}

// eclipse flattens the figure's last step, and lets the major through for eight bars.
func eclipse() audio.Score {
	shadow := strain{
		"Dm | Bbm | Dm | Abdim7 | Gm | Eb | Bb7 | A7",
		`F5 A5 E6 Eb6 | Db6 - - - Bb5 - F5 - | F5 A5 E6 F6 | D6 - - B5 - - Ab5 - |
		 G5 Bb5 F6 D6 | Eb6 - - Bb5 - - G5 - | Ab5 - Bb5 D6 - - F6 - | E6 - - C#6 - A5 G5 E5`,
	}
	climb := strain{
		"Dm | C/E | F | D7/F# | Gm | E7/G# | Asus4 | A7",
		`D5 F5 A5 D6 A5 F5 A5 - | E5 G5 C6 E6 C6 G5 C6 - | F5 A5 C6 F6 C6 A5 C6 - | F#5 A5 C6 F#6 D6 C6 A5 - |
		 G5 Bb5 D6 G6 - D6 Bb5 - | G#5 B5 D6 E6 - D6 B5 - | A5 - D6 - E6 - D6 - | C#6 - - - E6 - G6 -`,
	}
	corona := strain{
		"F | Dm | Bb | C | F/A | Gm7 | Bb | Asus4 A",
		`A5 C6 G6 - | F6 - - D6 | D6 - C6 Bb5 A5 - Bb5 - | G5 |
		 A5 C6 G6 - | F6 - D6 Bb5 | D6 - - E6 F6 - D6 - | E6 - C#6 -`,
	}
	organ, bell := lead{timbre.FullOrgan, 0.15, -0.1, -12}, lead{timbre.Handbell, 0.17, 0.2, 0}
	nave := band{part(timbre.Pedal, 0.13, 0, "b"), part(timbre.Harmonium, 0.042, -0.3, "1+2+3+4")}
	toll := part(timbre.TowerBell, 0.24, 0, "D4 | .")
	return audio.Score{
		Tempo: 164, Beats: 4,
		Intro: []audio.Section{nave.with(toll).vamp("Dm | Bbm/Db | Dm | A7")},
		Loop: []audio.Section{
			charging().play(shadow, organ),
			storming().play(shadow, organ, bell),
			charging().play(climb, lead{timbre.Reed, 0.14, 0, -12}, lead{timbre.Bead, 0.13, 0.2, 0}),
			storming().play(corona, organ, bell),
			nave.with(part(timbre.Drum, 0.24, 0, "x x? . . . . . .")).play(shadow, lead{timbre.Glass, 0.23, 0, 0}),
			storming().play(climb, organ, bell),
			storming().play(corona, organ, lead{timbre.Rim, 0.09, 0.2, 0}),
		},
	}
}
