package main

import (
	"crypto/sha256"
	"fmt"

	"github.com/mullion/mullion/net/lobby"
)

func (s server) register(names []string) (tokens []string) {
	for _, name := range names {
		c := s.connect("vitrail")
		login := must(c.Register(s.ctx, lobby.Credentials{Name: name, Email: name + "@example.org", Password: password, Remember: true}).Wait())
		tokens = append(tokens, login.Token)
		c.Close()
	}
	return tokens
}

// socialize leaves a friendship with read and unread messages, a request and a block.
func (s server) socialize(name, friendName, asked, blocked string) {
	me, friend := s.logIn("vitrail", name), s.logIn("vitrail", friendName)
	defer me.Close()
	defer friend.Close()
	must(me.Befriend(s.ctx, lobby.RequestFriend, friendName).Wait())
	must(friend.Befriend(s.ctx, lobby.AcceptFriend, name).Wait())
	must(me.Befriend(s.ctx, lobby.RequestFriend, asked).Wait())
	must(me.Befriend(s.ctx, lobby.Block, blocked).Wait())
	first := must(me.SendMessage(s.ctx, friendName, `Grüße <b> "quoted" ; -- 玻璃`).Wait())
	must(friend.MarkRead(s.ctx, name, first.Number).Wait())
	must(friend.SendMessage(s.ctx, name, "Tonight?").Wait())
}

// stored is what one account can see in one game.
type stored struct {
	Player        lobby.Player
	Profile       lobby.Profile
	Contacts      []lobby.Contact
	Conversations []lobby.Conversation
	Board         lobby.Board
	// Replays has the SHA-256 of the replay of each entry on the board.
	Replays []string
}

// read returns what each token's account has, under "game/name". It proves the
// account's email and password too.
func (s server) read(tokens []string) map[string]stored {
	all := map[string]stored{}
	for _, token := range tokens {
		var name string
		for game := range games() {
			found := s.readGame(game, token)
			name = found.Player.Name
			all[game+"/"+name] = found
		}
		s.logIn("vitrail", name+"@example.org").Close()
	}
	return all
}

func (s server) readGame(game, token string) (found stored) {
	c := s.connect(game)
	defer c.Close()
	found.Player = must(c.Resume(s.ctx, token).Wait()).Player
	found.Profile = must(c.Profile(s.ctx, found.Player.Name).Wait())
	for _, contact := range must(c.Contacts(s.ctx).Wait()) {
		contact.Presence = lobby.Offline // not stored, and the last one read may not have left yet
		found.Contacts = append(found.Contacts, contact)
		if contact.Relation == lobby.Friend {
			found.Conversations = append(found.Conversations, must(c.Conversation(s.ctx, contact.Name, 0).Wait()))
		}
	}
	found.Board = must(c.Leaderboard(s.ctx, lobby.BoardQuery{Period: lobby.AllTime}).Wait())
	for _, entry := range found.Board.Entries {
		found.Replays = append(found.Replays, fmt.Sprintf("%x", sha256.Sum256(must(c.Replay(s.ctx, entry.Match).Wait()))))
	}
	return found
}
