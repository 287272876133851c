package language_test

import (
	"embed"
	"fmt"
	"log"
	"testing/fstest"

	"github.com/mullion/mullion/engine/language"
)

func Example() {
	files := fstest.MapFS{"fr.toml": {Data: []byte(`version = 1
[text]
"%s has %d lives" = { one = "Il reste {2} vie à {1}", other = "Il reste {2} vies à {1}" }`)}}
	say, err := language.New(language.Config{Files: files}) // A client has one already: Client.Language.
	if err != nil {
		log.Fatal(err)
	}
	say.Use("fr-CA")
	fmt.Println(say.Plural(3, "%s has %d life", "%s has %d lives", "Ada", 3))
	fmt.Println(say.Text("Settings"))
	fmt.Println(say.Message("No registered player is called Ben."))
	// Output:
	// Il reste 3 vies à Ada
	// Paramètres
	// Aucun joueur inscrit ne s’appelle Ben.
}

//go:embed testdata/*.toml
var languages embed.FS

func ExampleConfig() {
	say, err := language.New(language.Config{Files: languages})
	if err != nil {
		log.Fatal(err)
	}
	say.Use("de-AT")
	name, lives := "Ada", 3
	fmt.Println(say.Text("Settings"))
	fmt.Println(say.Format("%s found the key", name))
	fmt.Println(say.Plural(lives, "%d life", "%d lives", lives))
	fmt.Println(say.In("door", "Open"))
	fmt.Println(say.Message("You need 5 more gold."))
	fmt.Println(say.Number(12345), say.Ordinal(2))
	// Output:
	// Einstellungen
	// Ada hat den Schlüssel gefunden
	// Noch 3 Leben
	// Öffnen
	// Dir fehlen 5 Gold.
	// 12.345 2.
}
