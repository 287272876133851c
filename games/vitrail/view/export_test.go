package view

import (
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/games/vitrail/view/internal/kit"
	"github.com/mullion/mullion/net/screens"
)

// ConfigAndKit is [Config], and a way to the kit once the client has started.
func ConfigAndKit() (screens.Config, func() *kit.Kit) {
	s := new(shared)
	return s.config(nil), func() *kit.Kit { return s.kit }
}

// ConfigWithLateArt is [Config] with a first bake that waits until release is closed.
func ConfigWithLateArt(release <-chan struct{}, backend gfx.Backend) screens.Config {
	s := new(shared)
	config := s.config([]gfx.Backend{backend})
	s.opening.bake = func(pixelsPerUnit float32) *kit.FirstCast {
		<-release
		return kit.Bake(pixelsPerUnit)
	}
	return config
}
