package web

import (
	"bytes"
	"encoding/json"
	"regexp"

	"github.com/mullion/mullion/engine/language"
)

var saidByLoader = regexp.MustCompile(`say\("([^"]+)"\)`)

// loader returns the page's script with its words in each built-in language, which it needs before the client is there.
func loader() []byte {
	script := pageFile("loader.js")
	catalog, _ := language.New(language.Config{}) // only a game's own files can be at fault
	words := map[string]map[string]string{}
	for _, offered := range catalog.Languages() {
		catalog.Use(offered.Tag)
		words[offered.Tag] = map[string]string{}
		for _, said := range saidByLoader.FindAllSubmatch(script, -1) {
			words[offered.Tag][string(said[1])] = catalog.Text(string(said[1]))
		}
	}
	table, _ := json.Marshal(words) // strings always encode
	return bytes.Replace(script, []byte("builtInWords = {}"), append([]byte("builtInWords = "), table...), 1)
}
