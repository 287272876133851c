package motion

import (
	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/fixed"
)

// Route makes an entity follow a [Path]. Spawn it at the path's start plus Offset.
type Route struct {
	// Path is an index into the [Router]'s paths.
	Path uint16
	// Ticks is how long it has been under way.
	Ticks  uint32 `rate:"1"`
	Speed  fixed.Num
	Offset fixed.Vec
}

// Router is the system that steers each entity along its [Route].
type Router struct {
	paths  []*Path
	routed *ecs.Query3[Route, Position, Velocity]
}

// NewRouter returns the system for w, with the paths that routes can name.
func NewRouter(w *ecs.World, paths ...*Path) *Router {
	Register(w)
	ecs.Register[Route](w, "motion.Route")
	return &Router{paths, ecs.NewQuery3[Route, Position, Velocity](w)}
}

// Update sets the velocities that lead to the next point of each path. A route
// that names no path leaves the velocity as it is.
func (s *Router) Update(*ecs.World) {
	for _, row := range s.routed.All() {
		route := row.A
		route.Ticks++
		if int(route.Path) < len(s.paths) {
			next := s.paths[route.Path].At(route.Ticks, route.Speed).Add(route.Offset)
			row.C.Vec = next.Sub(row.B.Vec)
		}
	}
}
