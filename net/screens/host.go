//go:build !js

package screens

import (
	"cmp"
	"errors"
	"net"
	"strconv"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/settings"
	"github.com/mullion/mullion/net/lobby"
	"github.com/mullion/mullion/net/server"
)

const canHost = true

type ownServer struct{ *server.Server }

func startHosting(game engine.Game, listen string) (hostedServer, error) {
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
	if _, port := errors.AsType[*net.OpError](err); port && listen == "" {
		config.Listen = ":0"
		s, err = server.Start(config)
	}
	return ownServer{s}, err
}

func (s ownServer) addresses() (own, shared string) { return s.Address(), s.ShareAddress() }

func (s ownServer) stop() { _ = s.Close() }
