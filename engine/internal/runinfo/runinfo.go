// Package runinfo is what a Runner shares with the engine's other packages and
// not with games.
package runinfo

// Shared is an unnamed resource of every runner's world.
type Shared struct {
	// Channels is how many the game declares. Schemas leave out the others.
	Channels int
	// AfterSystem, if set, is called after each system of a tick.
	AfterSystem func(system string)
}
