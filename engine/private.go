package engine

import "github.com/mullion/mullion/internal/private/hook"

func init() {
	hook.Engine = hook.Calls[Info, Channel, Input, Standing, Runner, Feed, Player, Command]{
		CheckInfo: Info.check, HasRoster: Info.hasRoster, Clamp: clamp, Rank: Info.rank,
		CheckSaved: Info.checkStored, Offers: Info.offers, AfterMatch: Info.afterMatch,
		HasCommands: (*Runner).hasCommands, CheckCommand: (*Runner).checkCommand, Seating: (*Runner).seating,
		Standing: (*Runner).standing, RulesPanicked: (*Feed).rulesPanicked,
	}
}
