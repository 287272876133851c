// Package clientbench measures Vitrail's whole client in a window of 1920 by 1080 that keeps its textures and throws
// its triangles away. So the figures hold all of our work, and none of a graphics driver's.
package clientbench

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"
	"time"

	"github.com/mullion/mullion/benchmarks/internal/measure"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/gfx/headless"
)

const (
	frameTime      = time.Second / engine.TickRate
	warmFrames     = 15 * engine.TickRate
	timedFrames    = 20 * engine.TickRate
	fewestEntities = 1000
	megabyte       = 1e6
)

// Run starts the client, plays storm with a player and three bots, and reports each figure beside its budget.
func Run(report func(measure.Row)) error {
	debug.FreeOSMemory()
	before := held()
	row := func(name string, n int, value, budget float64, unit string, allocs float64) {
		report(measure.Row{Name: name, N: n, Value: value, Baseline: budget, Unit: unit, Allocs: allocs, Against: "the budget"})
	}

	began := time.Now()
	window := headless.New(gfx.Width, gfx.Height)
	pace := &pacing{goroutines: runtime.NumGoroutine()}
	client, err := open(window, pace)
	if err != nil {
		return err
	}
	a := client.App
	row("start_to_menu", 1, milliseconds(time.Since(began)), 1000, "ms", 0)
	pace.settle(a)
	peak := held()

	if err := client.PlayLocal(engine.Match{Seed: 1, Players: 4, Options: map[string]string{engine.OptionStage: "storm"}}, 1); err != nil {
		return err
	}
	pace.settle(a) // so that no frame that is timed lacks its background
	for range warmFrames {
		a.Frame(frameTime)
	}
	times, calls, entities := make([]time.Duration, timedFrames), 0, 1<<30
	mallocs := memory().Mallocs
	for i := range times {
		began := time.Now()
		a.Frame(frameTime)
		times[i] = time.Since(began)
		calls, entities = max(calls, a.Canvas.Stats().DrawCalls), min(entities, client.Playing().Feed().World().Len())
	}
	allocs := float64(memory().Mallocs-mallocs) / timedFrames
	if entities < fewestEntities {
		return fmt.Errorf("storm fell to %d entities", entities)
	}
	slices.Sort(times)
	row("storm_frame", entities, milliseconds(times[timedFrames/2]), 2, "ms", allocs)
	row("storm_frame_p99", entities, milliseconds(times[timedFrames*99/100]), 2, "ms", allocs)
	row("storm_draw_calls", entities, float64(calls), 20, "calls", 0)
	row("client_memory", entities, (max(peak, held())-before)/megabyte, 200, "MB", 0)
	err = tour(client, window, pace)
	row("longest_frame", 1, milliseconds(pace.longest), milliseconds(frameTime), "ms", 0)
	return err
}

func memory() (stats runtime.MemStats) {
	runtime.ReadMemStats(&stats)
	return stats
}

// held is the bytes that the process has from the system, garbage included.
func held() float64 {
	stats := memory()
	return float64(stats.Sys - stats.HeapReleased)
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }
