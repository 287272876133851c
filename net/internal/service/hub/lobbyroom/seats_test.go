package lobbyroom_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/net/internal/service/hub/account"
	. "github.com/mullion/mullion/net/internal/service/hub/lobbyroom"
	"github.com/mullion/mullion/net/lobby"
)

const red, blue = 0, 1

// twoSides is a game of five seats, in teams of up to three, with a hero to choose.
func twoSides() Config {
	return Config{
		MinPlayers: 1, MaxPlayers: 5, CountdownSeconds: 3, IdleLimit: time.Hour, DefaultChoices: hero("knight"),
		Teams: []engine.Team{{Name: "red", Title: "Red", Size: 3}, {Name: "blue", Size: 3}},
	}
}

func hero(value string) map[string]string { return map[string]string{"hero": value} }

func joinAs(id account.ID, value string) Join {
	e := join(id)
	e.Choices, e.Saved = hero(value), []byte(names[id]+"'s")
	return e
}

func benchOf(config Config, events ...Event) *bench {
	b := &bench{now: time.Unix(1e9, 0), Room: New(config, nil)}
	for _, e := range events {
		b.apply(e)
	}
	return b
}

func describeSeated(e Seated) string {
	words := fmt.Sprintf("seat %d: %s %d %s", e.Seat, e.Name, e.Team, e.Choices["hero"])
	if e.Late {
		words += fmt.Sprintf(", late with %q", e.Saved)
	}
	return words
}

func describeSeats(room lobby.Room) string {
	var members []string
	for _, m := range room.Members {
		members = append(members, fmt.Sprint(m.Name, " ", m.Team, " ", room.Choices(m.ID)["hero"]))
	}
	return strings.Join(members, ", ")
}

