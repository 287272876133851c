package language

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/feature/plural"
)

// A longer message, and a cause that lies deeper, is shown as it came.
const maxMessageBytes, maxCauses = 4096, 6

// Message translates English that is written already: a server's refusal, or an error's text. It finds the format
// that wrote it among the files' [messages]. What stood for %v or %w is translated in its turn, and what stood for
// any other verb is kept. A message that no format wrote comes back as it is.
func (c *Catalog) Message(english string) string {
	if len(english) > maxMessageBytes {
		return english
	}
	if !strings.Contains(english, "\n") {
		return c.message(english, maxCauses)
	}
	lines := strings.Split(english, "\n") // as errors.Join writes them
	for i, line := range lines {
		lines[i] = c.message(line, maxCauses)
	}
	return strings.Join(lines, "\n")
}

func (c *Catalog) message(english string, depth int) string {
	if t := c.find(key{english: english}); t != nil && len(t.verbs) == 0 {
		return t.forms[plural.Other]
	}
	p, parts := c.recognize(english)
	if p == nil || depth == 0 {
		return english
	}
	t, count := c.find(key{english: p.english}), 0
	args := make([]argument, len(parts))
	for i, part := range slices.Backward(parts) {
		args[i].text = part
		switch t.verbs[i].letter {
		case 'v', 'w':
			args[i].text = c.message(part, depth-1)
		case 'd':
			count, _ = strconv.Atoi(part) // The first number chooses the plural, and one too great is as good as any.
		case 'f', 'g':
			args[i].text = strings.Replace(part, ".", c.signs().decimal, 1)
		}
	}
	return string(t.write(nil, t.form(plural.Cardinal, count), args, ""))
}

// recognize returns the pattern that explains most of a message, and what its verbs stood for.
func (c *Catalog) recognize(english string) (best *pattern, parts []string) {
	for _, f := range c.spoken {
		for _, p := range f.patterns {
			if best != nil && cmp.Or(p.fixed-best.fixed, strings.Compare(p.english, best.english)) <= 0 {
				continue
			}
			if found := p.match(english); found != nil {
				best, parts = p, found
			}
		}
	}
	return best, parts
}

// pattern recognises what a format has written.
type pattern struct {
	english string
	// longest is the longest stretch between the verbs, and fixed is the length of them all.
	longest string
	fixed   int
	source  string
	// compiled waits for a message that has the longest stretch.
	compiled *regexp.Regexp
}

func newPattern(english string) *pattern {
	p := &pattern{english: english}
	for rest := english; rest != ""; {
		before, v, after := cutVerb(rest)
		p.source, p.fixed, rest = p.source+regexp.QuoteMeta(before), p.fixed+len(before), after
		if len(before) > len(p.longest) {
			p.longest = before
		}
		switch v.letter {
		case 0:
		case '%':
			p.source += "%"
		case 'd':
			p.source += `(-?\d+)`
		case 'f', 'g':
			p.source += `(-?\d[\d.e+-]*)`
		case 'q':
			p.source += `"((?:[^"\\]|\\.)*)"`
		default:
			p.source += `(.+?)`
		}
	}
	return p
}

// match returns what each verb stood for, or nil.
func (p *pattern) match(message string) []string {
	if !strings.Contains(message, p.longest) {
		return nil
	}
	if p.compiled == nil {
		p.compiled = regexp.MustCompile("^" + p.source + "$")
	}
	if found := p.compiled.FindStringSubmatch(message); found != nil {
		return found[1:]
	}
	return nil
}
