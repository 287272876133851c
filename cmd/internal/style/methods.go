package main

import (
	"fmt"
	"go/ast"
)

// maxMethods is where a type has too many jobs. Exported types are exempt, since
// released methods cannot be taken away.
const maxMethods = 40

// receiver identifies a type in the whole tree.
type receiver struct{ folder, pkg, name string }

// methodSets holds the names of each unexported type's methods. One that several
// platforms declare counts once.
type methodSets map[receiver]map[string]bool

// add counts a file's methods, and reports the first one past the limit.
func (sets methodSets) add(folder string, file *ast.File, report func(ast.Node, string)) {
	for _, declaration := range file.Decls {
		method, ok := declaration.(*ast.FuncDecl)
		if !ok || method.Recv == nil {
			continue
		}
		owner := receiver{folder, file.Name.Name, firstName(method.Recv.List[0].Type)}
		if ast.IsExported(owner.name) || sets[owner][method.Name.Name] {
			continue
		}
		if sets[owner] == nil {
			sets[owner] = map[string]bool{}
		}
		sets[owner][method.Name.Name] = true
		if len(sets[owner]) == maxMethods+1 {
			report(method, fmt.Sprintf("%s has more than %d methods; give some of its jobs to other types", owner.name, maxMethods))
		}
	}
}

// firstName returns T of a receiver's type, such as *T or T[K, V].
func firstName(t ast.Expr) string {
	for node := range ast.Preorder(t) {
		if name, ok := node.(*ast.Ident); ok {
			return name.Name
		}
	}
	return ""
}
