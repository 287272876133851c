package screens

import (
	"errors"

	"github.com/mullion/mullion/engine"
)

const canHost = false

func startHosting(engine.Game, string) (hostedServer, error) {
	return nil, errors.New("a browser cannot host a game")
}
