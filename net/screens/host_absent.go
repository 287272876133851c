//go:build js || nohost

package screens

import (
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/net/internal/online"
)

// hostFunc returns nil: this build has no server in it.
func hostFunc(engine.Game, string) func() (online.Server, error) { return nil }
