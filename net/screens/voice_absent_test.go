//go:build !voice || !cgo

package screens_test

import (
	"strings"
	"testing"

	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/net/screens"
)

func TestTheSettingsSayWhyThereIsNoVoice(t *testing.T) {
	d := alone(t, testConfig(), screens.Flags{})
	d.press("Settings")
	d.focus("Tab")
	d.keys(input.KeyArrowRight, input.KeyArrowRight)
	d.see("This build has no voice chat")
}

func TestWithoutVoiceNothingOffersIt(t *testing.T) {
	s := newService(t)
	ada := s.guest("Ada", "")
	ada.press("Settings")
	ada.focus("Tab")
	ada.keys(input.KeyArrowRight)
	ada.see("Effects")
	shown := read(ada.Client)
	ada.keys(input.KeyEscape)
	ada.press("Quick play")
	s.guest("Ben", ada.code())
	ada.see("Ben Not ready")
	shown += read(ada.Client)
	ada.focus("List")
	ada.keys(input.KeyArrowDown, input.KeyEnter)
	ada.see("Mute chat")
	shown += read(ada.Client)
	if strings.Contains(strings.ToLower(shown), "voice") {
		t.Errorf("the screens show: %s", shown)
	}
}
