package netcode

import (
	"cmp"
	"math"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/internal/private"
	"github.com/mullion/mullion/internal/viewlink"
	"github.com/mullion/mullion/net/internal/play/transport"
)

// viewRefreshTicks is how long a prediction stands while it proves right.
const viewRefreshTicks = 120

// viewPlay is the part of a [Session] that syncs by views. The session's clock
// paces the player's own ticks, as in the other ways, and this one's the others.
type viewPlay struct {
	*Session
	client viewlink.Client
	info   engine.Info
	others viewClock

	// number and tick are those of the newest view. unconfirmed says that the confirmed
	// world is older, and restarted that it is from an earlier viewer.
	number, tick           uint32
	unconfirmed, restarted bool
	// last says that it is the match's last, and whole, with the hash lastHash.
	last     bool
	lastHash uint64
	// moment is when the last frame showed the others.
	moment  float64
	traffic trafficMeter
}

func (s *Session) startViews(first *State) (err error) {
	link := viewlink.Of(s.feed.World())
	if link.NewClient == nil {
		return errOtherGame
	}
	v := &viewPlay{Session: s, info: s.conn.game.Info(), others: newViewClock(s.feed.Match().TickDuration())}
	v.client, err = link.NewClient(s.feed)
	if err != nil {
		return err
	}
	s.views = v
	v.takeFirst(first)
	if s.err == nil {
		v.confirm()
	}
	return s.err
}

// update is [Session.Update].
func (v *viewPlay) update(in engine.Input, now time.Time, elapsed time.Duration) {
	v.receive(now, elapsed)
	if v.err == nil {
		v.confirm()
	}
	if v.err != nil {
		return
	}
	newInputs := v.predict(in, now)
	v.send(newInputs, now)
	v.moment = v.others.position
	v.fail(v.client.Show(v.moment))
	if v.last && !v.over && !v.repairing && v.moment >= float64(v.tick) {
		v.over = v.client.Hash() == v.lastHash
		if !v.over {
			v.wrongHashes++
			v.askForRepair()
		}
	}
	v.stats.InterpolationDelay = v.others.delay(now)
	v.traffic.measure(v.client, now, &v.stats)
}

func (v *viewPlay) fail(err error) { v.err = cmp.Or(v.err, err) }

func (v *viewPlay) receive(now time.Time, elapsed time.Duration) {
	client := v.conn.client.Load()
	quality := client.Quality()
	if v.mail.whole != nil {
		v.takeFirst(v.mail.whole)
	}
	for _, queued := range v.mail.updates {
		if queued.kind == transport.KindRefusals {
			client.CountDrop(v.takeRefusals(queued.payload))
		} else {
			client.CountDrop(v.takeUpdate(queued, quality))
		}
	}
	v.clock.advance(now, elapsed, v.furthestTick(quality.RTT))
	v.others.advance(now, elapsed, v.tick)
}

// takeFirst takes the first view of a new viewer, which ends any repair.
func (v *viewPlay) takeFirst(state *State) {
	var u ViewUpdate
	err := u.Decode(state.Snapshots[0])
	if err == nil && u.Number <= v.number {
		return
	} else if err == nil {
		err = v.takeView(&u, true)
	}
	if err != nil {
		v.err = unreadable(err)
		return
	}
	v.repairing, v.restarted = false, true
}

func (v *viewPlay) takeUpdate(queued queuedUpdate, quality transport.Quality) transport.Drop {
	var u ViewUpdate
	if u.Decode(queued.payload) != nil {
		return transport.DropMalformed
	}
	if u.Match != v.match {
		return transport.DropNone
	}
	if u.Number > v.others.number {
		v.others.hear(&u, queued.arrived)
		v.takeStatus(&u)
		if v.seat != Spectator && !v.ending {
			v.setClock(&Update{Tick: u.Tick, Paused: u.Paused, Timing: u.Timing, HasTiming: u.HasTiming}, queued.arrived, quality)
		}
	}
	// An update that comes after a newer one counts as lost.
	if len(u.View) == 0 || u.Number <= v.number || v.repairing {
		return transport.DropNone
	}
	if v.takeView(&u, false) != nil {
		v.askForRepair()
		return transport.DropMalformed
	}
	return transport.DropNone
}

