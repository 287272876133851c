package online

import (
	"slices"

	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/internal/menus"
	"github.com/mullion/mullion/net/lobby"
)

// markSpeakers finds who is speaking, and shows it in the room's list.
func (v *voiceChat) markSpeakers() {
	r, me := v.room, v.room.o.Player().ID
	for i, member := range r.members {
		v.chat.SetVolume(member.Speaker, float64(v.volumeOf(member)))
		speaking := v.chat.Speaking(member.Speaker) || member.ID == me && v.status.Sending
		if speaking == v.isSpeaking(member) {
			continue
		}
		v.speaking = slices.DeleteFunc(v.speaking, func(m lobby.Member) bool { return m.ID == member.ID })
		if speaking {
			v.speaking = append(v.speaking, member)
		}
		r.list.Rows[i] = r.memberRow(member)
	}
	v.speaking = slices.DeleteFunc(v.speaking, func(m lobby.Member) bool {
		_, inside := r.room.Member(m.ID)
		return !inside
	})
	r.Hints = menus.Hints{}
	if v.prefs.Value.On && !v.prefs.Value.Activation && v.c.App.Scenes.Top() == r.Screen {
		key, button := v.talkLabels()
		r.Hints = menus.Hints{Keyboard: talkHint(key), Gamepad: talkHint(button)}
	}
}

func talkHint(label string) []menus.Hint {
	if label == "" {
		return nil
	}
	return []menus.Hint{{Press: label, Does: "Talk"}}
}

// talkLabels names the key and the gamepad button that talk. Either may be empty.
func (v *voiceChat) talkLabels() (key, button string) {
	binding := v.c.shell.Controls().Find(talkAction)
	for slot := len(binding.Keys) - 1; slot >= 0; slot-- {
		if k := binding.Keys[slot]; k != 0 {
			key = v.c.KeyLabel(k)
		}
		if b := binding.Pad[slot]; b != 0 {
			button = b.String()
		}
	}
	return key, button
}

func (v *voiceChat) isSpeaking(member lobby.Member) bool {
	return slices.ContainsFunc(v.speaking, func(m lobby.Member) bool { return m.ID == member.ID })
}

// drawSpeakers lists those who speak at the left edge, over every scene but the room, whose own list says it.
func (v *voiceChat) drawSpeakers(canvas *gfx.Canvas) {
	if len(v.speaking) == 0 || v.c.App.Scenes.Top() == v.room.Screen {
		return
	}
	const left, top, height, pitch, iconWidth = 24, 250, 44, 52, 56
	theme := v.c.UI.Theme
	style := gfx.TextStyle{Font: theme.StrongFont, Size: 24, Color: theme.Text}
	for i, member := range v.speaking {
		box := gfx.Rect{X: left, Y: top + pitch*float32(i), W: iconWidth + canvas.TextWidth(member.Name, style) + 18, H: height}
		canvas.RoundRect(box, height/2, gfx.Color{A: 0.55}, gfx.Color{A: 0.55})
		x, y := box.X+20, box.Y+height/2
		canvas.Circle(x, y, 5, theme.Seat(member.Seat))
		canvas.Arc(x, y, 12, -0.8, 0.8, 3, theme.Seat(member.Seat))
		canvas.Arc(x, y, 20, -0.7, 0.7, 3, theme.Seat(member.Seat))
		canvas.Text(member.Name, box.X+iconWidth, y, style)
	}
}
