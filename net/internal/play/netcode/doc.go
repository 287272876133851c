// Package netcode holds the messages of a match and its client: the clock, the
// prediction and the repair. Package room is the other end.
//
// A key press enters at [Session.Update], is predicted at once, and leaves in a
// [Report]. It returns in an [Update], and is confirmed in the next frame.
package netcode
