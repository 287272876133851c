//go:build !js && !nohost

package screens

import (
	"cmp"
	"errors"
	"os"
	"strconv"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/settings"
	"github.com/mullion/mullion/net/internal/online"
	"github.com/mullion/mullion/net/lobby"
	"github.com/mullion/mullion/net/server"
)

// hostFunc returns what starts the server of "Host a game".
func hostFunc(game engine.Game, listen string) func() (online.Server, error) {
	return func() (online.Server, error) { return startServer(game, listen) }
}

func startServer(game engine.Game, listen string) (*server.Server, error) {
	// All games share the folder, and so the certificate: friends pin it by address, whatever they play there.
	dir, err := settings.UserDir("mullion")
	if err != nil {
		return nil, err
	}
	config := server.Config{
		Games: []engine.Game{game}, Data: dir.Locate("hosted"),
		Listen: cmp.Or(listen, ":"+strconv.Itoa(lobby.DefaultPort)),
	}
	s, err := server.Start(config)
	// Whatever keeps the default port from this program, TCP or UDP, fails in bind.
	if failed, ok := errors.AsType[*os.SyscallError](err); ok && failed.Syscall == "bind" && listen == "" {
		config.Listen = ":0"
		s, err = server.Start(config)
	}
	return s, err
}
