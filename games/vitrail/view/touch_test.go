package view_test

import (
	"testing"

	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/settings"
)

func (p *player) touch(texts ...string) {
	p.Helper()
	for _, text := range texts {
		x, y := p.find(text).(interface{ Bounds() gfx.Rect }).Bounds().Center()
		p.window.Touch(x/2, y/2)
		p.wait(0.3)
	}
}

func TestTheCampaignByTouchAlone(t *testing.T) {
	p := start(t, settings.Memory{})
	p.touch("Stages", "Difficulty", "Moth Library") // The middle of a choice is its left arrow.
	p.finish(true, 700)
	p.touch("Fly on: Rose Window")
	p.finish(true, 900)
	p.wait(5)
	p.touch("Continue", "Quit")
	p.find("Rose Window: Cleared on easy")
}
