package checks

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const (
	module = "github.com/mullion/mullion"
	root   = "../../.."
)

// shell runs commands in one folder, with additions to the environment.
type shell struct {
	t   *testing.T
	dir string
	env []string
}

func checkout(t *testing.T) shell {
	dir, err := filepath.Abs(root)
	if err != nil {
		t.Fatal(err)
	}
	return shell{t: t, dir: dir}
}

func (s shell) in(dir string) shell { return shell{s.t, dir, s.env} }

func (s shell) with(env ...string) shell { return shell{s.t, s.dir, append(env, s.env...)} }

// run returns the command's standard output, and ends the test if it fails.
func (s shell) run(name string, args ...string) string {
	s.t.Helper()
	var stderr bytes.Buffer
	command := exec.CommandContext(s.t.Context(), name, args...)
	command.Dir, command.Env, command.Stderr = s.dir, append(os.Environ(), s.env...), &stderr
	output, err := command.Output()
	if err != nil {
		s.t.Fatalf("%s %s: %v\n%s%s", name, strings.Join(args, " "), err, output, &stderr)
	}
	return string(output)
}

func (s shell) read(path string) string {
	s.t.Helper()
	content, err := os.ReadFile(filepath.Join(s.dir, path))
	if err != nil {
		s.t.Fatal(err)
	}
	return string(content)
}

func (s shell) write(path, content string) {
	s.t.Helper()
	path = filepath.Join(s.dir, path)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		s.t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		s.t.Fatal(err)
	}
}

// lines counts the lines of the files that match the patterns.
func (s shell) lines(patterns ...string) (count int) {
	s.t.Helper()
	for _, pattern := range patterns {
		paths, _ := filepath.Glob(filepath.Join(s.dir, pattern))
		if len(paths) == 0 {
			s.t.Fatalf("no file matches %s", pattern)
		}
		for _, path := range paths {
			count += strings.Count(s.in("").read(path), "\n")
		}
	}
	return count
}

// need finds a program. Without it a test is skipped, except in CI.
func need(t *testing.T, program string) string {
	t.Helper()
	path, err := exec.LookPath(program)
	if err != nil && os.Getenv("CI") == "true" {
		t.Fatal(err)
	} else if err != nil {
		t.Skipf("needs %s, which make test installs", program)
	}
	return path
}
