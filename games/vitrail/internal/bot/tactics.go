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
	// Teammates fly in two columns, rowGap and columnGap apart.
	rowGap, columnGap = 75 * fixed.One, 190 * fixed.One
	// boltSpeed is near enough to every weapon's to lead a target by.
	boltSpeed = 13 * fixed.One
	// inLine is how far above or below it an enemy is still in its line of fire.
	inLine = 50 * fixed.One

	switchTicks  = 2 * engine.TickRate
	crowdedShots = 14
)

// enemySurvey sums up the enemies ahead of the bot, and names its target.
type enemySurvey struct {
	found  bool
	target state.Enemy
	// aim is where the target will be when a bolt gets there.
	aim fixed.Vec
	// ahead counts the enemies, inLine those in the line of fire, and small the moths and pages.
	ahead, inLine, small int
}

func (b *Bot) survey() (enemies enemySurvey) {
	least := fixed.Max
	for _, row := range b.enemies.All() {
		e, apart := row.A, row.B.Sub(b.at)
		if apart.X < 0 || row.B.X > fixed.Int(state.Width) || e.Kind.Unbreakable() {
			continue
		}
		enemies.ahead++
		if apart.Y.Abs() < inLine+row.D.Half.Y {
			enemies.inLine++
		}
		if e.Kind == state.Moth || e.Kind == state.IndexPage {
			enemies.small++
		}
		if distance := apart.Y.Abs() + apart.X/4 - urgency(e); distance < least {
			lead := min(apart.X/boltSpeed, 30)
			least, enemies.found, enemies.target, enemies.aim = distance, true, *e, row.B.Add(fixed.Vec{Y: row.C.Y * lead})
		}
	}
	return enemies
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
func (b *Bot) goal(enemies *enemySurvey) fixed.Vec {
	rank, teamSize := 0, 0
	for _, row := range b.swifts.All() {
		if row.A.Fallen != b.swift.Fallen {
			return row.B.Add(b.at.Sub(row.B.Vec).Limit(columnGap))
		}
		teamSize++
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
	if enemies.found {
		distance := standoff
		if enemies.target.Veiled || b.stage.Dark {
			distance = darkStandoff
		}
		goal = fixed.Vec{X: (enemies.aim.X - distance).Clamp(homeX, closestX), Y: enemies.aim.Y}
	}
	goal.X += b.offset.X - columnGap*fixed.Num(rank%2)
	goal.Y += b.offset.Y*20 + rowGap*fixed.Num(2*rank+1-teamSize)/2
	return goal
}

// actions returns the buttons that the bot would like to press now.
func (b *Bot) actions(enemies *enemySurvey) (buttons engine.Buttons) {
	if best := b.bestWeapon(enemies); best != b.swift.Weapon && b.frame.Tick-b.switchedAt >= switchTicks {
		buttons, b.switchedAt = best.Button(), b.frame.Tick
	}
	tough := enemies.found && enemies.target.Kind != state.Moth && enemies.target.Kind != state.Lantern && enemies.target.Kind != state.Nail
	if b.swift.Prisms > 0 && (tough && enemies.inLine > 0 || len(b.threats) >= crowdedShots) {
		buttons |= state.ButtonPrism
	}
	if b.team.Flare == state.FlareFull && (len(b.threats) >= crowdedShots || b.scenery.Mode == state.Storm || enemies.target.Armoured && enemies.target.Kind.Core()) {
		buttons |= state.ButtonFlare
	}
	return buttons
}

func (b *Bot) bestWeapon(enemies *enemySurvey) state.Weapon {
	switch {
	case !enemies.found:
		return b.swift.Weapon
	case enemies.target.Armoured, enemies.target.Kind == state.Gutter, enemies.target.Kind == state.Censer:
		return state.Missile
	case enemies.inLine >= 3:
		return state.Laser
	case enemies.small >= 4 && enemies.small*2 > enemies.ahead:
		return state.Spread
	case enemies.inLine == 0 && !enemies.target.Veiled:
		return state.Missile
	default:
		return state.Standard
	}
}
