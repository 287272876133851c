package shell

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/ui"
	"github.com/mullion/mullion/internal/addon"
	"github.com/mullion/mullion/internal/menus"
	"github.com/mullion/mullion/internal/wording"
)

// verdict is what the results say above the table.
type verdict struct {
	title string
	// detail may be empty.
	detail string
	tone   ui.Tone
}

// verdictOf speaks to the player whose own line is among the results. If there is none, it says who won.
func verdictOf(info engine.Info, r addon.Results) verdict {
	switch {
	case r.Unfinished:
		return verdict{title: "Standings", tone: ui.Muted}
	case info.Places == engine.NoPlaces && r.Cleared:
		return verdict{"Cleared", wording.Figure(r.Score), ui.Accent}
	case info.Places == engine.NoPlaces:
		return verdict{"Game over", wording.Figure(r.Score), ui.Accent}
	}
	winner, drawn := sidesWith(info, r.Lines, engine.Victory), sidesWith(info, r.Lines, engine.Draw)
	own := r.Own()
	var details []string
	if sides := countSides(r.Lines); sides > 2 && own.Verdict != engine.NoVerdict {
		details = append(details, wording.Ordinal(own.Place)+" of "+strconv.Itoa(sides))
	}
	if len(winner) > 0 && (own.Verdict != engine.Victory || own.Team != "") {
		details = append(details, winner[0]+" wins")
	}
	detail := strings.Join(details, "  ·  ")
	switch {
	case own.Verdict == engine.Victory:
		return verdict{"Victory", detail, ui.Good}
	case own.Verdict == engine.Defeat:
		return verdict{"Defeat", detail, ui.Bad}
	case len(drawn) > 2:
		return verdict{"Draw", strconv.Itoa(len(drawn)) + " share first place", ui.Accent}
	case len(drawn) > 0:
		return verdict{"Draw", strings.Join(drawn, " and ") + " share first place", ui.Accent}
	case len(winner) > 0:
		return verdict{title: detail, tone: ui.Good}
	}
	return verdict{title: "Match over", tone: ui.Muted}
}

// sidesWith names the teams, or else the players, who have a verdict.
func sidesWith(info engine.Info, lines []addon.Line, verdict engine.Verdict) (names []string) {
	for _, line := range lines {
		name := cmp.Or(menus.TeamTitle(info, menus.TeamIndex(info, line.Team)), line.Name)
		if line.Verdict == verdict && (line.Team == "" || !slices.Contains(names, name)) {
			names = append(names, name)
		}
	}
	return names
}

func countSides(lines []addon.Line) int {
	teams := map[string]bool{}
	for _, line := range lines {
		if line.Team == "" {
			return len(lines)
		}
		teams[line.Team] = true
	}
	return len(teams)
}
