package scene_test

import (
	"fmt"
	"time"

	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/engine/scene"
)

type room struct{ name string }

func (*room) Handle(input.Event)   {}
func (*room) Update(time.Duration) {}
func (*room) Draw(*gfx.Canvas)     {}
func (r *room) Enter()             { fmt.Println("enter", r.name) }
func (r *room) Leave()             { fmt.Println("leave", r.name) }

func Example() {
	var stack scene.Stack
	stack.Push(&room{"title"})
	stack.Apply() // the loop does this at the end of each frame
	stack.Push(&room{"settings"})
	stack.Apply()
	stack.Pop()
	stack.Apply()
	// Output:
	// enter title
	// enter settings
	// leave settings
	// enter title
}
