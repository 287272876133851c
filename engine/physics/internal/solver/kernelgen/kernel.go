package main

// A kernel is a run of arithmetic with no branch, done for each of eight lanes.
type kernel struct {
	name, doc string
	args      []*arg
	ops       []*value
}

// An arg is a pointer that a kernel is given.
type arg struct {
	name, typ string
	use       use
}

type use int

const (
	// each is an array that the kernel walks, one element to a turn of its loop.
	each use = iota
	// shared is one struct that every turn reads.
	shared
	// table is an array of rows of four numbers, which lanes pick by index.
	table
)

type opcode int

const (
	opField opcode = iota
	opConstant
	opStore
	opGather
	opColumn
	opScatter
	opAdd
	opSub
	opMul
	opDiv
	opMin
	opMax
	opLess
	opNeg
	opAbs
	opPick
)

// A value is one operation, and its result in each lane.
type value struct {
	k  *kernel
	op opcode
	id int
	in []*value
	// of and field name what is read or written. For a gather or a scatter, they name the indices.
	of    *arg
	field string
	// rows and columns are the table of a gather or a scatter, and the names of its four numbers.
	rows    *arg
	columns [4]string
	column  int
	number  float32
}

func (k *kernel) arg(name, typ string, use use) *arg {
	a := &arg{name, typ, use}
	k.args = append(k.args, a)
	return a
}

func (k *kernel) emit(v value) *value {
	for _, in := range v.in {
		if in.op == opField && k.storedSince(in) {
			panic(k.name + ": " + in.field + " is read from memory where it is used, so use it before storing to it")
		}
	}
	v.k, v.id = k, len(k.ops)
	k.ops = append(k.ops, &v)
	return &v
}

func (k *kernel) storedSince(field *value) bool {
	for _, v := range k.ops[field.id:] {
		if v.op == opStore && v.of == field.of && v.field == field.field {
			return true
		}
	}
	return false
}

// get reads a field of type Lanes. With no name, the element is itself a Lanes.
func (k *kernel) get(of *arg, field string) *value {
	return k.emit(value{op: opField, of: of, field: field})
}

func (k *kernel) set(of *arg, field string, v *value) {
	k.emit(value{op: opStore, of: of, field: field, in: []*value{v}})
}

func (k *kernel) constant(number float32) *value {
	return k.emit(value{op: opConstant, number: number})
}

// A row is the four numbers that each lane took from a table.
type row [4]*value

func (k *kernel) gather(rows, of *arg, indices string, columns [4]string) (r row) {
	g := k.emit(value{op: opGather, rows: rows, of: of, field: indices, columns: columns})
	for i := range r {
		r[i] = k.emit(value{op: opColumn, in: []*value{g}, column: i})
	}
	return r
}

// scatter writes rows back. Lanes that share an index must write what they read.
func (k *kernel) scatter(rows, of *arg, indices string, columns [4]string, r row) {
	k.emit(value{op: opScatter, rows: rows, of: of, field: indices, columns: columns, in: r[:]})
}

func (v *value) with(op opcode, others ...*value) *value {
	return v.k.emit(value{op: op, in: append([]*value{v}, others...)})
}

func (v *value) add(u *value) *value  { return v.with(opAdd, u) }
func (v *value) sub(u *value) *value  { return v.with(opSub, u) }
func (v *value) mul(u *value) *value  { return v.with(opMul, u) }
func (v *value) div(u *value) *value  { return v.with(opDiv, u) }
func (v *value) min(u *value) *value  { return v.with(opMin, u) }
func (v *value) max(u *value) *value  { return v.with(opMax, u) }
func (v *value) less(u *value) *value { return v.with(opLess, u) }
func (v *value) neg() *value          { return v.with(opNeg) }
func (v *value) abs() *value          { return v.with(opAbs) }

// pick gives yes in the lanes where v, a comparison, holds, and no in the others.
func (v *value) pick(yes, no *value) *value { return v.with(opPick, yes, no) }

// needed returns the operations that lead to a store, in order.
func (k *kernel) needed() []*value {
	used := make([]bool, len(k.ops))
	for i := len(k.ops) - 1; i >= 0; i-- {
		if v := k.ops[i]; used[i] || v.op == opStore || v.op == opScatter {
			used[i] = true
			for _, in := range v.in {
				used[in.id] = true
			}
		}
	}
	var ops []*value
	for i, v := range k.ops {
		if used[i] {
			ops = append(ops, v)
		}
	}
	return ops
}

// A vec is a vector in each lane.
type vec struct{ x, y *value }

func (v vec) add(u vec) vec      { return vec{v.x.add(u.x), v.y.add(u.y)} }
func (v vec) sub(u vec) vec      { return vec{v.x.sub(u.x), v.y.sub(u.y)} }
func (v vec) mul(n *value) vec   { return vec{v.x.mul(n), v.y.mul(n)} }
func (v vec) neg() vec           { return vec{v.x.neg(), v.y.neg()} }
func (v vec) perp() vec          { return vec{v.y.neg(), v.x} }
func (v vec) dot(u vec) *value   { return v.x.mul(u.x).add(v.y.mul(u.y)) }
func (v vec) cross(u vec) *value { return v.x.mul(u.y).sub(v.y.mul(u.x)) }

func (v *value) pickVec(yes, no vec) vec { return vec{v.pick(yes.x, no.x), v.pick(yes.y, no.y)} }

func (k *kernel) getVec(of *arg, field string) vec {
	return vec{k.get(of, field+"X"), k.get(of, field+"Y")}
}

func (k *kernel) setVec(of *arg, field string, v vec) {
	k.set(of, field+"X", v.x)
	k.set(of, field+"Y", v.y)
}
