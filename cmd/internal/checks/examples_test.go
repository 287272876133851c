package checks

import (
	"bufio"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mullion/mullion/engine/app/windowtest"
	"github.com/mullion/mullion/internal/testenv"
)

func TestEveryExampleRuns(t *testing.T) {
	testenv.Slow(t)
	bin := t.TempDir()
	testenv.Checkout(t).Run("go", "build", "-o", bin, "./examples/...")
	examples := map[string]func(*testing.T, string){
		"ecs":        prints("bang at 30\n3 rockets are back"),
		"collision":  prints("hit the wall at x=1000, 32% into tick 4"),
		"weapons":    prints("tick 105: the turret at y=200 fires 3 shots"),
		"message":    prints("A die needs two sides or more.\nRight hears: Left rolled "),
		"server":     servesUntilInterrupted,
		"aim":        aimsTruly,
		"ebitengine": animates(),
		"shader":     animates(),
		"swarm":      animates(),
		"sprites":    animates("Return", "Return"),
		"physics":    animates("Return", "Return"),
		"tilemap":    animates("equal"),
		"ownscreens": animates("Return"),
		"scenes":     animates("Tab", "Tab", "Return"),
		"text":       animates("Return"),
	}
	programs, err := os.ReadDir(bin)
	if err != nil || len(programs) != len(examples) {
		t.Fatalf("%d examples were built, and %d are checked (%v)", len(programs), len(examples), err)
	}
	for name, check := range examples {
		t.Run(name, func(t *testing.T) { check(t, filepath.Join(bin, name)) })
	}
}

func prints(want string) func(*testing.T, string) {
	return func(t *testing.T, program string) {
		if got := testenv.Checkout(t).Run(program); !strings.Contains(got, want) {
			t.Errorf("printed %q, want %q", got, want)
		}
	}
}

func servesUntilInterrupted(t *testing.T, program string) {
	command := exec.CommandContext(t.Context(), program, "-listen", "127.0.0.1:0", "-data", t.TempDir())
	output, err := command.StdoutPipe()
	if err != nil || command.Start() != nil {
		t.Fatal("it did not start", err)
	}
	if line, _ := bufio.NewReader(output).ReadString('\n'); !strings.Contains(line, "--join 127.0.0.1:") {
		t.Errorf("printed %q", line)
	}
	if err := command.Process.Signal(os.Interrupt); err != nil || command.Wait() != nil {
		t.Errorf("it ended with %v (%v)", command.ProcessState, err)
	}
}

// animates waits for a picture, presses keys, and waits for much of it to change.
func animates(keys ...string) func(*testing.T, string) {
	return func(t *testing.T, program string) {
		window := windowtest.Open(t, exec.Command(program))
		var first image.Image
		window.Wait("a picture", func() bool {
			first = window.Screenshot()
			return changedPixels(first, image.Black) > 1000
		})
		window.Tap(keys...)
		window.Wait("the picture to change", func() bool { return changedPixels(window.Screenshot(), first) > 1000 })
	}
}

// changedPixels counts those that differ plainly, and not by a slow shimmer.
func changedPixels(a, b image.Image) (count int) {
	for y := range a.Bounds().Dy() {
		for x := range a.Bounds().Dx() {
			_, _, blueA, _ := a.At(x, y).RGBA()
			_, _, blueB, _ := b.At(x, y).RGBA()
			if max(blueA, blueB)-min(blueA, blueB) > 0x4000 {
				count++
			}
		}
	}
	return count
}
