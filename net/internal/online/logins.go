package online

import (
	"strings"

	"github.com/mullion/mullion/engine/settings"
	"github.com/mullion/mullion/internal/addon"
)

const loginsVersion = 1

// tokens is logins.json: for each server, the token of "Remember me". It is apart from the settings, which players share.
type tokens map[string]string

// logins knows the token of the present login on one server, and the one that is remembered for it.
type logins struct {
	file *settings.File[tokens]
	// key is the server's address, or a word for the player's own, whose port may differ from run to run.
	key   string
	token string
}

func openLogins(shell addon.Shell, server target) *logins {
	l := &logins{file: store(shell, "logins", loginsVersion, func() tokens { return tokens{} }), key: strings.ToLower(server.address)}
	if server.hosted {
		l.key = "(hosted)"
	}
	return l
}

// remembered returns the token of "Remember me", or "".
func (l *logins) remembered() string { return l.file.Value[l.key] }

// begin records a fresh login. It replaces whatever is remembered, even if it is not to be remembered itself: the
// next start must never open the account of the person before.
func (l *logins) begin(token string, remember bool) error {
	l.token = token
	if !remember {
		token = ""
	}
	return l.update(func(string) string { return token })
}

// replace puts next in place of a token that has stopped working, or with "" forgets that token. Another token,
// remembered since by another window, stays.
func (l *logins) replace(old, next string) error {
	l.token = next
	return l.update(func(stored string) string {
		if stored == old {
			return next
		}
		return stored
	})
}

func (l *logins) update(change func(stored string) string) error {
	return l.file.Update(func(all *tokens) {
		if token := change((*all)[l.key]); token != "" {
			(*all)[l.key] = token
		} else {
			delete(*all, l.key)
		}
	})
}
