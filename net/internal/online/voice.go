package online

import (
	"slices"
	"time"

	"github.com/mullion/mullion/engine/app"
	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/engine/settings"
	"github.com/mullion/mullion/engine/ui"
	"github.com/mullion/mullion/engine/voice"
	"github.com/mullion/mullion/net/client"
	"github.com/mullion/mullion/net/lobby"
)

const (
	voiceVersion = 1
	talkAction   = "Push to talk"
)

// voicePreferences is voice.json.
type voicePreferences struct {
	On         bool    `json:"on"`
	Device     string  `json:"device"`
	Activation bool    `json:"activation"`
	Threshold  float32 `json:"threshold"`
}

// voiceChat connects package voice to the room. The microphone is open only while the player has turned it on, and
// is in a room or has the settings open.
type voiceChat struct {
	c     *Screens
	prefs *settings.File[voicePreferences]
	// volumes are those that the player has set for others, by name, until the program ends.
	volumes map[string]float32
	pushed  bool
	// page is the settings, while they are open.
	page *voicePage

	// chat is nil while neither room nor page needs it. done stops the goroutine that feeds it.
	chat *voice.Chat
	room *roomScreen
	done chan struct{}
	// status and speaking are as of this frame.
	status   voice.Status
	speaking []lobby.Member
	// complained says that the player has been told of the microphone's present failure.
	complained bool
}

// WithTalkAction adds push-to-talk to a game's controls, on a key and a button that the game leaves free.
func WithTalkAction(controls input.Controls) input.Controls {
	if voice.Available() != nil {
		return controls
	}
	keys := []input.Key{input.KeyV, input.KeyT, input.KeyBackquote}
	buttons := []input.PadButton{input.PadLeftStick, input.PadRightStick}
	for _, action := range controls {
		keys = slices.DeleteFunc(keys, func(k input.Key) bool { return slices.Contains(action.Keys[:], k) })
		buttons = slices.DeleteFunc(buttons, func(b input.PadButton) bool { return slices.Contains(action.Pad[:], b) })
	}
	talk := input.Action{Name: talkAction}
	copy(talk.Keys[:1], keys)
	copy(talk.Pad[:1], buttons)
	return append(slices.Clip(controls), talk)
}

func (c *Screens) startVoice() {
	v := &voiceChat{c: c, volumes: map[string]float32{}}
	v.prefs = store(c, "voice", voiceVersion, func() voicePreferences { return voicePreferences{Threshold: voice.DefaultThreshold} })
	c.voice = v
	if voice.Available() == nil {
		app.Subscribe(c.App, v.handle)
		c.App.OnPoll(v.poll)
		c.App.OnDraw(v.drawSpeakers)
	}
}

func (v *voiceChat) handle(e input.Event) {
	if down, ok := v.c.shell.Controls().Find(talkAction).Has(e); ok {
		// A letter typed into the chat must not open the microphone.
		key, isKey := e.(input.KeyEvent)
		v.pushed = down && (!isKey || key.Key.IsModifier() || !v.typing())
	}
}

func (v *voiceChat) typing() bool {
	screen, ok := v.c.App.Scenes.Top().(*ui.Screen)
	if ok {
		_, ok = screen.Focused().(*ui.TextInput)
	}
	return ok
}

func (v *voiceChat) poll(time.Duration) {
	var room *roomScreen
	if v.c.online != nil {
		room = v.c.online.room
	}
	if room != v.room || room == nil && v.page == nil {
		v.stop()
	}
	if room == nil && v.page == nil {
		return
	}
	if v.chat == nil {
		v.start(room)
	}
	p := v.prefs.Value
	v.chat.Configure(voice.Settings{On: p.On, Device: p.Device, Activation: p.Activation, Threshold: float64(p.Threshold)})
	v.chat.Push(v.pushed)
	v.status = v.chat.Status()
	if v.page != nil {
		v.page.refresh()
	} else if v.status.Err != nil && !v.complained {
		v.c.ToastError(v.status.Err)
	}
	v.complained = v.status.Err != nil
	if room != nil {
		v.markSpeakers()
	}
}

// start begins a chat with a room or, for the settings alone, with nobody.
func (v *voiceChat) start(room *roomScreen) {
	config := voice.Config{Mixer: v.c.shell.Mixer(), Send: func([]byte) {}}
	var frames <-chan client.VoiceFrame
	if room != nil {
		config.Send, frames = room.o.SendVoice, room.o.Voice()
		for range len(frames) { // from the room before
			select {
			case <-frames:
			default:
			}
		}
	}
	chat, done := voice.New(config), make(chan struct{})
	v.chat, v.room, v.done = chat, room, done
	go func() {
		for {
			select {
			case frame := <-frames:
				chat.Receive(frame.Speaker, frame.Data)
			case <-done:
				return
			}
		}
	}()
}

// stop ends the chat. The next frame starts another if one is still needed.
func (v *voiceChat) stop() {
	if v.chat != nil {
		v.chat.Configure(voice.Settings{})
		close(v.done)
		v.c.background.Go(v.chat.Close)
	}
	v.chat, v.room, v.status, v.speaking = nil, nil, voice.Status{}, nil
}

func (v *voiceChat) volumeOf(member lobby.Member) float32 {
	if volume, set := v.volumes[member.Name]; set {
		return volume
	}
	return 1
}

// volumeSlider is a row for a member's menu.
func (v *voiceChat) volumeSlider(member lobby.Member) ui.Widget {
	slider := &ui.Slider{Label: "Voice", Value: v.volumeOf(member), Max: 2, Step: 0.1, Format: percent}
	slider.OnChange = func(volume float32) { v.volumes[member.Name] = volume }
	slider.Hidden = voice.Available() != nil
	return slider
}
