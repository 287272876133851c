package main

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
)

const (
	registers = 16
	lanes     = 8
	laneBytes = 32
	signBit   = 1 << 31
	// The bundles of a large world are not in the cache, so each turn of a loop asks for a later one.
	bundleBytes, loadBytes, lineBytes, bundlesAhead = 576, 192, 64, 16
)

// A cell is eight numbers, in a register, in memory or in both.
type cell struct {
	register int // or -1
	memory   string
	uses     []int // the instructions still to read it
}

// An instruction's text names its result as {d} and its inputs as {0}, {1} and {2}; {xd} and {x0} are their low halves.
type instruction struct {
	text string
	out  *cell
	in   []*cell
	// direct is the input that may be read straight from memory, or -1.
	direct int
}

// An assembler turns one kernel into instructions, and then gives their cells registers.
type assembler struct {
	k         *kernel
	constants map[uint32]bool
	code      []instruction
	held      [registers]*cell
	spills    int
	text      strings.Builder
}

func assembly(kernels []*kernel) string {
	var b strings.Builder
	b.WriteString(header + "//go:build !purego\n\n#include \"go_asm.h\"\n#include \"textflag.h\"\n")
	constants := map[uint32]bool{}
	for _, k := range kernels {
		a := assembler{k: k, constants: constants}
		a.translate()
		a.allocate()
		a.write(&b)
	}
	for _, bits := range slices.Sorted(maps.Keys(constants)) {
		b.WriteString("\n")
		for offset := 0; offset < laneBytes; offset += 8 {
			fmt.Fprintf(&b, "DATA all%08x<>+%d(SB)/8, $0x%08[1]x%08[1]x\n", bits, offset)
		}
		fmt.Fprintf(&b, "GLOBL all%08x<>(SB), RODATA|NOPTR, $%d\n", bits, laneBytes)
	}
	return b.String()
}

func (a *assembler) pointer(of *arg) string {
	return []string{"DI", "SI", "DX", "R8", "R9", "R10"}[slices.Index(a.k.args, of)]
}

func (a *assembler) address(v *value) string {
	if v.field == "" {
		return "(" + a.pointer(v.of) + ")"
	}
	return fmt.Sprintf("%s_%s(%s)", v.of.typ, v.field, a.pointer(v.of))
}

func (a *assembler) constant(bits uint32) *cell {
	a.constants[bits] = true
	return &cell{register: -1, memory: fmt.Sprintf("all%08x<>(SB)", bits)}
}

func (a *assembler) compute(text string, direct int, in ...*cell) *cell {
	out := &cell{register: -1}
	a.code = append(a.code, instruction{text, out, in, direct})
	return out
}

func (a *assembler) binary(name string, x, y *cell) *cell {
	return a.compute(name+" {1}, {0}, {d}", 1, x, y)
}

// locate returns the instructions that find a lane's row, and then its address.
func (a *assembler) locate(v *value, lane int) (find, address string) {
	return fmt.Sprintf("MOVL %s_%s+%d(%s), AX\n\tSHLQ $4, AX\n\t", v.of.typ, v.field, 4*lane, a.pointer(v.of)),
		"(" + a.pointer(v.rows) + ")(AX*1)"
}

// transpose turns four rows into four columns, in each half of the registers.
func (a *assembler) transpose(r [4]*cell) [4]*cell {
	const lows, highs = "VSHUFPS $0x44,", "VSHUFPS $0xee,"
	low01, low23 := a.binary("VUNPCKLPS", r[0], r[1]), a.binary("VUNPCKLPS", r[2], r[3])
	high01, high23 := a.binary("VUNPCKHPS", r[0], r[1]), a.binary("VUNPCKHPS", r[2], r[3])
	return [4]*cell{
		a.binary(lows, low01, low23), a.binary(highs, low01, low23),
		a.binary(lows, high01, high23), a.binary(highs, high01, high23),
	}
}

// gather loads rows and transposes them, which is several times as fast as the processor's own gather.
func (a *assembler) gather(v *value) [4]*cell {
	var rows [4]*cell
	for i := range rows {
		findLow, low := a.locate(v, i)
		findHigh, high := a.locate(v, i+lanes/2)
		rows[i] = a.compute(findLow+"VMOVUPS "+low+", {xd}\n\t"+findHigh+"VINSERTF128 $1, "+high+", {d}, {d}", -1)
	}
	return a.transpose(rows)
}

func (a *assembler) scatter(v *value, columns [4]*cell) {
	for i, r := range a.transpose(columns) {
		findLow, low := a.locate(v, i)
		findHigh, high := a.locate(v, i+lanes/2)
		text := findLow + "VMOVUPS {x0}, " + low + "\n\t" + findHigh + "VEXTRACTF128 $1, {0}, " + high
		a.code = append(a.code, instruction{text, nil, []*cell{r}, -1})
	}
}

