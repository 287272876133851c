package lobbyroom

import (
	"maps"

	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/lobby"
)

// Revisions has all the choices of each player who was found, as a match was
// prepared, to hold one that their saved data has since locked.
type Revisions map[account.ID]map[string]string

// withChoices returns a copy of choices with the changes made.
func withChoices(choices, changes map[string]string) map[string]string {
	changed := make(map[string]string, len(choices))
	maps.Copy(changed, choices)
	maps.Copy(changed, changes)
	return changed
}

func (a Choose) do(r *Room, m *member) error {
	choices := withChoices(m.choices, a.Choices)
	switch {
	case !m.seated() || maps.Equal(choices, m.choices):
	case r.state != lobby.Waiting || r.rated != nil && r.rated.phase == preparing:
		return lobby.Errorf(lobby.Forbidden, "Your choices are fixed until the match is over.")
	default:
		r.edition++
	}
	m.choices = choices
	return nil
}

func (r *Room) revise(revised Revisions) {
	for _, m := range r.members {
		if revised[m.ID] == nil {
			continue
		}
		m.choices = revised[m.ID]
		if m.connected() {
			r.emit(Said{To: []account.ID{m.ID}, Line: lobby.ChatLine{Text: "One of your choices is locked, so you play with its default."}})
		}
	}
}

// chosen returns the members' choices as [lobby.Room] has them.
func (r *Room) chosen() map[string]map[string][]uint32 {
	if len(r.config.DefaultChoices) == 0 {
		return nil
	}
	chosen := make(map[string]map[string][]uint32, len(r.config.DefaultChoices))
	for option := range r.config.DefaultChoices {
		values := map[string][]uint32{}
		for _, m := range r.members {
			value := m.choices[option]
			values[value] = append(values[value], m.speaker)
		}
		chosen[option] = values
	}
	return chosen
}
