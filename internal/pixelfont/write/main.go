// Write saves the pixel font to the file that it is given.
package main

import (
	"log"
	"os"

	"github.com/mullion/mullion/internal/pixelfont"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: write FILE")
	}
	if err := os.WriteFile(os.Args[1], pixelfont.TTF(), 0o644); err != nil {
		log.Fatal(err)
	}
}
