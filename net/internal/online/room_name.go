package online

import (
	"fmt"
	"strings"
)

// roomNamedAfter is also what the server calls a room that Quick play opens.
const roomNamedAfter = "%s’s room"

// defaultRoomName is in English whatever the player speaks, so that each reader can translate it.
func defaultRoomName(c *connection) string { return fmt.Sprintf(roomNamedAfter, c.Player().Name) }

// roomTitle translates a room's default name, and keeps any other.
func (c *connection) roomTitle(name string) string {
	if player, found := strings.CutSuffix(name, strings.TrimPrefix(roomNamedAfter, "%s")); found {
		return c.Format(roomNamedAfter, player)
	}
	return name
}

// suggestedRoomName is for a field, where the unseen marks around a right-to-left name would stop the caret.
func suggestedRoomName(c *connection) string {
	return strings.NewReplacer("\u2068", "", "\u2069", "").Replace(c.roomTitle(defaultRoomName(c)))
}
