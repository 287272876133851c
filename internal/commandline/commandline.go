// Package commandline reads the command line of a game's client.
package commandline

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/internal/stamp"
	"github.com/mullion/mullion/internal/wording"
)

// Main parses the command line into F, a struct for kong, and calls run. On a failure it prints one line, which
// Windows shows in a message box after a double-click, and exits non-zero.
//
// An empty version is that of the main module, and example is the flags that the help shows in use.
func Main[F any](info engine.Info, version, example string, run func(F) error) {
	var line struct {
		Flags   F                `embed:""`
		Version kong.VersionFlag `help:"Print the version."`
	}
	joinParentConsole()
	title := wording.GameTitle(info)
	var complaint strings.Builder
	exit := func(status int) {
		if status != 0 {
			alertIfUnseen(title, complaint.String())
		}
		os.Exit(status)
	}
	stderr := io.MultiWriter(&complaint, os.Stderr)
	kong.Parse(&line, kong.Name(info.Name), kong.Vars{"version": info.Name + " " + stamp.Version(version)}, kong.Writers(os.Stdout, stderr), kong.Exit(exit), HideUnused(info),
		kong.Description(fmt.Sprintf("Play %s. With no flags, the menu opens.\n\nExample: %s %s", title, info.Name, example)))
	if err := run(line.Flags); err != nil {
		fmt.Fprintf(stderr, "%s: %v\n", info.Name, err)
		exit(1)
	}
}
