package lobby

// Queue is a player's wait for a match of a rated game.
type Queue struct {
	// Seconds is how long they have waited. A match that is called off does not reset it.
	Seconds int `json:"seconds"`
	// Players counts everyone who is waiting for this game, on every server.
	Players int `json:"players"`
	// Party is the player and those who will be on their team. Treat it as read-only.
	Party []Player `json:"party"`
}
