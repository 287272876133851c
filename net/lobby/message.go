package lobby

// A game numbers its own requests and notices within this range. Lower numbers
// are the engine's.
const (
	FirstGameMessage = 1024
	LastGameMessage  = 32767
)

// Request names a message that a client sends with an argument A, and that the
// server answers with an R. Both travel as JSON, of at most 64 KiB. Declare it
// where both programs can see it:
//
//	const Roll lobby.Request[Dice, int] = lobby.FirstGameMessage
//
// The server answers it through server.Handle; a client sends it by client.Call.
type Request[A, R any] uint16

// Notice names a message that the server sends unasked, holding a T as JSON.
// The server sends it by server.Tell; a client reads it by client.Heard.
type Notice[T any] uint16
