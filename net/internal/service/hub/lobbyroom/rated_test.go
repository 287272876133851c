package lobbyroom_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/net/internal/service/hub/account"
	. "github.com/mullion/mullion/net/internal/service/hub/lobbyroom"
	"github.com/mullion/mullion/net/lobby"
)

const calledOff = "The match was called off, and does not count. "

// ratedBench has a seat for Ada and Cyd, on red, and for Bob, on blue. Ada and Bob have arrived.
func ratedBench(config Config) *bench {
	config.MaxPlayers, config.Private = 3, true
	entrants := []Entrant{{Player: join(ada).Player}, {Player: join(bob).Player}, {Player: join(cyd).Player}}
	if config.Teams != nil {
		entrants[1].Team = blue
	}
	return benchOf(config, Reserve{entrants}, joinAs(bob, "mage"), join(ada))
}

func ratedMatch(config Config) *bench {
	b := ratedBench(config)
	for _, s := range []step{{event: join(cyd)}, {wait: 10 * time.Second}, {event: Launch{}}, {wait: 3 * time.Second}} {
		b.take(s)
	}
	return b
}

func TestARatedRoomGathersItsEntrants(t *testing.T) {
	cydArrives := do(watch(cyd), `"Cyd joined." to [2 1]; admit Cyd to seat 2 as 3`)
	for _, c := range []struct {
		name  string
		steps []step
	}{
		{"it starts by itself after the time to choose", []step{
			cydArrives,
			ask(cyd, Choose{hero("rogue")}, ""),
			wait(10*time.Second-1, ""),
			wait(1, "Gathered"),
			ask(cyd, Choose{hero("mage")}, "refused: Your choices are fixed until the match is over."),
			do(Launch{}, ""),
			ask(bob, SetReady{false}, ""),
			wait(3*time.Second, "seat 0: Ada 0 knight; seat 1: Bob 1 mage; seat 2: Cyd 0 rogue; Began"),
		}},
		{"or sooner, when all are ready", []step{
			ask(ada, SetReady{true}, ""),
			cydArrives,
			ask(bob, SetReady{true}, ""),
			ask(cyd, SetReady{true}, "Gathered"),
		}},
		{"it waits for a lost connection", []step{
			cydArrives,
			do(Disconnect{bob}, ""),
			wait(29*time.Second, ""),
			do(join(bob), `"Bob is back." to [1 3]; admit Bob to seat 1 as 1; Gathered`),
		}},
		{"nobody has a host's powers, or changes seats", []step{
			ask(bob, Start{}, "refused: A rated match has no host."),
			ask(bob, Kick{ada}, "refused: A rated match has no host."),
			ask(bob, Configure{engine.Match{}}, "refused: A rated match has no host."),
			ask(bob, Balance{}, "refused: A rated match has no host."),
			ask(bob, SetTeam{red}, "refused: The teams of a rated match are fixed."),
			ask(bob, Spectate{true}, "refused: The seats of a rated match are fixed."),
			do(join(dee), "refused: The seats of a rated match are fixed. You can watch it."),
			do(watch(dee), `"Dee joined." to [2 1]; admit Dee to seat -1 as 3`),
			ask(dee, Spectate{false}, "refused: The seats of a rated match are fixed."),
			do(Leave{Player: dee}, `remove Dee; "Dee left." to [2 1]`),
		}},
		{"one who does not come calls it off, whatever the others ask for", []step{
			wait(ArrivalLimit-1, ""),
			ask(ada, KeepOpen{}, ""),
			wait(1, "remove Bob "+calledOff+"Cyd did not arrive in time.; remove Ada "+calledOff+"Cyd did not arrive in time.; "+
				"Closed; CalledOff{Absent:[3] Blameless:[1 2]}; Released"),
		}},
		{"so does one who leaves, even in the countdown", []step{
			cydArrives,
			wait(10*time.Second, "Gathered"),
			do(Launch{}, ""),
			do(Leave{Player: bob}, "remove Bob; remove Ada "+calledOff+"Bob left.; remove Cyd "+calledOff+"Bob left.; "+
				"Closed; CalledOff{Absent:[2] Blameless:[1 3]}; Released"),
			do(Launch{}, ""),
		}},
		{"a match that cannot be prepared is nobody's fault", []step{
			do(CallOff{Cause: "No."}, "remove Bob "+calledOff+"No.; remove Ada "+calledOff+"No.; Closed; CalledOff{Absent:[] Blameless:[1 2 3]}; Released"),
		}},
		{"nor is a shutdown", []step{
			do(Drain{}, "remove Bob "+ShuttingDown+"; remove Ada "+ShuttingDown+"; Closed; CalledOff{Absent:[] Blameless:[1 2 3]}; Released"),
		}},
	} {
		t.Run(c.name, func(t *testing.T) { ratedBench(twoSides()).follow(t, c.steps) })
	}
}

