package main

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
)

func findingsIn(t *testing.T, files map[string]string) []string {
	t.Helper()
	tree := fstest.MapFS{}
	for name, source := range files {
		tree[name] = &fstest.MapFile{Data: []byte(source)}
	}
	findings, err := check(tree)
	if err != nil {
		t.Fatal(err)
	}
	return findings
}

func TestAHeaderMayOnlyDeclare(t *testing.T) {
	for statement, want := range map[string]int{
		"if r.wait(); done {}":                     1,
		"if err = run(); err != nil {}":            1,
		"if n++; n > 3 {}":                         1,
		"if n += 2; n > 3 {}":                      1,
		"if c <- 1; done {}":                       1,
		"if <-c; done {}":                          1,
		"if done {} else if n = 1; ready {}":       1,
		"switch n = next(); n {}":                  1,
		"switch step(); v := x.(type) {}":          1,
		"go func() { if a, b = b, a; a < b {} }()": 1,
		"if err := run(); err != nil {}":           0,
		"switch n := next(); n {}":                 0,
		"switch v := x.(type) {}":                  0,
		"for n = 0; n < 3; n++ {}":                 0,
	} {
		// No build includes this file, and it is read all the same.
		source := "//go:build voice && !voice\npackage p\nfunc f() {\n" + statement + "\n}"
		got := findingsIn(t, map[string]string{"p/f_plan9_test.go": source})
		if len(got) != want || want == 1 && !strings.HasPrefix(got[0], "p/f_plan9_test.go:4:") {
			t.Errorf("%s: got %q, want %d", statement, got, want)
		}
	}
}

func TestAnUnexportedTypeHasFortyMethodsAtMost(t *testing.T) {
	methods := func(receiver string, first, last int) string {
		source := "package p\n"
		for i := first; i <= last; i++ {
			source += fmt.Sprintf("func (%s) m%d() {}\n", receiver, i)
		}
		return source
	}
	for name, c := range map[string]struct {
		files map[string]string
		want  int
	}{
		"forty":                {map[string]string{"a.go": methods("pot", 1, 40)}, 0},
		"one more elsewhere":   {map[string]string{"a.go": methods("pot", 1, 40), "b_js.go": methods("p *pot", 41, 41)}, 1},
		"generic":              {map[string]string{"a.go": methods("p *pot[K, V]", 1, 90)}, 1},
		"exported":             {map[string]string{"a.go": methods("Pot", 1, 90)}, 0},
		"one for each system":  {map[string]string{"a_js.go": methods("pot", 1, 40), "a_linux.go": methods("pot", 1, 40)}, 0},
		"two of the same name": {map[string]string{"a/a.go": methods("pot", 1, 30), "b/b.go": methods("pot", 31, 60)}, 0},
	} {
		if got := findingsIn(t, c.files); len(got) != c.want {
			t.Errorf("%s: got %q, want %d", name, got, c.want)
		}
	}
}
