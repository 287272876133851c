package online

import (
	"slices"

	"github.com/mullion/mullion/engine/ui"
)

// itemList is a list whose selection follows its item, not its row, as items come, go and move.
//
// When the selected item goes, the selection must not slide onto another, which the next key press would then act on.
// So the item keeps its row, marked as gone, until the player selects another.
type itemList[T any, K comparable] struct {
	*ui.List
	key func(T) K
	// row returns an item's cells.
	row func(item T, gone bool) []ui.Cell
	// keepsGone says whether a selected item that has gone should keep its row. If nil, it does while there are others.
	keepsGone func() bool
	// onSelect and onActivate may be nil. An item that has gone is never activated.
	onSelect   func()
	onActivate func(T)

	// items are as last shown. shown are those of the rows: the items and, at goneRow unless that is -1, one that has gone.
	items, shown []T
	goneRow      int
	// filler are rows below the items that stand for none.
	filler [][]ui.Cell
}

func newItemList[T any, K comparable](list *ui.List, key func(T) K, row func(T, bool) []ui.Cell) *itemList[T, K] {
	l := &itemList[T, K]{List: list, key: key, row: row, goneRow: -1}
	list.OnSelect = func(int) {
		l.show(l.items)
		if l.onSelect != nil {
			l.onSelect()
		}
	}
	list.OnActivate = func(int) {
		if item, present := l.selection(); present && l.onActivate != nil {
			l.onActivate(item)
		}
	}
	return l
}

// selection returns the selected item, or the zero value, and whether it is still one of the items.
func (l *itemList[T, K]) selection() (item T, present bool) {
	if l.Selected >= len(l.shown) {
		return item, false
	}
	return l.shown[l.Selected], l.Selected != l.goneRow
}

// show replaces the items, and makes their rows afresh.
func (l *itemList[T, K]) show(items []T) {
	selected, _ := l.selection()
	hadSelection := l.Selected < len(l.shown)
	l.items, l.shown, l.goneRow = items, slices.Clone(items), -1
	if hadSelection {
		row := slices.IndexFunc(items, func(item T) bool { return l.key(item) == l.key(selected) })
		if row >= 0 {
			l.Selected = row
		} else if l.keepsGone == nil && len(items) > 0 || l.keepsGone != nil && l.keepsGone() {
			l.Selected = min(l.Selected, len(items))
			l.shown, l.goneRow = slices.Insert(l.shown, l.Selected, selected), l.Selected
		}
	}
	l.Rows = l.Rows[:0]
	for row, item := range l.shown {
		l.Rows = append(l.Rows, l.row(item, row == l.goneRow))
	}
	l.Rows = append(l.Rows, l.filler...)
	l.Selected = max(min(l.Selected, len(l.Rows)-1), 0)
}

// release lets the next show drop the selected item without a trace, for when the player has removed it themselves.
func (l *itemList[T, K]) release() { l.shown = nil }
