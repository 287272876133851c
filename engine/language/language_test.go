package language_test

import (
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/mullion/mullion/engine/language"
	"github.com/mullion/mullion/internal/languagefile"
	"github.com/mullion/mullion/internal/private/hook"
)

// polish is a frozen sample of version 1.
const polish = `version = 1
name = "Polski"
thousands = " "
decimal = ","
ordinal = "{1}."

[text]
"Back" = "Wstecz"
"Cancel" = ""
"%s beat %s" = "{2} przegrywa z: {1}"
"%d coins" = { one = "moneta", few = "{1} monety", many = "{1} monet", other = "{1} monety" }

[context.key]
"Back" = "Cofnij"

[messages]
"You need %d more gold for %v." = "{2}: brakuje {1}."
`

func files(pairs ...string) fstest.MapFS {
	fsys := fstest.MapFS{}
	for pair := range slices.Chunk(pairs, 2) {
		fsys[pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	return fsys
}

func speaking(t *testing.T, tag string, pairs ...string) *language.Catalog {
	t.Helper()
	c, err := language.New(language.Config{Files: files(append(pairs, "languages/pl.toml", polish)...)})
	if err != nil {
		t.Fatal(err)
	}
	c.Use(tag)
	return c
}

func expect(t *testing.T, gotAndWanted ...string) {
	t.Helper()
	for pair := range slices.Chunk(gotAndWanted, 2) {
		if pair[0] != pair[1] {
			t.Errorf("got %q, want %q", pair[0], pair[1])
		}
	}
}

func TestAGamesLanguageHoweverItIsSaved(t *testing.T) {
	for name, content := range map[string]string{
		"pl.toml": polish, "PL.TOML": "\ufeff" + strings.ReplaceAll(polish, "\n", "\r\n"),
		"a/b/pl_pl.toml": strings.NewReplacer("[text]", "[Text]", "version", "Version", "few", "FEW").Replace(polish),
	} {
		c, err := language.New(language.Config{Files: files(name, content, "._pl.toml", "\x00", "notes.txt", "?")})
		if err != nil {
			t.Fatal(err)
		}
		c.Use("pl")
		coins := func(n int) string { return c.Plural(n, "%d coin", "%d coins", n) }
		expect(t, c.Current().Name, "Polski", c.Text("Back"), "Wstecz", c.In("key", "Back"), "Cofnij", c.Text("Cancel"), "Cancel",
			c.Format("%s beat %s", "Back", "{1} %d"), "{1} %d przegrywa z: Back",
			coins(1), "moneta", coins(22), "22 monety", coins(12), "12 monet", coins(-2), "-2 monety", coins(10_000_001), "10000001 monet",
			c.Number(-1234567), "-1 234 567", c.Ordinal(3), "3.", c.Message("You need 5 more gold for Back."), "Wstecz: brakuje 5.")
	}
}

func TestEnglishAndFrenchNumbers(t *testing.T) {
	c := language.English()
	expect(t, c.Plural(1, "one life", "%d lives", 1), "one life", c.Plural(0, "one life", "%d lives", 0), "0 lives",
		c.Format("%.1f%% of %q, 5% off", 2.25, "x"), `2.2% of "x", 5% off`, c.Number(-999), "-999", c.Number(math.MinInt64), "-9,223,372,036,854,775,808",
		c.Ordinal(1)+c.Ordinal(2)+c.Ordinal(11)+c.Ordinal(23)+c.Ordinal(112), "1st2nd11th23rd112th", c.Format("%s wins", "سارة"), "\u2068سارة\u2069 wins")
	c = speaking(t, "fr")
	expect(t, c.Plural(0, "", "%d unread", 0), "0 non lu", c.Plural(2, "", "%d unread", 2), "2 non lus",
		c.Number(12345), "12\u00a0345", c.Format("%.1f ms", 1.5), "1,5\u00a0ms", c.Ordinal(1)+c.Ordinal(21), "1er21e")
}

func TestTagsFindTheNearestLanguage(t *testing.T) {
	named := func(name string) string { return "version = 1\nname = '" + name + "'" }
	c := speaking(t, "", "pt-BR.toml", named("Português"), "zh-Hant.toml", named("繁體中文"))
	for tags, want := range map[string]string{
		"fr-CA": "fr", "FR_ca": "fr", "pt-PT": "pt-BR", "zh-TW": "zh-Hant", "zh-CN": "en", "de ?! pl fr": "pl", "en-GB fr": "en", "und": "en", "": "en",
	} {
		c.Use(strings.Fields(tags)...)
		expect(t, tags+": "+c.Current().Tag, tags+": "+want)
	}
}

func TestAGameOverridesAndRegionsFallBack(t *testing.T) {
	c := speaking(t, "fr-CA",
		"fr.toml", "version = 1\n[text]\nPlay = 'Au combat'\nDash = 'Ruée'",
		"fr-ca.toml", "version = 1\nname = 'Français (Canada)'\n[text]\nEmail = 'Courriel'",
		"en.toml", "version = 1\n[text]\nPlay = 'Fight'\nBoost = 'Nitro'")
	expect(t, c.Text("Email"), "Courriel", c.Text("Play"), "Au combat", c.Text("Dash"), "Ruée", c.Text("Back"), "Retour", c.Text("Boost"), "Nitro", c.Ordinal(2), "2e")
	c.Use("en")
	expect(t, c.Text("Play"), "Fight", c.Text("Email"), "Email", fmt.Sprint(c.Languages()), "[{en English} {fr Français} {fr-CA Français (Canada)} {pl Polski}]")
}

func TestAGameKeepsToEnglish(t *testing.T) {
	c, err := language.New(language.Config{Only: []string{"EN"}})
	if err != nil {
		t.Fatal(err)
	}
	c.Use("fr-FR", "fr")
	expect(t, c.Text("Back"), "Back", fmt.Sprint(c.Languages()), "[{en English}]")
	if _, err := language.New(language.Config{Only: []string{"de"}}); err == nil || !strings.Contains(err.Error(), "add de.toml") {
		t.Errorf("a language without a file gave %v", err)
	}
}

func TestFaultsNameTheFileTheLineAndTheCause(t *testing.T) {
	const head = "version = 1\nname = 'Polski'\n[text]\n"
	for content, want := range map[string]string{
		head + `"Hi %s" = "Hej {2}"`:                        `pl.toml:4: "Hi %s" has no value for {2}`,
		head + "\n" + `"Hi %s" = "Hej %s"`:                  `pl.toml:5: "Hi %s" has a wrong placeholder`,
		head + `"Hi %s" = "Hej {0}"`:                        `pl.toml:4: "Hi %s" has a wrong placeholder`,
		head + `"Hi %s" = "Hej"`:                            `pl.toml:4: "Hi %s" has a value that its translation leaves out: add {1}`,
		head + `"%d cats" = { one = "kot", other = "{1}" }`: `pl.toml:4: "%d cats" lacks the plural form "few"`,
		head + `"%d cats" = { single = "kot" }`:             `pl.toml:4: "%d cats" has no plural form "single"`,
		head + `"%d unread" = "{1} nowe"`:                   `pl.toml:4: "%d unread" lacks the plural form "one"`,
		head + `"Back" = 5`:                                 `pl.toml:4: "Back" needs a translation between quotes`,
		head + `"Back" = "Wstecz`:                           `pl.toml:4: `,
		head + "Back = 'a'\nBack = 'b'":                     `pl.toml:5: `,
		head + "[messages]\n'%v' = '{1}'":                   `pl.toml:5: "%v" would be taken for any message`,
		head + "[txet]\nBack = 'a'":                         `pl.toml:4: "txet" is not known here`,
		head + "Back = 'Wstecz \xb3'":                       `pl.toml:4: invalid UTF-8`,
		"version = 2\n[later]":                              "pl.toml:1: this program reads up to version 1, not 2",
		"":                                                  "pl.toml:1: start the file with",
		"version = 1":                                       "pl.toml:1: say what its speakers call the language",
		strings.Repeat("#", 1<<20+1):                        "pl.toml: the file is over the limit of 1 MiB",
	} {
		if _, err := language.New(language.Config{Files: files("pl.toml", content)}); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.90q gave %v, want %s", content, err, want)
		}
	}
	for want, fsys := range map[string]fstest.MapFS{
		`polish.toml: "polish" is not a language's tag`: files("polish.toml", polish),
		"pl.toml: there is a file for pl already":       files("pl.toml", polish, "PL.toml", polish),
		"has no file such as":                           files("pl.txt", polish),
	} {
		if _, err := language.New(language.Config{Files: fsys}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestMessagesKeepPlayersTextAndWhatIsUnknown(t *testing.T) {
	c := speaking(t, "fr")
	french := func(english string) string { return strings.ReplaceAll(c.Message(english), "\u00a0", " ") }
	expect(t,
		french("Back is now the host."), "Back est maintenant l’hôte.",
		french("You have not blocked {1} %s."), "Vous n’avez pas bloqué {1} %s.",
		french(`Unknown room: none has the id or code "Log in first.".`), "Salon inconnu : aucun n’a l’identifiant ou le code « Log in first. ».",
		french("The server is full: it takes 1 rooms."), "Le serveur est complet : il accepte 1 salon.",
		french("You are banned from this server until 2 March 2027, 09:05 UTC: Play"), "L’accès à ce serveur vous est interdit jusqu’au 2 mars 2027 à 09 h 05 UTC : Play",
		french("Cannot reach [::1]:4242: no answer within 1.5s."), "Impossible de joindre [::1]:4242 : pas de réponse après 1,5 s.",
		french("Cannot reach a:1: the moon is in the way."), "Impossible de joindre a:1 : the moon is in the way.",
		french(errors.Join(errors.New("no microphone: none is plugged in"), errors.New("what?")).Error()), "pas de micro : aucun n’est branché\nwhat?")
	for _, unknown := range []string{"", "No cards left.", "The spell is not ready.", "Join us at 100%s!", "Log in first. Or not.", strings.Repeat("line 1: ", 1000)} {
		expect(t, c.Message(unknown), unknown)
	}
}

func TestOnlyWhatTheCatalogueWroteIsTranslatedAgain(t *testing.T) {
	c := speaking(t, "en")
	player := strings.Clone("Back")
	made := []string{c.Text("Back"), c.In("member", "Left"), c.Text("Left"), c.Format("%s beat %s", c.Text("Back"), player), c.Number(1000), player}
	for n := range 5000 { // as a view's timer does
		c.Format("%d", n)
	}
	runtime.GC()
	for _, step := range [][2]string{
		{"pl", "Wstecz|Left|Left|Back przegrywa z: Wstecz|1 000|Back"},
		{"fr", "Retour|A quitté|Gauche|Retour beat Back|1\u00a0000|Back"},
		{"en", "Back|Left|Left|Back beat Back|1,000|Back"},
	} {
		c.Use(step[0])
		for i := range made {
			made[i] = hook.TranslateAgain.(func(*language.Catalog, string) string)(c, made[i])
		}
		expect(t, strings.Join(made, "|"), step[1])
	}
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	for _, tag := range []string{"en", "fr"} {
		c, name, n := speaking(t, tag), strings.Clone("Ada"), len(tag)*1000
		allocations := testing.AllocsPerRun(20, func() {
			c.Text("Back")
			c.In("key", "Space")
			c.Format("Join %s", name)
			c.Format("%.1f ms", float32(n))
			c.Plural(n, "", "%d unread", n)
			c.Number(int64(n))
			c.Ordinal(n)
		})
		if allocations != 0 {
			t.Errorf("%s allocates %v times", tag, allocations)
		}
	}
}

func TestATemplateOpensAndTranslatesNothing(t *testing.T) {
	template, err := languagefile.Template("RU")
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{`"Back" = ""`, `"%d unread" = { one = "", few = "", many = "", other = "" }`, `"Log in first." = ""`, "[context.key]"} {
		if !strings.Contains(template, "\n"+want+"\n") {
			t.Errorf("the template lacks %s", want)
		}
	}
	c := speaking(t, "ru", "ru.toml", strings.Replace(template, `name = ""`, `name = "Русский"`, 1))
	expect(t, c.Current().Name, "Русский", c.Text("Back"), "Back", c.Message("Log in first."), "Log in first.", c.Number(1000), "1,000")
	if _, err := languagefile.Template("russian"); err == nil {
		t.Error("a name was taken for a tag")
	}
}

func TestTheSystemsLanguagesComeFromTheEnvironment(t *testing.T) {
	for env, want := range map[[4]string]string{
		{"", "", "", "fr_FR.UTF-8"}: "fr-FR", {"de:fr_CA", "", "", "de_DE@euro"}: "de fr-CA de-DE",
		{"", "", "pl_PL", "fr_FR"}: "pl-PL", {"fr", "C.UTF-8", "", "fr_FR"}: "",
	} {
		for i, name := range []string{"LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"} {
			t.Setenv(name, env[i])
		}
		expect(t, strings.Join(language.System(), " "), want)
	}
}

func FuzzFile(f *testing.F) {
	f.Add(polish, "You need 5 more gold for Back.")
	f.Fuzz(func(_ *testing.T, content, message string) {
		if c, err := language.New(language.Config{Files: files("pl.toml", content)}); err == nil {
			c.Use("pl")
			c.Message(message)
			c.Ordinal(len(message))
		}
	})
}
