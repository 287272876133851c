package hub

import (
	"cmp"

	"github.com/mullion/mullion/engine"
)

func defaultChoices(info engine.Info) map[string]string {
	choices := make(map[string]string, len(info.SeatOptions))
	for _, o := range info.SeatOptions {
		choices[o.Name] = cmp.Or(o.Default, o.Choices[0].Value)
	}
	return choices
}
