package cli

import (
	"strings"

	"github.com/mullion/mullion/internal/languagefile"
)

type languageCommand struct {
	Tag string `arg:"" help:"The language's tag, such as de or pt-BR."`
}

func (*languageCommand) Help() string { return example("mullion language de > de.toml") }

type languageReport struct {
	Template string `json:"template"`
}

func (c *languageCommand) Run(in *invocation) error {
	template, err := languagefile.Template(c.Tag)
	if err != nil {
		return err
	}
	return in.report(languageReport{template}, "%s", strings.TrimSuffix(template, "\n"))
}
