package storetest

import (
	"errors"
	"fmt"
	"math"
	"testing"

	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/internal/service/hub/board"
	"github.com/mullion/mullion/net/internal/service/hub/social"
)

func setLink(t *testing.T, s Store, want social.Link) {
	t.Helper()
	ok(t, s.UpdateLink(t.Context(), want.Me, want.Other, func(l *social.Link) error {
		l.Mine, l.Theirs = want.Mine, want.Theirs
		return nil
	}))
}

func linksAreSeenFromBothSides(t *testing.T, s Store) {
	ctx := t.Context()
	addPeople(t, s)
	got(s.Link(ctx, cy, ada)).is(t, social.Link{Me: cy, Other: ada})

	asked := social.Link{Me: cy, Other: ada, Mine: social.Wants}
	setLink(t, s, asked)
	got(s.Link(ctx, cy, ada)).is(t, asked)
	got(s.Link(ctx, ada, cy)).is(t, asked.Reversed())
	got(s.Links(ctx, cy)).is(t, []social.Link{asked})
	got(s.Links(ctx, ada)).is(t, []social.Link{asked.Reversed()})
	got(s.Links(ctx, bo)).is(t, nil)

	refused := errors.New("refused")
	fails(t, s.UpdateLink(ctx, ada, cy, func(l *social.Link) error {
		l.Mine = social.Blocks
		return refused
	}), refused)
	got(s.Link(ctx, cy, ada)).is(t, asked)

	setLink(t, s, social.Link{Me: ada, Other: cy})
	setLink(t, s, social.Link{Me: ada, Other: bo})
	got(s.Links(ctx, ada)).is(t, nil)
}

// Stances serve as counters here: a lost update shows as a short count.
func linkUpdatesAreAtomic(t *testing.T, s Store) {
	addPeople(t, s)
	ok(t, errors.Join(race(func(racer int) error {
		me, other := ada, bo
		if racer%2 == 0 {
			me, other = bo, ada
		}
		return s.UpdateLink(t.Context(), me, other, func(l *social.Link) error {
			l.Mine++
			return nil
		})
	})...))
	got(s.Link(t.Context(), ada, bo)).is(t, social.Link{Me: ada, Other: bo, Mine: racers / 2, Theirs: racers / 2})
}

func messagesArePagedAndCounted(t *testing.T, s Store) {
	ctx := t.Context()
	addPeople(t, s)
	talk := []social.Message{
		{Number: 1, From: cy, To: ada, Text: "one", Sent: at(4)},
		{Number: 2, From: ada, To: cy, Text: "two", Sent: at(3)},
		{Number: 3, From: cy, To: ada, Text: "three", Sent: at(3)},
		{Number: 4, From: cy, To: ada, Text: "four", Sent: at(3)},
		{Number: 1, From: bo, To: ada, Text: "aside", Sent: at(3)},
	}
	for _, m := range talk {
		number := m.Number
		m.Number = 0
		got(s.AppendMessage(ctx, m)).is(t, number)
	}
	got(s.Messages(ctx, ada, cy, math.MaxInt64, 2)).is(t, []social.Message{talk[3], talk[2]})
	got(s.Messages(ctx, cy, ada, 3, 9)).is(t, []social.Message{talk[1], talk[0]})
	got(s.Messages(ctx, bo, cy, math.MaxInt64, 9)).is(t, nil)
	got(s.Unread(ctx, ada)).is(t, map[account.ID]int{cy: 3, bo: 1})

	ok(t, s.MarkRead(ctx, ada, cy, 3))
	got(s.Unread(ctx, ada)).is(t, map[account.ID]int{cy: 1, bo: 1})
	got(s.Unread(ctx, cy)).is(t, map[account.ID]int{ada: 1})
	talk[2].Read = true
	got(s.Messages(ctx, ada, cy, 4, 2)).is(t, []social.Message{talk[2], talk[1]})
}

func messageNumbersAreDistinct(t *testing.T, s Store) {
	addPeople(t, s)
	numbers := make([]int64, racers)
	ok(t, errors.Join(race(func(racer int) (err error) {
		numbers[racer], err = s.AppendMessage(t.Context(), social.Message{From: ada, To: bo, Text: fmt.Sprint(racer), Sent: at(1)})
		return err
	})...))
	stored := got(s.Messages(t.Context(), ada, bo, math.MaxInt64, 2*racers)).must(t)
	equal(t, len(stored), racers)
	for racer, number := range numbers {
		equal(t, stored[racers-number].Text, fmt.Sprint(racer))
	}
}

func textStaysText(t *testing.T, s Store) {
	ctx := t.Context()
	addPeople(t, s)
	ok(t, s.AddResult(ctx, sampleResult(), sampleReplay()))
	for _, odd := range []string{`'; DROP TABLE accounts; --`, `{"$ne": null}`, "$name", `" OR ""="`, "%", ".*", "a\x00b", "\x1b[2J", "𝔘 名 \\"} {
		got(s.AccountByKey(ctx, odd)).isMissing(t)
		got(s.Top(ctx, board.Filter{Game: "game", Stage: odd}, 0, 9)).is(t, nil)
		got(s.Statistics(ctx, odd, ada)).is(t, board.Statistics{})
		got(s.Result(ctx, board.MatchID(odd))).isMissing(t)
		number := got(s.AppendMessage(ctx, social.Message{From: ada, To: bo, Text: odd, Sent: at(1)})).must(t)
		equal(t, got(s.Messages(ctx, ada, bo, number+1, 1)).must(t)[0].Text, odd)

		r := board.Result{Match: board.MatchID(odd), Game: "other", Stage: odd, Ended: at(1)}
		r.Members = []board.Member{{Player: account.Player{ID: 99, Name: odd, Guest: true}}}
		ok(t, s.AddResult(ctx, r, nil))
		got(s.Result(ctx, r.Match)).is(t, r)
	}
}