func TestSeatsHaveTeamsAndChoices(t *testing.T) {
	const began = "seat 0: Ada 0 knight; seat 1: Bob 1 mage; Began"
	for _, c := range []struct {
		name  string
		bots  bool
		steps []step
	}{
		{"a newcomer joins the smallest team, and may move to one with room", false, []step{
			do(join(cyd), `"Cyd joined." to [1 2]; admit Cyd to seat 2 as 3`),
			do(join(dee), `"Dee joined." to [1 2 3]; admit Dee to seat 3 as 4`),
			seats("Ada 0 knight, Bob 1 mage, Cyd 0 knight, Dee 1 knight"),
			ask(dee, SetTeam{red}, ""),
			ask(bob, SetTeam{red}, "refused: Red is full: it takes 3."),
			ask(bob, SetTeam{2}, "refused: This game's teams are numbered from 0 to 1, not 2."),
			ask(bob, SetTeam{-1}, "refused: This game's teams are numbered from 0 to 1, not -1."),
			ask(cyd, Spectate{true}, "Reseated{Speaker:3 Seat:-1}"),
			ask(cyd, SetTeam{blue}, "refused: A spectator has no team. Take a seat first."),
			ask(cyd, Spectate{false}, "Reseated{Speaker:3 Seat:2}"),
			seats("Ada 0 knight, Bob 1 mage, Cyd 1 knight, Dee 0 knight"),
		}},
		{"one side alone cannot start, and the host's balancing moves the latest", false, []step{
			ask(bob, SetTeam{red}, ""),
			do(start, "refused: Red has no one to play against. Balance the teams, or have someone change sides."),
			ask(bob, Balance{}, "refused: Only the host can do that."),
			ask(ada, Balance{}, `"The host balanced the teams: Bob to Blue." to [1 2]`),
			ask(ada, Balance{}, `"The teams are as even as they can be." to [1 2]`),
			ask(bob, Spectate{true}, "Reseated{Speaker:2 Seat:-1}"),
			do(start, "refused: Red has no one to play against. Wait for another player."),
		}},
		{"a match prepared for other choices or teams does not start", false, []step{
			ask(bob, Choose{hero("rogue")}, ""),
			ask(ada, Start{Edition: 2}, "refused: The room changed just then. Start again."),
			ask(ada, SetTeam{blue}, ""),
			ask(bob, SetTeam{red}, ""),
			ask(ada, Start{Edition: 3}, "refused: The room changed just then. Start again."),
			ask(ada, Start{Edition: 5}, ""),
		}},
		{"choices and teams are fixed from the countdown, and last beyond the match", false, []step{
			do(start, ""),
			ask(bob, Choose{hero("rogue")}, "refused: Your choices are fixed until the match is over."),
			ask(bob, SetTeam{red}, "refused: That has to wait until the match is over."),
			wait(3*time.Second, began),
			ask(bob, Choose{hero("rogue")}, "refused: Your choices are fixed until the match is over."),
			ask(ada, Balance{}, "refused: That has to wait until the match is over."),
			do(Disconnect{bob}, `"Bob lost the connection." to [1]`),
			do(joinAs(bob, "rogue"), `"Bob is back." to [1]; admit Bob to seat 1 as 2`),
			do(MatchEnded{}, ""),
			seats("Ada 0 knight, Bob 1 mage"),
		}},
		{"a choice that has become locked is revised", false, []step{
			ask(ada, Start{Edition: 2, Revised: Revisions{bob: hero("knight")}}, `"One of your choices is locked, so you play with its default." to [2]`),
			wait(3*time.Second, "seat 0: Ada 0 knight; seat 1: Bob 1 knight; Began"),
		}},
		{"who joins a countdown is seated when it ends, and not if it is stopped", false, []step{
			do(start, ""),
			do(joinAs(cyd, "rogue"), `"Cyd joined." to [1 2]; admit Cyd to seat 2 as 3`),
			do(Leave{Player: cyd}, `remove Cyd; "Cyd left." to [1 2]; "The countdown was stopped: Cyd left." to [1 2]`),
			do(start, ""),
			do(joinAs(dee, "rogue"), `"Dee joined." to [1 2]; admit Dee to seat 2 as 4`),
			do(watch(eve), `"Eve joined." to [1 2 4]; admit Eve to seat -1 as 5`),
			wait(3*time.Second, `seat 0: Ada 0 knight; seat 1: Bob 1 mage; seat 2: Dee 0 rogue, late with "Dee's"; Began`),
		}},
		{"a late joiner joins the smallest team, and one who returns has their old team and choices", false, []step{
			do(start, ""),
			wait(3*time.Second, began),
			do(Leave{Player: bob}, `remove Bob; "Bob left." to [1]`),
			do(joinAs(cyd, "rogue"), `"Cyd joined." to [1]; seat 2: Cyd 1 rogue, late with "Cyd's"; admit Cyd to seat 2 as 3`),
			do(joinAs(bob, "rogue"), `"Bob joined." to [1 3]; seat 1: Bob 1 mage, late with "Bob's"; admit Bob to seat 1 as 2`),
		}},
		{"bots face a full side, and a late joiner stands in for one of the team with the fewest people", true, []step{
			ask(ada, SetTeam{blue}, ""),
			do(start, ""),
			wait(3*time.Second, "seat 0: Ada 1 knight; seat 1: Bob 1 mage; Began"),
			do(join(cyd), `"Cyd joined." to [1 2]; seat 2: Cyd 0 knight, late with ""; admit Cyd to seat 2 as 3`),
			do(Leave{Player: ada}, `remove Ada; "Ada left." to [2 3]; "Bob is now the host." to [2 3]`),
			do(Leave{Player: bob}, `remove Bob; "Bob left." to [3]; "Cyd is now the host." to [3]`),
			do(join(dee), `"Dee joined." to [3]; seat 0: Dee 1 knight, late with ""; admit Dee to seat 0 as 4`),
		}},
	} {
		t.Run(c.name, func(t *testing.T) {
			config := twoSides()
			config.Bots = c.bots
			benchOf(config, join(ada), joinAs(bob, "mage"), Request{bob, SetReady{true}}).follow(t, c.steps)
		})
	}
}

func TestThePlanClosesGapsAndGivesBotsTheSmallerTeams(t *testing.T) {
	config := twoSides()
	config.Bots = true
	b := benchOf(config, join(ada), join(bob), joinAs(cyd, "mage"), Leave{Player: bob}, Request{cyd, SetReady{true}})
	plan, err := b.Plan(ada)
	var got []string
	for _, s := range plan.Seatings {
		got = append(got, fmt.Sprintf("%d %s %d %v", s.Seat, s.Name, s.Team, s.Bot()))
	}
	if want := "[0 Ada 0 false 1 Cyd 0 false 2  1 true 3  1 true 4  0 true]"; fmt.Sprint(got) != want || plan.Match.Players != 5 || err != nil {
		t.Errorf("got %v for %d players, %v; want %s", got, plan.Match.Players, err, want)
	}
}

func TestAGameWithoutTeamsRefusesThem(t *testing.T) {
	newBench(lobby.Waiting).follow(t, []step{
		ask(bob, SetTeam{0}, "refused: This game has no teams."),
		ask(ada, Balance{}, "refused: This game has no teams."),
	})
}
