package room

import (
	"slices"

	"github.com/mullion/mullion/engine"
)

// lastShotTicks is how long after a player has left their shots may still land.
const lastShotTicks = 10 * engine.TickRate

// Share is what one member earned in a match, over all of their stays.
type Share struct {
	Member Member
	engine.SeatOutcome
	// Ticks counts those in which the member was present in a seat.
	Ticks uint32
	// Left says that the member went before the match was decided.
	Left bool
}

// holder is who gives a seat its input in one tick. The zero value is nobody.
type holder struct {
	member          Member
	isMember, isBot bool
}

// earner is a member who has been present in the match.
type earner struct {
	Share
	seats [engine.MaxSeats]bool
	// played is false for someone who came late, and has neither pressed anything nor scored.
	played bool
	// lastTick is the latest in which they were present, and sawItDecided says that they did not go before that.
	lastTick     uint32
	sawItDecided bool
}

// seatAccount is the ledger's record of one seat.
type seatAccount struct {
	// earner is the last member to hold the seat. What their shots still earn
	// after they have gone is theirs, until the next holder is present.
	earner *earner
	// previous is the earner before, until the present one first presses anything.
	previous *earner
	// outcome is the seat's after the last tick.
	outcome engine.SeatOutcome
	// present and wasPresent are of the tick being run, and of the one before.
	present, wasPresent bool
	// secondHand says that the outcome also holds what others earned, and
	// changedHands that its earner arrives in the tick being run.
	secondHand, changedHands bool
	// inherited are the achievements that the rules have given a second-hand seat
	// in every tick since its earner arrived. They rest on what others did.
	inherited uint64
}

// ledger turns what rules credit to seats into what people earned. A stay is one
// member's time in one seat, from their first present tick until they leave. It
// earns whatever the seat's outcome grows by.
type ledger struct {
	spare   *spare
	earners []*earner // in order of first stay
	seats   [engine.MaxSeats]seatAccount
	tick    uint32
}

// beforeStep is given the holders and the inputs of the tick about to run.
func (l *ledger) beforeStep(holders *[engine.MaxSeats]holder, inputs *engine.Inputs) {
	l.tick++
	mayNeedTrial := false
	for seat, h := range holders {
		a := &l.seats[seat]
		a.wasPresent, a.present, a.changedHands = a.present, inputs[seat].Present, false
		switch {
		case h.isBot:
			a.earner, a.previous, a.secondHand = nil, nil, false
		case h.isMember:
			if a.earner == nil || a.earner.Member != h.member {
				a.previous, a.earner = a.earner, l.earner(h.member)
				a.changedHands, a.secondHand = true, a.outcome != engine.SeatOutcome{}
			}
			e, pressed := a.earner, inputs[seat] != engine.Input{Present: true}
			e.Ticks++
			e.lastTick, e.seats[seat], e.played = l.tick, true, e.played || pressed || l.tick == 1
			if a.previous != nil && (pressed || l.tick-a.previous.lastTick > lastShotTicks) {
				a.previous = nil
			}
		}
		mayNeedTrial = mayNeedTrial || a.secondHand || a.previous != nil
	}
	if mayNeedTrial {
		l.spare.save()
	}
}

func (l *ledger) earner(member Member) *earner {
	i := slices.IndexFunc(l.earners, func(e *earner) bool { return e.Member == member })
	if i < 0 {
		i, l.earners = len(l.earners), append(l.earners, &earner{Share: Share{Member: member}})
	}
	return l.earners[i]
}

// afterStep credits the tick that has just run.
func (l *ledger) afterStep(outcome *engine.Outcome, inputs *engine.Inputs) error {
	for seat := range l.seats {
		a, now := &l.seats[seat], outcome.Seats[seat]
		if a.wiped(now) {
			a.outcome, a.secondHand = engine.SeatOutcome{}, false
		}
		if a.earner != nil {
			if err := l.credit(seat, now, inputs); err != nil {
				return err
			}
		}
		a.outcome = now
	}
	return nil
}

// credit hands out what a seat's outcome has grown by.
func (l *ledger) credit(seat int, now engine.SeatOutcome, inputs *engine.Inputs) error {
	a := &l.seats[seat]
	earned, err := l.achievements(seat, now.Achievements, inputs)
	if err != nil {
		return err
	}
	a.earner.Achievements |= earned
	a.earner.Hits += now.Hits - a.outcome.Hits

	scorer := a.earner
	if a.previous != nil && now.Kills > a.outcome.Kills {
		// A kill that an empty seat would have made too is from the previous holder's shot.
		empty, err := l.spare.step(*inputs, seat, engine.Input{}, a.outcome)
		if err != nil {
			return err
		}
		if empty.Kills == now.Kills {
			scorer = a.previous
		}
	}
	scorer.Score += now.Score - a.outcome.Score
	scorer.Kills += now.Kills - a.outcome.Kills
	scorer.played = scorer.played || scorer.Score != 0 || scorer.Kills != 0
	return nil
}

// wiped reports whether the rules have cleared the seat's outcome for its next
// holder, which takes nothing from the last.
func (a *seatAccount) wiped(now engine.SeatOutcome) bool {
	if now == (engine.SeatOutcome{}) {
		return !a.present || !a.wasPresent
	}
	return a.present && !a.wasPresent && (now.Score < a.outcome.Score || now.Kills < a.outcome.Kills || now.Hits < a.outcome.Hits)
}

// achievements returns those of a seat's bits that its earner has earned. In a
// second-hand seat a bit may be another's, or rest on another's totals, so the
// tick is tried again with the earner's own outcome in the seat.
func (l *ledger) achievements(seat int, bits uint64, inputs *engine.Inputs) (uint64, error) {
	a := &l.seats[seat]
	if !a.secondHand {
		return bits, nil
	}
	own := a.earner.SeatOutcome
	if a.changedHands {
		idle, err := l.spare.step(*inputs, seat, engine.Input{Present: true}, own)
		if err != nil {
			return 0, err
		}
		a.inherited = idle.Achievements
	}
	if bits&^own.Achievements == 0 {
		return 0, nil
	}
	tried, err := l.spare.step(*inputs, seat, inputs[seat], own)
	a.inherited &= tried.Achievements
	return bits & tried.Achievements &^ a.inherited, err
}

// holderOf returns the member who held a seat in the last tick, or nil.
func (l *ledger) holderOf(seat int) *earner {
	if e := l.seats[seat].earner; e != nil && l.seats[seat].present && e.lastTick == l.tick {
		return e
	}
	return nil
}

// shares returns those of all who played or stayed to the end, and the size of
// their party: the seats that they filled.
func (l *ledger) shares() (shares []Share, party int) {
	var filled [engine.MaxSeats]bool
	for _, e := range l.earners {
		gone := e.lastTick != l.tick
		if gone && !e.played {
			continue
		}
		e.Left = gone && !e.sawItDecided
		shares = append(shares, e.Share)
		for seat, held := range e.seats {
			if held && !filled[seat] {
				filled[seat] = true
				party++
			}
		}
	}
	return shares, min(party, len(shares))
}
