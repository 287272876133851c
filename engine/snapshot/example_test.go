package snapshot_test

import (
	"fmt"
	"log"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/snapshot"
)

func ExampleCodec() {
	type Health struct{ Points int32 }
	setUp := func() (*ecs.World, *snapshot.Codec) {
		w := ecs.NewWorld()
		ecs.Register[Health](w, "game.Health")
		codec, err := snapshot.NewCodec(w)
		if err != nil {
			log.Fatal(err)
		}
		return w, codec
	}
	server, sender := setUp()
	client, receiver := setUp()
	hero := ecs.NewSpawner[struct{ Health }](server).Spawn(struct{ Health }{Health{80}})

	var sent, received snapshot.Snapshot
	if err := sender.Capture(&sent); err != nil {
		log.Fatal(err)
	}
	if err := receiver.Decode(&received, sender.Encode(nil, &sent, nil), nil); err != nil {
		log.Fatal(err)
	}
	if err := receiver.Apply(&received); err != nil {
		log.Fatal(err)
	}
	fmt.Println(ecs.NewAccessor[Health](client).Get(hero).Points, sender.Hash() == receiver.Hash())
	// Output: 80 true
}
