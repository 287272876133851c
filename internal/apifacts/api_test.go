package apifacts_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/mullion/mullion/internal/apifacts"
)

const declarations = `
type Cup struct { Size int; Next *Cup; OnFill func(*Cup, []Spoon) }
func (*Cup) Fill(Spoon, ...Kind) error { return nil }
func (Cup) Kind() Kind { return 0 }
type Spoon struct{ Length int }
type Kind uint8
type Shade uint8
type Pourer interface{ Pour(*Cup) }
type Box[T any] struct{ Item T }
func (*Box[T]) Swap(map[Kind]T) *Box[T] { return nil }
`

const functions = `
const Tall Kind = 2
func Pack[T any](*Cup, func() T) *Box[T] { return nil }
func Wash(cups ...*Cup) (clean Box[Cup]) { return }
`

const aliases = `
type Cup = moved.Cup
type Spoon = moved.Spoon
type Kind = moved.Kind
type Shade = moved.Shade
type Pourer = moved.Pourer
type Box[T any] = moved.Box[T]
`

const programHelp = `Usage: tea <command>

Flags:
  -h, --help    Show help.

Commands:
  brew [flags]
    Brew a pot.
`

const commandHelp = `Usage: tea brew

Flags:
  -m, --minutes=3    How long.
      --milk         With milk.
`

// fixture is a module with the package kitchen, which may import one other.
type fixture struct{ kitchen, movedPath, moved, commandHelp string }

var released = fixture{kitchen: declarations + functions, commandHelp: commandHelp}

func movedTo(path string) fixture {
	return fixture{`import moved "m/` + path + `"` + aliases + functions, path, declarations, commandHelp}
}

type onePackage struct{ *types.Package }

func (p onePackage) Import(string) (*types.Package, error) { return p.Package, nil }

func (f fixture) api(t *testing.T) *apifacts.API {
	t.Helper()
	var packages []*types.Package
	var config types.Config
	compile := func(folder, source string) {
		files := token.NewFileSet()
		file, err := parser.ParseFile(files, folder, "package "+path.Base(folder)+"\n"+source, 0)
		if err != nil {
			t.Fatal(err)
		}
		pkg, err := config.Check("m/"+folder, files, []*ast.File{file}, nil)
		if err != nil {
			t.Fatal(err)
		}
		packages, config.Importer = append(packages, pkg), onePackage{pkg}
	}
	if f.moved != "" {
		compile(f.movedPath, f.moved)
	}
	compile("kitchen", f.kitchen)
	api := apifacts.Of("m", packages)
	api.AddFlags("tea", func(command ...string) string {
		if len(command) == 0 {
			return programHelp
		}
		return f.commandHelp
	})
	return api
}

// replace changes the one place in the fixture that has old.
func (f fixture) replace(t *testing.T, old, with string) fixture {
	t.Helper()
	if n := strings.Count(f.kitchen+f.moved+f.commandHelp, old); n != 1 {
		t.Fatalf("the fixture has %q %d times", old, n)
	}
	change := strings.NewReplacer(old, with).Replace
	return fixture{change(f.kitchen), f.movedPath, change(f.moved), change(f.commandHelp)}
}

func TestATypeMayMoveBehindAnAlias(t *testing.T) {
	record := released.api(t).Unrecorded(nil)
	for _, path := range []string{"pantry", "internal/pantry", "internal/kitchen"} {
		api := movedTo(path).api(t)
		if broken, merged := api.Broken(record), api.Merged(record); broken != nil || merged != nil {
			t.Errorf("a move to %s breaks %q and merges %q", path, broken, merged)
		}
		added := api.Unrecorded(record)
		if (len(added) > 0) != (path == "pantry") {
			t.Errorf("a move to %s adds %q", path, added)
		}
		for _, line := range added {
			if !strings.HasPrefix(line, "pantry.") {
				t.Errorf("a move to %s records an old fact again: %s", path, line)
			}
		}
	}
}

