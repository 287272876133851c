package engine

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"unicode/utf8"
)

// maxAchievements is the number of bits in SeatOutcome.Achievements.
const maxAchievements = 64

// Check returns the first mistake in the description, with the field and the
// remedy. Whatever takes a [Game] calls it, so a game need not.
func (i Info) Check() error {
	for _, check := range []func() error{i.checkBasics, i.checkOptions, i.checkAchievements} {
		if err := check(); err != nil {
			return fmt.Errorf("game %q: %w", i.Name, err)
		}
	}
	return nil
}

func (i Info) checkBasics() error {
	switch {
	case !utf8.ValidString(i.Name):
		return errors.New("Info.Name is not valid UTF-8: write it as plain text")
	case i.Rules < 0 || i.Rules > math.MaxInt32:
		return fmt.Errorf("Info.Rules is %d: use a version from 0 to %d", i.Rules, math.MaxInt32)
	case i.MaxPlayers < 1 || i.MaxPlayers > MaxSeats:
		return fmt.Errorf("Info.MaxPlayers is %d: set it from 1 to the limit of %d (engine.MaxSeats)", i.MaxPlayers, MaxSeats)
	case i.MinPlayers > i.MaxPlayers:
		return fmt.Errorf("Info.MinPlayers is %d: set it no higher than MaxPlayers, which is %d", i.MinPlayers, i.MaxPlayers)
	}
	return nil
}

func (i Info) checkOptions() error {
	if len(i.Options) > maxMatchEntries {
		return fmt.Errorf("Info.Options has %d entries: keep to the limit of %d", len(i.Options), maxMatchEntries)
	}
	taken := map[string]bool{}
	for n, o := range i.Options {
		if taken[o.Name] {
			return fmt.Errorf("Info.Options[%d].Name repeats %q: give each option its own", n, o.Name)
		}
		taken[o.Name] = true
		if err := o.check(); err != nil {
			return fmt.Errorf("Info.Options[%d] (%q): %w", n, o.Name, err)
		}
	}
	return nil
}

// check refuses an option whose default, or one of whose choices, no match could have.
func (o Option) check() error {
	if len(o.Choices) == 0 {
		if o.File {
			return nil
		}
		return errors.New("it has no Choices: list the values that the option allows")
	}
	spelling := map[string]string{}
	for n, c := range o.Choices {
		earlier, repeated := spelling[strings.ToLower(c.Value)]
		switch {
		case c.Value != strings.TrimSpace(c.Value):
			return fmt.Errorf("the Value of Choices[%d] is %q: take the space off its ends", n, c.Value)
		case c.Value == "" && o.fallback() != "":
			return fmt.Errorf("the Value of Choices[%d] is empty, which stands for the default: give it a value", n)
		case repeated && earlier != c.Value:
			return fmt.Errorf("the Value of Choices[%d] is %q: make it differ from %q by more than case", n, c.Value, earlier)
		}
		spelling[strings.ToLower(c.Value)] = c.Value
	}
	if _, err := o.choice(o.fallback()); err != nil {
		return fmt.Errorf("its Default is an %w", err)
	}
	return nil
}

func (i Info) checkAchievements() error {
	if len(i.Achievements) > maxAchievements {
		return fmt.Errorf("Info.Achievements has %d entries: keep to the limit of %d", len(i.Achievements), maxAchievements)
	}
	taken := map[string]bool{}
	for n, a := range i.Achievements {
		// An empty entry keeps the place of a retired achievement.
		if taken[a.Name] && a != (Achievement{}) {
			return fmt.Errorf("Info.Achievements[%d].Name repeats %q: give each its own, since it is stored under it", n, a.Name)
		}
		taken[a.Name] = true
	}
	return nil
}
