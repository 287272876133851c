package online

import (
	"cmp"
	"slices"

	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/ui"
	"github.com/mullion/mullion/engine/voice"
	"github.com/mullion/mullion/internal/addon"
	"github.com/mullion/mullion/internal/menus"
)

// voicePage is the settings' Voice tab.
type voicePage struct {
	v *voiceChat
	// devices are the names behind device's options. The first is "", the system's default.
	devices   []string
	device    *ui.Choice
	threshold *ui.Slider
	test      *ui.Button
	note      *ui.Label
	// whileOn holds what needs the microphone.
	whileOn *ui.Group
}

func (v *voiceChat) percent(share float32) string { return v.Format("%.0f%%", 100*share) }

// openPage returns the settings' rows. The microphone may be open until they close.
func (v *voiceChat) openPage() addon.SettingsPage {
	if err := voice.Available(); err != nil {
		return addon.SettingsPage{Title: "Voice", Rows: []ui.Widget{&ui.Label{Text: v.Sentence(err)}}}
	}
	prefs := &v.prefs.Value
	p := &voicePage{v: v, note: ui.Height(64, ui.Note(""))}
	on := &ui.Toggle{Label: v.Text("Use my microphone"), On: prefs.On, OnChange: func(on bool) { prefs.On = on }}
	p.device = &ui.Choice{Label: v.Text("Microphone"), OnChange: func(i int) { prefs.Device = p.devices[i] }}
	mode := &ui.Choice{Label: v.Text("Talk"), Options: []string{v.Text("With a button"), v.Text("When I speak")}}
	mode.OnChange = func(i int) { prefs.Activation = i == 1 }
	if prefs.Activation {
		mode.Selected = 1
	}
	p.threshold = &ui.Slider{Label: v.Text("Threshold"), Value: prefs.Threshold, OnChange: func(level float32) { prefs.Threshold = level }}
	p.test = ui.Width(340, menus.Button("", func() {
		if v.chat != nil {
			v.chat.SelfTest()
		}
	}))
	p.whileOn = ui.Column(p.device, mode, p.threshold, ui.Row(&ui.Custom{Paint: p.drawMeter}, p.test))
	p.whileOn.Gap = 12
	v.refreshPage = p.refresh
	p.refresh()
	return addon.SettingsPage{Title: "Voice", Rows: []ui.Widget{on, p.whileOn, p.note}, Save: v.prefs.Save, Close: func() {
		v.refreshPage = nil
		if v.room == "" {
			v.stop()
		}
	}}
}

// pushPage shows the Voice tab by itself, for the room.
func (v *voiceChat) pushPage() { v.shell.OpenSettingsPage(v.openPage()) }

func (p *voicePage) refresh() {
	prefs, status := p.v.prefs.Value, p.v.status
	p.whileOn.Disabled, p.threshold.Hidden = !prefs.On, !prefs.Activation

	// The chosen device stays in the list while it is unplugged.
	p.devices = append(append(p.devices[:0], ""), status.Devices...)
	if !slices.Contains(p.devices, prefs.Device) {
		p.devices = append(p.devices, prefs.Device)
	}
	p.device.Options = append(append(p.device.Options[:0], p.v.Text("The system's choice")), p.devices[1:]...)
	p.device.Selected = slices.Index(p.devices, prefs.Device)

	switch {
	case status.Recording:
		p.test.Text = p.v.Text("Say something…")
	case status.Replaying:
		p.test.Text = p.v.Text("Playing it back…")
	default:
		p.test.Text = p.v.Text("Hear myself")
	}

	p.note.Tone = ui.Muted
	switch key, button := p.v.talkLabels(); {
	case !prefs.On:
		p.note.Text = p.v.Text("Your microphone is closed. You still hear the others.")
	case status.Err != nil:
		p.note.Text, p.note.Tone = p.v.Sentence(status.Err), ui.Bad
	case prefs.Activation:
		p.note.Text = p.v.Text("In a room, you are heard while the level is past the mark. Wear headphones, or the game is heard too.")
	case p.v.UI.UsingPad() && button != "":
		p.note.Text = p.v.Format("In a room, hold %s to talk. Change it under Controls.", button)
	default:
		p.note.Text = p.v.Format("In a room, hold %s to talk. Change it under Controls.", cmp.Or(key, button, p.v.Text("a key of your choice")))
	}
}

func (p *voicePage) drawMeter(canvas *gfx.Canvas, area gfx.Rect) {
	const segments, labelWidth, barHeight = 30, 150, 26
	theme, prefs := p.v.UI.Theme, p.v.prefs.Value
	_, middle := area.Center()
	label := gfx.Rect{X: area.X + 24, Y: area.Y, W: labelWidth - 32, H: area.H}
	canvas.TextIn(p.v.Text("Level"), label, gfx.TextStyle{Font: theme.Font, Size: theme.Scaled(30), Color: theme.Muted})
	left, width := area.X+labelWidth, area.W-labelWidth-12
	for i := range segments {
		share := float32(i) / segments
		color := theme.Muted.Fade(0.2)
		if float64(share) < p.v.status.Level {
			color = theme.Good
		}
		canvas.RoundRect(gfx.Rect{X: left + width*share, Y: middle - barHeight/2, W: width/segments - 5, H: barHeight}, 3, color, color)
	}
	if prefs.Activation {
		x := left + width*min(max(prefs.Threshold, 0), 1) - 2.5
		canvas.Line(x, middle-barHeight, x, middle+barHeight, 4, theme.Accent)
	}
}
