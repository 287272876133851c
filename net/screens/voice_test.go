//go:build voice && cgo && linux

package screens_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mullion/mullion/engine/audio"
	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/engine/settings"
	"github.com/mullion/mullion/net/screens"
)

const (
	sentence, otherSentence = "Stay close, and plant a prism behind the hammer.", "Six bells ring, so move up before the wind turns."
	sameSpeech              = 0.95
)

// isHeard says the sentence until it comes through well: a busy machine can starve the sound devices.
func (d *desk) isHeard(where string) (out []float64) {
	d.t.Helper()
	for range 10 {
		in, out := d.say(sentence)
		likeness, delay := compare(in, out)
		d.t.Logf("%s: likeness %.3f, from microphone to speakers in %v", where, likeness, delay)
		if likeness > sameSpeech {
			return out
		}
	}
	d.t.Fatalf("%s, what came out was never what went in", where)
	return nil
}

func (d *desk) isNotHeard(why string) (in []float64) {
	d.t.Helper()
	in, out := d.say(otherSentence)
	if len(in) == 0 || slices.Max(in) < 0.1 || slices.Max(out) > 0.001 {
		d.t.Fatalf("%s, speech was heard or none was played", why)
	}
	return in
}

func (d *desk) holdTalk(down bool) {
	d.Send(input.KeyEvent{Key: input.KeyV, Down: down})
	d.frames(1)
}

func TestSpeechCrossesPortAudioOpusAndTheServer(t *testing.T) {
	if !inOwnSoundSystem(t) {
		return
	}
	unplug := startPulse(t)
	s := newParty(t)
	ada := s.open(testConfig(), screens.Flags{Host: true, Listen: "127.0.0.1:0", Name: "Ada"})
	ada.press("Copy")
	grace := s.open(testConfig(), screens.Flags{Join: ada.Clipboard(), Name: "Grace"})
	grace.see("(you)")
	grace.Mixer.SetVolume(audio.Master, 1)
	speakers := audio.Open(grace.Mixer, "test")
	defer speakers.Close()

	ada.press("Voice")
	ada.see("Your microphone is closed")
	ada.press("Use my microphone")
	ada.see("hold V to talk")
	ada.keys(input.KeyEscape)
	ada.focus("Say something")
	ada.holdTalk(true)
	other := ada.isNotHeard("with V typed into the chat")
	ada.holdTalk(false)

	ada.focus("Start")
	ada.holdTalk(true)
	marked := false
	grace.App.OnPoll(func(time.Duration) { marked = marked || strings.Contains(read(grace.Client), "Ada Speaking") })
	likeness, _ := compare(other, ada.isHeard("in the room"))
	t.Logf("another sentence: likeness %.3f", likeness)
	if likeness > sameSpeech {
		t.Error("the comparison cannot tell two sentences apart")
	}
	if !marked {
		t.Error("the speaker was never marked")
	}

	grace.press("List", "Mute")
	grace.keys(input.KeyEscape)
	grace.see("(muted)")
	ada.isNotHeard("muted")
	grace.press("List", "Mute")
	grace.keys(input.KeyEscape)

	grace.press("Ready")
	ada.see("Everyone is ready")
	ada.press("Start")
	ada.see("Match")
	ada.isHeard("in the match")

	unplug()
	ada.see("No microphone")
	ada.keys(input.KeySpace)
	grace.see("Match with score 1")
	startPulse(t)
	ada.keys(input.KeyEscape)
	ada.press("Settings")
	ada.focus("Tab")
	ada.keys(input.KeyArrowRight, input.KeyArrowRight)
	ada.see("hold V to talk")
}

func TestVoiceSettingsOfVersionOneStillLoadAndAreSavedAsTheyAreMade(t *testing.T) {
	config := testConfig()
	config.Storage = settings.Memory{"voice.json": []byte(
		`{"version": 1, "data": {"on": false, "device": "USB headset", "activation": true, "threshold": 0.5}}`)}
	d := alone(t, config, screens.Flags{})
	d.press("Settings")
	d.focus("Tab")
	d.keys(input.KeyArrowRight, input.KeyArrowRight)
	d.see("Microphone USB headset", "When I speak", "Threshold", "Your microphone is closed")
	d.photograph("settings-voice")
	d.press("Use my microphone")
	d.wantStored(config.Storage.(settings.Memory), "voice.json", `"on":true,"device":"USBheadset"`)
}

func TestPushToTalkTakesAKeyThatTheGameLeavesFree(t *testing.T) {
	config := testConfig()
	config.Controls.BindKey(0, 0, input.KeyV)
	if got := alone(t, config, screens.Flags{}).Controls.Find("Push to talk").Keys; got != [2]input.Key{input.KeyT} {
		t.Errorf("it is bound to %v", got)
	}
}
