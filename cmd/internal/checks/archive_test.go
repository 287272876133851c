package checks

import (
	"debug/elf"
	"fmt"
	"image"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/mullion/mullion/engine/app/windowtest"
	"github.com/mullion/mullion/internal/testenv"
)

func TestTheLinuxArchivePlaysWithVoiceWhereverItIsUnpacked(t *testing.T) {
	testenv.Slow(t)
	if runtime.GOOS != "linux" {
		t.Skip("runs the archive for Linux")
	}
	out, name := t.TempDir(), "mullion-linux-"+runtime.GOARCH
	testenv.Checkout(t).Run("make", "dist", "DIST="+out, "PLATFORMS=linux/"+runtime.GOARCH)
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
	for _, name := range []string{"LICENSE", "vitrail.desktop", "licences/libopus.so.0.txt", "licences/modernc.org_sqlite.txt", "web/index.html"} {
		if unpacked.Read(name) == "" {
			t.Errorf("%s is empty", name)
		}
	}
	playDemo(unpacked, "./mullion")
	t.Run("needs the glibc that it says", func(t *testing.T) { checkGlibc(testenv.Shell{T: t, Dir: unpacked.Dir}) })

	game := exec.Command("./vitrail", "--stage", "1")
	game.Dir = unpacked.Dir
	window := windowtest.Open(t, game)
	window.Wait("the stage", func() bool { return changedPixels(window.Screenshot(), image.Black) > 50_000 })
}

// checkGlibc holds the archive's own page to what its programs and libraries ask of the loader.
func checkGlibc(unpacked testenv.Shell) {
	t := unpacked.T
	found := regexp.MustCompile(`glibc 2\.(\d+) or later`).FindStringSubmatch(unpacked.Read("playing.md"))
	if found == nil {
		t.Fatal("playing.md names no version of glibc")
	}
	stated, _ := strconv.Atoi(found[1])
	if needed := glibcNeeded(t, filepath.Join(unpacked.Dir, "mullion")); needed != 0 {
		t.Errorf("the server should load on any Linux, and needs glibc 2.%d", needed)
	}
	libraries, _ := filepath.Glob(filepath.Join(unpacked.Dir, "lib", "*"))
	needed := glibcNeeded(t, append(libraries, filepath.Join(unpacked.Dir, "vitrail"))...)
	if needed != stated {
		// The machine that builds an archive decides this, and CI's is the one that counts.
		testenv.Need(t, fmt.Errorf("an archive built here needs glibc 2.%d, and playing.md says 2.%d", needed, stated))
	}
}

// glibcNeeded returns N of the newest GLIBC_2.N among the files' imports, or 0.
func glibcNeeded(t *testing.T, paths ...string) (newest int) {
	for _, path := range paths {
		file, err := elf.Open(path)
		if err != nil {
			t.Fatal(err)
		}
		symbols, _ := file.ImportedSymbols() // a static program has no table of them
		for _, symbol := range symbols {
			var minor int
			if _, err := fmt.Sscanf(symbol.Version, "GLIBC_2.%d", &minor); err == nil {
				newest = max(newest, minor)
			}
		}
		_ = file.Close()
	}
	return newest
}
