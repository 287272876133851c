//go:build !js

package ebiten

import (
	"context"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"time"
)

const clipboardTimeout = 2 * time.Second

// clipboard goes through the desktop's own program, since Ebitengine offers none. Where that is missing, text is
// still copied and pasted within the game.
type clipboard struct{ copied string }

func clipboardCommands() (read, write []string) {
	switch {
	case runtime.GOOS == "darwin":
		return []string{"pbpaste"}, []string{"pbcopy"}
	case runtime.GOOS == "windows":
		return []string{"powershell", "-NoProfile", "-Command", "[Console]::OutputEncoding=[Text.Encoding]::UTF8; Get-Clipboard"},
			[]string{"powershell", "-NoProfile", "-Command", "[Console]::InputEncoding=[Text.Encoding]::UTF8; Set-Clipboard ([Console]::In.ReadToEnd())"}
	case os.Getenv("WAYLAND_DISPLAY") != "":
		return []string{"wl-paste", "--no-newline"}, []string{"wl-copy"}
	}
	return []string{"xclip", "-selection", "clipboard", "-out"}, []string{"xclip", "-selection", "clipboard"}
}

func (c *clipboard) Clipboard() string {
	ctx, cancel := context.WithTimeout(context.Background(), clipboardTimeout)
	defer cancel()
	read, _ := clipboardCommands()
	text, err := exec.CommandContext(ctx, read[0], read[1:]...).Output()
	if err != nil {
		return c.copied
	}
	return string(text)
}

func (c *clipboard) SetClipboard(text string) {
	c.copied = text
	ctx, cancel := context.WithTimeout(context.Background(), clipboardTimeout)
	defer cancel()
	_, write := clipboardCommands()
	command := exec.CommandContext(ctx, write[0], write[1:]...)
	command.Stdin = strings.NewReader(text)
	_ = command.Run() // copied stands in
}
