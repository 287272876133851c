// Package weapon describes guns and bullet patterns as data, and times their
// wind-ups, bursts and reloads. It says where and when shots leave; the game
// spawns them. The struct tags let package datafile read weapons from TOML.
package weapon

import "github.com/mullion/mullion/engine/fixed"

// Pattern is the shape of one volley: a single shot, a fan, a wall or a ring.
type Pattern struct {
	// Count is the number of shots side by side.
	Count int `range:"1,128" default:"1"`
	// Speed is how far a shot moves in one tick.
	Speed fixed.Num `unit:"/s" range:"10,6000"`
	// Spread is the angle between neighbours, which makes a fan.
	Spread fixed.Angle `range:"0,180" default:""`
	// Spacing is the sideways distance between neighbours, which makes a wall.
	Spacing fixed.Num `range:"0,200" default:""`
	// Ring spaces the shots evenly around a circle, in place of Spread.
	Ring bool `default:""`
	// Hole leaves out that many shots from the middle, as a way through.
	Hole int `range:"0,127" default:""`
	// Rows repeats the volley at once, each row RowSpeed faster than the last.
	Rows     int       `range:"1,8" default:"1"`
	RowSpeed fixed.Num `unit:"/s" range:"0,1000" default:""`
}

// Shots returns the number of shots in one volley.
func (p *Pattern) Shots() int { return p.across() * max(p.Rows, 1) }

func (p *Pattern) across() int { return max(max(p.Count, 1)-p.Hole, 0) }

// Shot returns where shot i of a volley starts, relative to the muzzle, and its
// velocity. The volley is centred on aim, and i is below [Pattern.Shots].
func (p *Pattern) Shot(i int, aim fixed.Angle) (offset, velocity fixed.Vec) {
	count, across := max(p.Count, 1), p.across()
	row, place := i/across, i%across
	if place >= across/2 {
		place += p.Hole
	}
	halfSteps := 2*place - (count - 1)
	turn := fixed.Angle(halfSteps * int(p.Spread) / 2)
	if p.Ring {
		turn = fixed.Turns(halfSteps, 2*count)
	}
	if p.Spacing != 0 {
		offset = (aim + fixed.QuarterTurn).Vec(p.Spacing.Scale(halfSteps, 2))
	}
	return offset, (aim + turn).Vec(p.Speed + p.RowSpeed*fixed.Num(row))
}
