package checks

import (
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/mullion/mullion/internal/testenv"
)

// A processor has what to build with, and the command that runs a program built so.
type processor struct{ env, runner []string }

func processors(t *testing.T) map[string]processor {
	t.Helper()
	testenv.Slow(t)
	if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		t.Skip("runs the other processors' builds from linux/amd64")
	}
	nodeRunner := filepath.Join(strings.TrimSpace(testenv.Checkout(t).Run("go", "env", "GOROOT")), "lib/wasm/wasm_exec_node.js")
	return map[string]processor{
		"amd64 v1": {[]string{"GOAMD64=v1"}, []string{"env"}},
		"amd64 v3": {[]string{"GOAMD64=v3"}, []string{"env"}},
		"386":      {[]string{"GOARCH=386"}, []string{"env"}},
		"arm64":    {[]string{"GOARCH=arm64"}, []string{"qemu-aarch64"}},
		"wasm":     {[]string{"GOOS=js", "GOARCH=wasm"}, []string{"env", "-i", testenv.Program(t, "node"), nodeRunner}},
	}
}

// Verify checks a hash for every second, and not only the last one compared here.
func TestARecordedMatchHasTheSameHashesOnEveryProcessor(t *testing.T) {
	targets := processors(t)
	sh, dir := testenv.Checkout(t), t.TempDir()
	sh.Run("go", "build", "-o", dir, "./cmd/mullion")
	var replays []string
	var want string
	for _, stage := range []string{"1", "2", "3", "4", "5", "storm"} {
		path, seconds := filepath.Join(dir, stage), map[bool]string{false: "300", true: "20"}[stage == "storm"]
		played := parseReport(sh, sh.Run(filepath.Join(dir, "mullion"), "sim", "--stage", stage, "--players", "4", "--seconds", seconds, "--record", path, "--json"))
		replays, want = append(replays, path), want+played.Hash+"\n"
	}
	for name, target := range targets {
		t.Run(name, func(t *testing.T) {
			runner, program := testenv.Program(t, target.runner[0]), filepath.Join(t.TempDir(), "rehash")
			testenv.Checkout(t).With(target.env...).With("CGO_ENABLED=0").Run("go", "build", "-o", program, "./cmd/internal/checks/rehash")
			if got := testenv.Checkout(t).Run(runner, append(append(target.runner[1:], program), replays...)...); got != want {
				t.Errorf("got\n%swant\n%s", got, want)
			}
			if target.env[0] != "GOAMD64=v1" { // which runs the package's tests anyway
				maps := testenv.Checkout(t).With(target.env...).With("CGO_ENABLED=0")
				maps.Run("go", "test", "-exec", strings.Join(append([]string{runner}, target.runner[1:]...), " "), "-run", "EveryProcessor", "./engine/tilemap")
			}
		})
	}
}
