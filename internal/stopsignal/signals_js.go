package stopsignal

import "os"

// A page gets no signals.
func endingSignals() []os.Signal { return nil }
