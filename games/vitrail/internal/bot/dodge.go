package bot

import (
	"github.com/mullion/mullion/engine/collision"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/games/vitrail/internal/state"
)

const (
	fullAxis = 127
	// horizonTicks is how far ahead the bot looks, and sight how far around.
	horizonTicks = 36
	sight        = 380 * fixed.One
	// The bot's estimates of its own speed and of a Nail's, in a tick.
	fastSpeed, steadySpeed, dartSpeed = 68 * fixed.One / 10, 33 * fixed.One / 10, 13 * fixed.One
	// It counts anything within hitMargin as a hit, and within grazeMargin as too close.
	hitMargin, grazeMargin = 9 * fixed.One, 26 * fixed.One
	barrierMargin          = 26 * fixed.One
	terrainMargin          = 34 * fixed.One
	// wallMargin keeps it from being cornered.
	wallMargin = 110 * fixed.One
)

// Costs are in pixels of distance from the goal.
const hitCost, grazeCost, changeCost = 4000, 130, 3

// threat is a box that moves in a straight line.
type threat struct{ at, velocity, half fixed.Vec }

// barrier is a hazard that hurts.
type barrier struct {
	state.Hazard
	at, velocity fixed.Vec
}

// move is a direction, held for a while and then let go.
type move struct {
	x, y   int8
	steady bool
	ticks  int
}

// gatherThreats lists what could hit the bot soon.
func (b *Bot) gatherThreats() {
	b.threats, b.barriers = b.threats[:0], b.barriers[:0]
	// No one falls in a storm, so there it flies straight through the shots.
	if b.scenery.Mode != state.Storm {
		b.gatherShots()
	}
	for _, row := range b.enemies.All() {
		e, t := row.A, threat{row.B.Vec, row.C.Vec, row.D.Half.Add(fixed.V(8, 8))}
		if e.Kind == state.Nail && e.Trigger.Left > 0 {
			t.velocity = e.Trigger.Aim.Vec(dartSpeed)
		}
		if e.Kind != state.Lantern && t.at.Within(b.at, 2*sight) {
			b.threats = append(b.threats, t)
		}
	}
	for _, row := range b.hazards.All() {
		if row.A.Kind != state.Current && row.B.Within(b.at, row.A.Length+sight) {
			b.barriers = append(b.barriers, barrier{*row.A, row.B.Vec, row.C.Vec})
		}
	}
}

func (b *Bot) gatherShots() {
	for _, row := range b.shots.All() {
		if max((row.B.X-b.at.X).Abs(), (row.B.Y-b.at.Y).Abs()) < sight {
			radius := row.A.Shape.Radius()
			b.threats = append(b.threats, threat{row.B.Vec, row.C.Vec, fixed.V(radius, radius)})
		}
	}
}

func (b *Bot) bestMove(goal fixed.Vec) move {
	best := move{ticks: decisionTicks}
	least := b.cost(best, goal)
	for _, m := range [...]move{{steady: true, ticks: decisionTicks}, {ticks: decisionTicks}, {ticks: 3 * decisionTicks}, {ticks: horizonTicks - decisionTicks}} {
		for m.y = -1; m.y <= 1; m.y++ {
			for m.x = -1; m.x <= 1; m.x++ {
				if m.x == 0 && m.y == 0 {
					continue
				}
				if cost := b.cost(m, goal); cost < least {
					best, least = m, cost
				}
			}
		}
	}
	return best
}

func (b *Bot) cost(m move, goal fixed.Vec) int {
	speed := fastSpeed
	if m.steady {
		speed = steadySpeed
	}
	end := b.at.Add(fixed.V(int(m.x), int(m.y)).WithLen(speed * fixed.Num(m.ticks)))
	end.X = end.X.Clamp(fixed.Int(state.SwiftWidth/2), fixed.Int(state.Width-state.SwiftWidth/2))
	end.Y = end.Y.Clamp(fixed.Int(state.SwiftHeight/2), fixed.Int(state.Height-state.SwiftHeight/2))

	cornered := max(wallMargin-end.X, 0) + max(wallMargin-end.Y, 0) + max(end.Y+wallMargin-fixed.Int(state.Height), 0)
	cost := ((end.X-goal.X).Abs()/3 + (end.Y - goal.Y).Abs() + cornered).Floor()
	if m.x*fullAxis != b.before.X || m.y*fullAxis != b.before.Y {
		cost += changeCost
	}
	if b.swift.Fallen {
		return cost
	}
	return cost + b.legRisk(b.at, end, 0, m.ticks) + b.legRisk(end, end, m.ticks, horizonTicks) + b.sceneryRisk(end, m.ticks)
}

// weighByTime makes a cost larger the sooner it would come.
func weighByTime(cost, tick int) int {
	return cost * (horizonTicks + decisionTicks - tick) / horizonTicks
}

// legRisk is the cost of the threats met while flying straight between two ticks.
func (b *Bot) legRisk(from, to fixed.Vec, first, last int) (cost int) {
	self := collision.Body{At: to, Moved: to.Sub(from)}
	for i := range b.threats {
		t := &b.threats[i]
		other := collision.Body{
			At:    fixed.Vec{X: t.at.X + t.velocity.X*fixed.Num(last), Y: t.at.Y + t.velocity.Y*fixed.Num(last)},
			Moved: fixed.Vec{X: t.velocity.X * fixed.Num(last-first), Y: t.velocity.Y * fixed.Num(last-first)},
			Half:  t.half,
		}
		self.Half = fixed.Vec{X: grazeMargin, Y: grazeMargin}
		when, graze := collision.Touch(&self, &other)
		if !graze {
			continue
		}
		tick := first + (when * fixed.Num(last-first)).Floor()
		cost += weighByTime(grazeCost, tick)
		self.Half = fixed.Vec{X: hitMargin, Y: hitMargin}
		if _, hit := collision.Touch(&self, &other); hit {
			cost += weighByTime(hitCost, tick)
		}
	}
	return cost
}

// sceneryRisk is the cost of the terrain and hazards met on the way to end.
func (b *Bot) sceneryRisk(end fixed.Vec, ticks int) (cost int) {
	for tick := decisionTicks; tick <= horizonTicks; tick += decisionTicks {
		at := b.at.Lerp(end, fixed.Ratio(min(tick, ticks), ticks))
		top, bottom := b.scenery.Terrain.Gap(b.stage.Scroll()+tick*state.ScrollSpeed, at.X)
		if top > 0 && at.Y < top+terrainMargin || bottom < fixed.Int(state.Height) && at.Y > bottom-terrainMargin {
			cost += weighByTime(hitCost, tick) / 2
		}
		for i := range b.barriers {
			barrier, then := &b.barriers[i], b.frame.Tick+uint32(tick)
			if then+4*decisionTicks < barrier.OnAt || then > barrier.OffAt {
				continue
			}
			turned := barrier.Hazard
			turned.Angle += turned.Spin * fixed.Angle(tick)
			if turned.Covers(at.Sub(barrier.at).Sub(barrier.velocity.Scale(tick, 1)), barrierMargin) {
				cost += weighByTime(hitCost, tick)
			}
		}
	}
	return cost
}
