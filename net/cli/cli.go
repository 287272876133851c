// Package cli is the command line of a game's headless program. A main
// function that calls [Main] has a server and every tool.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/internal/commandline"
	"github.com/mullion/mullion/internal/private"
	"github.com/mullion/mullion/internal/stamp"
	"github.com/mullion/mullion/internal/stopsignal"
	"github.com/mullion/mullion/net/server"
)

const (
	exitFailure = 1
	exitUsage   = 2
)

// commands lists every command. Each has a file of its own, a method
// Run(*invocation) error, and a method Help() string that shows an example.
type commands struct {
	JSON    bool             `help:"Print the result as one JSON object."`
	Version kong.VersionFlag `help:"Print the version."`

	Serve     serveCommand     `cmd:"" help:"Run a server."`
	Lobby     lobbyCommand     `cmd:"" help:"Use a server's lobby as a player."`
	Sim       simCommand       `cmd:"" help:"Let bots play a match with no network, as fast as it runs."`
	Demo      demoCommand      `cmd:"" help:"Let bots play a match in real time, through a real server and clients."`
	Verify    verifyCommand    `cmd:"" help:"Re-run a replay and check it."`
	Check     checkCommand     `cmd:"" help:"Check a stage file."`
	New       newCommand       `cmd:"" help:"Write a small online game to start from."`
	Pack      packCommand      `cmd:"" help:"Build a game's archives for the desktops and the web."`
	Language  languageCommand  `cmd:"" help:"Print the file from which a translator starts."`
	Admin     adminCommand     `cmd:"" help:"Look after a server that is running on this machine."`
	CopyStore copyStoreCommand `cmd:"" help:"Copy a stopped server's SQLite database into MongoDB, and verify the copy."`
	Load      loadCommand      `cmd:"" help:"Measure a server full of rooms."`

	LoadServer loadServerCommand `cmd:"" hidden:""`
}

// Program is a headless program.
type Program struct {
	// Name is what help and errors call it. The default is the executable's name.
	Name string
	// Games are those that it serves. The first is the default of --game.
	Games []engine.Game
	// Handlers answer the games' own lobby requests.
	Handlers []server.Handler
	// Hooks hear of the seatings and results of the command serve.
	Hooks server.Hooks
	// Stdin, Stdout and Stderr default to the process's own.
	Stdin          io.Reader
	Stdout, Stderr io.Writer
}

// Main runs the command that the process's arguments name, and exits.
func Main(games ...engine.Game) { Program{Games: games}.Main() }

// Main runs the command that the process's arguments name, and exits. SIGINT,
// SIGTERM or SIGHUP asks the command to finish, and a second signal to do so at once.
func (p Program) Main() {
	finish, hurry := stopsignal.WatchTwice()
	os.Exit(p.run(finish, hurry, os.Args[1:]))
}

// Run runs one command and returns its exit status. A failure is one line on
// Stderr. The end of ctx asks the command to finish.
func (p Program) Run(ctx context.Context, args []string) int {
	return p.run(ctx, context.WithoutCancel(ctx), args)
}

func (p Program) run(ctx, hurry context.Context, args []string) int {
	p.fillDefaults()
	if len(args) == 0 {
		args = []string{"--help"}
	}
	var infos []engine.Info
	for _, game := range p.Games {
		infos = append(infos, game.Info())
	}
	var line commands
	answered := false // by --help or --version
	parser := kong.Must(&line,
		kong.Name(p.Name),
		kong.Description(fmt.Sprintf("Serves and tests online games.\n\nExample:\n\n    %s serve --listen :4242 --data data", p.Name)),
		kong.Vars{"version": p.Name + " " + stamp.Version("")},
		serverDefaults(),
		kong.Writers(p.Stdout, p.Stderr),
		kong.Exit(func(int) { answered = true }),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, NoExpandSubcommands: true}),
		commandline.HideUnused(infos...),
		kong.PostBuild(nameEnvironment),
		kong.PostBuild(p.renameExamples),
	)
	parsed, err := parser.Parse(args)
	if answered {
		return 0
	}
	if err != nil {
		fmt.Fprintf(p.Stderr, "%s: %s (see --help)\n", p.Name, oneLine(err.Error()))
		return exitUsage
	}
	err = p.checkGames()
	if err == nil {
		err = parsed.Run(&invocation{Program: p, ctx: ctx, hurry: hurry, json: line.JSON})
	}
	if ctx.Err() != nil && errors.Is(err, context.Canceled) {
		err = context.Cause(ctx)
	}
	if err != nil {
		fmt.Fprintf(p.Stderr, "%s: %s\n", p.Name, oneLine(err.Error()))
		return exitFailure
	}
	return 0
}

func (p Program) checkGames() error {
	for _, game := range p.Games {
		if err := private.CheckInfo(game.Info()); err != nil {
			return err
		}
	}
	return nil
}

func (p *Program) fillDefaults() {
	if len(p.Games) == 0 {
		panic("cli: a Program needs a game: pass one to cli.Main")
	}
	if p.Name == "" {
		p.Name = strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe")
	}
	if p.Stdin == nil {
		p.Stdin = os.Stdin
	}
	if p.Stdout == nil {
		p.Stdout = os.Stdout
	}
	if p.Stderr == nil {
		p.Stderr = os.Stderr
	}
}

// renameExamples makes the examples in help, written for mullion, fit this program.
func (p Program) renameExamples(k *kong.Kong) error {
	return kong.Visit(k.Model, func(v kong.Visitable, next kong.Next) error {
		if node, ok := v.(*kong.Node); ok {
			node.Detail = strings.ReplaceAll(node.Detail, " mullion ", " "+p.Name+" ")
		}
		return next(nil)
	})
}
