package conformance

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/mullion/mullion/engine/app/windowtest"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/gfx/ebiten"
	"github.com/mullion/mullion/engine/gfx/sdl2"
	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/internal/testenv"
)

// backends are those under test.
func backends() []gfx.Backend { return []gfx.Backend{ebiten.Backend(), sdl2.Backend()} }

const (
	backendVariable         = "MULLION_CONFORMANCE_BACKEND"
	programVariable         = "MULLION_CONFORMANCE_PROGRAM"
	startWidth, startHeight = 640, 360
)

// programs are what can be run on a back end.
var programs = map[string]func(gfx.Backend) error{"": show, "form": showForm, "sweep": showSweep}

// TestMain doubles as the program under test, since a window needs a main goroutine.
func TestMain(m *testing.M) {
	name := os.Getenv(backendVariable)
	if name == "" {
		os.Exit(m.Run())
	}
	backend, err := gfx.Choose(backends(), name)
	if err == nil {
		err = programs[os.Getenv(programVariable)](backend)
	}
	if err != nil {
		fmt.Println("error:", err)
		os.Exit(1)
	}
	fmt.Println("returned")
}

// show draws the test card, prints every event, and obeys the lines of its standard input.
func show(backend gfx.Backend) error {
	orders := make(chan string)
	go func() {
		for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
			orders <- lines.Text()
		}
	}()
	var picture *card
	return backend.Run(gfx.WindowConfig{Title: "Conformance", Icon: testIcon(), Width: startWidth, Height: startHeight}, func(w gfx.Window) bool {
		if picture == nil {
			picture = newCard(w)
			defer fmt.Println("ready")
		}
		for _, e := range w.Events(nil) {
			fmt.Printf("%T%v\n", e, e)
		}
		select {
		case order := <-orders:
			switch verb, text, _ := strings.Cut(order, " "); verb {
			case "quit":
				return false
			case "copy":
				w.SetClipboard(text)
				fmt.Printf("pasted %s\n", w.Clipboard())
			case "fullscreen":
				w.SetFullscreen(text == "on")
			case "labels":
				fmt.Printf("labels %q\n", []string{w.KeyLabel(input.KeyW), w.KeyLabel(input.KeySlash), w.KeyLabel(input.MouseLeft)})
			}
		default:
		}
		picture.draw()
		return true
	})
}

func commandFor(backend gfx.Backend) *exec.Cmd {
	command := exec.Command(os.Args[0])
	command.Env = []string{backendVariable + "=" + backend.Name}
	return command
}

// subject is one back end's open window.
type subject struct {
	*windowtest.Window
	t       *testing.T
	command *exec.Cmd
	order   func(line string)
}

func open(t *testing.T, backend gfx.Backend) *subject { return openProgram(t, backend, "") }

func openProgram(t *testing.T, backend gfx.Backend, program string) *subject {
	s := &subject{t: t, command: commandFor(backend)}
	s.command.Env = append(s.command.Env, programVariable+"="+program)
	orders, err := s.command.StdinPipe()
	if err != nil {
		t.Fatal(err)
	}
	s.order = func(line string) { fmt.Fprintln(orders, line) }
	s.Window = windowtest.Open(t, s.command)
	s.expect("ready")
	return s
}

// expect waits until each line has been printed.
func (s *subject) expect(lines ...string) {
	s.t.Helper()
	for _, line := range lines {
		s.Wait(line, func() bool { return strings.Contains(s.Output(), line+"\n") })
	}
}

// after does something, and waits until a line is printed anew.
func (s *subject) after(do func(), line string) {
	s.t.Helper()
	before := len(s.Output())
	do()
	s.Wait(line, func() bool { return strings.Contains(s.Output()[before:], line+"\n") })
}

// tool returns a command on the subject's display.
func (s *subject) tool(name string, args ...string) *exec.Cmd {
	tool := exec.CommandContext(s.t.Context(), testenv.Program(s.t, name), args...)
	tool.Env = s.command.Env
	return tool
}

func (s *subject) run(name string, args ...string) {
	s.t.Helper()
	if output, err := s.tool(name, args...).CombinedOutput(); err != nil {
		s.t.Fatalf("%s %v: %v: %s", name, args, err, output)
	}
}

func (s *subject) xdotool(args ...string) {
	s.t.Helper()
	s.run("xdotool", args...)
}
