package online

import (
	"slices"

	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/internal/menus"
	"github.com/mullion/mullion/net/lobby"
)

// findSpeakers notes who is speaking, in the order in which they began, and applies each member's volume.
func (v *voiceChat) findSpeakers(room lobby.Room, me lobby.PlayerID) {
	speaks := func(m lobby.Member) bool { return v.chat.Speaking(m.Speaker) || m.ID == me && v.status.Sending }
	v.speaking = slices.DeleteFunc(v.speaking, func(m lobby.Member) bool {
		_, inside := room.Member(m.ID)
		return !inside || !speaks(m)
	})
	for _, member := range room.Members {
		v.chat.SetVolume(member.Speaker, float64(v.volumeOf(member)))
		if speaks(member) && !v.isSpeaking(member.ID) {
			v.speaking = append(v.speaking, member)
		}
	}
}

// hints names what to hold to talk, if anything has to be held.
func (v *voiceChat) hints() menus.Hints {
	if !v.pushesToTalk() {
		return menus.Hints{}
	}
	key, button := v.talkLabels()
	return menus.Hints{Keyboard: talkHint(key), Gamepad: talkHint(button)}
}

func talkHint(label string) []menus.Hint {
	if label == "" {
		return nil
	}
	return []menus.Hint{{Press: label, Does: "Talk"}}
}

// talkLabels names the key and the gamepad button that talk. Either may be empty.
func (v *voiceChat) talkLabels() (key, button string) {
	binding := v.shell.Controls().Find(talkAction)
	for slot := len(binding.Keys) - 1; slot >= 0; slot-- {
		if k := binding.Keys[slot]; k != 0 {
			key = v.KeyLabel(k)
		}
		if b := binding.Pad[slot]; b != 0 {
			button = v.PadLabel(b)
		}
	}
	return key, button
}

func (v *voiceChat) isSpeaking(id lobby.PlayerID) bool {
	return slices.ContainsFunc(v.speaking, func(m lobby.Member) bool { return m.ID == id })
}

// drawSpeakers lists at the left edge the first of those who speak.
func (v *voiceChat) drawSpeakers(canvas *gfx.Canvas, colorOf func(lobby.Member) gfx.Color) {
	const left, top, height, pitch, iconWidth, most = 24, 250, 44, 52, 56, 12
	theme := v.UI.Theme
	style := gfx.TextStyle{Font: theme.StrongFont, Size: min(theme.Scaled(24), height*0.8), Color: theme.Text}
	for i, member := range v.speaking[:min(len(v.speaking), most)] {
		box := gfx.Rect{X: left, Y: top + pitch*float32(i), W: iconWidth + canvas.TextWidth(member.Name, style) + 18, H: height}
		canvas.RoundRect(box, height/2, gfx.Color{A: 0.55}, gfx.Color{A: 0.55})
		x, y := box.X+20, box.Y+height/2
		canvas.Circle(x, y, 5, colorOf(member))
		canvas.Arc(x, y, 12, -0.8, 0.8, 3, colorOf(member))
		canvas.Arc(x, y, 20, -0.7, 0.7, 3, colorOf(member))
		canvas.Text(member.Name, box.X+iconWidth, y, style)
	}
}