func (v *viewPlay) takeStatus(u *ViewUpdate) {
	v.paused, v.ending = u.Paused, v.ending || u.Over
	v.timeline.newest = max(v.timeline.newest, u.Tick)
	if v.seat != Spectator {
		v.timeline.latestTick[v.seat] = v.timeline.newest
	}
}

func (v *viewPlay) takeView(u *ViewUpdate, first bool) error {
	complete, err := v.client.Take(u.View, u.Number, u.Tick, first)
	if err != nil {
		return err
	}
	v.number, v.tick, v.unconfirmed = u.Number, u.Tick, true
	v.last, v.lastHash = u.Over && complete, u.Hash
	if u.Number >= v.others.number {
		v.takeStatus(u)
	}
	v.outgoing.settle(u.Settled, u.Tick)
	if u.HasWatched && v.seat == Spectator && u.Watched < v.info.MaxPlayers {
		v.client.Watch(u.Watched)
	}
	return nil
}

// confirm makes the newest view the confirmed world, and the prediction follow from it.
func (v *viewPlay) confirm() {
	if !v.unconfirmed {
		return
	}
	hits := v.hitsIn(v.confirmedSeats)
	right, err := v.client.Confirm(v.timeline.ownInput(v.tick), v.timeline.ownInput(v.tick-1))
	if err != nil {
		v.fail(err)
		return
	}
	v.stats.Hits += int(max(v.hitsIn(v.confirmedSeats)-hits, 0))
	v.outgoing.place(&v.timeline, v.tick)
	switch shown := v.feed.Tick(); {
	case v.restarted || v.seat != Spectator && (v.tick > shown+maxFrameTicks || shown > v.tick+maxAheadTicks):
		v.fail(v.client.Jump(v.others.position))
	case v.seat == Spectator || right && v.tick < v.rolledBack+viewRefreshTicks:
	default:
		if !right {
			v.stats.Corrections++
		}
		v.stats.RollbackTicks, err = v.client.Rollback(v.guess)
		v.rolledBack = v.tick
		v.fail(err)
	}
	v.unconfirmed, v.restarted = false, false
	v.clock.position = max(v.clock.position, float64(v.tick))
}

// predict runs the ticks that the clock has begun, and returns how many of them took the player's input.
func (v *viewPlay) predict(in engine.Input, now time.Time) (newInputs uint32) {
	if v.seat == Spectator {
		return 0
	}
	inControl := v.noteButtons(in)
	last := min(v.clock.tick(), v.tick+maxAheadTicks)
	for tick := v.feed.Tick() + 1; tick <= last && v.err == nil; tick++ {
		v.timeline.at(tick).moment = v.moment
		if inControl && tick > v.timeline.newest && last-tick < maxFrameTicks {
			own := v.controls.take(v.format.Taken(private.Clamp(v.info.Channels, in)), tick)
			if lag := viewlink.Lag(&v.info, &own); lag != nil {
				*lag = int32(min(max(math.Round((float64(tick-1)-v.moment)*viewlink.LagSteps), 1), math.MaxUint16))
			}
			v.giveInput(own, tick, now)
			newInputs++
		}
		v.fail(v.client.Predict(v.guess(tick)))
	}
	return newInputs
}

func (v *viewPlay) guess(tick uint32) viewlink.Guess {
	return viewlink.Guess{Input: v.timeline.ownInput(tick), Commands: v.outgoing.at(tick), Moment: cmp.Or(v.timeline.at(tick).moment, v.moment)}
}

// acknowledge fills in what a report says of views.
func (v *viewPlay) acknowledge(r *Report) {
	r.Baseline, r.HasBaseline = v.number, true
	r.HasView, r.Events, r.Wish = true, v.client.Events(), v.client.Wish()
}
