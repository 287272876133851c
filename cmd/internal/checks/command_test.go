package checks

import (
	"path/filepath"
	"strings"

	"github.com/mullion/mullion/internal/testenv"
)

const (
	module        = "github.com/mullion/mullion"
	browserModule = "cmd/internal/browsertest"
)

// countLines counts the lines of the files that match the patterns.
func countLines(sh testenv.Shell, patterns ...string) (count int) {
	sh.T.Helper()
	for _, pattern := range patterns {
		paths, _ := filepath.Glob(filepath.Join(sh.Dir, pattern))
		if len(paths) == 0 {
			sh.T.Fatalf("no file matches %s", pattern)
		}
		for _, path := range paths {
			count += strings.Count(sh.In("").Read(path), "\n")
		}
	}
	return count
}
