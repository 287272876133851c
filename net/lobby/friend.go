package lobby

import "time"

// Relation is how a contact stands to the player.
type Relation string

// The relations.
const (
	Stranger Relation = ""
	Friend   Relation = "friend"
	Incoming Relation = "incoming" // the contact has asked to be friends
	Outgoing Relation = "outgoing" // the player has asked
	Blocked  Relation = "blocked"  // by the player
)

// FriendAction is a way to change a [Relation].
type FriendAction string

// The actions. RemoveFriend also takes back a request.
const (
	RequestFriend FriendAction = "request"
	AcceptFriend  FriendAction = "accept"
	DeclineFriend FriendAction = "decline"
	RemoveFriend  FriendAction = "remove"
	Block         FriendAction = "block"
	Unblock       FriendAction = "unblock"
)

// Presence is what a friend is doing.
type Presence string

// The kinds of presence. Anyone who is not a friend appears Offline.
const (
	Offline Presence = ""
	Online  Presence = "online"
	InRoom  Presence = "in_room"
	Playing Presence = "playing"
)

// Contact is a line of the friends list.
type Contact struct {
	Player
	Relation Relation `json:"relation,omitempty"`
	Presence Presence `json:"presence,omitempty"`
	// Unread counts this contact's messages that the player has not read.
	Unread int `json:"unread,omitempty"`
}

// Message is a private message.
type Message struct {
	// Number is its place in the conversation, from 1.
	Number int64     `json:"number"`
	From   Player    `json:"from"`
	Text   string    `json:"text"`
	Sent   time.Time `json:"sent"`
	Read   bool      `json:"read,omitempty"`
}

// Conversation is a page of the messages between two players, oldest first.
type Conversation struct {
	With     Player    `json:"with"`
	Messages []Message `json:"messages"`
	// Earlier asks for the page before this one. It is zero if there is none.
	Earlier int64 `json:"earlier,omitempty"`
}
