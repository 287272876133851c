package physics

import (
	"github.com/mullion/mullion/engine/physics/internal/geom"
	"github.com/mullion/mullion/engine/physics/internal/level"
)

// noLevel is a level with no edges.
type noLevel struct{}

func (noLevel) Edges() []level.Edge                  { return nil }
func (noLevel) Near(_ geom.Box, ids []int32) []int32 { return ids }
