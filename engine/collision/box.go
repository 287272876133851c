// Package collision finds which axis-aligned boxes touch. Boxes are swept along
// their motion, so a fast shot cannot pass through a thin wall.
//
// In a world, give entities a [Box], give those that need to know a [Sensor]
// too, and read the [Contact] events of a [Detector]. Without a world, use a [Space].
package collision

import "github.com/mullion/mullion/engine/fixed"

// Layers is a set of up to sixteen layers. The game gives each bit its meaning.
type Layers uint16

// Box is an entity's extent, centred on its motion.Position.
type Box struct {
	// Half is half the width and half the height.
	Half fixed.Vec
	// Layer is where sensors find this box. Zero hides it from them all.
	Layer Layers
}

// Sensor asks for a [Contact] whenever the entity's [Box] touches a box on any
// of the layers in Mask. Detection is cheapest when the rarer side senses: a
// ship should sense bullets, not each bullet the ship.
type Sensor struct{ Mask Layers }
