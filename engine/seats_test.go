package engine_test

import (
	"bytes"
	"encoding/hex"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/enginetest"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/internal/garden"
	"github.com/mullion/mullion/engine/snapshot"
	"github.com/mullion/mullion/internal/private"
)

func TestRulesSeeEachChannelInItsRange(t *testing.T) {
	m := enginetest.Start(t, garden.Game{Seats: 10}, engine.Match{Players: 10})
	given := engine.Input{}.WithPoint(garden.Cursor, fixed.Vec{X: fixed.Int(500), Y: fixed.Ratio(-13, 10)}).
		WithAngle(garden.Aim, fixed.Degrees(350)).WithAxes(garden.Look, -128, 5).WithAxis(garden.Throttle, 127)
	m.Hold(1, slices.Repeat([]engine.Input{given}, 10)...)
	for _, seat := range []int{0, 9} {
		in := engine.NewSeats(m.World()).Input(seat)
		x, y := in.Axes(garden.Look)
		if in.Point(garden.Cursor) != (fixed.Vec{X: fixed.Int(100), Y: fixed.Ratio(-3, 2)}) || in.Angle(garden.Aim) != fixed.Degrees(350) ||
			x != -127 || y != 5 || in.Axis(garden.Throttle) != 127 {
			t.Errorf("seat %d has %v", seat, in)
		}
	}
}

func TestClampingTwiceChangesNothing(t *testing.T) {
	info := garden.Game{}.Info()
	info.Channels = append(info.Channels[:2:2], engine.Channel{Name: "anywhere", Kind: engine.PointChannel, Step: 3})
	for _, n := range []int32{math.MinInt32, -1 << 20, -1, 0, 1, 70_000, math.MaxInt32} {
		once := private.Clamp(info.Channels, engine.Input{Channels: [engine.MaxChannels][2]int32{{n, n}, {n, n}, {n, n}, {n, n}}})
		if got := once.Channels[2][0]; private.Clamp(info.Channels, once) != once || once.Channels[3] != [2]int32{} || math.Abs(float64(got)-float64(n)) > 3 {
			t.Errorf("%d became %v, and then %v", n, once, private.Clamp(info.Channels, once))
		}
	}
}

func TestASchemaHoldsOnlyWhatTheGameDeclares(t *testing.T) {
	schema := func(info engine.Info) []byte {
		codec, err := snapshot.NewCodec(enginetest.Start(t, madeUp{info: info}, engine.Match{}).World())
		if err != nil {
			t.Fatal(err)
		}
		return codec.Schema()
	}
	plain := schema(engine.Info{MaxPlayers: 8})
	versus := schema(engine.Info{MaxPlayers: 8, Places: engine.PlacesByScore, Rated: true, Stats: []engine.Stat{{Name: engine.StatKills}}})
	if !bytes.Equal(plain, versus) || bytes.Contains(plain, []byte("Channels")) || bytes.Count(plain, []byte(`"name"`)) != 3 {
		t.Errorf("a game with nothing new has the schema %s", versus)
	}
	aimed := schema(engine.Info{MaxPlayers: 8, Channels: []engine.Channel{{Name: "aim", Kind: engine.AngleChannel}}})
	if !bytes.Contains(aimed, []byte("Channels[0]")) || bytes.Contains(aimed, []byte("Channels[1]")) {
		t.Errorf("a game with one channel has the schema %s", aimed)
	}
}

func TestTheWholeContractSurvivesRollbackAndSnapshots(t *testing.T) {
	for _, players := range []int{2, 9, engine.MaxPlayers} {
		m := enginetest.Start(t, garden.Game{Seats: players}, engine.Match{Players: players, Seed: 4})
		if err := m.CheckDeterminism(90, m.Bots()); err != nil {
			t.Fatal(err)
		}
		planted := int64(0)
		for _, s := range m.Standings()[players-min(players, 4):] {
			planted += s.Stats["planted"]
		}
		if len(m.Standings()) != players || planted == 0 {
			t.Errorf("%d players have %d standings, and the last planted %d", players, len(m.Standings()), planted)
		}
	}
}

