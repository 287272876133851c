// Package apifacts turns a module's exported names and its programs' flags into
// lines of text, each a fact that a user can rely on, and says which lines of an
// older record have stopped being true. docs/api.txt is such a record.
//
// A line is a subject, a space, and what is true of the subject:
//
//	engine.Match.Options field map[string]string
//	$ mullion serve --listen
//
// Lines are compared with their aliases resolved, so a type may move to another
// package if an alias stays behind.
package apifacts

import (
	"go/types"
	"regexp"
	"slices"
	"strings"
)

// API is what is true of a module.
type API struct {
	aliases aliases
	types   map[string]types.Type // by the subject that names each
	// The keys are resolved lines. That of a promoted field has the subject of the
	// embedded field as its value.
	facts map[string]string
}

// Of describes the public ones among a module's packages. Pass the internal ones
// too, for their aliases.
func Of(module string, packages []*types.Package) *API {
	a := &API{aliases: aliasesOf(packages), types: map[string]types.Type{}, facts: map[string]string{}}
	for _, pkg := range packages {
		for _, name := range pkg.Scope().Names() {
			if object := pkg.Scope().Lookup(name); isPublic(object) {
				a.addObject(strings.TrimPrefix(pkg.Path(), module+"/")+"."+name, object)
			}
		}
	}
	return a
}

func isPublic(object types.Object) bool {
	return object.Exported() && (object.Pkg() == nil || !strings.Contains(object.Pkg().Path()+"/", "/internal/"))
}

func (a *API) add(line string) { a.facts[a.resolve(line)] = "" }

// resolve respells the types in a line, and leaves its subject and a constant's value.
func (a *API) resolve(line string) string {
	subject, rest, _ := strings.Cut(line, " ")
	described, _, _ := strings.Cut(rest, " = ")
	return subject + " " + a.aliases.resolve(described) + rest[len(described):]
}

var (
	flagInHelp    = regexp.MustCompile(`(?m)^\s+(?:-\w, )?(--[\w\[\]-]+)`)
	commandInHelp = regexp.MustCompile(`(?m)^  ([a-z][\w-]*(?: [a-z][\w-]*)*) `)
)

// AddFlags adds every flag of a program and of its commands. help returns what
// --help prints after the words of a command.
func (a *API) AddFlags(program string, help func(command ...string) string) {
	var visit func(command []string)
	visit = func(command []string) {
		text := help(command...)
		_, flags, _ := strings.Cut(text, "\nFlags:\n")
		for _, found := range flagInHelp.FindAllStringSubmatch(flags, -1) {
			a.add(strings.Join(slices.Concat([]string{"$", program}, command, found[1:]), " "))
		}
		_, commands, _ := strings.Cut(text, "\nCommands:\n")
		for _, found := range commandInHelp.FindAllStringSubmatch(commands, -1) {
			visit(strings.Fields(found[1]))
		}
	}
	visit(nil)
}

// Broken returns the lines of a record that do not hold. A field that has moved
// into a newly embedded struct is one of them, since a literal cannot name it.
func (a *API) Broken(record []string) (lines []string) {
	for _, line := range record {
		embedded, holds := a.facts[a.resolve(line)]
		if !holds || embedded != "" && !mentions(record, embedded+" field") {
			lines = append(lines, line)
		}
	}
	return lines
}

func mentions(record []string, start string) bool {
	return slices.ContainsFunc(record, func(line string) bool { return strings.HasPrefix(line, start+" ") })
}

// Unrecorded returns the facts that a record lacks, in order.
func (a *API) Unrecorded(record []string) (lines []string) {
	recorded := map[string]bool{}
	for _, line := range record {
		recorded[a.resolve(line)] = true
	}
	for line := range a.facts {
		if !recorded[line] {
			lines = append(lines, line)
		}
	}
	slices.Sort(lines)
	return lines
}

// Merged returns the pairs of a record's types that are one type today. If they were
// two, a switch with a case for each has stopped compiling. A record does not say
// which names were aliases of each other, so it suits only one that had none.
func (a *API) Merged(record []string) (pairs [][2]string) {
	var seen []string
	for _, line := range record {
		name, _, _ := strings.Cut(line, " ")
		if a.types[name] == nil {
			continue
		}
		for _, earlier := range seen {
			if types.Identical(a.types[earlier], a.types[name]) {
				pairs = append(pairs, [2]string{earlier, name})
			}
		}
		seen = append(seen, name)
	}
	return pairs
}
