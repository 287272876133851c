// Rehash verifies the Vitrail replays that its arguments name, and prints the
// last hash of each. It is small enough to build for every processor in a test.
package main

import (
	"fmt"
	"log"
	"os"

	"github.com/mullion/mullion/engine/replay"
	"github.com/mullion/mullion/games/vitrail"
)

func main() {
	for _, path := range os.Args[1:] {
		recorded, err := replay.Open(path)
		if err != nil {
			log.Fatal(err)
		}
		result, err := replay.Verify(vitrail.Game{}, recorded)
		if err != nil {
			log.Fatal(path, ": ", err)
		}
		fmt.Printf("%016x\n", result.Hash)
	}
}
