//go:build !js

package atlas

import "runtime"

// rest lets a frame that is due have the processor.
func rest() { runtime.Gosched() }
