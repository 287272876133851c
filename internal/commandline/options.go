package commandline

import (
	"slices"

	"github.com/alecthomas/kong"

	"github.com/mullion/mullion/engine"
)

// HideUnused keeps --stage, --difficulty and the command check out of the help of a program whose games have no use for
// them. They are still understood, so that their refusals can say why.
func HideUnused(games ...engine.Info) kong.Option {
	var options []engine.Option
	for _, info := range games {
		options = append(options, info.Options...)
	}
	lacks := func(name string, file bool) bool {
		return !slices.ContainsFunc(options, func(o engine.Option) bool { return o.Name == name && (o.File || !file) })
	}
	return kong.PostBuild(func(k *kong.Kong) error {
		return kong.Visit(k.Model, func(v kong.Visitable, next kong.Next) error {
			switch v := v.(type) {
			case *kong.Flag:
				v.Hidden = v.Hidden || (v.Name == engine.OptionStage || v.Name == engine.OptionDifficulty) && lacks(v.Name, false)
			case *kong.Node:
				v.Hidden = v.Hidden || v.Name == "check" && lacks(engine.OptionStage, true)
			}
			return next(nil)
		})
	})
}
