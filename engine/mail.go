package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mullion/mullion/engine/internal/runinfo"
	"github.com/mullion/mullion/engine/internal/scan"
	"github.com/mullion/mullion/internal/limit"
	"github.com/mullion/mullion/internal/private/hook"
)

// Command is an encoded command, as sessions, servers and replays carry it.
// Games use [NewCommands] and [Send].
type Command struct {
	Seat int
	// Kind is the CRC-32 (IEEE) of the command's name, or 0 for one by which a server seats a player.
	Kind uint32
	// Data never changes once it is made.
	Data []byte
}

// mail is a world's commands on their way in and out. It is an unnamed resource,
// since nothing in it lasts from one tick's state to the next.
type mail struct {
	declared []declaredCommand
	outbox   *outbox
	refusals []Refusal
	shared   *runinfo.Shared
	// closed is set once Setup has returned.
	closed bool
}

type declaredCommand struct {
	kind uint32
	name string
	commandReader
}

// commandReader hides the type of a [Commands].
type commandReader interface {
	check(data []byte) error
	receive(seat int, data []byte) error
	forget()
}

func (m *mail) find(kind uint32) *declaredCommand {
	for i := range m.declared {
		if m.declared[i].kind == kind {
			return &m.declared[i]
		}
	}
	return nil
}

// refuse keeps the first reason for a seat's command.
func (m *mail) refuse(seat int, command, reason string) {
	if !slices.ContainsFunc(m.refusals, func(r Refusal) bool { return r.Seat == seat }) {
		m.refusals = append(m.refusals, Refusal{seat, command, cut(reason, limit.RefusalBytes)})
	}
}

// cut returns the whole characters of text that fit in so many bytes.
func cut(text string, bytes int) string { return strings.ToValidUTF8(text[:min(len(text), bytes)], "") }

// outbox holds what has been sent and not yet taken for a tick.
type outbox struct {
	waiting [][]Command // by seat
	count   int
	// mayUse says which seats are played here. Nil means all.
	mayUse func(seat int) bool
}

func (o *outbox) add(c Command) error {
	switch {
	case c.Seat < 0 || c.Seat >= len(o.waiting) || o.mayUse != nil && !o.mayUse(c.Seat):
		return fmt.Errorf("seat %d is not played here", c.Seat)
	case len(o.waiting[c.Seat]) >= limit.WaitingCommands:
		return fmt.Errorf("too many commands: %d are waiting, and one is run in each tick", limit.WaitingCommands)
	}
	o.waiting[c.Seat] = append(o.waiting[c.Seat], c)
	o.count++
	return nil
}

// TakeCommands appends the oldest command that each seat has given through
// [Send]. Call it once for each new tick.
func (r *Runner) TakeCommands(commands []Command) []Command {
	o := r.mail.outbox
	for seat := 0; o.count > 0 && seat < len(o.waiting); seat++ {
		if queue := o.waiting[seat]; len(queue) > 0 {
			commands = append(commands, queue[0])
			o.waiting[seat] = slices.Delete(queue, 0, 1)
			o.count--
		}
	}
	return commands
}

// hasCommands reports whether any command can reach the match: one that the game
// declares, or a seating.
func (r *Runner) hasCommands() bool { return len(r.mail.declared) > 0 || r.seats.holders != nil }

// checkCommand refuses a command that no honest player sends: one of an unknown
// kind, a seating, or one whose data is not a value of its type.
func (r *Runner) checkCommand(c Command) error {
	if d := r.mail.find(c.Kind); d != nil {
		return d.check(c.Data)
	}
	return hook.ErrUnknownCommand
}

// Refusals returns those of the last tick, valid until the next. A seat has at most one.
func (r *Runner) Refusals() []Refusal { return r.mail.refusals }

// seating returns the command that tells the rules of a seat's new holder, for
// the tick in which they are first present. What p leaves out is filled in as by
// [Prepare]. It is for servers, and only for a game that has a [Match.Roster].
func (r *Runner) seating(seat int, p Player) (Command, error) {
	s := r.seats
	if seat < 0 || seat >= len(s.holders) {
		return Command{}, fmt.Errorf("%s keeps no player for seat %d", s.info.Name, seat)
	}
	sizes := make([]int, len(s.info.Teams))
	for other := range s.All() {
		if other != seat && len(sizes) > 0 {
			sizes[s.Team(other)]++
		}
	}
	p, err := s.info.completePlayer(p, seat, r.match.Seed, sizes)
	if err != nil {
		return Command{}, err
	}
	return Command{Seat: seat, Kind: hook.SeatingKind, Data: appendPlayer(nil, p)}, nil
}

// deliver hands a tick's commands to their readers.
func (r *Runner) deliver(commands []Command) {
	m := r.mail
	m.refusals = m.refusals[:0]
	for _, d := range m.declared {
		d.forget()
	}
	var served [MaxPlayers]bool
	for _, c := range commands {
		switch d := m.find(c.Kind); {
		case c.Seat < 0 || c.Seat >= r.seats.Len():
		case c.Kind == hook.SeatingKind:
			r.seat(c)
		case d == nil:
			m.refuse(c.Seat, "", "The game has no such command.")
		case !r.seats.Input(c.Seat).Present || served[c.Seat]:
			m.refuse(c.Seat, d.name, "The seat can give no command now.")
		case d.receive(c.Seat, c.Data) != nil:
			m.refuse(c.Seat, d.name, "The command is malformed.")
		default:
			served[c.Seat] = true
		}
	}
}

// seat carries out a seating. Only a damaged replay has one that fails, and its
// hashes then show it.
func (r *Runner) seat(c Command) {
	in := scan.New(c.Data)
	if p := readPlayer(in); in.End() == nil && r.seats.holders != nil {
		_ = r.seats.seat(c.Seat, p)
	}
}
