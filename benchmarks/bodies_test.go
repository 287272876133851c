package main

import (
	"testing"

	"github.com/mullion/mullion/benchmarks/internal/measure"
	"github.com/mullion/mullion/benchmarks/internal/physicsbench"
)

func BenchmarkBodies(b *testing.B) { measure.Benchmark(b, physicsbench.BodyCases()) }

func TestBodyWorkloadsDoTheirWork(t *testing.T) { checkWorkloads(t, physicsbench.BodyCases(), 200) }

func BenchmarkCharacters(b *testing.B) { measure.Benchmark(b, physicsbench.CharacterCases()) }

func TestCharacterWorkloadsDoTheirWork(t *testing.T) {
	checkWorkloads(t, physicsbench.CharacterCases(), 1000)
}
