package client_test

import (
	"context"
	"errors"
	"net"
	"strings"
	"testing"

	"github.com/mullion/mullion/net/client"
	"github.com/mullion/mullion/net/internal/testkit/testgame"
)

type nowhere struct{ client.Network }

func (nowhere) DialLobby(context.Context, string) (net.Conn, error) {
	return nil, errors.New("no route")
}

func TestAddressesAsPeopleTypeThem(t *testing.T) {
	const refused = "is not a server's address"
	for typed, want := range map[string]string{
		" play.example:7000\n":    "Cannot reach play.example:7000: no route.",
		"play.example":            "Cannot reach play.example:4242",
		":7000":                   "Cannot reach localhost:7000",
		"::1":                     "Cannot reach [::1]:4242",
		"[::1]":                   "Cannot reach [::1]:4242",
		"":                        refused,
		"play.example:":           refused,
		"play.example:70000":      refused,
		"play example":            refused,
		"https://play.example:80": refused,
	} {
		c, err := client.New(client.Config{Game: testgame.Game{}, Address: typed, Network: nowhere{}})
		if err == nil {
			_, err = c.Connect(t.Context()).Wait()
			c.Close()
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", typed, err, want)
		}
	}
}
