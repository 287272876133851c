//go:build !voice || !cgo

package screens_test

import (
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
