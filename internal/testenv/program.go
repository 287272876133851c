// Package testenv is what the project's tests ask of the machine: its programs,
// and a shell in the checkout.
//
// It holds the two rules for skipping. A test that lacks something skips on a
// laptop and fails with CI=true. A test that needs a window, a browser or a
// service, or is slow, skips under -short, which is what `make check` runs.
package testenv

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Read before any test changes the environment. The Makefile has the same default.
var tools = cmp.Or(os.Getenv("MULLION_TOOLS"),
	filepath.Join(cmp.Or(os.Getenv("XDG_CACHE_HOME"), filepath.Join(os.Getenv("HOME"), ".cache")), "mullion"))

// Tools returns the folder where .ci/install keeps what is not a system package.
func Tools() string { return tools }

// Slow skips the test under -short. Call it first in a test that takes more than
// about a second on an idle machine.
func Slow(t testing.TB) {
	t.Helper()
	if testing.Short() {
		t.Skip("left out by -short")
	}
}

// Need does nothing if missing is nil. Otherwise the machine lacks something that
// the test needs, and the test is skipped, or fails with CI=true.
func Need(t testing.TB, missing error) {
	t.Helper()
	switch {
	case missing == nil:
	case os.Getenv("CI") == "true":
		t.Fatalf("CI may not skip this test: %v", missing)
	default:
		t.Skipf("this machine lacks what the test needs: %v", missing)
	}
}

// Program returns the path of a program in [Tools] or on the PATH. The test is
// [Slow], and is treated as by [Need] if there is no such program.
func Program(t testing.TB, name string) string {
	t.Helper()
	Slow(t)
	for _, folder := range []string{"bin", "mongodb/bin"} {
		if path, err := exec.LookPath(filepath.Join(tools, folder, name)); err == nil {
			return path
		}
	}
	path, err := exec.LookPath(name)
	Need(t, err)
	return path
}
