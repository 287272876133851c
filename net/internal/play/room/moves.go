package room

import (
	"cmp"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/internal/private"
	"github.com/mullion/mullion/net/internal/play/netcode"
)

// gatherMoves fills in the moves and the holders of the tick about to run, and adds it to the history.
func (m *match) gatherMoves(tick uint32) error {
	m.moves.Commands, m.encodedCommands = m.moves.Commands[:0], nil
	seating := false
	for i := range m.seats {
		s := &m.seats[i]
		by := s.advance(tick)
		switch {
		case !m.hasRoster || by == s.seated || by == holder{}:
		case seating && tick > 1:
			// Each newcomer's team depends on those before, so they come one in a tick.
			by = s.seated
		default:
			if err := m.addSeating(i, by); err != nil {
				return err
			}
			seating, s.seated = true, by
		}
		m.moves.Inputs[i], m.holders[i] = s.input(by, tick), by
		if m.views != nil {
			m.views.boundLag(i)
		}
		if !by.isMember {
			continue
		}
		c, due := s.commands.take(tick, m.room.server.peers)
		if due {
			c.Seat = i
			m.addCommand(c)
		}
	}
	m.botCommands = m.runner.TakeCommands(m.botCommands[:0])
	for _, c := range m.botCommands {
		// A bot may have had commands waiting when a player took its seat.
		if m.holders[c.Seat].isBot {
			m.addCommand(netcode.Command{Command: c})
		}
	}
	m.history.add(m.moves.Inputs, m.encodedCommands)
	return nil
}

func (m *match) addCommand(c netcode.Command) {
	m.moves.Commands, m.encodedCommands = append(m.moves.Commands, c.Command), c.Append(m.encodedCommands)
}

// addSeating tells the rules who a seat's new holder is. A player whom the game
// refuses keeps only their name, so that the match goes on for the others.
func (m *match) addSeating(seat int, by holder) error {
	p := m.playerOf(seat, by)
	c, err := private.Seating(m.runner, seat, p)
	if err != nil {
		m.room.server.config.Logger.Warn("a player is seated with the defaults", "game", m.room.info.Name, "error", err)
		c, err = private.Seating(m.runner, seat, engine.Player{Name: p.Name, Bot: p.Bot})
	}
	m.addCommand(netcode.Command{Command: c})
	return err
}

func (m *match) playerOf(seat int, by holder) engine.Player {
	if by.isBot {
		p := engine.Player{Bot: true}
		if roster := m.plan.Match.Roster; m.runner.Tick() == 0 && seat < len(roster) {
			p.Team = roster[seat].Team
		}
		return p
	}
	p, told := m.room.player(by.member)
	if !told {
		p = m.starters[by.member]
	}
	if played := m.ledger.savedOf(by.member); played != nil {
		p.Saved = played
	}
	return p
}

// isStarter reports whether a member who is seated at the start is the one whom
// the rules know there. One who came after the match was prepared is not.
func (m *match) isStarter(member *member) bool {
	roster := m.plan.Match.Roster
	if !m.hasRoster {
		return true
	}
	if member.seat >= len(roster) || roster[member.seat].Bot {
		return false
	}
	p, _ := m.room.player(member.id)
	return cmp.Or(p.Name, roster[member.seat].Name) == roster[member.seat].Name
}

// passOnRefusals keeps those of the tick that has just run for their senders.
func (m *match) passOnRefusals() {
	for _, r := range m.runner.Refusals() {
		if m.holders[r.Seat].isMember {
			m.seats[r.Seat].commands.refuse(r, m.runner.Tick())
		}
	}
}