func (a *assembler) translate() {
	cells, gathered := map[*value]*cell{}, map[*value][4]*cell{}
	for _, v := range a.k.needed() {
		var in []*cell
		for _, operand := range v.in {
			in = append(in, cells[operand])
		}
		switch v.op {
		case opField:
			cells[v] = &cell{register: -1, memory: a.address(v)}
		case opConstant:
			cells[v] = a.constant(math.Float32bits(v.number))
		case opStore:
			a.code = append(a.code, instruction{"VMOVUPS {0}, " + a.address(v), nil, in, -1})
		case opGather:
			gathered[v] = a.gather(v)
		case opColumn:
			cells[v] = gathered[v.in[0]][v.column]
		case opScatter:
			a.scatter(v, [4]*cell(in))
		case opNeg:
			cells[v] = a.binary("VXORPS", in[0], a.constant(signBit))
		case opAbs:
			cells[v] = a.binary("VANDPS", in[0], a.constant(signBit-1))
		case opPick:
			cells[v] = a.compute("VBLENDVPS {0}, {1}, {2}, {d}", 1, in...)
		default:
			if (v.op == opAdd || v.op == opMul) && in[0].memory != "" {
				slices.Reverse(in)
			}
			cells[v] = a.binary(map[opcode]string{
				opAdd: "VADDPS", opSub: "VSUBPS", opMul: "VMULPS", opDiv: "VDIVPS",
				opMin: "VMINPS", opMax: "VMAXPS", opLess: "VCMPPS $1,",
			}[v.op], in[0], in[1])
		}
	}
}

// allocate writes the instructions whose results are used, with registers in place of cells.
func (a *assembler) allocate() {
	for i, ins := range slices.Backward(a.code) {
		if ins.out == nil || len(ins.out.uses) > 0 {
			for _, c := range ins.in {
				c.uses = slices.Insert(c.uses, 0, i)
			}
		}
	}
	for _, ins := range a.code {
		if ins.out != nil && len(ins.out.uses) == 0 {
			continue
		}
		for i, c := range ins.in {
			if c.register < 0 && i != ins.direct {
				a.take(c, ins.in)
				fmt.Fprintf(&a.text, "\tVMOVUPS %s, Y%d\n", c.memory, c.register)
			}
		}
		var names []string
		for i, c := range ins.in {
			names = append(names, c.names(fmt.Sprint(i))...)
		}
		for _, c := range ins.in {
			c.uses = c.uses[1:]
			if len(c.uses) == 0 && c.register >= 0 {
				a.held[c.register] = nil
			}
		}
		if ins.out != nil {
			a.take(ins.out, nil)
			names = append(names, ins.out.names("d")...)
		}
		a.text.WriteString("\t" + strings.NewReplacer(names...).Replace(ins.text) + "\n")
	}
}

func (c *cell) names(as string) []string {
	if c.register < 0 {
		return []string{"{" + as + "}", c.memory}
	}
	return []string{"{" + as + "}", fmt.Sprint("Y", c.register), "{x" + as + "}", fmt.Sprint("X", c.register)}
}

// take finds c a register. If none is free, it takes that of the cell which is next read latest.
func (a *assembler) take(c *cell, keep []*cell) {
	r := slices.Index(a.held[:], nil)
	if r < 0 {
		for i, held := range a.held {
			if !slices.Contains(keep, held) && (r < 0 || held.uses[0] > a.held[r].uses[0]) {
				r = i
			}
		}
		evicted := a.held[r]
		if evicted.memory == "" {
			evicted.memory = fmt.Sprintf("%d(BX)", a.spills*laneBytes)
			a.spills++
			fmt.Fprintf(&a.text, "\tVMOVUPS Y%d, %s\n", r, evicted.memory)
		}
		evicted.register = -1
	}
	a.held[r], c.register = c, r
}

func (a *assembler) write(b *strings.Builder) {
	frame := 0
	if a.spills > 0 {
		frame = (a.spills + 1) * laneBytes
	}
	fmt.Fprintf(b, "\nTEXT ·%sAVX2(SB), 0, $%d-%d\n", a.k.name, frame, 8*len(a.k.args)+8)
	for i, arg := range a.k.args {
		fmt.Fprintf(b, "\tMOVQ %s+%d(FP), %s\n", arg.name, 8*i, a.pointer(arg))
	}
	fmt.Fprintf(b, "\tMOVQ n+%d(FP), CX\n", 8*len(a.k.args))
	if a.spills > 0 {
		b.WriteString("\tLEAQ 31(SP), BX\n\tANDQ $-32, BX\n")
	}
	b.WriteString("\nloop:\n")
	for _, arg := range a.k.args {
		size := map[string]int{"Bundle": bundleBytes, "Load": loadBytes}[arg.typ]
		for offset := 0; offset < size; offset += lineBytes {
			fmt.Fprintf(b, "\tPREFETCHT0 %d(%s)\n", bundlesAhead*size+offset, a.pointer(arg))
		}
	}
	b.WriteString(a.text.String())
	for _, arg := range a.k.args {
		switch {
		case arg.use == each && arg.typ == "Lanes":
			fmt.Fprintf(b, "\tADDQ $%d, %s\n", laneBytes, a.pointer(arg))
		case arg.use == each:
			fmt.Fprintf(b, "\tADDQ $%s__size, %s\n", arg.typ, a.pointer(arg))
		}
	}
	b.WriteString("\tDECQ CX\n\tJNZ loop\n\tVZEROUPPER\n\tRET\n")
}
