package online

import (
	"cmp"
	"slices"

	"github.com/mullion/mullion/engine/ui"
	"github.com/mullion/mullion/net/lobby"
)

// conversation is the messages exchanged with one friend that have been fetched so far. They are in order and
// without a gap, so marking the last as read marks nothing that was not shown.
type conversation struct {
	conn     *connection
	with     lobby.Player
	log      *ui.Log
	messages []lobby.Message
	// fetchingEarlier keeps a held Page Up from asking twice, and closed drops answers that come too late.
	fetchingEarlier, closed bool
}

// fetchLatest gets the newest page. If more has been missed than a page holds, the log starts again from it.
func (v *conversation) fetchLatest() {
	v.fetch(0, func(page []lobby.Message) {
		if len(page) > 0 && page[0].Number > v.last()+1 {
			v.messages = nil
		}
		v.add(page)
	})
}

func (v *conversation) fetchEarlier() {
	if len(v.messages) == 0 || v.messages[0].Number <= 1 || v.fetchingEarlier {
		return
	}
	before := v.messages[0].Number
	v.fetchingEarlier = true
	v.fetch(before, func(page []lobby.Message) {
		if len(v.messages) > 0 && v.messages[0].Number == before {
			v.add(page)
		}
	})
}

func (v *conversation) fetch(before int64, done func([]lobby.Message)) {
	c := v.conn
	await(c, c.Conversation(c.ctx, v.with.Name, before), func(page lobby.Conversation, err error) {
		if before != 0 {
			v.fetchingEarlier = false
		}
		if v.closed {
			return
		}
		c.ToastError(err)
		if err == nil {
			v.log.Empty = c.Text("No messages yet.")
			done(page.Messages)
		}
	})
}

// append takes a message that has just been sent or received. If one before it is missing, it fetches both.
func (v *conversation) append(message lobby.Message) {
	if message.Number > v.last()+1 {
		v.fetchLatest()
	} else {
		v.add([]lobby.Message{message})
	}
}

// last returns the number of the newest message, or 0.
func (v *conversation) last() int64 {
	if len(v.messages) == 0 {
		return 0
	}
	return v.messages[len(v.messages)-1].Number
}

// add puts messages in their places, shows them, and marks them as read.
func (v *conversation) add(messages []lobby.Message) {
	c := v.conn
	v.messages = append(v.messages, messages...)
	slices.SortFunc(v.messages, func(a, b lobby.Message) int { return cmp.Compare(a.Number, b.Number) })
	v.messages = slices.CompactFunc(v.messages, func(a, b lobby.Message) bool { return a.Number == b.Number })
	v.log.Lines = nil
	day := ""
	for _, m := range v.messages {
		if sent := c.LongDate(m.Sent); sent != day {
			day, v.log.Lines = sent, append(v.log.Lines, ui.LogLine{Text: sent})
		}
		line := ui.LogLine{Speaker: m.From.Name, Text: m.Text}
		if m.From.ID != v.with.ID {
			line.Color = c.UI.Theme.Seat(0)
		}
		v.log.Lines = append(v.log.Lines, line)
	}
	if slices.ContainsFunc(messages, func(m lobby.Message) bool { return m.From.ID == v.with.ID && !m.Read }) {
		send(c, c.MarkRead(c.ctx, v.with.Name, v.last()))
		c.setUnread(v.with.ID, 0)
	}
}
