package bot

import (
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/games/vitrail/internal/state"
)

const (
	homeX, closestX = 340 * fixed.One, 1000 * fixed.One
	// standoff is how far from its target it likes to be, and less in the dark.
	standoff, darkStandoff = 850 * fixed.One, 520 * fixed.One
	// Teammates fly in two files, rankGap and fileGap apart.
	rankGap, fileGap = 75 * fixed.One, 190 * fixed.One
	// boltSpeed is near enough to every weapon's to lead a target by.
	boltSpeed = 13 * fixed.One
	// inLine is how far above or below it an enemy is still in its line of fire.
	inLine = 50 * fixed.One

	switchTicks  = 2 * engine.TickRate
	crowdedShots = 14
)

// outlook is the bot's reading of the enemies ahead of it.
type outlook struct {
	found  bool
	target state.Enemy
	// aim is where the target will be when a bolt gets there.
	aim fixed.Vec
	// ahead counts the enemies, lined those in the line of fire, and small the moths and pages.
	ahead, lined, small int
}

func (b *Bot) survey() (view outlook) {
	least := fixed.Max
	for _, row := range b.enemies.All() {
		e, apart := row.A, row.B.Sub(b.at)
		if apart.X < 0 || row.B.X > fixed.Int(state.Width) || e.Kind.Unbreakable() {
			continue
		}
		view.ahead++
		if apart.Y.Abs() < inLine+row.D.Half.Y {
			view.lined++
		}
		if e.Kind == state.Moth || e.Kind == state.IndexPage {
			view.small++
		}
		if bother := apart.Y.Abs() + apart.X/4 - urgency(e); bother < least {
			lead := min(apart.X/boltSpeed, 30)
			least, view.found, view.target, view.aim = bother, true, *e, row.B.Add(fixed.Vec{Y: row.C.Y * lead})
		}
	}
	return view
}

// urgency is how many pixels out of its way the bot would go for an enemy.
func urgency(e *state.Enemy) fixed.Num {
	switch {
	case e.Armoured:
		return -200 * fixed.One
	case e.Gift != state.NoGift, e.Kind.Core():
		return 500 * fixed.One
	case e.Kind == state.Moth, e.Kind == state.Slag, e.Kind == state.Gutter, e.Kind == state.Nail:
		return 0
	default:
		return 200 * fixed.One
	}
}

// goal returns where the bot would like to be, if nothing were in the way.
func (b *Bot) goal(view *outlook) fixed.Vec {
	rank, flock := 0, 0
	for _, row := range b.swifts.All() {
		if row.A.Fallen != b.swift.Fallen {
			return row.B.Add(b.at.Sub(row.B.Vec).Limit(fileGap))
		}
		flock++
		if row.A.Seat < b.seat {
			rank++
		}
	}
	for _, pane := range b.panes.All() {
		if pane.B.X < closestX {
			return pane.B.Vec
		}
	}
	goal := fixed.Vec{X: homeX, Y: fixed.Int(state.Height / 2)}
	if view.found {
		distance := standoff
		if view.target.Veiled || b.stage.Dark {
			distance = darkStandoff
		}
		goal = fixed.Vec{X: (view.aim.X - distance).Clamp(homeX, closestX), Y: view.aim.Y}
	}
	goal.X += b.whim.X - fileGap*fixed.Num(rank%2)
	goal.Y += b.whim.Y*20 + rankGap*fixed.Num(2*rank+1-flock)/2
	return goal
}

// actions returns the buttons that the bot would like to press now.
func (b *Bot) actions(view *outlook) (buttons engine.Buttons) {
	if best := b.bestWeapon(view); best != b.swift.Weapon && b.frame.Tick-b.switchedAt >= switchTicks {
		buttons, b.switchedAt = best.Button(), b.frame.Tick
	}
	tough := view.found && view.target.Kind != state.Moth && view.target.Kind != state.Lantern && view.target.Kind != state.Nail
	if b.swift.Prisms > 0 && (tough && view.lined > 0 || len(b.threats) >= crowdedShots) {
		buttons |= state.ButtonPrism
	}
	if b.team.Flare == state.FlareFull && (len(b.threats) >= crowdedShots || b.scenery.Mode == state.Storm || view.target.Armoured && view.target.Kind.Core()) {
		buttons |= state.ButtonFlare
	}
	return buttons
}

func (b *Bot) bestWeapon(view *outlook) state.Weapon {
	switch {
	case !view.found:
		return b.swift.Weapon
	case view.target.Armoured, view.target.Kind == state.Gutter, view.target.Kind == state.Censer:
		return state.Missile
	case view.lined >= 3:
		return state.Laser
	case view.small >= 4 && view.small*2 > view.ahead:
		return state.Spread
	case view.lined == 0 && !view.target.Veiled:
		return state.Missile
	default:
		return state.Standard
	}
}
