package shell

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/ui"
	"github.com/mullion/mullion/internal/addon"
	"github.com/mullion/mullion/internal/menus"
)

// verdict is what the results say above the table.
type verdict struct {
	title string
	// detail may be empty.
	detail string
	tone   ui.Tone
}

// verdictOf speaks to the player whose own line is among the results. If there is none, it says who won.
func verdictOf(kit menus.Kit, info engine.Info, r addon.Results) verdict {
	switch {
	case r.Unfinished:
		return verdict{title: kit.Text("Standings"), tone: ui.Muted}
	case info.Places == engine.NoPlaces && r.Cleared:
		return verdict{kit.Text("Cleared"), kit.Number(r.Score), ui.Accent}
	case info.Places == engine.NoPlaces:
		return verdict{kit.Text("Game over"), kit.Number(r.Score), ui.Accent}
	}
	winner, drawn := sidesWith(kit, info, r.Lines, engine.Victory), sidesWith(kit, info, r.Lines, engine.Draw)
	own := r.Own()
	var details []string
	if sides := countSides(r.Lines); sides > 2 && own.Verdict != engine.NoVerdict {
		details = append(details, kit.Format("%s of %d", kit.Ordinal(own.Place), sides))
	}
	if len(winner) > 0 && (own.Verdict != engine.Victory || own.Team != "") {
		details = append(details, kit.Format("%s wins", winner[0]))
	}
	detail := strings.Join(details, "  ·  ")
	switch {
	case own.Verdict == engine.Victory:
		return verdict{kit.Text("Victory"), detail, ui.Good}
	case own.Verdict == engine.Defeat:
		return verdict{kit.Text("Defeat"), detail, ui.Bad}
	case len(drawn) > 2:
		return verdict{kit.Text("Draw"), kit.Counted("%d share first place", len(drawn)), ui.Accent}
	case len(drawn) == 2:
		return verdict{kit.Text("Draw"), kit.Format("%s and %s share first place", drawn[0], drawn[1]), ui.Accent}
	case len(drawn) == 1:
		return verdict{title: kit.Text("Draw"), tone: ui.Accent}
	case len(winner) > 0:
		return verdict{title: detail, tone: ui.Good}
	}
	return verdict{title: kit.Text("Match over"), tone: ui.Muted}
}

// sidesWith names the teams, or else the players, who have a verdict.
func sidesWith(kit menus.Kit, info engine.Info, lines []addon.Line, verdict engine.Verdict) (names []string) {
	for _, line := range lines {
		name := cmp.Or(kit.TeamTitle(info, menus.TeamIndex(info, line.Team)), line.Name)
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
