package checks

import (
	"image"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/mullion/mullion/engine/app/windowtest"
	"github.com/mullion/mullion/internal/testenv"
)

func TestTheLinuxArchivePlaysWithVoiceWhereverItIsUnpacked(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("runs the archive for Linux")
	}
	out, name := t.TempDir(), "mullion-linux-"+runtime.GOARCH
	testenv.Checkout(t).Run("make", "dist", "DIST="+out, "WEB="+t.TempDir(), "PLATFORMS=linux/"+runtime.GOARCH)
	testenv.Checkout(t).In(out).Run("tar", "-xzf", name+".tar.gz")
	unpacked := testenv.Checkout(t).In(filepath.Join(out, name))

	for _, library := range []string{"libopus.so", "libportaudio.so"} {
		if linked := unpacked.Run("ldd", "vitrail"); !strings.Contains(linked, name+"/./lib/"+library) && !strings.Contains(linked, name+"/lib/"+library) {
			t.Errorf("%s does not come from the archive:\n%s", library, linked)
		}
	}
	for _, program := range []string{"mullion", "vitrail"} {
		if version := unpacked.Run("./"+program, "--version"); !strings.HasPrefix(version, program+" v") {
			t.Errorf("%s --version says %q", program, version)
		}
	}
	playDemo(unpacked, "./mullion")

	game := exec.Command("./vitrail", "--stage", "1")
	game.Dir = unpacked.Dir
	window := windowtest.Open(t, game)
	window.Wait("the stage", func() bool { return changedPixels(window.Screenshot(), image.Black) > 50_000 })
}
