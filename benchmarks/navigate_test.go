package main

import (
	"testing"

	"github.com/mullion/mullion/benchmarks/internal/measure"
	"github.com/mullion/mullion/benchmarks/internal/navigatebench"
)

func BenchmarkNavigate(b *testing.B) { measure.Benchmark(b, navigatebench.Cases()) }

func TestNavigateWorkloadsDoTheirWork(t *testing.T) { checkWorkloads(t, navigatebench.Cases(), 65536) }
