package inspect_test

import (
	"slices"
	"testing"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/engine/inspect"
)

type (
	card  struct{ Rank uint8 }
	table struct {
		Name   ecs.Text[[8]byte]
		Cards  ecs.List[card, [500]card]
		secret ecs.List[card, [2]card]
		Grid   [256][256]uint8
		Last   int
	}
	tableGame struct{}
)

// The lines of a table, under its heading.
const (
	nameLine = 1 + iota
	cardsLine
	firstCardLine
	_
	_
	secretCardLine
	rowsLine
	columnsLine
	firstCellLine
	lastLine = firstCellLine + 16
)

func (tableGame) Info() engine.Info { return engine.Info{Name: "table", MaxPlayers: 1} }

func (tableGame) Setup(w *ecs.World, _ *ecs.Schedule, _ engine.Match) error {
	t := ecs.RegisterResource[table](w, "cards.Table")
	t.Name.Set("Zoë")
	t.Cards.Append(card{4}, card{9})
	t.secret.Append(card{1})
	return nil
}

func openTable(t *testing.T, offline bool) (bench, *table) {
	local, err := engine.NewLocal(tableGame{}, engine.Match{}, 1)
	if err != nil {
		t.Fatal(err)
	}
	b := bench{session: local}
	if !offline {
		b.session = remote{local}
	}
	b.Inspector = inspect.New(b.session)
	b.press(input.KeyF1)
	return b, ecs.Resource[table](local.Feed().World())
}

// enter types into a line, and reports whether that was taken.
func (b bench) enter(line int, text string) bool {
	b.Handle(input.WheelEvent{Notches: 1000})
	b.press(slices.Repeat([]input.Key{input.KeyEnd}, line)...)
	b.press(input.KeyF2)
	opened := b.Typing()
	for _, r := range text {
		b.Handle(input.TextEvent{Rune: r})
	}
	b.press(input.KeyEnter)
	taken := opened && !b.Typing()
	b.press(input.KeyEscape)
	return taken
}

func TestEditingListsAndText(t *testing.T) {
	b, got := openTable(t, true)
	want := *got
	if b.enter(nameLine, "Bérénice") || b.enter(cardsLine, "501") || b.enter(cardsLine, "-1") || b.enter(secretCardLine, "7") || *got != want || b.Tampered() {
		t.Fatalf("a bad edit was taken: %v, %v", got.Name, got.Cards)
	}
	b.enter(nameLine, "Al")
	b.enter(firstCardLine, "7")
	b.enter(cardsLine, "1")
	b.enter(cardsLine, "3")
	want.Name.Set("Al")
	want.Cards.Clear()
	want.Cards.Append(card{7}, card{}, card{})
	if *got != want || !b.Tampered() {
		t.Errorf("got %v and %v", got.Name, got.Cards)
	}
}

func TestALargeArrayIsShownAPageAtATime(t *testing.T) {
	b, got := openTable(t, true)
	if !b.enter(rowsLine, "200") || !b.enter(columnsLine, "100") || b.enter(rowsLine, "256") || b.Tampered() {
		t.Fatal("paging failed, or counted as an edit")
	}
	b.enter(firstCellLine+1, "5")
	b.enter(lastLine, "6")
	if got.Grid[200][101] != 5 || got.Last != 6 {
		t.Errorf("the cell is %d, and the field after the array %d", got.Grid[200][101], got.Last)
	}
}

func TestPagingOnlineNeitherPausesNorEdits(t *testing.T) {
	b, got := openTable(t, false)
	if !b.enter(rowsLine, "9") || b.enter(nameLine, "Al") || b.enter(cardsLine, "0") || got.Cards.Len() != 2 {
		t.Error("paging was refused, or an edit taken")
	}
	b.enter(rowsLine, "1")
	b.press(input.KeyF2)
	if !b.Typing() || b.Paused() {
		t.Errorf("typing %v, paused %v", b.Typing(), b.Paused())
	}
}
