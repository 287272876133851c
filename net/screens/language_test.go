package screens_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/mullion/mullion/engine/app"
	"github.com/mullion/mullion/engine/gfx/headless"
	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/engine/ui"
	"github.com/mullion/mullion/net/screens"
)

// chooseFrench does so in the settings, which must be open.
func chooseFrench(d *desk) {
	d.t.Helper()
	d.focus("Language Automatic")
	d.keys(input.KeyArrowLeft)
	d.see("Paramètres", "[Langue Français]", "Plein écran")
}

func TestTheLanguageChangesAtOnceAndLastsUntilTheNextRun(t *testing.T) {
	t.Setenv("LC_ALL", "fr_FR.UTF-8") // which Start does not read
	config := testConfig()
	config.Languages.Files = fstest.MapFS{"fr.toml": {Data: []byte("version = 1\n[text]\nFire = 'Tirer'\nGlow = 'Halo'")}}
	config.Settings = func(c *screens.Client) []screens.SettingsPage {
		return []screens.SettingsPage{{Title: "Display", Rows: []ui.Widget{&ui.Toggle{Label: c.Language.Text("Glow")}}}}
	}
	d := alone(t, config, screens.Flags{})
	d.press("Settings")
	chooseFrench(d)
	d.see("Halo")
	d.focus("Tab")
	d.keys(input.KeyArrowLeft)
	d.see("Tirer", "Espace", "Stick gauche ↑")
	d.keys(input.KeyEscape)
	d.see("Jouer en ligne", "Quitter")
	d.quit()
	alone(t, config, screens.Flags{}).see("Jouer en ligne")

	config.Languages.Only = []string{"en"}
	d = alone(t, config, screens.Flags{})
	d.press("Settings")
	if text := read(d.Client); !strings.Contains(text, "Full screen") || strings.Contains(text, "Language") {
		t.Errorf("a game that keeps to English shows: %s", text)
	}
}

func TestEachPlayerOfARoomReadsTheirOwnLanguageAndWhatWasWrittenAsItIs(t *testing.T) {
	s := newService(t)
	back := s.guest("Back", "")
	back.press("Create a room")
	back.replace("Settings")
	other := s.guest("Ready", back.code())
	other.focus("Say something")
	other.replace("Log in first.")
	back.see("Ready: Log in first.")
	back.press("Start")
	back.see("Not ready yet: Ready.")
	back.OpenSettings()
	chooseFrench(back)
	back.keys(input.KeyEscape)
	back.see("| Settings |", "Back (vous) Hôte", "Ready Pas prêt", "Place libre", "Ready: Log in first.", "Vos amis entrent")
	back.press("Lancer")
	back.see("On attend encore\u00a0: Ready.")
	other.replace("Ready left.")
	back.see("Ready: Ready left.")
	other.press("Leave]", "Leave]")
	back.see("Ready a quitté le salon.")
}

func TestARoomsDefaultNameIsReadInEachPlayersLanguage(t *testing.T) {
	s := newService(t)
	ada, ben := s.guest("Ada", ""), s.guest("Ben", "")
	ada.Language.Use("fr")
	ada.press("Créer un salon")
	ada.see("Chez Ada")
	ada.press("Créer]")
	ada.see("Chez Ada", "Place libre")
	ben.press("Browse rooms")
	ben.see("Ada’s room 1 /")
	ben.keys(input.KeyEscape)
	ben.Language.Use("fr")
	ben.press("Parcourir les salons")
	ben.see("Chez Ada 1 /")
	layla := s.guest("ليلى", "")
	layla.press("Create a room")
	layla.see("[ليلى’s room]")
}

func TestAFaultyLanguageFileIsAnErrorBeforeAnyWindow(t *testing.T) {
	config := testConfig()
	config.Languages.Files = fstest.MapFS{"fr.toml": {Data: []byte("version = 1\n[text]\n'Join %s' = 'Rejoindre'")}}
	if _, err := screens.Start(app.New(headless.New(16, 9)), config, screens.Flags{}); err == nil || !strings.HasPrefix(err.Error(), "fr.toml:3: ") {
		t.Errorf("got %v", err)
	}
}
