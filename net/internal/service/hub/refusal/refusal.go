// Package refusal is how the service says no: a code for programs and a
// sentence for the player. Any other error is a fault of the server, which is
// logged and never shown.
package refusal

import (
	"errors"
	"fmt"
)

// Code is the kind of a refusal. Codes cross the wire, so their values are fixed.
type Code string

// The kinds of refusal.
const (
	Invalid     Code = "invalid"     // the input breaks a rule or a length limit
	Taken       Code = "taken"       // the name or email belongs to someone else
	Credentials Code = "credentials" // wrong name, email or password
	Expired     Code = "expired"     // the token has expired or was revoked
	Banned      Code = "banned"      // the player or the address is banned
	Forbidden   Code = "forbidden"   // this player may not do that
	NotFound    Code = "not_found"   // no such player, request or match
	Full        Code = "full"        // a list has reached its limit
	Busy        Code = "busy"        // too much at once; the same request may work later
	Unavailable Code = "unavailable" // the server failed
)

// Error is a refusal. Text is a whole sentence that is safe to show.
type Error struct {
	Code Code
	Text string
}

// New returns a refusal whose text is formatted as by [fmt.Sprintf].
func New(code Code, format string, args ...any) *Error {
	return &Error{Code: code, Text: fmt.Sprintf(format, args...)}
}

// Error returns the text.
func (e *Error) Error() string { return e.Text }

// From returns the refusal inside err. For any other error it returns an
// [Unavailable] refusal that gives nothing away, and for nil it returns nil.
func From(err error) *Error {
	if err == nil {
		return nil
	}
	if refused, ok := errors.AsType[*Error](err); ok {
		return refused
	}
	return New(Unavailable, "The server could not do that just now. Try again in a moment.")
}

// Is reports whether err holds a refusal of the given kind.
func Is(err error, code Code) bool {
	refused, ok := errors.AsType[*Error](err)
	return ok && refused.Code == code
}
