package online

import "strings"

// aboutPlayer are the server's notices that are a name and a few common words. As patterns among the catalogue's
// messages they would also match a game's "No cards left.", so they are looked for only where a player is meant.
var aboutPlayer = [...]string{
	"%s joined.", "%s left.", "%s is back.", "%s lost the connection.", "%s is not ready.", "%s is not online.",
}

// notice translates what the server has said in a room, in the queue or of an invitation.
func (c *connection) notice(english string) string {
	if translated := c.Message(english); translated != english {
		return translated
	}
	for _, format := range aboutPlayer {
		if name, found := strings.CutSuffix(english, strings.TrimPrefix(format, "%s")); found {
			return c.Format(format, name)
		}
	}
	return english
}
