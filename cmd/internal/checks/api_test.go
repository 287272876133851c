package checks

import (
	"flag"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/mullion/mullion/internal/testenv"
)

const apiFile = "docs/api.txt"

var record = flag.Bool("record", false, "add what is new to "+apiFile)

// Each line of the record is a fact that a program can rely on. An incompatible
// change makes one of them false.
func TestTheRecordedAPIIsKept(t *testing.T) {
	sh := testenv.Checkout(t)
	present := append(exportedFacts(sh), commandFacts(sh)...)
	recorded := strings.FieldsFunc(sh.Read(apiFile), func(r rune) bool { return r == '\n' || r == '\r' })
	slices.Sort(present)
	for _, fact := range recorded {
		if _, kept := slices.BinarySearch(present, fact); !kept {
			t.Errorf("incompatible change; this no longer holds: %s", fact)
		}
	}
	added := slices.DeleteFunc(present, func(fact string) bool { return slices.Contains(recorded, fact) })
	if *record {
		all := slices.Compact(slices.Sorted(slices.Values(append(recorded, added...))))
		sh.Write(apiFile, strings.Join(all, "\n")+"\n")
	} else if len(added) > 0 {
		t.Errorf("if this is to be kept for good, run `make api`:\n%s", strings.Join(added, "\n"))
	}
}

func exportedFacts(sh testenv.Shell) (facts []string) {
	exports, public := map[string]string{}, []string{}
	for line := range strings.Lines(sh.Run("go", "list", "-export", "-deps", "-f", "{{.ImportPath}} {{.Name}} {{.Export}}", "./ecs/...", "./engine/...", "./net/...", "./games/...")) {
		fields := strings.SplitN(strings.TrimSuffix(line, "\n"), " ", 3)
		exports[fields[0]] = fields[2]
		if strings.HasPrefix(fields[0], module) && !isInternal(fields[0]) && fields[1] != "main" && fields[2] != "" {
			public = append(public, fields[0])
		}
	}
	compiled := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })
	for _, path := range public {
		pkg, err := compiled.Import(path)
		if err != nil {
			sh.T.Fatal(err)
		}
		for _, name := range pkg.Scope().Names() {
			if object := pkg.Scope().Lookup(name); object.Exported() {
				facts = append(facts, objectFacts(strings.TrimPrefix(path, module+"/")+"."+name, object)...)
			}
		}
	}
	return facts
}

func isInternal(path string) bool { return strings.Contains(path+"/", "/internal/") }

func objectFacts(name string, object types.Object) []string {
	switch object := object.(type) {
	case *types.Const:
		return []string{fmt.Sprintf("%s const %s = %s", name, typeText(object.Type()), object.Val().ExactString())}
	case *types.TypeName:
		return typeFacts(name, types.Unalias(object.Type()))
	}
	return []string{name + " " + typeText(object.Type())}
}

func typeFacts(name string, t types.Type) (facts []string) {
	head := name + " type"
	if named, ok := t.(*types.Named); ok {
		for param := range named.TypeParams().TypeParams() {
			head += " [" + typeText(param.Constraint()) + "]"
		}
	}
	switch underlying := t.Underlying().(type) {
	case *types.Struct:
		facts = append(fieldFacts(name, underlying), head+" struct")
	case *types.Interface:
		// Others implement it, so even a new method breaks them, unless it is sealed.
		var methods []string
		for method := range underlying.Methods() {
			methods = append(methods, method.Name())
			if !method.Exported() {
				methods = []string{"sealed"}
				break
			}
		}
		facts = append(facts, head+" interface "+strings.Join(methods, " "))
	default:
		facts = append(facts, head+" "+typeText(underlying))
	}
	for _, receiver := range []types.Type{t, types.NewPointer(t)} {
		for method := range types.NewMethodSet(receiver).Methods() {
			onValue := types.NewMethodSet(t).Lookup(method.Obj().Pkg(), method.Obj().Name()) != nil
			if method.Obj().Exported() && onValue == (receiver == t) {
				kind := map[bool]string{true: " method ", false: " pointer method "}[onValue]
				facts = append(facts, name+"."+method.Obj().Name()+kind+typeText(method.Type()))
			}
		}
	}
	return facts
}

// fieldFacts includes the fields that are promoted from embedded structs.
func fieldFacts(name string, s *types.Struct) (facts []string) {
	for field := range s.Fields() {
		if field.Exported() {
			facts = append(facts, name+"."+field.Name()+" field "+typeText(field.Type()))
		}
		if inner, ok := field.Type().Underlying().(*types.Struct); ok && field.Embedded() {
			facts = append(facts, fieldFacts(name, inner)...)
		}
	}
	return facts
}

// typeText leaves out the names of parameters, which callers cannot depend on.
func typeText(t types.Type) string {
	signature, ok := t.(*types.Signature)
	if !ok {
		return types.TypeString(t, (*types.Package).Name)
	}
	text := "func"
	for param := range signature.TypeParams().TypeParams() {
		text += "[" + typeText(param) + " " + typeText(param.Constraint()) + "]"
	}
	for i, tuple := range []*types.Tuple{signature.Params(), signature.Results()} {
		var parts []string
		for v := range tuple.Variables() {
			parts = append(parts, typeText(v.Type()))
		}
		if i == 0 && signature.Variadic() {
			parts[len(parts)-1] = "..." + strings.TrimPrefix(parts[len(parts)-1], "[]")
		}
		if i == 0 || len(parts) > 0 {
			text += "(" + strings.Join(parts, ", ") + ")"
		}
	}
	return text
}

// commandFacts lists every command and flag, as --help gives them.
func commandFacts(sh testenv.Shell) (facts []string) {
	bin := sh.T.TempDir()
	sh.Run("go", "build", "-o", bin, "./cmd/mullion", "./cmd/vitrail")
	flags, commands := regexp.MustCompile(`(?m)^\s+(?:-\w, )?(--[\w\[\]-]+)`), regexp.MustCompile(`(?m)^  ([a-z][\w-]*(?: [a-z][\w-]*)*) `)
	var visit func(words ...string)
	visit = func(words ...string) {
		help := sh.Run(filepath.Join(bin, words[0]), append(slices.Clone(words[1:]), "--help")...)
		name := strings.Join(words, " ")
		if !strings.Contains(help, "Example") {
			sh.T.Errorf("%s --help shows no example", name)
		}
		_, flagList, _ := strings.Cut(help, "\nFlags:\n")
		for _, match := range flags.FindAllStringSubmatch(flagList, -1) {
			facts = append(facts, "$ "+name+" "+match[1])
		}
		_, commandList, _ := strings.Cut(help, "\nCommands:\n")
		for _, match := range commands.FindAllStringSubmatch(commandList, -1) {
			visit(append(words[:1:1], strings.Fields(match[1])...)...)
		}
	}
	visit("mullion")
	visit("vitrail")
	return facts
}
