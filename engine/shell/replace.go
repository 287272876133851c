package shell

import (
	"github.com/mullion/mullion/engine/ui"
	"github.com/mullion/mullion/internal/addon"
)

// Results is what a results screen shows, and what it can do. Online, Ratings and Status change while the screen is
// up, so read them in its OnUpdate.
type Results struct {
	// Finished has no Seats for a spectator, and then Own is -1.
	Finished
	// Ratings has the changes that the match has made, by index in Standings.
	Ratings map[int]RatingChange
	// Status tells the player whether the server has saved the result. It is empty for a local match.
	Status string
	// Again restarts a local match, or queues for another rated one. It is nil in any other room, where the next match
	// is started from the room's screen.
	Again func()
	// Leave takes the match off the screen, and so leads back to the menu or the room.
	Leave func()

	shown addon.Results
	// changed, if set, hears of later figures.
	changed func(addon.Results)
}

// RatingChange is a player's rating before and after a match.
type RatingChange struct{ Before, After int64 }

// Pause is what the menu over a match can do. To resume, it closes its screen.
type Pause struct {
	// Online says that the match goes on beneath the menu.
	Online bool
	// Retry restarts a local match. It is nil online.
	Retry func()
	// Leave quits a local match. Online it leaves the room, after asking.
	Leave func()
	// Chat closes the menu and opens the room's chat. Players lists the members, to mute, befriend or kick them. Both
	// are nil in a local match.
	Chat, Players func()
}

func (r *Results) update(results addon.Results) {
	r.shown, r.Status, r.Again, r.Ratings = results, results.Status, results.Again, map[int]RatingChange{}
	r.Outcome.Cleared, r.Outcome.Score = results.Cleared, results.Score
	for i, line := range results.Lines {
		if line.Rating != nil {
			r.Ratings[i] = RatingChange(*line.Rating)
		}
	}
	if r.changed != nil {
		r.changed(results)
	}
}

// showResults lays the game's results over a match that is over, or else the built-in ones with the widgets below them.
func (p *Play) showResults(finished Finished, results addon.Results, below []ui.Widget) (*ui.Screen, *Results) {
	r := &Results{Finished: finished, Leave: p.Quit}
	r.update(results)
	screen, own := addon.PushChosen(p.c.App, p.c.config.Results, p.c, r, func() *ui.Screen {
		screen, table := p.pushResults(r.shown, below...)
		r.changed = table.show
		if !r.Online {
			screen.Shortcuts = map[rune]func(){'r': r.Again}
		}
		return screen
	})
	if own {
		addon.Tie(screen, r.Leave, r.Leave)
	}
	return screen, r
}

func (p *Play) showPause(pause Pause, builtIn func() *ui.Screen) *ui.Screen {
	screen, _ := addon.PushChosen(p.c.App, p.c.config.Pause, p.c, &pause, builtIn)
	addon.Tie(screen, screen.Close, nil)
	return screen
}
