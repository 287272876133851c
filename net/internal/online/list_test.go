package online

import (
	"strings"
	"testing"

	"github.com/mullion/mullion/engine/ui"
)

func TestTheSelectionFollowsItsItem(t *testing.T) {
	list := newItemList(&ui.List{}, strings.ToLower, func(item string, gone bool) []ui.Cell {
		if gone {
			item = "(" + item + ")"
		}
		return []ui.Cell{{Text: item}}
	})
	var activated []string
	list.onActivate = func(item string) { activated = append(activated, item) }
	show := func(items string) func() { return func() { list.show(strings.Fields(items)) } }
	choose := func(row int) func() {
		return func() {
			list.Selected = row
			list.OnSelect(row)
		}
	}
	for i, step := range []struct {
		do   func()
		want string
	}{
		{show("a b c"), ">a b c"},
		{choose(1), "a >b c"},
		{show("x y a B c"), "x y a >B c"},
		{show("c a"), "c a >(B)"},
		{show("c b a"), "c >b a"},
		{show("c a"), "c >(b) a"},
		{choose(2), "c >a"},
		{func() { list.release(); show("c d")() }, "c >d"},
		{show(""), ""},
	} {
		step.do()
		var rows []string
		for row, cells := range list.Rows {
			rows = append(rows, map[bool]string{true: ">"}[row == list.Selected]+cells[0].Text)
		}
		if got := strings.Join(rows, " "); got != step.want {
			t.Fatalf("step %d shows %q, want %q", i, got, step.want)
		}
		list.OnActivate(list.Selected)
	}
	if got := strings.Join(activated, " "); got != "a b B b a d" {
		t.Errorf("activated %q", got)
	}
}
