package audio_test

import (
	"fmt"
	"os"
	"time"

	"github.com/mullion/mullion/engine/audio"
	_ "github.com/mullion/mullion/engine/audio/ogg"
)

func Example() {
	files := os.DirFS("testdata") // or an embed.FS
	jump, err := audio.LoadClip(files, "mono-8000.wav")
	if err != nil {
		fmt.Println(err)
		return
	}
	theme, err := audio.OpenTrack(files, "stereo-44100.ogg")
	if err != nil {
		fmt.Println(err)
		return
	}

	mixer := audio.NewMixer() // a game has Client.Mixer, or calls audio.Open(mixer, name)
	mixer.PlayTrack(theme, time.Second)
	mixer.PlayClip(jump, audio.Cue{Pan: -0.5, Transpose: 2})
	fmt.Println(jump.Duration(), theme.Duration())
	// Output: 500ms 500ms
}

func ExampleCompose() {
	chime := &audio.Instrument{Partials: []audio.Partial{
		{Ratio: 1, Level: 0.8, Decay: time.Second},
		{Ratio: 3, Level: 0.2, Decay: time.Second / 4},
	}}
	song, err := audio.Compose(audio.Score{Tempo: 120, Beats: 4, Loop: []audio.Section{{
		Chords: "Am | F | C | G",
		Lines: []audio.Line{
			{Instrument: chime, Level: 0.3, Notes: "E5 - A5 B5 | C6 - A5 - | G5 E5 C5 E5 | D5"},
			{Instrument: chime, Level: 0.1, Notes: "b 1 2 3 4 3 2 1", Pan: -0.5},
		},
	}}})
	if err != nil {
		fmt.Println(err)
		return
	}
	audio.NewMixer().PlayMusic(song)
	fmt.Println(song.Duration())
	// Output: 0s 8s
}

func ExampleMixer_Play() {
	zap := &audio.Sound{Notes: []audio.Note{{
		Key: 72, Level: 0.5,
		Instrument: &audio.Instrument{
			Partials: []audio.Partial{{Ratio: 1, Level: 1, Decay: 200 * time.Millisecond}},
			Bend:     12, BendTime: 80 * time.Millisecond,
		},
	}}}
	mixer := audio.NewMixer()
	mixer.Play(zap, audio.Cue{Pan: -1})

	// A game calls audio.Open(mixer, name) instead, and hears it.
	frames := make([]audio.Frame, audio.SampleRate/50)
	mixer.Render(frames)
	var left, right float32
	for _, f := range frames {
		left, right = max(left, f.Left), max(right, f.Right)
	}
	fmt.Printf("left %.1f, right %.1f\n", left, right)
	// Output: left 0.5, right 0.0
}
