package apifacts

import (
	"cmp"
	"go/types"
	"regexp"
	"slices"
)

var qualifiedName = regexp.MustCompile(`\w+\.\w+`)

// aliases gives all the names of one type a single spelling. Names are written as
// in a record: the package's name, a dot, and the type's.
type aliases struct {
	target map[string]string // what each alias stands for
	// A public alias of each type that users cannot name otherwise. It goes into the
	// record, so that the type behind it is free to move or be renamed.
	public map[string]string
}

func aliasesOf(packages []*types.Package) aliases {
	all := aliases{target: map[string]string{}, public: map[string]string{}}
	for _, pkg := range packages {
		for _, name := range pkg.Scope().Names() {
			if declared, ok := pkg.Scope().Lookup(name).(*types.TypeName); ok && declared.IsAlias() {
				all.add(declared)
			}
		}
	}
	return all
}

func (all aliases) add(declared *types.TypeName) {
	alias := declared.Type().(*types.Alias)
	name := nameOf(declared)
	if named, ok := types.Unalias(alias).(*types.Named); ok && passesParamsOn(alias, named) {
		target := nameOf(named.Obj())
		all.target[name] = target
		if isPublic(declared) && !isPublic(named.Obj()) {
			all.public[target] = cmp.Or(all.public[target], name)
		}
	} else if alias.TypeParams().Len() == 0 {
		all.target[name] = typeText(types.Unalias(alias))
	}
}

func nameOf(declared *types.TypeName) string {
	if declared.Pkg() == nil {
		return declared.Name()
	}
	return declared.Pkg().Name() + "." + declared.Name()
}

// passesParamsOn reports whether alias[A, B] is named[A, B], or neither has parameters.
func passesParamsOn(alias *types.Alias, named *types.Named) bool {
	if alias.TypeParams().Len() != named.TypeArgs().Len() {
		return false
	}
	for i := range alias.TypeParams().Len() {
		if !types.Identical(alias.TypeParams().At(i), named.TypeArgs().At(i)) {
			return false
		}
	}
	return true
}

func (all aliases) resolve(text string) string {
	return qualifiedName.ReplaceAllStringFunc(text, func(name string) string {
		// Packages may share a name, so an alias can be spelled like its target.
		if target, ok := all.target[name]; ok && !slices.Contains(qualifiedName.FindAllString(target, -1), name) {
			return all.resolve(target)
		}
		return cmp.Or(all.public[name], name)
	})
}
