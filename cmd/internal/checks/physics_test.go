package checks

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/mullion/mullion/internal/testenv"
)

func TestPhysicsAndPathsHaveTheSameHashesOnEveryProcessor(t *testing.T) {
	packages := []string{"./engine/physics", "./engine/navigate"}
	results := map[string][]string{}
	for name, target := range processors(t) {
		t.Run(name, func(t *testing.T) {
			runner := strings.Join(append([]string{testenv.Program(t, target.runner[0])}, target.runner[1:]...), " ")
			sh := testenv.Checkout(t).With(target.env...).With("CGO_ENABLED=0")
			printed := sh.Run("go", append([]string{"test", "-v", "-vet=off", "-exec", runner, "-run", "EveryProcessor"}, packages...)...)
			hashes := regexp.MustCompile(`hash is \w{16}`).FindAllString(printed, -1)
			if len(hashes) < len(packages) {
				t.Fatalf("a package gave no hash in\n%s", printed)
			}
			result := strings.Join(hashes, ", ")
			results[result] = append(results[result], name)
		})
	}
	if len(results) > 1 {
		t.Errorf("the processors disagree: %v", results)
	}
}

// A run covers only the lines that it reaches, and this covers them all.
func TestPhysicsAndPathsHaveNoInstructionThatRoundsDifferently(t *testing.T) {
	testenv.Slow(t)
	sample := testenv.Checkout(t).In(t.TempDir())
	sample.Write("sample.go", "package sample\n\nimport \"math\"\n\nfunc Sum(a, b, c float64) float64 { return a*b + math.Sin(c) }\n")
	for _, env := range [][]string{{"GOARCH=arm64"}, {"GOARCH=amd64", "GOAMD64=v3"}} {
		if found := unportable(t, sample.With(env...), "build", "-gcflags=-S", "sample.go"); len(found) != 2 {
			t.Fatalf("%v: the scan is to find a fused product and a sine, and finds %q", env, found)
		}
		sh := testenv.Checkout(t).With(env...)
		found := unportable(t, sh, "build", "-gcflags=-S", "./engine/physics/...")
		// Generic code is compiled only where it is used.
		found = append(found, unportable(t, sh, "test", "-c", "-vet=off", "-gcflags=-S", "-o", filepath.Join(t.TempDir(), "test"), "./engine/navigate")...)
		if len(found) > 0 {
			t.Errorf("%v: write float32(a*b) round each of these products, and call only the exact functions of math:\n%s", env, strings.Join(found, ""))
		}
	}
}

// unportable compiles, and returns the lines of assembly outside tests that fuse a product or call a function of
// math whose last bit may depend on the processor.
func unportable(t *testing.T, sh testenv.Shell, args ...string) (found []string) {
	t.Helper()
	fused := regexp.MustCompile(`\tV?FN?M(ADD|SUB)`)
	exact := regexp.MustCompile(`(?i)\tmath\.(arch)?(floor|ceil|trunc|round|sqrt|min|max)\(`)
	listing, err := sh.With("CGO_ENABLED=0").Command("go", args...).CombinedOutput()
	if err != nil || !strings.Contains(string(listing), "\tTEXT\t") {
		t.Fatalf("go %v gave no assembly: %v\n%.2000s", args, err, listing)
	}
	inTest := false
	for line := range strings.Lines(string(listing)) {
		if strings.Contains(line, "\tTEXT\t") {
			inTest = strings.Contains(line, "_test.go:")
		}
		if inTest {
			continue
		}
		fuses := (strings.Contains(line, "MADD") || strings.Contains(line, "MSUB")) && fused.MatchString(line)
		if fuses || strings.Contains(line, "\tCALL\tmath.") && !exact.MatchString(line) {
			found = append(found, line)
		}
	}
	return found
}