func TestRulesKnowWhoHoldsASeatFromSetupOnAndAfterALateJoin(t *testing.T) {
	game := garden.Game{Seats: 12}
	saved, err := game.Info().Saved.(engine.Saved[garden.Shed]).Encode(garden.Shed{Wins: 4})
	if err != nil {
		t.Fatal(err)
	}
	ada := engine.Player{Name: "Ada", Team: "RAIN", Choices: map[string]string{"tool": " Spade"}, Saved: saved}
	m := enginetest.Start(t, game, engine.Match{Players: 3, Roster: []engine.Player{{}, ada}})
	seats, sheds := engine.NewSeats(m.World()), engine.SavedIn[garden.Shed](m.World())
	type view struct {
		name, tool string
		team       int
		wins       int32
	}
	of := func(seat int) view {
		return view{seats.Name(seat), seats.Choice(seat, "tool"), seats.Team(seat), sheds[seat].Wins}
	}
	if got, want := []view{of(0), of(1), of(2)}, []view{{"Player 1", "hoe", 0, 0}, {"Ada", "spade", 1, 4}, {"Player 3", "hoe", 0, 0}}; !slices.Equal(got, want) {
		t.Errorf("at tick 0 the seats have %v, want %v", got, want)
	}

	m.Hold(2)
	inputs := slices.Repeat([]engine.Input{{Present: true}}, 12)
	clear(inputs[3:11])
	ada.Name, ada.Team = strings.Repeat("é", 41), ""
	for _, seat := range []int{11, 0} { // an empty seat, and one that changes hands with no gap
		seating, err := private.Seating(m.Runner, seat, ada)
		if err != nil {
			t.Fatal(err)
		}
		m.StepMoves(engine.Moves{Inputs: inputs, Commands: []engine.Command{seating}})
		if want := (view{strings.Repeat("é", 40), "spade", seat % 2, 4}); of(seat) != want || !seats.Arrived(seat) || seats.Arrived(1) {
			t.Errorf("seat %d has %v, want %v; arrived: %v", seat, of(seat), want, seats.Arrived(seat))
		}
		m.StepMoves(engine.Moves{Inputs: inputs})
		if seats.Arrived(seat) {
			t.Errorf("seat %d arrived twice", seat)
		}
	}
}

func TestARosterThatTheGameDoesNotOfferIsRefused(t *testing.T) {
	sun := engine.Player{Team: "sun"}
	for cause, roster := range map[string][]engine.Player{
		`seat 2: unknown team "moon": choose from sun, rain`: {{}, {Team: "moon"}},
		"the team sun has room for 2 players, not 3":         {sun, sun, sun},
		`unknown tool "axe"`:                                 {{Choices: map[string]string{"tool": "axe"}}},
		`no seat option "hat"`:                               {{Choices: map[string]string{"hat": "red"}}},
		"has version 2":                                      {{Saved: []byte(`{"version":2,"data":{}}`)}},
		"cannot be read":                                     {{Saved: []byte(`{`)}},
		"over the limit of 8192":                             {{Saved: make([]byte, 8193)}},
		"the roster has 5 players":                           make([]engine.Player, 5),
	} {
		_, err := engine.Prepare(garden.Game{Seats: 4}, engine.Match{Players: 4, Roster: roster})
		wantError(t, err, cause)
	}
}

func TestBotsTakeVariedChoicesButNoLockedOne(t *testing.T) {
	local, err := engine.NewLocal(garden.Game{Seats: 6}, engine.Match{Players: 6}, 1)
	if err != nil {
		t.Fatal(err)
	}
	tools := map[string]int{}
	for _, p := range local.Feed().Match().Roster[1:] {
		tools[p.Choices["tool"]]++
	}
	if s := local.Feed().Runner().Standings(); tools["hoe"] == 0 || tools["rake"] == 0 || tools["spade"] > 0 || s[0].Bot || !s[5].Bot || s[5].Name != "Bot 6" {
		t.Errorf("tools %v, standings %v", tools, s)
	}
}

// matchFormat2 was written by the first program to have rosters.
const matchFormat2 = "02010709000001034164610003" + "73756e" + "0104746f6f6c03686f65" + "027b7d"