func TestTheRecordNamesAnInternalTypeByItsPublicAlias(t *testing.T) {
	if got, want := movedTo("internal/pantry").api(t).Unrecorded(nil), released.api(t).Unrecorded(nil); !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestHarmlessChangesBreakNothing(t *testing.T) {
	record := released.api(t).Unrecorded(nil)
	for old, with := range map[string]string{
		"Length int":          "Length, Width int",
		"cups ...*Cup":        "dishes ...*moved.Cup",
		"type Shade uint8":    "type Shade uint8; func (Shade) Dark() bool { return true }",
		"{ Pour(*Cup) }":      "{ Pour(handle) }; type handle = *mug; type mug = Cup",
		"--milk         With": "--lemon  With lemon.\n      --milk  With",
	} {
		if broken := movedTo("pantry").replace(t, old, with).api(t).Broken(record); broken != nil {
			t.Errorf("%q breaks %q", with, broken)
		}
	}
}

type change struct{ name, old, with, broken string }

func TestRealBreaksAreCaughtWhetherOrNotTheTypeHasMoved(t *testing.T) {
	anywhere := []change{
		{"a removed field", "Size int; ", "", "kitchen.Cup.Size field int"},
		{"a changed field", "Next *Cup", "Next *Spoon", "kitchen.Cup.Next field *kitchen.Cup"},
		{"a changed callback", "[]Spoon)", "[]Cup)", "kitchen.Cup.OnFill field func(*kitchen.Cup, []kitchen.Spoon)"},
		{"a field moved into an embedded struct", "struct{ Length int }", "struct{ Handle }; type Handle struct{ Length int }", "kitchen.Spoon.Length field int"},
		{"a removed method", ") Fill(", ") fill(", "kitchen.Cup.Fill pointer method func(kitchen.Spoon, ...kitchen.Kind)(error)"},
		{"a changed parameter", "...Kind", "...Shade", "kitchen.Cup.Fill pointer method func(kitchen.Spoon, ...kitchen.Kind)(error)"},
		{"a method that needs a pointer", "(Cup) Kind", "(*Cup) Kind", "kitchen.Cup.Kind method func()(kitchen.Kind)"},
		{"a changed generic method", "map[Kind]T", "map[Shade]T", "kitchen.Box.Swap pointer method func(map[kitchen.Kind]T)(*kitchen.Box[T])"},
		{"a method added to an interface", "Pour(*Cup)", "Pour(*Cup); Stop()", "kitchen.Pourer type interface Pour"},
		{"a sealed interface", "Pour(*Cup)", "Pour(*Cup); seal()", "kitchen.Pourer type interface Pour"},
		{"a narrower constraint", "Pack[T any]", "Pack[T comparable]", "kitchen.Pack func[T any](*kitchen.Cup, func()(T))(*kitchen.Box[T])"},
		{"a changed result", "clean Box[Cup]", "clean Box[Spoon]", "kitchen.Wash func(...*kitchen.Cup)(kitchen.Box[kitchen.Cup])"},
		{"a changed constant", "Kind = 2", "Kind = 3", "kitchen.Tall const kitchen.Kind = 2"},
		{"a changed underlying type", "Shade uint8", "Shade uint16", "kitchen.Shade type uint8"},
		{"a removed flag", "      --milk         With milk.\n", "", "$ tea brew --milk"},
		{"a renamed flag", "--minutes", "--time", "$ tea brew --minutes"},
	}
	ofAliases := []change{
		{"an alias of another struct", "Spoon = moved.Spoon", "Spoon = moved.Cup", "kitchen.Spoon.Length field int"},
		{"an alias of a twin", "type Spoon = moved.Spoon", "type Spoon = twin; type twin struct{ Length int }", "kitchen.Cup.Fill pointer method func(kitchen.Spoon, ...kitchen.Kind)(error)"},
		{"a new type in place of an alias", "Kind = moved.Kind", "Kind moved.Kind", "kitchen.Cup.Kind method func()(kitchen.Kind)"},
		{"an alias of a basic type", "Shade = moved.Shade", "Shade = uint8", "kitchen.Shade type uint8"},
		{"an alias with other arguments", "= moved.Box[T]", "= moved.Box[[]T]", "kitchen.Box.Item field T"},
		{"no alias", "type Pourer = moved.Pourer", "", "kitchen.Pourer type interface Pour"},
	}
	record := released.api(t).Unrecorded(nil)
	for base, changes := range map[fixture][]change{
		released:                   anywhere,
		movedTo("pantry"):          slices.Concat(anywhere, ofAliases),
		movedTo("internal/pantry"): slices.Concat(anywhere, ofAliases),
	} {
		for _, c := range changes {
			if broken := base.replace(t, c.old, c.with).api(t).Broken(record); !slices.Contains(broken, c.broken) {
				t.Errorf("%s (moved to %q) should break %q, and breaks %q", c.name, base.movedPath, c.broken, broken)
			}
		}
	}
}

func TestTwoTypesMayNotBecomeOne(t *testing.T) {
	api := movedTo("pantry").replace(t, "Shade = moved.Shade", "Shade = moved.Kind").api(t)
	if got := api.Merged(released.api(t).Unrecorded(nil)); !slices.Equal(got, [][2]string{{"kitchen.Kind", "kitchen.Shade"}}) {
		t.Errorf("got %q", got)
	}
}
