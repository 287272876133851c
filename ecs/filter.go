package ecs

import (
	"fmt"
	"reflect"
	"slices"
)

// A Filter narrows a query by the components that an entity has. A query's
// filters must all hold. The zero Filter matches everything.
type Filter struct {
	operator  operator
	component reflect.Type
	operands  []Filter
}

type operator uint8

const (
	operatorAnd operator = iota
	operatorOr
	operatorNot
	operatorWith
	operatorOptional
)

// With matches entities that have a T.
func With[T any]() Filter { return Filter{operator: operatorWith, component: reflect.TypeFor[T]()} }

// Without matches entities that have no T.
func Without[T any]() Filter { return Not(With[T]()) }

// Optional lets a query that yields T match entities without one. Their pointer
// or slice is then nil. Pass it to the query itself, not to another filter.
func Optional[T any]() Filter {
	return Filter{operator: operatorOptional, component: reflect.TypeFor[T]()}
}

// And matches entities that every filter matches.
func And(filters ...Filter) Filter {
	return Filter{operator: operatorAnd, operands: slices.Clone(filters)}
}

// Or matches entities that at least one filter matches.
func Or(filters ...Filter) Filter {
	return Filter{operator: operatorOr, operands: slices.Clone(filters)}
}

// Not matches entities that filter does not.
func Not(filter Filter) Filter { return Filter{operator: operatorNot, operands: []Filter{filter}} }

// A condition is a filter in terms of one world's component ids.
type condition struct {
	operator operator
	id       uint8
	operands []condition
}

func (w *World) compile(f Filter) condition {
	if f.operator == operatorOptional {
		panic(fmt.Sprintf("ecs: Optional[%v] must be passed directly to a query that yields that type; move or remove it", f.component))
	}
	c := condition{operator: f.operator}
	if f.operator == operatorWith {
		c.id = w.component(f.component).id
	}
	for _, operand := range f.operands {
		c.operands = append(c.operands, w.compile(operand))
	}
	return c
}

func (c *condition) matches(m *mask) bool {
	if c.operator == operatorWith {
		return m.has(c.id)
	}
	if c.operator == operatorNot {
		return !c.operands[0].matches(m)
	}
	decisive := c.operator == operatorOr
	for i := range c.operands {
		if c.operands[i].matches(m) == decisive {
			return decisive
		}
	}
	return !decisive
}
