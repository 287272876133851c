// Package browsertest plays the browser client in real browsers. It is a module
// of its own, so that what drives them stays out of every game's module graph.
package browsertest
