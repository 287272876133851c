package storetest

import (
	"bytes"
	"encoding/json"
	"slices"
	"testing"

	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/internal/service/hub/board"
	"github.com/mullion/mullion/net/internal/service/hub/social"
	"github.com/mullion/mullion/net/internal/service/store"
)

// Version is the newest version of the stores' formats.
const Version = 2

// sample has every kind of record that a version can hold. The adapters' frozen
// databases hold it, so a version's sample must not change.
func sample(version int) []store.Record {
	result := sampleResult()
	if version < 2 {
		for i := range result.Members {
			result.Members[i].MissedTicks, result.Members[i].LeftEarly = 0, false
		}
	}
	withoutEmail := person(cy)
	withoutEmail.Email, withoutEmail.Generation = "", 2
	return []store.Record{
		{Account: new(person(ada))},
		{Account: new(person(bo))},
		{Account: &withoutEmail},
		{Token: &account.Token{Digest: "of bo", Player: bo, Generation: 1, Remember: true, Expires: at(8)}},
		{Token: &account.Token{Digest: "of a guest", Player: 99, GuestName: "Guest", Expires: at(9)}},
		{Ban: &account.Ban{Subject: "name eve", Target: "Eve", Reason: "spam", Until: at(7)}},
		{Link: &social.Link{Me: ada, Other: bo, Mine: social.Wants, Theirs: social.Wants}},
		{Link: &social.Link{Me: ada, Other: cy, Theirs: social.Blocks}},
		{Link: &social.Link{Me: bo, Other: cy, Mine: social.Wants}},
		{Message: &social.Message{Number: 1, From: bo, To: ada, Text: "Ça va?", Sent: at(2), Read: true}},
		{Message: &social.Message{Number: 2, From: ada, To: bo, Text: "元気", Sent: at(3)}},
		{Message: &social.Message{Number: 1, From: cy, To: bo, Text: "hello", Sent: at(3)}},
		{ReplayPart: &store.ReplayPart{Match: "sample", Part: 0, Data: sampleReplay()[0]}},
		{ReplayPart: &store.ReplayPart{Match: "sample", Part: 1, Data: sampleReplay()[1]}},
		{Result: &result},
	}
}

func sampleReplay() [][]byte {
	return [][]byte{bytes.Repeat([]byte{0, 0xff}, board.ReplayPartBytes/2), {1, 2, 3}}
}

func sampleResult() board.Result {
	return board.Result{
		Match: "sample", Game: "game", Rules: 3, Stage: "1", Difficulty: "normal", Party: 4, Ranked: true,
		Score: 1000, Cleared: true, Ticks: 3600, Ended: at(6), ReplayBytes: board.ReplayPartBytes + 3,
		Members: []board.Member{
			{Player: person(ada).Player(), Score: 700, Kills: 30, Hits: 1, Achievements: []string{"unhurt", "first"}},
			{Player: person(bo).Player(), Score: 200, Kills: 9, Hits: 2, MissedTicks: 3000, LeftEarly: true},
			{Player: person(cy).Player(), MissedTicks: 600},
			{Player: account.Player{ID: 99, Name: "Guest", Guest: true}, Score: 100},
		},
	}
}

// Fill writes the sample into an empty store through its repositories.
func Fill(t *testing.T, s Store) {
	t.Helper()
	ctx := t.Context()
	for _, r := range sample(Version) {
		switch {
		case r.Account != nil:
			ok(t, s.AddAccount(ctx, *r.Account))
		case r.Token != nil:
			ok(t, s.PutToken(ctx, *r.Token))
		case r.Ban != nil:
			ok(t, s.PutBan(ctx, *r.Ban))
		case r.Link != nil:
			setLink(t, s, *r.Link)
		case r.Message != nil:
			got(s.AppendMessage(ctx, *r.Message)).is(t, r.Message.Number)
		case r.Result != nil:
			ok(t, s.AddResult(ctx, *r.Result, sampleReplay()))
		}
	}
}

// HoldsSample fails the test unless the store holds just what [Fill] writes.
func HoldsSample(t *testing.T, s store.Source) {
	t.Helper()
	HoldsSampleOf(t, s, Version)
}

// HoldsSampleOf is [HoldsSample] for a database that was frozen at a version.
func HoldsSampleOf(t *testing.T, s store.Source, version int) {
	t.Helper()
	var records []store.Record
	ok(t, s.Export(t.Context(), func(r store.Record) error {
		records = append(records, r)
		return nil
	}))
	lines := func(records []store.Record) (lines []string) {
		for _, r := range records {
			lines = append(lines, string(got(json.Marshal(r)).must(t)))
		}
		slices.Sort(lines)
		return lines
	}
	held, want := lines(records), lines(sample(version))
	equal(t, len(held), len(want))
	for i := range want {
		equal(t, held[i], want[i])
	}
}

func exportListsEverything(t *testing.T, s Store) {
	Fill(t, s)
	HoldsSample(t, s)
}
