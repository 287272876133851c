package engine_test

import (
	"fmt"
	"log"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/fixed"
)

// Rally is a race along a straight road.
type Rally struct{}

const Throttle engine.Buttons = 1

type Car struct {
	Seat            int
	Power, Distance fixed.Num
}

type Racer struct{ Car }

type Skidded struct{ Seat int }

type Garage struct{ Coins int32 }

func (Rally) Info() engine.Info {
	return engine.Info{
		Name: "rally", Rules: 1, MinPlayers: 2, MaxPlayers: 6, Deterministic: true,
		Places: engine.PlacesByRules, Rated: true,
		Options: []engine.Option{{Name: "road", Title: "Road", Choices: []engine.Choice{
			{Value: "short", Title: "Short"}, {Value: "long", Title: "Long"},
		}}},
		Teams: []engine.Team{{Name: "red", Title: "Red", Size: 3}, {Name: "blue", Title: "Blue", Size: 3}},
		SeatOptions: []engine.Option{{Name: "car", Title: "Car", Choices: []engine.Choice{
			{Value: "van", Title: "Van"}, {Value: "coupe", Title: "Coupe", Hint: "Earn 30 coins."},
		}}},
		Stats: []engine.Stat{{Name: "time", Title: "Time", Ticks: true, NoTotal: true}},
		Boards: []engine.Board{
			{Name: "wins", Title: "Wins", By: engine.ByWins},
			{Name: "fastest", Title: "Fastest", By: engine.ByLowest, Stat: "time"},
		},
		Saved: engine.Saved[Garage]{
			Version: 1,
			Offers:  func(g Garage, option, value string) bool { return value != "coupe" || g.Coins >= 30 },
			AfterMatch: func(g *Garage, played Garage, s engine.Standing) {
				if s.Verdict == engine.Victory {
					g.Coins += 10
				}
			},
		},
	}
}

func (Rally) Setup(w *ecs.World, s *ecs.Schedule, m engine.Match) error {
	ecs.Register[Car](w, "rally.Car")
	dice := ecs.RegisterResource[fixed.Rand](w, "rally.Dice")
	*dice = fixed.NewRand(m.Seed)

	length := fixed.Int(600)
	if m.Options["road"] == "long" {
		length *= 3
	}
	frame, outcome := ecs.Resource[engine.Frame](w), ecs.Resource[engine.Outcome](w)
	seats, cars, racers := engine.NewSeats(w), ecs.NewQuery[Car](w), ecs.NewSpawner[Racer](w)
	power := map[string]fixed.Num{"van": fixed.Int(2), "coupe": fixed.Int(3)}
	s.Add("seat", ecs.SystemFunc(func(w *ecs.World) {
		for e, car := range cars.All() {
			if !seats.Input(car.Seat).Present {
				w.Commands().Despawn(e)
			}
		}
		for seat := range seats.All() {
			if seats.Arrived(seat) {
				racers.Spawn(Racer{Car{Seat: seat, Power: power[seats.Choice(seat, "car")]}})
			}
		}
	}))

	skids := engine.NewEmitter[Skidded](w)
	s.Add("drive", ecs.SystemFunc(func(*ecs.World) {
		for _, car := range cars.All() {
			if dice.IntN(100) == 0 {
				skids.Emit(uint32(car.Seat), Skidded{car.Seat})
			} else if seats.Input(car.Seat).Held(Throttle) {
				car.Distance += car.Power
			}
		}
	}))
	s.Add("finish", ecs.SystemFunc(func(*ecs.World) {
		for _, car := range cars.All() {
			if car.Distance >= length && !outcome.Over {
				seats.SetPlace(car.Seat, 1)
				seats.AddStat(car.Seat, "time", int64(frame.Tick))
				outcome.Over = true
			}
		}
	}))
	return nil
}

func (Rally) NewBot(w *ecs.World, seat int, seed uint64) engine.Bot {
	nerve := fixed.NewRand(seed)
	return func() (in engine.Input) {
		if nerve.IntN(10) > 0 {
			in.Buttons = Throttle
		}
		return in
	}
}

// A game declares its options, teams, statistics, boards and saved data. Here a player beats a bot.
func ExampleInfo() {
	ada := engine.Player{Name: "Ada", Team: "blue", Choices: map[string]string{"car": "van"}}
	local, err := engine.NewLocal(Rally{}, engine.Match{Seed: 1, Players: 2, Roster: []engine.Player{ada}}, 1)
	if err != nil {
		log.Fatal(err)
	}
	for !local.Feed().Runner().Outcome().Over {
		local.Step(engine.Input{Buttons: Throttle})
	}
	for _, s := range local.Feed().Runner().Standings() {
		fmt.Println(s.Name, s.Team, s.Verdict)
	}
	// Output:
	// Ada blue victory
	// Bot 2 red defeat
}
