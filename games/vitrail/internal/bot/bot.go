// Package bot plays Vitrail as a person does: it reads what is on the field,
// and presses buttons. Ten times a second it picks a place to be, tries a few
// moves against where every threat is heading, and holds the best.
package bot

import (
	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/collision"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/motion"
	"github.com/mullion/mullion/games/vitrail/internal/state"
)

// decisionTicks is the time between decisions.
const decisionTicks = 6

// Bot is one computer player.
type Bot struct {
	seat   uint8
	random fixed.Rand

	frame   *engine.Frame
	stage   *state.Stage
	scenery *state.Scenery
	team    *state.Team
	boss    *state.Boss
	swifts  *ecs.Query2[state.Swift, motion.Position]
	enemies *ecs.Query4[state.Enemy, motion.Position, motion.Velocity, collision.Box]
	shots   *ecs.Query3[state.Shot, motion.Position, motion.Velocity]
	hazards *ecs.Query3[state.Hazard, motion.Position, motion.Velocity]
	panes   *ecs.Query2[state.Pane, motion.Position]

	// swift and at are its own bird, as of the last decision.
	swift state.Swift
	at    fixed.Vec
	// offset moves its goal by a random amount, so that no two bots fly alike.
	offset   fixed.Vec
	threats  []threat
	barriers []barrier
	// held is what it does now, and before is what it did until this decision.
	held, before engine.Input
	// decidedAt and switchedAt are the ticks of its last decision and change of weapon.
	decidedAt, switchedAt uint32
}

// New returns a bot for a seat of the match in w.
func New(w *ecs.World, seat int, seed uint64) *Bot {
	return &Bot{
		seat: uint8(seat), random: fixed.NewRand(seed).Fork(uint64(seat)),
		frame: ecs.Resource[engine.Frame](w), stage: ecs.Resource[state.Stage](w), scenery: ecs.Resource[state.Scenery](w),
		team: ecs.Resource[state.Team](w), boss: ecs.Resource[state.Boss](w),
		swifts:  ecs.NewQuery2[state.Swift, motion.Position](w),
		enemies: ecs.NewQuery4[state.Enemy, motion.Position, motion.Velocity, collision.Box](w),
		shots:   ecs.NewQuery3[state.Shot, motion.Position, motion.Velocity](w),
		hazards: ecs.NewQuery3[state.Hazard, motion.Position, motion.Velocity](w),
		panes:   ecs.NewQuery2[state.Pane, motion.Position](w),
		held:    engine.Input{Present: true},
	}
}

// Input returns what the bot does in the next tick.
func (b *Bot) Input() engine.Input {
	if now := b.frame.Tick; now-b.decidedAt >= decisionTicks {
		b.decidedAt = now
		b.decide()
	}
	return b.held
}

func (b *Bot) decide() {
	b.before, b.held = b.held, engine.Input{Present: true}
	found := false
	for _, row := range b.swifts.All() {
		if row.A.Seat == b.seat {
			b.swift, b.at, found = *row.A, row.B.Vec, true
		}
	}
	if !found {
		return
	}
	if b.random.IntN(20) == 0 {
		b.offset = fixed.Vec{X: b.random.Between(-90*fixed.One, 90*fixed.One), Y: b.random.Between(-fixed.One, fixed.One)}
	}
	b.gatherThreats()
	enemies := b.survey()
	move := b.bestMove(b.goal(&enemies))
	b.held.X, b.held.Y = move.x*fullAxis, move.y*fullAxis
	// A button that acts on the press has to be let go in between.
	b.held.Buttons = b.actions(&enemies)&^b.before.Buttons | state.ButtonFire
	if move.steady {
		b.held.Buttons |= state.ButtonSteady
	}
}