func TestAMatchWithARosterKeepsItsBytes(t *testing.T) {
	want := engine.Match{
		Rules: 1, Seed: 7, Players: 9, Options: map[string]string{}, Files: map[string][]byte{},
		Roster: []engine.Player{{Name: "Ada", Team: "sun", Choices: map[string]string{"tool": "hoe"}, Saved: []byte("{}")}},
	}
	encoded, err := want.MarshalBinary()
	if err != nil || hex.EncodeToString(encoded) != matchFormat2 {
		t.Fatalf("encoded as %x, %v", encoded, err)
	}
	var got engine.Match
	if err := got.UnmarshalBinary(encoded); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("decoded as %v, %v", got, err)
	}
}

func TestMistakesWithSeatsNameTheRemedy(t *testing.T) {
	w := enginetest.Start(t, madeUp{info: engine.Info{MaxPlayers: 1}}, engine.Match{}).World()
	seats := engine.NewSeats(w)
	for remedy, mistake := range map[string]func(){
		"set Info.Names":                 func() { seats.Name(0) },
		"declare Info.Teams":             func() { seats.Team(0) },
		"declare it in Info.SeatOptions": func() { seats.Choice(0, "hero") },
		"declare it in Info.Stats":       func() { seats.AddStat(0, "laps", 1) },
		"PlacesByRules":                  func() { seats.SetPlace(0, 1) },
		"set Info.Saved":                 func() { engine.SavedIn[garden.Shed](w) },
		"use the one given to Setup":     func() { engine.NewSeats(ecs.NewWorld()) },
	} {
		wantPanic(t, remedy, mistake)
	}
}

func TestMistakesInWhatAGameDeclaresNameTheField(t *testing.T) {
	type hidden struct {
		Items ecs.List[struct{ count int }, [2]struct{ count int }]
	}
	for cause, mistake := range map[string]func(*engine.Info){
		"Info.Channels has 5":            func(i *engine.Info) { i.Channels = make([]engine.Channel, 5) },
		"it has no Kind":                 func(i *engine.Info) { i.Channels[1].Kind = 0 },
		"only a PointChannel":            func(i *engine.Info) { i.Channels[1].Step = 1 },
		"multiples of its Step":          func(i *engine.Info) { i.Channels[0].Step = fixed.Int(7) },
		"Min is past its Max":            func(i *engine.Info) { i.Channels[0].Min.X = fixed.Int(200) },
		"Channels[2].Name repeats":       func(i *engine.Info) { i.Channels[2].Name = "aim" },
		"a seat option has no File":      func(i *engine.Info) { i.SeatOptions[0].File = true },
		"its Default is an unknown tool": func(i *engine.Info) { i.SeatOptions[0].Default = "axe" },
		"Info.Teams has one entry":       func(i *engine.Info) { i.Teams = i.Teams[:1] },
		"its Size is 0":                  func(i *engine.Info) { i.Teams[1].Size = 0 },
		"have room for 3 players":        func(i *engine.Info) { i.Teams[1].Size = 1 },
		"put what players see in Title":  func(i *engine.Info) { i.Stats[1].Name = "a.b" },
		"Info.Rated needs a winner":      func(i *engine.Info) { i.Rated, i.Places = true, engine.NoPlaces },
		"set Info.Rated":                 func(i *engine.Info) { i.Boards = []engine.Board{{Name: "top", By: engine.ByRating}} },
		"name one of Info.Stats":         func(i *engine.Info) { i.Boards = []engine.Board{{Name: "top", By: engine.ByTotal, Stat: "laps"}} },
		"Title":                          func(i *engine.Info) { i.Saved = engine.Saved[struct{ Title string }]{} },
		"count would not be stored":      func(i *engine.Info) { i.Saved = engine.Saved[hidden]{} },
		"over the limit of 8192":         func(i *engine.Info) { i.Saved = engine.Saved[[5000]int8]{} },
	} {
		info := garden.Game{Seats: 4}.Info()
		mistake(&info)
		wantError(t, private.CheckInfo(info), cause)
	}
}
