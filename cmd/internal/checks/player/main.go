// Player does what players do, through the released API alone. The checks build it
// twice, against the release and against today's engine, and compare what each sees.
// It prints its findings as JSON.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/games/bumpers"
	"github.com/mullion/mullion/games/vitrail"
	"github.com/mullion/mullion/net/client"
	"github.com/mullion/mullion/net/lobby"
)

const (
	password = "a long way from Tuesday"
	patience = 5 * time.Minute

	usage = `usage: player ADDRESS COMMAND
  register NAME...       makes accounts, and prints their tokens
  socialize A B C D      has four accounts befriend, block and write to each other
  play GAME A B          has two accounts play a match to its end
  read TOKEN...          prints all that each account has on the server
  customize NAME         changes Vitrail's settings, clears a stage, and logs in with Remember me
  reopen                 starts Vitrail again, and prints what it remembers`
)

// server is where the players connect. The context bounds the whole run.
type server struct {
	ctx     context.Context
	address string
}

func main() {
	if len(os.Args) < 3 {
		fail(usage)
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	s, args := server{ctx, os.Args[1]}, os.Args[3:]
	var findings any
	switch os.Args[2] {
	case "register":
		findings = s.register(args)
	case "socialize":
		s.socialize(args[0], args[1], args[2], args[3])
	case "play":
		findings = s.play(args[0], args[1], args[2])
	case "read":
		findings = s.read(args)
	case "customize":
		findings = s.customize(args[0])
	case "reopen":
		findings = s.reopen()
	default:
		fail(usage)
	}
	check(json.NewEncoder(os.Stdout).Encode(findings))
}

func games() map[string]engine.Game {
	return map[string]engine.Game{"vitrail": vitrail.Game{}, "bumpers": bumpers.Game{}}
}

func (s server) connect(game string) *client.Client {
	return must(client.New(client.Config{Game: games()[game], Address: s.address}))
}

func (s server) logIn(game, name string) *client.Client {
	c := s.connect(game)
	must(c.Login(s.ctx, lobby.Credentials{Name: name, Password: password}).Wait())
	return c
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		fail(err.Error())
	}
}

func fail(why string) {
	fmt.Fprintln(os.Stderr, why)
	os.Exit(1)
}
