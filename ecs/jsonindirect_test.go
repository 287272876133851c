package ecs_test

import (
	"encoding/json"
	"math/big"
	"strconv"
	"testing"
	"time"

	"github.com/mullion/mullion/ecs"
)

type (
	item struct {
		name  string
		count int
	}
	stack struct {
		item
		*Position
		Slot int
		drop func()
	}
	branch struct {
		Label    string
		weight   int
		Branches []*branch
	}
	// forgetful writes only half of itself.
	forgetful struct{ kept, lost int }
	// writesText cannot read what it writes.
	writesText struct{ N int }
)

func (f forgetful) MarshalText() ([]byte, error) { return []byte(strconv.Itoa(f.kept)), nil }

func (f *forgetful) UnmarshalText(text []byte) (err error) {
	f.kept, err = strconv.Atoi(string(text))
	return err
}

func (writesText) MarshalText() ([]byte, error) { return []byte("text"), nil }

// throughJSON returns what a resource becomes when its world is written and read.
func throughJSON[T any](t *testing.T, value T) (T, error) {
	t.Helper()
	source, target := ecs.NewWorld(), ecs.NewWorld()
	ecs.RegisterResource[holder[T]](source, "held").Value = value
	got := ecs.RegisterResource[holder[T]](target, "held")
	data, err := json.Marshal(source)
	if err == nil {
		must(t, json.Unmarshal(data, target))
	}
	return got.Value, err
}

func roundTrips[T any](t *testing.T, value T) {
	t.Helper()
	got, err := throughJSON(t, value)
	must(t, err)
	equal(t, "the value", got, value)
}

func isRefused[T any](t *testing.T, value T, place string) {
	t.Helper()
	_, err := throughJSON(t, value)
	mentions(t, err, `"held"`, place)
}

func TestJSONKeepsWhatIsBehindAnIndirection(t *testing.T) {
	key := item{"key", 3}
	roundTrips(t, []item{key})
	roundTrips(t, &key)
	roundTrips(t, [][2]*item{{nil, &key}})
	roundTrips(t, map[ecs.Entity]map[string][]item{1 << 32: {"bag": {key}}})
	roundTrips(t, []stack{{item: key, Position: &Position{1, 2}, Slot: 4}, {}})
	roundTrips(t, branch{Label: "root", weight: 1, Branches: []*branch{{Label: "twig", weight: 2, Branches: []*branch{{Label: "leaf"}}}}})
	roundTrips(t, map[string]any{"text": "a", "list": []any{1.5, true, nil}})
	roundTrips(t, []*big.Int{big.NewInt(-7)})
	roundTrips(t, []forgetful{{kept: 1}})

	many := map[int]struct{ cells [40]int }{}
	for i := range 100 {
		many[i] = struct{ cells [40]int }{[40]int{39: i}}
	}
	roundTrips(t, many)

	now := time.Now()
	got, err := throughJSON(t, []time.Time{now})
	must(t, err)
	equal(t, "the time is the same", got[0].Equal(now), true)
}

func TestJSONRefusesWhatWouldComeBackChanged(t *testing.T) {
	isRefused(t, []any{1}, "Value[0]")
	isRefused(t, map[string]any{"bag": item{"key", 3}}, "Value[bag]")
	isRefused(t, []stack{{drop: func() {}}}, "Value[0].drop")
	isRefused(t, forgetful{1, 2}, "Value.lost")
	isRefused(t, map[forgetful]int{{1, 2}: 3}, "Value[{1 2}]")
	isRefused(t, map[item]int{{"key", 3}: 1}, "unsupported type")
	isRefused(t, []writesText{{1}}, "cannot be read back")
	isRefused(t, "caf\xe9", "Value")
	isRefused(t, []*branch{{Branches: []*branch{{weight: 2}}}}, "Value[0].Branches[0].weight")
	isRefused(t, []struct {
		Position
		Velocity
	}{{Position{1, 2}, Velocity{3, 4}}}, "Value[0].Position.X")
	isRefused(t, []struct {
		ecs.Entity
		Count int
	}{{1 << 32, 2}}, "cannot be read back")

	ring := &branch{}
	ring.Branches = []*branch{ring}
	isRefused(t, ring, "cycle")
}

func TestStoredJSONWithEmbeddedFieldsBehindASliceStillReads(t *testing.T) {
	w := ecs.NewWorld()
	got := ecs.RegisterResource[[]stack](w, "bag")
	must(t, w.UnmarshalJSON([]byte(`{"version":1,"resources":{"bag":[{"X":1,"Y":2,"Slot":4}]}}`)))
	equal(t, "the bag", *got, []stack{{Position: &Position{1, 2}, Slot: 4}})
}
