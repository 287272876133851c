package ecs_test

import (
	"os"
	"testing"
)

func FuzzWorldJSON(f *testing.F) {
	sample, err := os.ReadFile("testdata/world-v1.json")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(sample)
	f.Fuzz(func(t *testing.T, data []byte) {
		w := tree(t)
		before := marshal(t, w)
		if w.UnmarshalJSON(data) != nil {
			equal(t, "the world after a refusal", marshal(t, w), before)
			return
		}
		again := tree(t)
		must(t, again.UnmarshalJSON([]byte(marshal(t, w))))
		equal(t, "the world, read twice", marshal(t, again), marshal(t, w))
		w.Reset()
		equal(t, "entities after a reset", w.Len(), 0)
	})
}
