package stopsignal

import "os"

// A page gets no signals.
func catch(chan<- os.Signal) {}
