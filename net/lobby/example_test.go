package lobby_test

import (
	"fmt"

	"github.com/mullion/mullion/net/lobby"
)

func ExampleCodeOf() {
	refusal := lobby.Errorf(lobby.Invalid, "a die has 2 to 100 sides, not %d", 1)
	err := fmt.Errorf("rolling: %w", refusal)
	fmt.Println(lobby.CodeOf(err) == lobby.Invalid, refusal)
	// Output: true a die has 2 to 100 sides, not 1
}
