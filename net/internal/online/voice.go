package online

import (
	"slices"
	"sync"

	"github.com/mullion/mullion/engine/app"
	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/engine/settings"
	"github.com/mullion/mullion/engine/ui"
	"github.com/mullion/mullion/engine/voice"
	"github.com/mullion/mullion/internal/addon"
	"github.com/mullion/mullion/internal/menus"
	"github.com/mullion/mullion/net/client"
	"github.com/mullion/mullion/net/lobby"
)

const (
	voiceVersion = 1
	talkAction   = menus.TalkAction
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
	menus.Kit
	shell addon.Shell
	// background counts chats that are closing.
	background *sync.WaitGroup
	prefs      *settings.File[voicePreferences]
	// volumes are those that the player has set for others, by name, until the program ends.
	volumes map[string]float32
	pushed  bool
	// refreshPage is set while the settings are open.
	refreshPage func()

	// chat is nil while neither room nor page needs it. done stops the goroutine that feeds it.
	chat *voice.Chat
	done chan struct{}
	// room is the code of the room that chat serves, or empty.
	room string
	// status and speaking are as of this frame.
	status   voice.Status
	speaking []lobby.Member
	// complained says that the player has been told of the microphone's present failure.
	complained bool
}

func hasVoice() bool { return voice.Available() == nil }

// WithTalkAction adds push-to-talk to a game's controls, on a key and a button that the game leaves free.
func WithTalkAction(controls input.Controls) input.Controls {
	if !hasVoice() {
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

func newVoiceChat(shell addon.Shell, background *sync.WaitGroup) *voiceChat {
	v := &voiceChat{Kit: shell.Kit(), shell: shell, background: background, volumes: map[string]float32{}}
	v.prefs = store(shell, "voice", voiceVersion, func() voicePreferences { return voicePreferences{Threshold: voice.DefaultThreshold} })
	if hasVoice() {
		app.Subscribe(v.App, v.handle)
		app.Subscribe(v.App, func(on addon.Talking) { v.pushed = bool(on) })
	}
	return v
}

func (v *voiceChat) handle(e input.Event) {
	if down, ok := v.shell.Controls().Find(talkAction).Has(e); ok {
		// A letter typed into the chat must not open the microphone.
		key, isKey := e.(input.KeyEvent)
		v.pushed = down && (!isKey || key.Key.IsModifier() || !v.typing())
	}
}

func (v *voiceChat) pushesToTalk() bool {
	return hasVoice() && v.prefs.Value.On && !v.prefs.Value.Activation
}

func (v *voiceChat) typing() bool {
	screen, ok := v.App.Scenes.Top().(*ui.Screen)
	if ok {
		_, ok = screen.Focused().(*ui.TextInput)
	}
	return ok
}

// poll runs each frame. The connection is nil if there is none.
func (v *voiceChat) poll(connection *client.Client) {
	var room lobby.Room
	if connection != nil {
		room, _ = connection.Room()
	}
	needed := room.Code != "" || v.refreshPage != nil
	if room.Code != v.room || !needed {
		v.stop()
	}
	if !needed {
		return
	}
	if v.chat == nil {
		v.start(connection, room.Code)
	}
	p := v.prefs.Value
	v.chat.Configure(voice.Settings{On: p.On, Device: p.Device, Activation: p.Activation, Threshold: float64(p.Threshold)})
	v.chat.Push(v.pushed)
	v.status = v.chat.Status()
	if v.refreshPage != nil {
		v.refreshPage()
	} else if v.status.Err != nil && !v.complained {
		v.ToastError(v.status.Err)
	}
	v.complained = v.status.Err != nil
	if v.room != "" {
		v.findSpeakers(room, connection.Player().ID)
	}
}

// start begins a chat with a room or, for the settings alone, with nobody.
func (v *voiceChat) start(connection *client.Client, room string) {
	config := voice.Config{Mixer: v.shell.Mixer(), Send: func([]byte) {}}
	var frames <-chan client.VoiceFrame
	if room != "" {
		config.Send, frames = connection.SendVoice, connection.Voice()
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
		v.background.Go(v.chat.Close)
	}
	v.chat, v.room, v.status, v.speaking = nil, "", voice.Status{}, nil
}

func (v *voiceChat) volumeOf(member lobby.Member) float32 {
	if volume, set := v.volumes[member.Name]; set {
		return volume
	}
	return 1
}

// volumeSlider is a row for a member's menu.
func (v *voiceChat) volumeSlider(member lobby.Member) ui.Widget {
	slider := &ui.Slider{Label: v.Text("Voice"), Value: v.volumeOf(member), Max: 2, Step: 0.1, Format: v.percent}
	slider.OnChange = func(volume float32) { v.volumes[member.Name] = volume }
	slider.Hidden = !hasVoice()
	return slider
}
