//go:build !voice || !cgo

package voice_test

import (
	"strings"
	"testing"

	"github.com/mullion/mullion/engine/audio"
	"github.com/mullion/mullion/engine/voice"
)

func TestWithoutTheTagChatSaysWhyAndDoesNothing(t *testing.T) {
	chat := voice.New(voice.Config{Mixer: audio.NewMixer(), Send: func([]byte) { t.Error("a packet was sent") }})
	defer chat.Close()
	chat.Configure(voice.Settings{On: true, Activation: true})
	chat.Receive(1, make([]byte, 62))
	if err := chat.Status().Err; err == nil || !strings.Contains(err.Error(), `build tag "voice"`) || chat.Speaking(1) {
		t.Errorf("status %v, speaking %v", err, chat.Speaking(1))
	}
}
