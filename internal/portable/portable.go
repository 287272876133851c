// Package portable lets tests and benchmarks run a world without assembly, to compare the two.
package portable

// Choice is a resource with no name. Set it before the world's systems are made.
type Choice struct{ NoAssembly bool }
