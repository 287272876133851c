package checks

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/mullion/mullion/internal/testenv"
)

const (
	module = "github.com/mullion/mullion"

	// The commit whose programs and files must keep working.
	release = "b5bae99be5ea520591dd5fc426e8f010f801f2f4"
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

// needHistory lets a test go on only if git can reach the release from here. A
// module's zip has no history at all, even when it is unpacked inside a repository.
func needHistory(sh testenv.Shell) {
	sh.T.Helper()
	if err := sh.Command("git", "--git-dir", ".git", "cat-file", "-e", release+"^{tree}").Run(); err != nil {
		testenv.Need(sh.T, fmt.Errorf("git history that reaches release %.7s, as in a full clone (%w)", release, err))
	}
}
