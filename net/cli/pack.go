package cli

import (
	"strings"

	"github.com/mullion/mullion/net/internal/tools/pack"
)

type packCommand struct {
	Dir       string   `arg:"" help:"The game's folder. It may have a pack.toml."`
	Platforms []string `default:"windows/amd64,darwin/arm64,linux/amd64,web" placeholder:"OS/ARCH" help:"windows, darwin or linux, with amd64 or arm64; or web (default: ${default})."`
	Out       string   `default:"dist" placeholder:"DIR" help:"Where the archives go (default: ${default})."`
	Release   string   `placeholder:"VERSION" help:"The game's version. The default is its latest git tag."`
	Icon      string   `placeholder:"PNG" help:"The game's icon. The default is client/icon.png or icon.png in its folder."`
	Programs  []string `placeholder:"FOLDER" help:"The programs within the game's folder, the client first (default: client,server)."`
	Voice     bool     `help:"Give voice chat, with its libraries, to the archive for this machine's own Linux."`
}

func (*packCommand) Help() string {
	return example("mullion pack ../cairns --platforms windows/amd64,web --out dist")
}

func (c *packCommand) Run(in *invocation) error {
	result, err := pack.Run(in.ctx, pack.Request{
		Dir: c.Dir, Out: c.Out, Platforms: c.Platforms, Version: c.Release, Icon: c.Icon, Programs: c.Programs, Voice: c.Voice, Progress: in.Stderr,
	})
	if err != nil {
		return err
	}
	return in.report(result, "%s %s is packed:\n  %s", result.Name, result.Version, strings.Join(result.Archives, "\n  "))
}
