package ebiten

import (
	"context"
	"os/exec"
	"strings"
	"time"
)

const clipboardTimeout = time.Second

// clipboard goes through the system's own programs, since Ebitengine offers none. A failure pastes or copies nothing.
type clipboard struct{}

func runClipboard(program, input string) string {
	ctx, cancel := context.WithTimeout(context.Background(), clipboardTimeout)
	defer cancel()
	command := exec.CommandContext(ctx, program)
	command.Env, command.Stdin = append(command.Environ(), "LC_ALL=en_US.UTF-8"), strings.NewReader(input)
	output, _ := command.Output()
	return string(output)
}

func (clipboard) Clipboard() string        { return runClipboard("/usr/bin/pbpaste", "") }
func (clipboard) SetClipboard(text string) { runClipboard("/usr/bin/pbcopy", text) }
