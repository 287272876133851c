package online

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/mullion/mullion/engine/ui"
	"github.com/mullion/mullion/net/lobby"
)

// describe says what the room is waiting for, and gives the prompt if that is the player.
func (r *Room) describe(prompt string) (string, ui.Tone) {
	var unready []string
	for _, member := range r.room.Members {
		if member.Seat != lobby.Spectator && !member.Ready && member.ID != r.room.Host {
			unready = append(unready, member.Name)
		}
	}
	me := r.Me()
	switch missing := r.conn.info.MinPlayers - r.room.Players; {
	case r.room.State == lobby.Starting:
		return "Starting in " + strconv.Itoa(r.room.Countdown), ui.Accent
	case r.room.State == lobby.InGame:
		return "Joining the match…", ui.Accent
	case r.room.Rated:
		return r.describeRated()
	case missing > 0 && !r.room.Bots:
		return fmt.Sprintf("Waiting for %d more to join.", missing), ui.Muted
	case slices.Contains(unready, me.Name):
		return prompt, ui.Plain
	case len(unready) == 1:
		return "Waiting for " + unready[0] + " to be ready.", ui.Muted
	case len(unready) > 1:
		return fmt.Sprintf("Waiting for %d players to be ready.", len(unready)), ui.Muted
	case !r.hosting():
		return "Waiting for the host to start.", ui.Muted
	case len(r.room.Members) == 1:
		return "Invite your friends, or start alone.", ui.Muted
	}
	return "Everyone is ready.", ui.Good
}

// readyPrompt names a key only while that key would press the button.
func (r *roomScreen) readyPrompt() string {
	switch {
	case r.Focused() != r.ready || r.conn.UI.UsingTouch():
		return "Choose Ready when you are."
	case r.conn.UI.UsingPad():
		return "Press A when you are ready."
	}
	return "Press Enter when you are ready."
}

// describeRated says when a room that the queue has made will start.
func (r *Room) describeRated() (string, ui.Tone) {
	switch missing := r.room.MaxPlayers - r.room.Players; {
	case missing > 0:
		return fmt.Sprintf("The match starts when everyone is here: %d more to come.", missing), ui.Muted
	case r.room.Choosing > 0:
		return fmt.Sprintf("The match starts in %d s, or when everyone is ready.", r.room.Choosing), ui.Accent
	}
	return "The match starts when everyone is connected.", ui.Muted
}

// describeSeats is the line above the list of a crowded room.
func (r *roomScreen) describeSeats() string {
	text := fmt.Sprintf("%d of %d seats taken", r.room.Players, r.room.MaxPlayers)
	if r.room.Bots && r.room.Players < r.room.MaxPlayers {
		text += "  ·  Bots play the rest"
	}
	if !r.room.Rated {
		text += "  ·  Code " + r.room.Code
	}
	return text
}
