package main

import (
	"fmt"
	"strings"
)

// parameters lists a kernel's arguments, with arrays written as array says.
func (k *kernel) parameters(array string) string {
	var list []string
	for _, a := range k.args {
		if a.use == shared {
			list = append(list, a.name+" *"+a.typ)
		} else {
			list = append(list, a.name+" "+array+a.typ)
		}
	}
	return strings.Join(list, ", ")
}

// arguments passes a kernel's arguments on, with arrays written by the format array.
func (k *kernel) arguments(array string) string {
	var list []string
	for _, a := range k.args {
		if a.use == shared {
			list = append(list, a.name)
		} else {
			list = append(list, fmt.Sprintf(array, a.name))
		}
	}
	return strings.Join(list, ", ")
}

// dispatch writes the functions that choose between the two forms of each kernel.
func dispatch(kernels []*kernel, amd64 bool) string {
	var b strings.Builder
	if !amd64 {
		b.WriteString(header + "//go:build !amd64 || purego\n\npackage solver\n\n")
		b.WriteString("// HasVectors reports whether this processor runs the kernels in assembly.\nfunc HasVectors() bool { return false }\n")
		for _, k := range kernels {
			fmt.Fprintf(&b, "\nfunc %s(_ bool, %s) {\n%[1]sGo(%[3]s)\n}\n", k.name, k.parameters("[]"), k.arguments("%s"))
		}
		return b.String()
	}
	b.WriteString(header + "//go:build !purego\n\npackage solver\n\nimport \"golang.org/x/sys/cpu\"\n\n")
	b.WriteString("// HasVectors reports whether this processor runs the kernels in assembly.\nfunc HasVectors() bool { return cpu.X86.HasAVX2 }\n")
	for _, k := range kernels {
		fmt.Fprintf(&b, "\nfunc %s(vectors bool, %s) {\nif n := len(%s); vectors && n > 0 {\n%[1]sAVX2(%[4]s, n)\n} else {\n%[1]sGo(%[5]s)\n}\n}\n",
			k.name, k.parameters("[]"), k.args[0].name, k.arguments("&%s[0]"), k.arguments("%s"))
		fmt.Fprintf(&b, "\n//go:noescape\nfunc %sAVX2(%s, n int)\n", k.name, k.parameters("*"))
	}
	return b.String()
}

// portable writes each kernel as a loop over the lanes in use.
func portable(kernels []*kernel) string {
	var b strings.Builder
	b.WriteString(header + "package solver\n\nimport \"github.com/mullion/mullion/engine/physics/internal/geom\"\n")
	for _, k := range kernels {
		first := k.args[0]
		fmt.Fprintf(&b, "\n// %sGo %s\nfunc %[1]sGo(%[3]s) {\nfor n := range %s {\n", k.name, k.doc, k.parameters("[]"), first.name)
		for _, a := range k.args {
			if a.use == each {
				fmt.Fprintf(&b, "%s := &%[1]s[n]\n", a.name)
			}
		}
		if first.typ == "Lanes" {
			b.WriteString("for i := range Width {\n")
		} else {
			fmt.Fprintf(&b, "for i := range min(%s.Count, Width) {\n", first.name)
		}
		for _, v := range k.needed() {
			b.WriteString(v.statement())
		}
		b.WriteString("}\n}\n}\n")
	}
	return b.String()
}

// String is the value as an operand in Go.
func (v *value) String() string {
	switch {
	case v.op == opConstant:
		return fmt.Sprint(v.number)
	case v.op != opField && v.op != opStore:
		return fmt.Sprint("v", v.id)
	case v.field == "":
		return v.of.name + "[i]"
	}
	return v.of.name + "." + v.field + "[i]"
}

func (v *value) statement() string {
	switch v.op {
	case opField, opConstant:
		return ""
	case opStore:
		return fmt.Sprintf("%v = %v\n", v, v.in[0])
	case opGather:
		return fmt.Sprintf("%v := &%s[%s.%s[i]]\n", v, v.rows.name, v.of.name, v.field)
	case opColumn:
		return fmt.Sprintf("%v := %v.%s\n", v, v.in[0], v.in[0].columns[v.column])
	case opScatter:
		text := fmt.Sprintf("%v := &%s[%s.%s[i]]\n", v, v.rows.name, v.of.name, v.field)
		for i, in := range v.in {
			if in.op != opColumn {
				text += fmt.Sprintf("%v.%s = %v\n", v, v.columns[i], in)
			}
		}
		return text
	default:
		form := map[opcode]string{
			opAdd: "%v + %v", opSub: "%v - %v", opMul: "float32(%v * %v)", opDiv: "float32(%v / %v)",
			opMin: "geom.Min(%v, %v)", opMax: "geom.Max(%v, %v)", opLess: "%v < %v",
			opNeg: "-%v", opAbs: "geom.Abs(%v)", opPick: "pick(%v, %v, %v)",
		}[v.op]
		operands := []any{v}
		for _, in := range v.in {
			operands = append(operands, in)
		}
		return fmt.Sprintf("%v := "+form+"\n", operands...)
	}
}
