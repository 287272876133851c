package protocol

import "github.com/mullion/mullion/net/lobby"

// Requests about the queue of a rated game.
const (
	// EnterQueue is answered with the servers to ask instead, if this one is draining.
	EnterQueue lobby.Request[Queuing, Nodes] = 65
	QueueParty lobby.Request[None, None]     = 66
	LeaveQueue lobby.Request[None, None]     = 67
)

// Notices about the queue.
const (
	QueueChanged lobby.Notice[lobby.Queue] = 117
	QueueLeft    lobby.Notice[Text]        = 118
	MatchFound   lobby.Notice[Found]       = 119
)

// Queuing asks into the queue, alone.
type Queuing struct {
	// Choices are values for the game's seat options.
	Choices map[string]string `json:"choices,omitempty"`
	// Again says that the room of a [MatchFound] could not be reached, and asks
	// for the earlier wait and party back.
	Again bool `json:"again,omitempty"`
}

// Found names the room that a player is to join.
type Found struct {
	Code  string `json:"code"`
	Rated bool   `json:"rated"`
}
