// Package cache fetches tables ahead of the loops that will jump about in them, since memory gives its lines in
// order many times as fast as it gives them at random. It matters only to large worlds, and never changes a result.
package cache

import "unsafe"

const (
	lineBytes = 64
	// A table of no more than smallBytes stays in the processor's cache from one step to the next.
	smallBytes = 1 << 16
)

// Warm fetches a table that is about to be read so many times, if that is enough to reach most of it.
func Warm[T any](table []T, reads int) {
	if memory := bytesOf(table); len(memory) > smallBytes && 2*reads > len(memory)/lineBytes {
		read(memory)
	}
}

// A Stretch is the turns From to To, out of All, of a loop that goes through the bodies roughly in order.
type Stretch struct{ From, To, All int }

// WarmPart fetches the part of a table that matches a stretch. Unlike the whole, it fits the nearest caches.
func WarmPart[T any](table []T, s Stretch) {
	if memory := bytesOf(table); len(memory) > smallBytes {
		at := func(turn int) int64 { return int64(len(memory)) * int64(min(turn, s.All)) / int64(s.All) }
		read(memory[at(s.From):at(s.To)])
	}
}

func bytesOf[T any](table []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(table))), uintptr(len(table))*unsafe.Sizeof(table[0]))
}

// read has a result, and is not inlined, so that the compiler keeps its loads.
//
//go:noinline
func read(memory []byte) (sum byte) {
	for i := 0; i < len(memory); i += lineBytes {
		sum += memory[i]
	}
	return sum
}
