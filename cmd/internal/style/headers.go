package main

import (
	"go/ast"
	"go/token"
)

// checkHeaders reports each if and switch that starts with anything but a declaration.
func checkHeaders(file *ast.File, report func(ast.Node, string)) {
	for node := range ast.Preorder(file) {
		var header ast.Stmt
		switch node := node.(type) {
		case *ast.IfStmt:
			header = node.Init
		case *ast.SwitchStmt:
			header = node.Init
		case *ast.TypeSwitchStmt:
			header = node.Init
		}
		assignment, ok := header.(*ast.AssignStmt)
		declares := ok && assignment.Tok == token.DEFINE
		if header != nil && !declares {
			report(header, "an if or switch header may only declare; put this on a line of its own")
		}
	}
}
