package testenv

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// Shell runs commands and handles files in one folder, with additions to the
// environment. Whatever fails ends the test.
type Shell struct {
	T   *testing.T
	Dir string
	Env []string
}

// Checkout returns a shell at the top of the project, from a test in any of its modules.
func Checkout(t *testing.T) Shell {
	t.Helper()
	dir, err := os.Getwd()
	for err == nil && dir != filepath.Dir(dir) {
		if _, missing := os.Stat(filepath.Join(dir, ".ci", "run")); missing == nil {
			return Shell{T: t, Dir: dir}
		}
		dir = filepath.Dir(dir)
	}
	t.Fatal("the test does not run inside the project", err)
	return Shell{}
}

// In returns a shell in another folder.
func (s Shell) In(dir string) Shell { return Shell{s.T, dir, s.Env} }

// With returns a shell with more variables, each as NAME=value.
func (s Shell) With(env ...string) Shell { return Shell{s.T, s.Dir, slices.Concat(s.Env, env)} }

// Command prepares a command, which is killed when the test ends.
func (s Shell) Command(name string, args ...string) *exec.Cmd {
	command := exec.CommandContext(s.T.Context(), name, args...)
	command.Dir = s.Dir
	command.Env = append(command.Environ(), s.Env...)
	return command
}

// Run runs a command, and returns its standard output.
func (s Shell) Run(name string, args ...string) string {
	s.T.Helper()
	var stderr bytes.Buffer
	command := s.Command(name, args...)
	command.Stderr = &stderr
	output, err := command.Output()
	if err != nil {
		s.T.Fatalf("%s %s: %v\n%s%s", name, strings.Join(args, " "), err, output, &stderr)
	}
	return string(output)
}

// Read returns a file's content.
func (s Shell) Read(path string) string {
	s.T.Helper()
	content, err := os.ReadFile(filepath.Join(s.Dir, path))
	if err != nil {
		s.T.Fatal(err)
	}
	return string(content)
}

// Write writes a file, and makes the folders that lead to it.
func (s Shell) Write(path, content string) {
	s.T.Helper()
	path = filepath.Join(s.Dir, path)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		s.T.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		s.T.Fatal(err)
	}
}
