package presence_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/internal/service/hub/peers"
	"github.com/mullion/mullion/net/internal/service/hub/presence"
	"github.com/mullion/mullion/net/internal/service/hub/social"
	"github.com/mullion/mullion/net/lobby"
)

func TestOnlyFriendsHearOfAStatusAndOnlyOfChanges(t *testing.T) {
	var told []string
	d := presence.New(peers.Alone(), func(to account.ID, c lobby.Contact) {
		told = append(told, fmt.Sprintf("%d: %s %q %q", to, c.Name, c.Relation, c.Presence))
	})
	hasTold := func(want ...string) {
		t.Helper()
		if !slices.Equal(told, want) {
			t.Errorf("told %v, want %v", told, want)
		}
		told = nil
	}
	ada, bob, cyd := account.Player{ID: 1, Name: "Ada"}, account.Player{ID: 2, Name: "Bob"}, account.Player{ID: 3, Name: "Cyd"}
	d.Arrive(ada, account.Name{}, []social.Contact{{Player: bob, Relation: social.Friend}})
	d.Arrive(cyd, account.Name{}, []social.Contact{{Player: bob, Relation: social.Blocked}})
	d.Arrive(bob, account.Name{}, nil)
	hasTold(`1: Bob "friend" "online"`)
	d.SetStatus(bob.ID, lobby.Playing, "room")
	d.SetStatus(bob.ID, lobby.Playing, "room")
	hasTold(`1: Bob "friend" "playing"`)
	if !d.Blocks(cyd.ID, bob.ID) || d.Blocks(ada.ID, bob.ID) {
		t.Error("the wrong player blocks Bob")
	}

	d.ReplaceContacts(ada.ID, []social.Contact{{Player: cyd, Relation: social.Friend}})
	hasTold(`1: Cyd "friend" "online"`, `1: Bob "" ""`)
	d.Leave(bob.ID)
	hasTold()
	d.Leave(cyd.ID)
	hasTold(`1: Cyd "friend" ""`)
}

func TestAGuestHoldsANameWhileTheyAreOn(t *testing.T) {
	d := presence.New(peers.Alone(), nil)
	name, alike := account.Name{Key: "bob", Shape: "bob"}, account.Name{Key: "b0b", Shape: "bob"}
	d.Arrive(account.Player{ID: 1, Guest: true}, name, nil)
	if !d.GuestHasName(alike, 2) || d.GuestHasName(name, 1) {
		t.Error("the name is free to another, or taken from its holder")
	}
	d.Leave(1)
	if d.GuestHasName(name, 2) {
		t.Error("the name outlasts its guest")
	}
}
