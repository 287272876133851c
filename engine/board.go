package engine

import (
	"errors"
	"fmt"
	"slices"
)

const (
	maxStats  = 8
	maxBoards = 16
	// maxEdition bounds the searches that one page of a board can take.
	maxEdition = 100
)

// The statistics that are the fields of [SeatOutcome]. List one in [Info.Stats]
// to show it.
const (
	StatScore = "score"
	StatKills = "kills"
	StatHits  = "hits"
)

// Stat is a figure that rules count for each player, through [Seats.AddStat].
type Stat struct {
	// Name is the key under which it is stored.
	Name, Title string
	// Hidden keeps it off the results.
	Hidden bool
	// Ticks says that it is a time, counted in ticks. The screens show it as 1:05.25, and 0 as a dash.
	Ticks bool
	// NoTotal keeps it off profiles, which show sums over all matches. That suits a best lap.
	NoTotal bool
}

// Measure is what a [Board] ranks.
type Measure uint8

const (
	// ByScore ranks matches by the score in their [Outcome], and names the
	// players who were not defeated in them.
	ByScore Measure = iota
	// ByWins ranks players by their victories or, under [NoPlaces], matches cleared.
	ByWins
	// ByRating ranks players by their rating. It needs [Info.Rated].
	ByRating
	// ByTotal ranks players by the sum of a statistic over their matches.
	ByTotal
	// ByHighest ranks players by their highest figure in one match.
	ByHighest
	// ByLowest ranks players by their lowest figure above 0 in one match, as for a lap time.
	ByLowest
)

// Board is a leaderboard. An [Option] can split it, or keep a match off it.
//
// A board of players has no guests, and a deleted account leaves it. It counts the matches played since the game
// declared it. Renaming a board keeps its figures, and renaming a statistic starts them again. A board of ratings has
// no periods, and no option splits it.
//
// A board of matches names guests too, and a deleted account as "(deleted)". If a game with places leaves the match's
// score at 0, the best player's score counts.
type Board struct {
	Name, Title string
	By          Measure
	// Stat is the Name of one of [Info.Stats], for ByTotal, ByHighest and ByLowest.
	Stat string
}

func builtIn(stat string) bool { return stat == StatScore || stat == StatKills || stat == StatHits }

func (i Info) statIndex(name string) int {
	return slices.IndexFunc(i.Stats, func(s Stat) bool { return s.Name == name })
}

func (i Info) checkStats() error {
	switch {
	case i.Places > PlacesByRules:
		return errors.New("Info.Places is unknown: use NoPlaces, PlacesByScore or PlacesByRules")
	case i.Rated && (i.Places == NoPlaces || i.MaxPlayers < 2):
		return errors.New("Info.Rated needs a winner and a loser: set Places, and MaxPlayers to 2 or more")
	}
	return checkList("Stats", i.Stats, maxStats, func(s Stat) (string, error) { return s.Name, checkKey(s.Name) })
}

func (i Info) checkBoards() error {
	if i.Edition < 0 || i.Edition > maxEdition {
		return fmt.Errorf("Info.Edition is %d: use a number from 0 to %d", i.Edition, maxEdition)
	}
	return checkList("Boards", i.Boards, maxBoards, func(b Board) (string, error) {
		switch ofStat := b.By >= ByTotal; {
		case b.By > ByLowest:
			return b.Name, errors.New("its By is unknown: use ByScore, ByWins or another Measure")
		case b.By == ByRating && !i.Rated:
			return b.Name, errors.New("it ranks by rating: set Info.Rated")
		case ofStat && i.statIndex(b.Stat) < 0:
			return b.Name, fmt.Errorf("its Stat is %q: name one of Info.Stats", b.Stat)
		case !ofStat && b.Stat != "":
			return b.Name, errors.New("it has a Stat: set By to ByTotal, ByHighest or ByLowest")
		}
		return b.Name, checkKey(b.Name)
	})
}
