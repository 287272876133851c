package apifacts

import (
	"cmp"
	"fmt"
	"go/types"
	"strings"
)

func (a *API) addObject(name string, object types.Object) {
	switch object := object.(type) {
	case *types.Const:
		a.add(fmt.Sprintf("%s const %s = %s", name, typeText(object.Type()), object.Val().ExactString()))
	case *types.TypeName:
		a.addType(name, object.Type())
	default:
		a.add(name + " " + typeText(object.Type()))
	}
}

func (a *API) addType(name string, declared types.Type) {
	t := types.Unalias(declared)
	a.types[name] = t
	head := name + " type"
	for param := range typeParams(declared).TypeParams() {
		head += " [" + typeText(param.Constraint()) + "]"
	}
	if _, defined := t.(*types.Named); !defined {
		head += " alias"
	}
	switch underlying := t.Underlying().(type) {
	case *types.Struct:
		a.add(head + " struct")
		a.addFields(name, underlying, "")
	case *types.Interface:
		a.add(head + " interface " + methodNames(underlying))
	default:
		a.add(head + " " + typeText(underlying))
	}
	onValue := types.NewMethodSet(t)
	for method := range onValue.Methods() {
		if method.Obj().Exported() {
			a.add(name + "." + method.Obj().Name() + " method " + typeText(method.Type()))
		}
	}
	for method := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		if method.Obj().Exported() && onValue.Lookup(method.Obj().Pkg(), method.Obj().Name()) == nil {
			a.add(name + "." + method.Obj().Name() + " pointer method " + typeText(method.Type()))
		}
	}
}

// typeParams returns a generic alias's own parameters, or else those of the type behind it.
func typeParams(t types.Type) *types.TypeParamList {
	if alias, ok := t.(*types.Alias); ok && alias.TypeParams().Len() > 0 {
		return alias.TypeParams()
	}
	if named, ok := types.Unalias(t).(*types.Named); ok {
		return named.TypeParams()
	}
	return nil
}

// methodNames makes the whole list one fact, because others implement an interface,
// and a new method breaks them. Nobody else can implement a sealed one.
func methodNames(t *types.Interface) string {
	var names []string
	for method := range t.Methods() {
		if !method.Exported() {
			return "sealed"
		}
		names = append(names, method.Name())
	}
	return strings.Join(names, " ")
}

// addFields includes the fields that are promoted from embedded structs. For those,
// through names the outermost embedded field.
func (a *API) addFields(name string, s *types.Struct, through string) {
	for field := range s.Fields() {
		subject := name + "." + field.Name()
		if field.Exported() {
			a.facts[a.resolve(subject+" field "+typeText(field.Type()))] = through
		}
		if inner, ok := field.Type().Underlying().(*types.Struct); ok && field.Embedded() {
			a.addFields(name, inner, cmp.Or(through, subject))
		}
	}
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
