package account

import (
	"net/mail"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mtibben/confusables"
	"golang.org/x/text/cases"
	"golang.org/x/text/secure/precis"
	"golang.org/x/text/unicode/norm"

	"github.com/mullion/mullion/net/internal/service/hub/refusal"
)

// Limits on what identifies a player.
const (
	MinNameCharacters = 3
	MaxNameCharacters = 20
	MaxEmailBytes     = 254
	// maxTypedNameBytes bounds the work of normalising a name.
	maxTypedNameBytes = 512
)

// Name is a valid player name. Two names read alike if their keys or their
// shapes are equal. One form would not do: "Ian" reads like "ian" and like
// "lan", but those two are different names.
//
// Key and Shape are stored, so a change in how they are made needs a migration.
type Name struct {
	Display string // as the player spelled it, normalised
	Key     string // letter case removed, then look-alike letters merged
	Shape   string // look-alike letters merged, then letter case removed
}

// ParseName normalises a name as a nickname (RFC 8266) and finds its
// look-alike forms (Unicode TS 39), or refuses it.
func ParseName(typed string) (Name, error) {
	typed = strings.TrimSpace(typed)
	if typed == "" || len(typed) > maxTypedNameBytes {
		return Name{}, wrongLength(MinNameCharacters)
	}
	display, err := precis.Nickname.String(strings.Map(dropOrnament, typed))
	if err != nil || !utf8.ValidString(typed) || strings.ContainsFunc(display, drawsNothing) {
		return Name{}, refusal.New(refusal.Invalid, "A name cannot hold control or invisible characters.")
	}
	switch length := utf8.RuneCountInString(display); {
	case length < shortestName(display) || length > MaxNameCharacters:
		return Name{}, wrongLength(shortestName(display))
	case strings.Contains(display, "@"):
		return Name{}, refusal.New(refusal.Invalid, "A name cannot hold @, which marks an email address.")
	case !strings.ContainsFunc(display, func(r rune) bool { return unicode.In(r, unicode.L, unicode.N) }):
		return Name{}, refusal.New(refusal.Invalid, "A name needs a letter or a digit.")
	}
	if _, isAddress := addressSubject(display); isAddress {
		return Name{}, refusal.New(refusal.Invalid, "A name cannot be a network address.")
	}
	return Name{Display: display, Key: foldedSkeleton(display), Shape: foldedSkeleton(confusables.Skeleton(display))}, nil
}

// ReadsLike reports whether people could take one name for the other.
func (n Name) ReadsLike(other Name) bool { return n.Key == other.Key || n.Shape == other.Shape }

func wrongLength(shortest int) error {
	return refusal.New(refusal.Invalid, "A name needs %d to %d characters.", shortest, MaxNameCharacters)
}

// shortestName allows for scripts whose names are often short: 翔, ゆい, 민수, مي, ओम.
func shortestName(name string) int {
	switch {
	case strings.ContainsFunc(name, func(r rune) bool { return !unicode.In(r, unicode.Lo, unicode.Lm, unicode.M) }):
		return MinNameCharacters
	case strings.ContainsFunc(name, func(r rune) bool { return unicode.Is(unicode.Han, r) }):
		return 1
	}
	return 2
}

// dropOrnament drops what keyboards add to a name without changing its letters,
// and RFC 8266 would refuse it for.
func dropOrnament(r rune) rune {
	const tatweel, leftToRightMark, rightToLeftMark, arabicLetterMark = '\u0640', '\u200E', '\u200F', '\u061C'
	if r == tatweel || r == leftToRightMark || r == rightToLeftMark || r == arabicLetterMark || unicode.Is(unicode.Variation_Selector, r) {
		return -1
	}
	return r
}

// drawsNothing picks out the blanks that Unicode files under symbols.
func drawsNothing(r rune) bool {
	const brailleBlank, objectReplacement, nullNotehead = '\u2800', '\uFFFC', '\U0001D159'
	return r == brailleBlank || r == objectReplacement || r == nullNotehead
}

// foldedSkeleton also drops what leaves no trace of its own on screen: joiners,
// a mark drawn over the same mark, and a dot over a letter that has one.
func foldedSkeleton(name string) string {
	const dotAbove = '\u0307'
	var previous rune
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Join_Control, r) ||
			r == previous && unicode.Is(unicode.Mn, r) ||
			r == dotAbove && strings.ContainsRune("ijl", previous) {
			return -1
		}
		previous = r
		return r
	}, confusables.Skeleton(cases.Fold().String(name)))
}

// parseEmail returns the form in which an address is stored and compared.
func parseEmail(typed string) (string, error) {
	typed = strings.TrimSpace(typed)
	if len(typed) > MaxEmailBytes {
		return "", refusal.New(refusal.Invalid, "An email address can have at most %d bytes.", MaxEmailBytes)
	}
	address, err := mail.ParseAddress(typed)
	if err != nil || address.Address != typed || strings.ContainsFunc(typed, func(r rune) bool { return !unicode.IsPrint(r) }) {
		return "", refusal.New(refusal.Invalid, "That is not an email address. It should look like ada@example.org.")
	}
	return norm.NFC.String(strings.ToLower(typed)), nil
}
