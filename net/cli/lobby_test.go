package cli_test

import (
	"testing"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/net/internal/testkit/testgame"
	"github.com/mullion/mullion/net/lobby"
)

// sides is the test game with teams and a hero to choose.
type sides struct{ testgame.Game }

func (g sides) Info() engine.Info {
	info := g.Game.Info()
	info.Teams = []engine.Team{{Name: "red", Size: 3}, {Name: "blue", Size: 1}}
	info.SeatOptions = []engine.Option{{Name: "hero", Choices: []engine.Choice{{Value: "knight"}, {Value: "mage"}}}}
	return info
}

func TestTheLobbyCommandsTakeChoicesAndATeam(t *testing.T) {
	s := serveInTest(t)
	var room lobby.Room
	s.as("Ada", "", "create", "Room", "--game=sides", "--choose", "hero=mage", "--team", "Blue", "--json").decode(&room)
	if ada := room.Members[0]; ada.Team != 1 || room.Choices(ada.ID)["hero"] != "mage" {
		t.Errorf("the room is %+v", room)
	}
	s.as("Bob", "", "join", room.Code, "--game=sides", "--choose", "hero=ogre").fails(`Unknown hero "ogre": choose from knight, mage.`)
	s.as("Bob", "", "join", room.Code, "--game=sides", "--team", "green").fails(`unknown team "green": choose from red, blue`)
	s.as("Bob", "", "join", room.Code, "--game=sides", "--team", "blue").fails("Blue is full")
	s.as("Bob", "", "join", room.Code, "--team", "blue").fails("test has no teams")
	s.as("Bob", "", "join", room.Code, "--game=sides", "--choose", "hero=mage", "--json").decode(&room)
	if len(room.Members) != 2 || room.Members[1].Team != 0 || room.Choices(room.Members[1].ID)["hero"] != "mage" {
		t.Errorf("the room is %+v", room)
	}
}
