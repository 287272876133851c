// Package plain describes, checks and packs plain data: numbers, bools, and
// arrays, structs, ecs.Lists and ecs.Texts of them. It needs only the standard library.
package plain
