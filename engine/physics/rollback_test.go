package physics_test

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/physics"
	"github.com/mullion/mullion/engine/snapshot"
	"github.com/mullion/mullion/internal/portable"
)

const playTicks = 500

// eachPlayground gives a test busy playgrounds, and calm ones in which much sleeps, with their unbroken runs.
func eachPlayground(seeds uint64, test func(seed uint64, start func() *playground, want []uint64)) {
	for seed := range seeds {
		start := func() *playground { return newPlayground(seed, []int{2, 10, 30}[seed%3], portable.Choice{}) }
		test(seed, start, start().hashes(playTicks))
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// This is what a client does: one world follows the server, and the other is restored from it and guesses wrongly.
func TestARestoreAtAnyTickGivesTheUnbrokenRun(t *testing.T) {
	eachPlayground(3, func(seed uint64, start func() *playground, want []uint64) {
		confirmed, predicted, dice := start(), start(), fixed.NewRand(seed)
		var saved ecs.State
		for tick := range playTicks - 2 {
			confirmed.world.Save(&saved)
			predicted.world.Restore(&saved)
			if got := predicted.hashes(2); !slices.Equal(got, want[tick:tick+2]) {
				t.Fatalf("seed %d: the world restored at tick %d went another way", seed, tick)
			}
			if dice.IntN(2) == 0 {
				predicted.world.Restore(&saved)
				predicted.Dice = fixed.NewRand(dice.Uint64())
				predicted.run(dice.IntN(12))
			}
			confirmed.run(1)
		}
	})
}

func TestALateJoinGivesTheUnbrokenRun(t *testing.T) {
	eachPlayground(3, func(seed uint64, start func() *playground, want []uint64) {
		const every = 20
		server := start()
		for tick := 0; tick < playTicks; tick += every {
			client := start()
			if tick%100 == 40 {
				text, err := json.Marshal(server.world)
				must(t, err)
				must(t, json.Unmarshal(text, client.world))
			} else {
				var sent, received snapshot.Snapshot
				must(t, server.codec.Capture(&sent))
				must(t, client.codec.Decode(&received, server.codec.Encode(nil, &sent, nil), nil))
				must(t, client.codec.Apply(&received))
			}
			if got := client.hashes(every); !slices.Equal(got, want[tick:tick+every]) {
				t.Fatalf("seed %d: the world that joined at tick %d went another way", seed, tick)
			}
			server.run(every)
		}
	})
}

func TestThePortablePathGivesTheSameBits(t *testing.T) {
	eachPlayground(3, func(seed uint64, start func() *playground, want []uint64) {
		if got := newPlayground(seed, start().rarity, portable.Choice{NoAssembly: true}).hashes(playTicks); !slices.Equal(got, want) {
			t.Errorf("seed %d: the two paths differ", seed)
		}
	})
}

// cmd/internal/checks runs this on other processors, and compares what it prints.
func TestOneRunForEveryProcessor(t *testing.T) {
	var hashes [2]uint64
	for i, choice := range []portable.Choice{{}, {NoAssembly: true}} {
		hashes[i] = newPlayground(7, 4, choice).hashes(playTicks)[playTicks-1]
	}
	if hashes[0] != hashes[1] {
		t.Errorf("the two paths give %x", hashes)
	}
	t.Logf("the last hash is %016x", hashes[0])
}

func TestEachTouchEndsOnceAndNothingIsLeftBehind(t *testing.T) {
	type pair struct{ a, b ecs.Entity }
	for seed := range uint64(3) {
		p, touching := newPlayground(seed, 3, portable.Choice{}), map[pair]int{}
		count := func() {
			for _, e := range p.touched {
				touching[pair{e.A, e.B}]++
			}
			for _, e := range p.separated {
				touching[pair{e.A, e.B}]--
			}
			p.touched, p.separated = nil, nil
		}
		for tick := range playTicks {
			p.run(1)
			count()
			for pair, n := range touching {
				if n < 0 || n > 1 && pair.b != 0 {
					t.Fatalf("seed %d, tick %d: %v touch %d times", seed, tick, pair, n)
				}
			}
		}
		p.world.DespawnAll(ecs.NewQuery[physics.Body](p.world))
		p.world.DespawnAll(p.joints)
		p.rarity = 1 << 29
		p.run(1)
		count()
		for pair, n := range touching {
			if n != 0 {
				t.Errorf("seed %d: %v never separated", seed, pair)
			}
		}
		if n := p.world.Len(); n != 0 {
			t.Errorf("seed %d: %d entities are left", seed, n)
		}
	}
}

func TestAStepAllocatesNothing(t *testing.T) {
	p := newPlayground(1, 1<<29, portable.Choice{})
	var start ecs.State
	p.world.Save(&start)
	play := func() {
		p.world.Restore(&start)
		for range 300 {
			p.schedule.Run(p.world)
		}
	}
	play()
	play()
	if allocations := testing.AllocsPerRun(1, play); allocations != 0 {
		t.Errorf("300 steps allocated %v times", allocations)
	}
}
