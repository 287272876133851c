package menus

import (
	"strconv"
	"time"

	"github.com/mullion/mullion/internal/wording"
)

// Text translates a built-in string, or a name that the game declares.
func (kit Kit) Text(english string) string { return kit.UI.Language.Text(english) }

// In is [Kit.Text] for a word that has another meaning elsewhere.
func (kit Kit) In(context, english string) string { return kit.UI.Language.In(context, english) }

// Format translates a format, and fills it with strings and numbers as they are.
func (kit Kit) Format(english string, args ...any) string {
	return kit.UI.Language.Format(english, args...)
}

// Plural is [Kit.Format] with the form that suits n.
func (kit Kit) Plural(n int, one, other string, args ...any) string {
	return kit.UI.Language.Plural(n, one, other, args...)
}

// Counted is [Kit.Plural] for a number alone, in words that English never changes.
func (kit Kit) Counted(english string, n int) string { return kit.Plural(n, "", english, n) }

// Message translates what a server has said.
func (kit Kit) Message(english string) string { return kit.UI.Language.Message(english) }

// Sentence translates an error, and gives it a capital and a full stop.
func (kit Kit) Sentence(err error) string { return wording.Sentence(kit.Message(err.Error())) }

// Number writes a number with its thousands apart.
func (kit Kit) Number(n int64) string { return kit.UI.Language.Number(n) }

// Ordinal writes a place, such as 2nd.
func (kit Kit) Ordinal(place int) string { return kit.UI.Language.Ordinal(place) }

// Change writes a difference with its sign.
func (kit Kit) Change(n int64) string {
	if n < 0 {
		return "−" + kit.Number(-n)
	}
	return "+" + kit.Number(n)
}

// Date writes the local day as 2 January 2006.
func (kit Kit) Date(t time.Time) string { return kit.date(t, kit.Text(t.Local().Month().String())) }

// ShortDate writes it as 2 Jan 2006.
func (kit Kit) ShortDate(t time.Time) string {
	return kit.date(t, kit.In("short month", t.Local().Format("Jan")))
}

// LongDate writes it as Monday 2 January 2006.
func (kit Kit) LongDate(t time.Time) string {
	return kit.Format("%s %s", kit.Text(t.Local().Weekday().String()), kit.Date(t))
}

func (kit Kit) date(t time.Time, month string) string {
	return kit.Format("%s %s %d", kit.In("day", strconv.Itoa(t.Local().Day())), month, t.Local().Year())
}
