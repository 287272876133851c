package ecs_test

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/mullion/mullion/internal/testenv"
)

// A loop costs what a loop over slices does only while the iterator and the body
// both inline. Losing that breaks no behaviour, so only the assembly shows it. A
// function with no calls also allocates nothing.
func TestLoopsCompileWithoutCalls(t *testing.T) {
	testenv.Slow(t)
	build := exec.CommandContext(t.Context(), "go", "build", "-gcflags=-S", "./testdata/loops")
	build.Env = append(os.Environ(), "GOFLAGS=")
	assembly, err := build.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, assembly)
	}

	header := regexp.MustCompile(`^(\S.*) STEXT `)
	call := regexp.MustCompile(`\tCALL\t(\S+)`)
	// On some processors the lock, taken once for each loop, is a call.
	harmless := regexp.MustCompile(`^(runtime\.(panic|morestack)|sync/atomic\.AddInt32)`)
	calls, function := map[string][]string{}, ""
	for line := range strings.Lines(string(assembly)) {
		if m := header.FindStringSubmatch(line); m != nil {
			_, function, _ = strings.Cut(m[1], "/loops.")
			calls[function] = nil
		} else if m := call.FindStringSubmatch(line); m != nil && !harmless.MatchString(m[1]) {
			calls[function] = append(calls[function], m[1])
		}
	}

	names := []string{"Events", "Each5", "Each6", "Each7", "Each8"}
	for _, width := range strings.Split("12345678", "") {
		names = append(names, "Rows"+width, "Columns"+width)
	}
	for _, name := range names {
		if targets, found := calls[name]; !found || len(targets) > 0 {
			t.Errorf("%s: found in the assembly: %v; calls %v, want none", name, found, targets)
		}
	}
	if len(calls["Opaque"]) == 0 {
		t.Error("saw no call in a loop that must have one")
	}
}
