package cluster_test

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"runtime"
	"testing"
	"time"

	"github.com/mullion/mullion/net/internal/service/cluster"
	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/internal/service/hub/peers"
	"github.com/mullion/mullion/net/internal/testkit/natstest"
)

// BenchmarkJoinLargeService times a new node reading a service of 100,000 players
// in 25,000 rooms, and weighs its copy. The time includes NATS's own work.
func BenchmarkJoinLargeService(b *testing.B) {
	const players, rooms = 100_000, 25_000
	config := cluster.Config{URL: natstest.Start(b).URL(), Logger: slog.New(slog.NewTextHandler(b.Output(), &slog.HandlerOptions{Level: slog.LevelWarn}))}
	enter := func() *cluster.Cluster {
		c, err := cluster.Join(b.Context(), config)
		if err != nil {
			b.Fatal(err)
		}
		return c
	}
	awaitAll := func(c *cluster.Cluster) {
		for id := range account.ID(players) {
			for _, found := c.Presence(id); !found; _, found = c.Presence(id) {
				time.Sleep(10 * time.Millisecond)
			}
		}
		for len(c.Rooms("game")) < rooms {
			time.Sleep(10 * time.Millisecond)
		}
	}
	heap := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc) / 1e6
	}

	full := enter()
	defer full.Close()
	full.SetNode(peers.Node{Address: "full"})
	for id := range account.ID(players) {
		full.Arrive(player(id))
	}
	for i := range rooms {
		listing := fmt.Sprintf(`{"id":"%010d","name":"Player %d's room","port":4242,"players":4,"max_players":4,"in_game":true,"on_list":true}`, i, i)
		full.SetRoom(peers.Room{ID: fmt.Sprintf("%010d", i), Code: "ABCDEF", Game: "game", Listing: json.RawMessage(listing)})
	}
	first := enter()
	awaitAll(first)
	first.Close()
	with := heap()
	runtime.KeepAlive(first)
	copyMegabytes := with - heap()

	for b.Loop() {
		c := enter()
		awaitAll(c)
		c.Close()
	}
	b.ReportMetric(copyMegabytes, "MB/node")
}
