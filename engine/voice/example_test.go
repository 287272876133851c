package voice_test

import (
	"fmt"

	"github.com/mullion/mullion/engine/audio"
	"github.com/mullion/mullion/engine/voice"
)

// Two players, with a function call for a network.
func Example() {
	const adaID = 1
	grace := voice.New(voice.Config{Mixer: audio.NewMixer(), Send: func([]byte) {}})
	defer grace.Close()
	ada := voice.New(voice.Config{Mixer: audio.NewMixer(), Send: func(packet []byte) { grace.Receive(adaID, packet) }})
	defer ada.Close()

	// The button does nothing until she calls ada.Configure(voice.Settings{On: true}).
	ada.Push(true)
	fmt.Println(ada.Status().Sending, grace.Speaking(adaID))
	// Output: false false
}
