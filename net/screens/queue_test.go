package screens_test

import (
	"strings"
	"testing"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/input"
)

func TestRatedMatchFromTheQueueToTheBoards(t *testing.T) {
	l := newLeague(t, rated, func(info *engine.Info) {
		info.Achievements = []engine.Achievement{{Name: "hat-trick", Title: "Hat trick", Description: "Score three goals in a match."}}
	})
	ada, ben := l.member("Ada"), l.member("Ben")
	ada.press("Quick play")
	ada.see("Finding a match", "Nobody else is waiting", "Your early rating")
	ada.click("Cancel")
	ada.press("Quick play", "Hero")
	ada.until("the clock to run", func() bool { return !strings.Contains(read(ada.Client), "| 0:00 |") })
	ada.see("Hero Ranger")
	ada.photograph("queue")
	ben.press("Quick play")
	ben.see("Ada Ranger", "The match starts in")
	ben.seeNo("Host", "Pitch", "Only watch", "Friends join", "–")
	ben.photograph("room-rated")
	ada.press("Ready")
	ben.press("Ready")
	ada.goals(2)
	ada.keepPressing("Victory", input.KeyF)
	ada.see("  +", "  −", "[Play again]")
	ben.see("Defeat | Ada wins", "  −")
	ben.photograph("results-rated")

	ben.press("Back to the room")
	ben.until("the room to show the new ratings", func() bool {
		room, _ := ben.Connection().Room()
		winner, _ := room.Member(ada.Connection().Player().ID)
		loser, _ := room.Member(ben.Connection().Player().ID)
		return winner.Rating > loser.Rating
	})
	ada.press("Play again")
	ada.see("Finding a match", "Hero Ranger")
	ada.keys(input.KeyEscape)
	ada.press("Leaderboard")
	ada.see("Board Rating", "1 Ada (you)", "2 Ben")
	ada.seeNo("Pitch", "All time")
	ada.photograph("board-rating")
	ada.click("Board", "Board")
	ada.see("Board Scorers", "List 1 Ada (you) 2")
	ada.photograph("board-stat")
	ada.click("Pitch", "Pitch")
	ada.see("Pitch Sand", "No one is on this board")
	ada.click("Pitch")
	ada.see("1 Ada")
	ada.press("List")
	ada.see("Early rating", "Matches 1 Wins 1 Draws 0 Losses 0", "Goals 2 Points 20")
	ada.photograph("profile")
}

func TestCalledOffMatchPutsThePlayerBackAndLeavingIsALoss(t *testing.T) {
	l := newLeague(t, rated)
	ada, ben := l.member("Ada"), l.member("Ben")
	ada.press("Quick play")
	ben.press("Quick play")
	ben.see("The match starts in")
	ben.keys(input.KeyEscape)
	ben.see("called off for everyone")
	ben.press("Leave]")
	ada.see("was called off", "Finding a match")
	ada.photograph("called-off")

	cy := l.member("Cyd")
	cy.press("Quick play", "Ready")
	ada.press("Ready")
	ada.goals(1)
	ada.keys(input.KeyEscape)
	ada.see("cannot be paused")
	ada.seeNo("Vote")
	ada.press("Leave the room")
	ada.see("counts as a loss")
	ada.photograph("leave-rated")
	ada.press("Leave]")
	cy.see("Victory", "2nd Ada (left) 1 10", "  +")
	ada.press("Account")
	ada.see("Wins 0 Draws 0 Losses 1")
}

func TestPartyQueuesFromItsRoom(t *testing.T) {
	l := newLeague(t, seating(4), inTwoTeams, rated, func(info *engine.Info) { info.MinPlayers = 4 })
	ada := l.member("Ada")
	ada.press("Create a room", "Create]")
	ben := l.guest("Ben", ada.code())
	ben.press("Ready")
	ben.seeNo("Find a match")
	ada.see("Ben Knight – Ready")
	ada.press("Find a match")
	ben.see("On your team: Ada", "A guest has no rating")
	ben.photograph("queue-party")
	ben.buttons(input.PadEast)
	ada.see("Out of the queue")
	ada.press("OK", "Find a match")
	ben.see("Finding a match")
	for _, name := range []string{"Cyd", "Dee"} {
		must(t, l.extra(name).EnterQueue(t.Context()))
	}
	ben.see("4 of 4 seats taken", "The match starts in")
	ben.seeNo("Team ", "Invite")
	ben.photograph("room-rated-teams")
	room, _ := ben.Connection().Room()
	first, _ := room.Member(ada.Connection().Player().ID)
	if second, _ := room.Member(ben.Connection().Player().ID); first.Name != "Ada" || first.Team != second.Team {
		t.Errorf("the party became %+v and %+v", first, second)
	}
}

func TestATimeIsShownAsATimeAndAProfileSumsOnlyWhatAddsUp(t *testing.T) {
	l := newLeague(t, rated, func(info *engine.Info) { info.Stats[0].Ticks, info.Stats[2].NoTotal = true, true })
	ada, ben := l.member("Ada"), l.member("Ben")
	ada.press("Quick play")
	ben.press("Quick play")
	ben.press("Ready")
	ada.press("Ready")
	ada.goals(3)
	ada.keepPressing("Victory", input.KeyF)
	ada.see("  +")
	ada.press("Leaderboard")
	ada.click("Board", "Board")
	ada.see("Board Scorers", "List 1 Ada (you) 0:00.05")
	ada.press("List")
	ada.see("Goals 0:00.05")
	ada.seeNo("Points 30")
}
