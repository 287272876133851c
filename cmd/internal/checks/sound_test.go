package checks

import (
	"strings"
	"testing"

	"github.com/mullion/mullion/internal/testenv"
)

func TestAGameLinksOnlyTheDecodersThatItImports(t *testing.T) {
	for pkg, want := range map[string]string{"./cmd/vitrail": "", "./engine/audio/ogg": "oggvorbis", "./engine/audio/mp3": "go-mp3"} {
		linked := testenv.Checkout(t).Run("go", "list", "-deps", pkg)
		for _, library := range []string{"oggvorbis", "go-mp3"} {
			if has := strings.Contains(linked, library); has != (library == want) {
				t.Errorf("%s links %s: %v", pkg, library, has)
			}
		}
	}
}
