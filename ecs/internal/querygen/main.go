// Command querygen writes query2.go to query8.go of package ecs, from
// query.tmpl, into the current directory. Run it with go generate ./ecs.
package main

import (
	"bytes"
	_ "embed"
	"fmt"
	"go/format"
	"os"
	"strings"
	"text/template"
)

const (
	minWidth, maxWidth = 2, 8
	// The compiler keeps a struct of at most this many pointers in registers.
	maxRegisterFields = 4
)

//go:embed query.tmpl
var source string

func main() {
	if err := write(); err != nil {
		fmt.Fprintln(os.Stderr, "querygen:", err)
		os.Exit(1)
	}
}

func write() error {
	files, err := generate()
	if err != nil {
		return err
	}
	for name, code := range files {
		if err := os.WriteFile(name, code, 0o644); err != nil {
			return err
		}
	}
	return nil
}

// generate returns the contents of each file, by name.
func generate() (map[string][]byte, error) {
	query, err := template.New("query.tmpl").Parse(source)
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	for n := width(minWidth); n <= maxWidth; n++ {
		var code bytes.Buffer
		if err := query.Execute(&code, n); err != nil {
			return nil, err
		}
		name := fmt.Sprintf("query%d.go", n)
		files[name], err = format.Source(code.Bytes())
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return files, nil
}

// A width is the number of components that a query yields. The template calls
// its methods.
type width int

// Word spells the number.
func (n width) Word() string {
	return strings.Fields("zero one two three four five six seven eight")[n]
}

// Wide reports whether a row is too large for the compiler to keep in registers.
func (n width) Wide() bool { return n > maxRegisterFields }

// List repeats a pattern for each component, with commas between. In the
// pattern, $T is the component's type parameter, $v its variable and $i its index.
func (n width) List(pattern string) string { return strings.Join(n.repeat(pattern), ", ") }

// Lines is List with a line for each component.
func (n width) Lines(pattern string) string { return strings.Join(n.repeat(pattern), "\n") }

// Prose lists the type parameters as a sentence does.
func (n width) Prose() string { return (n - 1).List("$T") + " and " + n.repeat("$T")[n-1] }

func (n width) repeat(pattern string) []string {
	items := make([]string, n)
	for i := range items {
		letter := string(rune('A' + i))
		items[i] = strings.NewReplacer("$T", letter, "$v", strings.ToLower(letter), "$i", fmt.Sprint(i)).Replace(pattern)
	}
	return items
}
