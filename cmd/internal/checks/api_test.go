package checks

import (
	"flag"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mullion/mullion/internal/apifacts"
	"github.com/mullion/mullion/internal/testenv"
)

const apiFile = "docs/api.txt"

var record = flag.Bool("record", false, "add what is new to "+apiFile)

// Each line of the record is a fact that a program can rely on. An incompatible
// change makes one of them false.
func TestTheRecordedAPIIsKept(t *testing.T) {
	sh := testenv.Checkout(t)
	present := apifacts.Of(module, compiledPackages(sh))
	for _, program := range []string{"mullion", "vitrail"} {
		present.AddFlags(helpOf(sh, program))
	}
	recorded := splitLines(sh.Read(apiFile))
	for _, fact := range present.Broken(recorded) {
		t.Errorf("incompatible change; this no longer holds: %s", fact)
	}
	added := present.Unrecorded(recorded)
	if *record && !t.Failed() {
		all := slices.Compact(slices.Sorted(slices.Values(append(recorded, added...))))
		sh.Write(apiFile, strings.Join(all, "\n")+"\n")
	} else if len(added) > 0 {
		t.Errorf("if this is to be kept for good, run `make api`:\n%s", strings.Join(added, "\n"))
	}

	// The record could have been edited to fit a change. The release's copy cannot.
	t.Run("as released", func(t *testing.T) {
		sh := testenv.Checkout(t)
		needHistory(sh)
		released := splitLines(sh.Run("git", "show", release+":"+apiFile))
		for _, fact := range released {
			if !slices.Contains(recorded, fact) {
				t.Errorf("%s has lost a line of the release: %s", apiFile, fact)
			}
		}
		for _, fact := range present.Broken(released) {
			t.Errorf("this held in the release, and does not now: %s", fact)
		}
		for _, names := range present.Merged(released) {
			t.Errorf("these were different types in the release: %s", names)
		}
	})
}

func splitLines(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' })
}

// compiledPackages returns the module's libraries, the internal ones too.
func compiledPackages(sh testenv.Shell) (packages []*types.Package) {
	exports, ours := map[string]string{}, []string{}
	for line := range strings.Lines(sh.Run("go", "list", "-export", "-deps", "-f", "{{.ImportPath}} {{.Name}} {{.Export}}", "./ecs/...", "./engine/...", "./net/...", "./games/...")) {
		fields := strings.SplitN(strings.TrimSuffix(line, "\n"), " ", 3)
		exports[fields[0]] = fields[2]
		if strings.HasPrefix(fields[0], module) && fields[1] != "main" && fields[2] != "" {
			ours = append(ours, fields[0])
		}
	}
	compiled := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })
	for _, path := range ours {
		pkg, err := compiled.Import(path)
		if err != nil {
			sh.T.Fatal(err)
		}
		packages = append(packages, pkg)
	}
	return packages
}

// helpOf builds a program, and returns its name and a way to ask it for --help.
func helpOf(sh testenv.Shell, program string) (string, func(command ...string) string) {
	bin := sh.T.TempDir()
	sh.Run("go", "build", "-o", bin, "./cmd/"+program)
	return program, func(command ...string) string {
		help := sh.Run(filepath.Join(bin, program), append(slices.Clone(command), "--help")...)
		if !strings.Contains(help, "Example") {
			sh.T.Errorf("%s %s --help shows no example", program, strings.Join(command, " "))
		}
		return help
	}
}
