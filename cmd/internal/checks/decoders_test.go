package checks

import (
	"strings"
	"testing"

	"github.com/mullion/mullion/internal/testenv"
)

// It asks about the browser's build, which players download. On a desktop the shaper of text brings JPEG and TIFF.
func TestAGameLinksOnlyTheDecodersThatItImports(t *testing.T) {
	decoders := []string{"image/png", "image/jpeg", "image/gif", "image/tiff", "oggvorbis", "go-mp3", "encoding/xml", "zstd"}
	sh := testenv.Checkout(t).With("GOOS=js", "GOARCH=wasm")
	for pkg, want := range map[string]string{
		"./cmd/vitrail":      "image/png",
		"./net/screens":      "",
		"./engine/asset":     "image/png",
		"./engine/audio/ogg": "oggvorbis",
		"./engine/audio/mp3": "go-mp3",
		"./engine/tilemap":   "encoding/xml zstd",
	} {
		packages := sh.Run("go", "list", "-deps", pkg)
		var found []string
		for _, decoder := range decoders {
			if strings.Contains(packages, decoder) {
				found = append(found, decoder)
			}
		}
		if got := strings.Join(found, " "); got != want {
			t.Errorf("%s links the decoders %q, want %q", pkg, got, want)
		}
	}
}
