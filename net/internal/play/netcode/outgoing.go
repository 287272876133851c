package netcode

import (
	"cmp"
	"slices"

	"github.com/mullion/mullion/engine"
)

const (
	// A command goes in eagerReports in a row, and then in every resendReports-th.
	eagerReports  = 4
	resendReports = 3
)

// ownCommand is one of this player's that the confirmed world does not hold yet.
type ownCommand struct {
	Command
	// alone is the command as the only one of a tick.
	alone []engine.Command
	// settledBy, if not 0, is a tick by which the server had settled it. told says
	// that it is among that tick's commands in the timeline.
	settledBy uint32
	told      bool
	// predicted is the tick of the shown world that runs it, or 0 if none needs to.
	predicted uint32
	// It has been in so many reports, of which lastReport was the last.
	reports, lastReport uint32
}

// outgoing follows this player's commands from the tick that each is given for
// until the confirmed world holds it. Meanwhile the shown world runs each exactly
// once: as the server told it, or else in the first tick that it can still get.
type outgoing struct {
	// pending is in order of number.
	pending []ownCommand
	// last is the number of the newest command, and lastTick the tick that it was given for.
	last, lastTick uint32
	// heard is the number of the newest refusal, and owesHeard says that the server still sends it.
	heard     uint32
	owesHeard bool

	reports uint32
	due     []*ownCommand
}

// hasRoom reports whether a command can be given for a tick.
func (o *outgoing) hasRoom(tick uint32) bool {
	return len(o.pending) < CommandWindow && tick > o.lastTick
}

func (o *outgoing) add(c engine.Command, tick uint32) {
	o.last, o.lastTick = o.last+1, tick
	o.pending = append(o.pending, ownCommand{Command: Command{c, o.last, tick}, alone: []engine.Command{c}})
}

// settle notes that the server had run or dropped all up to a number by the end of a tick.
func (o *outgoing) settle(number, tick uint32) {
	for i := range o.pending {
		if c := &o.pending[i]; c.Number <= number && (c.settledBy == 0 || tick < c.settledBy) {
			c.settledBy = tick
		}
	}
}

// ran notes that a tick's commands in the timeline include the one of this number.
func (o *outgoing) ran(number, tick uint32) {
	o.settle(number, tick)
	if i := slices.IndexFunc(o.pending, func(c ownCommand) bool { return c.Number == number }); i >= 0 {
		o.pending[i].told = true
	}
}

// place forgets the commands that the confirmed world holds, and finds a tick for
// each of the others as the server will.
func (o *outgoing) place(t *timeline, confirmed uint32) {
	o.pending = slices.DeleteFunc(o.pending, func(c ownCommand) bool { return c.settledBy != 0 && c.settledBy <= confirmed })
	free := confirmed + 1
	for i := range o.pending {
		c := &o.pending[i]
		c.predicted = 0
		if c.told {
			free = c.settledBy + 1
			continue
		}
		tick := max(free, c.Tick)
		for t.knowsCommands(tick) {
			tick++
		}
		// One that is settled, and in none of the ticks before, was dropped.
		if c.settledBy == 0 || tick <= c.settledBy {
			c.predicted, free = tick, tick+1
		}
	}
}

// at returns the command that place gave a tick, if any.
func (o *outgoing) at(tick uint32) []engine.Command {
	for i := range o.pending {
		if c := &o.pending[i]; c.predicted == tick {
			return c.alone
		}
	}
	return nil
}

// urgent reports whether a command is new enough that no report may wait.
func (o *outgoing) urgent() bool {
	return slices.ContainsFunc(o.pending, func(c ownCommand) bool { return c.settledBy == 0 && c.reports < eagerReports })
}

// fill gives a report the commands that are due, in so many bytes. Those that
// have waited longest for a report go first, and new ones before all.
func (o *outgoing) fill(r *Report, bytes int) {
	o.reports, o.due = o.reports+1, o.due[:0]
	for i := range o.pending {
		if c := &o.pending[i]; c.settledBy == 0 && (c.reports < eagerReports || o.reports-c.lastReport >= resendReports) {
			o.due = append(o.due, c)
		}
	}
	slices.SortStableFunc(o.due, func(a, b *ownCommand) int { return cmp.Compare(a.lastReport, b.lastReport) })
	for _, c := range o.due {
		bytes -= reportedCommandBytes + len(c.Data)
		if bytes < 0 {
			break
		}
		c.reports, c.lastReport = c.reports+1, o.reports
		r.Commands = append(r.Commands, c.Command)
	}
	r.Heard, r.HasCommands, o.owesHeard = o.heard, o.owesHeard || len(r.Commands) > 0, false
}
