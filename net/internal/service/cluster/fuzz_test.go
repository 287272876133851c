package cluster

import (
	"strings"
	"testing"

	"github.com/mullion/mullion/net/internal/service/hub/account"
)

// FuzzStream feeds a node lines of "TERM.KEY DATA". Whatever they were, removing
// every record that they name must leave nothing behind.
func FuzzStream(f *testing.F) {
	f.Add("a.lease {\"Address\":\"x\"}\na.room.61 {\"ID\":\"a\",\"Game\":\"g\"}\nb.room.61")
	f.Add("a.player.7 {\"Player\":{\"ID\":7,\"Name\":\"Ada\",\"Guest\":true},\"Since\":1}\na.lease {\"Address\":\"x\"}\na.player.+7 {}")
	f.Add("a.lease {\"Address\":\"x\"}\na.player.7 {}\na.party.70 {\"Game\":\"g\",\"Players\":[{\"ID\":7}],\"Since\":\"2020-01-01T00:00:00Z\"}")
	f.Fuzz(func(t *testing.T, script string) {
		c := &Cluster{own: newOwnState(), mirror: mirror{}}
		run := func(withData bool) {
			for line := range strings.SplitSeq(script, "\n") {
				subject, data, _ := strings.Cut(line, " ")
				if !withData {
					data = ""
				}
				term, key, _ := strings.Cut(subject, ".")
				c.update(func(n *news) { _ = c.mirror.apply(term, key, []byte(data), n) })
				c.Rooms("g")
				c.FindRoom("a")
				c.Parties("g")
				c.Presence(7)
				c.FindGuest(account.Name{Key: "ada"})
			}
		}
		run(true)
		run(false)
		for term, p := range c.mirror {
			if p.live || len(p.rooms)+len(p.parties)+len(p.logins)+len(p.guests) > 0 {
				t.Fatalf("%q is left with %+v", term, p)
			}
		}
	})
}
