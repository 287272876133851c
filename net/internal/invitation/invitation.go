// Package invitation reads what a player is given to join a room by, and finds the server behind it.
package invitation

import (
	"fmt"
	"net/url"
	"strings"
	"unicode"
)

// Link is where an invitation leads.
type Link struct {
	// Address is the server's, as "host" or "host:port". In a page's link it is only the page's host.
	Address string
	// Page is the URL of the server's page for browsers, ending in a slash, if the link is to that.
	Page string
	// Code is a room's, or empty.
	Code string
}

// Parse reads an invitation in any form that a room hands out: "HOST:PORT", "HOST:PORT/CODE" or
// "http://HOST:PORT/?room=CODE". It forgives what a chat program or a sentence adds around it.
func Parse(text string) (Link, error) {
	text = tidy(text)
	beforeSlash, _, _ := strings.Cut(text, "/")
	hasScheme := strings.HasPrefix(text, beforeSlash+"//") && strings.HasSuffix(beforeSlash, ":")
	if !hasScheme && !strings.Contains(text, "?") {
		address, code, _ := strings.Cut(text, "/")
		return Link{Address: strings.TrimSpace(address), Code: tidy(code)}, nil
	}
	whole := text
	if !hasScheme {
		whole = "http://" + text
	}
	u, err := url.Parse(whole)
	if err != nil || u.Hostname() == "" || u.Scheme != "http" && u.Scheme != "https" {
		return Link{}, fmt.Errorf("%.60q is not a room's link. One looks like http://192.168.1.20:8080/?room=K7QF2M", text)
	}
	page := url.URL{Scheme: u.Scheme, Host: u.Host, Path: strings.TrimSuffix(u.Path, "/") + "/"}
	return Link{Address: u.Hostname(), Page: page.String(), Code: codeInQuery(u.RawQuery)}, nil
}

// RoomCode returns the room that a text names: its code or id alone, or any invitation to it.
func RoomCode(text string) string {
	text = tidy(text)
	if _, query, found := strings.Cut(text, "?"); found {
		query, _, _ = strings.Cut(query, "#")
		return codeInQuery(query)
	}
	return tidy(text[strings.LastIndex(text, "/")+1:])
}

func codeInQuery(query string) string {
	values, _ := url.ParseQuery(query) // it keeps the pairs that it can read
	for key := range values {
		if strings.EqualFold(strings.TrimSpace(key), "room") {
			return tidy(values.Get(key))
		}
	}
	return ""
}

// tidy strips spaces, quotes, brackets, slashes and a sentence's punctuation from both ends.
func tidy(text string) string {
	return strings.TrimFunc(text, func(r rune) bool {
		return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) || strings.ContainsRune("\"'`<>()“”‘’/.,;!", r)
	})
}
