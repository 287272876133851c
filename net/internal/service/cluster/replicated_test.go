package cluster_test

import (
	"fmt"
	"log/slog"
	"strings"
	"testing"

	"github.com/mullion/mullion/net/internal/service/cluster"
	"github.com/mullion/mullion/net/internal/service/hub/peers"
	"github.com/mullion/mullion/net/internal/testkit/natstest"
)

func TestServiceOutlivesTheLeaderOfThreeNATSServers(t *testing.T) {
	t.Parallel()
	buses := natstest.StartCluster(t, 3)
	var urls []string
	for _, bus := range buses {
		urls = append(urls, bus.URL())
	}
	url := strings.Join(urls, ",")
	nodes := make([]*node, 2)
	for i := range nodes {
		// Joining fails until the NATS servers have elected a leader.
		becomes(t, func() error {
			c, err := cluster.Join(t.Context(), cluster.Config{URL: url, Replicas: 3, Logger: slog.New(slog.NewTextHandler(t.Output(), nil))})
			nodes[i] = &node{Cluster: c}
			return err
		}, nil)
		t.Cleanup(nodes[i].Close)
		nodes[i].SetNode(peers.Node{Address: fmt.Sprint(i)})
	}
	nodes[0].SetRoom(room("before"))
	becomes(t, nodes[1].rooms, "before@0")

	_, stream := direct(t, url)
	buses[stream.CachedInfo().Cluster.Leader].Stop()
	nodes[0].SetRoom(room("after"))
	becomes(t, nodes[1].rooms, "after@0 before@0")
}