func TestARatedRoomWithNothingToChooseStartsOnArrival(t *testing.T) {
	ratedBench(Config{}).follow(t, []step{do(join(cyd), `"Cyd joined." to [2 1]; admit Cyd to seat 2 as 3; Gathered`)})
}

func TestARatedMatchEndsWhenOneSideIsLeft(t *testing.T) {
	const forfeit = `"Only one side is left, so the match ends by forfeit." to `
	noTeams := twoSides()
	noTeams.Teams = nil
	for _, c := range []struct {
		name    string
		config  Config
		steps   []step
		left    []account.ID
		forfeit bool
	}{
		{"a team plays on without one, who cannot return or be replaced", twoSides(), []step{
			do(Leave{Player: cyd}, `remove Cyd; "Cyd left." to [2 1]`),
			do(join(cyd), "refused: You left this rated match, and cannot come back to it."),
			do(join(dee), "refused: The seats of a rated match are fixed. You can watch it."),
			ask(ada, VotePause{true}, "refused: A rated match cannot be paused."),
		}, []account.ID{cyd}, false},
		{"a lost connection holds the seat, and then forfeits", twoSides(), []step{
			do(Disconnect{bob}, `"Bob lost the connection." to [1 3]`),
			wait(30*time.Second-1, ""),
			wait(1, `remove Bob; "Bob left." to [1 3]; `+forfeit+"[1 3]; Stopped"),
			do(Leave{Player: cyd}, `remove Cyd; "Cyd left." to [1]`),
		}, []account.ID{bob}, true},
		{"without teams each player is a side", noTeams, []step{
			do(Leave{Player: bob}, `remove Bob; "Bob left." to [1 3]`),
			do(Leave{Player: ada}, `remove Ada; "Ada left." to [3]; `+forfeit+"[3]; Stopped"),
		}, []account.ID{bob, ada}, true},
		{"the server's stopping it is no forfeit", twoSides(), []step{
			do(Stop{}, "Stopped"),
			do(Leave{Player: bob}, `remove Bob; "Bob left." to [1 3]`),
		}, nil, false},
	} {
		t.Run(c.name, func(t *testing.T) {
			b := ratedMatch(c.config)
			b.follow(t, c.steps)
			if got, rated := b.Rated(); !rated || got.Forfeit != c.forfeit || fmt.Sprint(got.Left) != fmt.Sprint(c.left) {
				t.Errorf("got %+v, %v", got, rated)
			}
		})
	}
}

func TestAfterItsMatchARatedRoomIsAnOrdinaryOne(t *testing.T) {
	b := ratedMatch(twoSides())
	if v := b.View(); !v.Rated || v.Host != 0 || v.State != lobby.InGame {
		t.Errorf("in its match it is %+v", v)
	}
	b.follow(t, []step{
		do(Leave{Player: cyd}, `remove Cyd; "Cyd left." to [2 1]`),
		do(MatchEnded{}, `"Bob is now the host." to [2 1]`),
		do(join(cyd), `"Cyd joined." to [2 1]; admit Cyd to seat 2 as 4`),
		ask(bob, HandOver{ada}, `"Ada is now the host." to [2 1 3]`),
		ask(bob, SetReady{true}, ""),
		ask(cyd, SetReady{true}, ""),
		do(start, ""),
	})
	if _, rated := b.Rated(); rated || b.View().Rated || b.Listed().OnList || b.State() != lobby.Starting {
		t.Errorf("afterwards it is %+v", b.View())
	}
}
