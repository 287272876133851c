package voice

import "io"

// Microphones is where speech comes from. A [Chat] calls it from one goroutine, never the game's.
type Microphones interface {
	// List returns the names of the devices that can record. It is called only while none is open.
	List() ([]string, error)
	// Open starts a device, or the system's default for "". Until it is closed, it calls hear with
	// mono samples at 48 kHz, any number at a time, from any one goroutine. hear neither blocks nor
	// keeps them.
	Open(name string, hear func(samples []float32)) (io.Closer, error)
}
