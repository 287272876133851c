package field

import "github.com/mullion/mullion/ecs"

// joint is what eases on one entity, between states that the rules switch at once.
type joint struct {
	entity ecs.Entity
	open   float32 // armour, or the stroke of a hammer
	veil   float32
}

// joints holds a joint for each entity, by its index.
type joints []joint

// of returns an entity's joint. A new one starts as given.
func (all *joints) of(e ecs.Entity, open, veil bool) *joint {
	for len(*all) <= int(e.Index()) {
		*all = append(*all, joint{})
	}
	j := &(*all)[e.Index()]
	if j.entity != e {
		*j = joint{e, oneIf(open), oneIf(veil)}
	}
	return j
}
