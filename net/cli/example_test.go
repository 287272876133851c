package cli_test

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/net/cli"
	"github.com/mullion/mullion/net/internal/testkit/testgame"
)

// A game's own program calls [cli.Main]. Run is the same without the process around it.
func ExampleProgram_Run() {
	program := cli.Program{Name: "mygame", Games: []engine.Game{testgame.Game{}}, Stdout: io.Discard, Stderr: os.Stdout}
	fmt.Println(program.Run(context.Background(), []string{"sim", "--seconds", "1"}))
	fmt.Println(program.Run(context.Background(), []string{"sim", "--option", "gravity=low"}))
	// Output:
	// 0
	// mygame: test has no option "gravity"
	// 1
}
