package ecs

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
)

// This test is inside the package because only reflect can make so many types.
func TestComponentLimit(t *testing.T) {
	w := NewWorld()
	for i := len(w.components); i < MaxComponents-1; i++ {
		w.component(reflect.ArrayOf(i, reflect.TypeFor[byte]()))
	}
	type last struct{ N int }
	e := NewSpawner[struct{ last }](w).Spawn(struct{ last }{last{7}})
	if q := NewQuery[last](w); !q.Contains(e) || NewAccessor[last](w).Get(e).N != 7 {
		t.Error("the last component that fits does not work")
	}

	type tooMany struct{}
	defer func() {
		if message := fmt.Sprint(recover()); !strings.Contains(message, "tooMany") || !strings.Contains(message, "256") {
			t.Errorf("got %q, want the type and the limit", message)
		}
	}()
	NewAccessor[tooMany](w)
}

func TestEqualQueriesShareOneListOfTables(t *testing.T) {
	w := NewWorld()
	for range 100 {
		NewQuery[int](w, Without[bool]())
		NewQuery[int](w, With[bool]())
	}
	if len(w.selections) != 2 {
		t.Errorf("the world keeps %d lists, want 2", len(w.selections))
	}
}
