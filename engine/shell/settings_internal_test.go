package shell

import (
	"errors"
	"strings"
	"testing"

	"github.com/mullion/mullion/engine/language"
	"github.com/mullion/mullion/engine/ui"
	"github.com/mullion/mullion/internal/menus"
)

func TestTheSettingsGiveOnlyTheStartOfWhyThereIsNoSound(t *testing.T) {
	kit := menus.Kit{UI: &ui.UI{Language: language.English()}}
	notes := noSoundNotes(kit, errors.New("no sound device: "+strings.Repeat("ALSA error, ", 200)))
	cause := notes[1].(*ui.Label).Text
	if !strings.HasPrefix(cause, "No sound device: ALSA") || !strings.HasSuffix(cause, "…") || len(cause) > 200 {
		t.Errorf("the settings say: %s", cause)
	}
}
