package language

import (
	"cmp"
	"strconv"

	"golang.org/x/text/feature/plural"
)

// signs are what a language writes between the thousands, and before the decimals.
type signs struct{ thousands, decimal string }

func (s signs) or(other signs) signs {
	return signs{cmp.Or(s.thousands, other.thousands), cmp.Or(s.decimal, other.decimal)}
}

func (c *Catalog) signs() (s signs) {
	for _, f := range c.spoken {
		s = s.or(f.signs)
	}
	return s
}

// Number writes a whole number with its thousands apart: 12,345 in English.
func (c *Catalog) Number(n int64) string {
	var buffer [20]byte
	digits, text, thousands := strconv.AppendInt(buffer[:0], n, 10), c.results.scratch[:0], c.signs().thousands
	for i, digit := range digits {
		if i > 0 && digits[i-1] != '-' && (len(digits)-i)%3 == 0 {
			text = append(text, thousands...)
		}
		text = append(text, digit)
	}
	return c.results.keep(text, phrase{kind: numberPhrase}, []argument{{kind: whole, whole: n}})
}

// Ordinal writes a place: 1st, 2nd, 11th or 23rd in English.
func (c *Catalog) Ordinal(place int) string {
	t, args := c.find(ordinalKey()), []argument{{kind: whole, whole: int64(place)}}
	return c.results.keep(t.write(c.results.scratch[:0], t.form(plural.Ordinal, place), args, ""), phrase{kind: ordinalPhrase}, args)
}
