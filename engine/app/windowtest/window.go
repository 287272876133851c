// Package windowtest runs a program in a real window on a virtual X display, presses its keys and looks at it.
//
// It needs Xvfb, xdotool and ImageMagick's import. Without them a test is skipped, or fails if CI is "true".
// It is skipped under -short too.
package windowtest

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/mullion/mullion/internal/testenv"
)

const (
	patience     = 2 * time.Minute
	pollInterval = 100 * time.Millisecond
	// keyGap keeps presses in separate frames, where software drawing is slow and a frame's events have no order.
	keyGap = 80 * time.Millisecond
)

// Build compiles a main package, named as for go build, and returns the program's path.
func Build(t testing.TB, pkg string) string {
	t.Helper()
	requireTools(t)
	program := filepath.Join(t.TempDir(), "program")
	if output, err := exec.CommandContext(t.Context(), "go", "build", "-o", program, pkg).CombinedOutput(); err != nil {
		t.Fatalf("build %s: %v\n%s", pkg, err, output)
	}
	return program
}

func requireTools(t testing.TB) {
	t.Helper()
	for _, tool := range []string{"Xvfb", "xdotool", "import"} {
		testenv.Program(t, tool)
	}
}

// Window is a running program on a display of its own. Both end with the test. Every method fails the test
// when it cannot do its job.
type Window struct {
	t      testing.TB
	env    []string
	id     string
	output string
	exited chan struct{}
}

// Open starts a command on a new display and waits for its window, which it moves to the corner and focuses.
// The command has an empty settings folder, unless its Env, which is added to the test's, sets XDG_CONFIG_HOME.
func Open(t testing.TB, command *exec.Cmd) *Window {
	t.Helper()
	requireTools(t)
	w := &Window{t: t, output: filepath.Join(t.TempDir(), "output"), exited: make(chan struct{})}
	w.env = append(os.Environ(), "DISPLAY="+startDisplay(t), "WAYLAND_DISPLAY=", "XDG_CONFIG_HOME="+t.TempDir(), "LC_ALL=C.UTF-8")
	output, err := os.Create(w.output)
	if err != nil {
		t.Fatal(err)
	}
	defer output.Close()
	command.Env, command.Stdout, command.Stderr = append(w.env[:len(w.env):len(w.env)], command.Env...), output, output
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	go func() {
		_ = command.Wait() // a test that cares asks Exited and reads Output
		close(w.exited)
	}()
	t.Cleanup(func() {
		_ = command.Process.Kill()
		<-w.exited
	})
	w.Wait("a window", func() bool {
		found, _ := w.tool("xdotool", "search", "--onlyvisible", "--name", ".")
		w.id, _, _ = strings.Cut(string(found), "\n")
		return w.id != ""
	})
	w.run("xdotool", "windowmove", w.id, "0", "0", "windowfocus", "--sync", w.id, "mousemove", "0", "0")
	return w
}

func startDisplay(t testing.TB) string {
	t.Helper()
	server := exec.CommandContext(t.Context(), "Xvfb", "-displayfd", "1", "-screen", "0", "1920x1200x24", "-nolisten", "tcp", "-noreset")
	server.Cancel = func() error { return server.Process.Signal(os.Interrupt) } // so that it removes its socket
	testenv.EndWithTest(server)                                                 // and the program, which cannot outlive its display
	stdout, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		t.Fatalf("start Xvfb: %v", err)
	}
	t.Cleanup(func() { _ = server.Wait() })
	number, err := bufio.NewReader(stdout).ReadString('\n')
	if err != nil {
		t.Fatalf("Xvfb named no display: %v", err)
	}
	return ":" + strings.TrimSpace(number)
}

func (w *Window) tool(name string, args ...string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(w.t.Context(), patience)
	defer cancel()
	var complaint bytes.Buffer
	command := exec.CommandContext(ctx, name, args...)
	command.Env, command.Stderr = w.env, &complaint
	output, err := command.Output()
	if err != nil {
		return output, fmt.Errorf("%s %s: %w: %s", name, args[0], err, &complaint)
	}
	return output, nil
}

func (w *Window) run(name string, args ...string) []byte {
	w.t.Helper()
	output, err := w.tool(name, args...)
	if err != nil {
		w.t.Fatalf("%v\nThe program wrote:\n%s", err, w.Output())
	}
	return output
}

// Tap presses and releases keys in turn. They have X's names, such as "Return", "space", "Up" or "ctrl+v".
func (w *Window) Tap(keys ...string) {
	w.t.Helper()
	for _, key := range keys {
		w.run("xdotool", "key", key)
		time.Sleep(keyGap)
	}
}

// Hold presses keys and leaves them down.
func (w *Window) Hold(keys ...string) {
	w.t.Helper()
	w.run("xdotool", append([]string{"keydown"}, keys...)...)
}

// Release lets go of keys.
func (w *Window) Release(keys ...string) {
	w.t.Helper()
	w.run("xdotool", append([]string{"keyup"}, keys...)...)
}

// SetLayout changes the keyboard's layout, such as to "fr".
func (w *Window) SetLayout(layout string) {
	w.t.Helper()
	w.run("setxkbmap", layout)
}

// Type types text. Characters that the layout lacks may be lost on a busy machine.
func (w *Window) Type(text string) {
	w.t.Helper()
	w.run("xdotool", "type", "--delay", "30", "--", text)
	time.Sleep(keyGap)
}

// Click clicks the left button at a pixel of the window.
func (w *Window) Click(x, y int) {
	w.t.Helper()
	w.run("xdotool", "mousemove", "--window", w.id, strconv.Itoa(x), strconv.Itoa(y), "click", "1")
}

// Resize changes the window's size, up to 1920 by 1200 pixels.
func (w *Window) Resize(width, height int) {
	w.t.Helper()
	w.run("xdotool", "windowsize", w.id, strconv.Itoa(width), strconv.Itoa(height))
}

// Screenshot returns what the window shows.
func (w *Window) Screenshot() image.Image {
	w.t.Helper()
	picture, err := png.Decode(bytes.NewReader(w.run("import", "-silent", "-window", w.id, "-depth", "8", "-quality", "10", "png24:-")))
	if err != nil {
		w.t.Fatalf("read the screenshot: %v", err)
	}
	return picture
}

// Output returns all that the program has written to its standard output and error.
func (w *Window) Output() string {
	w.t.Helper()
	output, err := os.ReadFile(w.output)
	if err != nil {
		w.t.Fatal(err)
	}
	return string(output)
}

// Exited reports whether the program has ended.
func (w *Window) Exited() bool {
	select {
	case <-w.exited:
		return true
	default:
		return false
	}
}

// Wait polls until done returns true. It fails, naming what it waited for, if the program ends or two minutes pass.
func (w *Window) Wait(what string, done func() bool) {
	w.t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(pollInterval) {
		exited := w.Exited()
		if done() {
			return
		}
		if exited || time.Now().After(deadline) {
			w.t.Fatalf("gave up waiting for %s (program ended: %t). It wrote:\n%s", what, exited, w.Output())
		}
	}
}
