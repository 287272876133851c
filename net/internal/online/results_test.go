package online

import (
	"slices"
	"testing"

	"github.com/mullion/mullion/engine/language"
	"github.com/mullion/mullion/engine/ui"
	"github.com/mullion/mullion/internal/addon"
	"github.com/mullion/mullion/internal/menus"
	"github.com/mullion/mullion/net/lobby"
)

// resultsOnly is a match on the screen that only notes what it is given to show.
type resultsOnly struct {
	addon.Play
	below []ui.Widget
}

func (p *resultsOnly) Finish(_ addon.Results, below ...ui.Widget) func(addon.Results) {
	p.below = below
	return nil
}

func (*resultsOnly) Quit() {}

func TestResultsSayWhyThereIsNoReplay(t *testing.T) {
	const problem = "There is no replay: it grew too long."
	play := &resultsOnly{}
	m := &onlineMatch{conn: &connection{program: &program{Kit: menus.Kit{UI: &ui.UI{Language: language.English()}}}}, play: play, saved: &ui.Label{}, result: &lobby.Result{ReplayProblem: problem}}
	m.showResults()
	if !slices.ContainsFunc(play.below, func(w ui.Widget) bool {
		label, ok := w.(*ui.Label)
		return ok && label.Text == problem
	}) {
		t.Error("the results do not say it")
	}
}
