package checks

import (
	"regexp"
	"strings"
	"testing"

	"github.com/mullion/mullion/internal/testenv"
)

func TestPhysicsHasTheSameHashOnEveryProcessor(t *testing.T) {
	hashes := map[string][]string{}
	for name, target := range processors(t) {
		t.Run(name, func(t *testing.T) {
			runner := strings.Join(append([]string{testenv.Program(t, target.runner[0])}, target.runner[1:]...), " ")
			sh := testenv.Checkout(t).With(target.env...).With("CGO_ENABLED=0")
			printed := sh.Run("go", "test", "-v", "-vet=off", "-exec", runner, "-run", "EveryProcessor", "./engine/physics")
			hash := strings.Join(regexp.MustCompile(`hash is \w{16}`).FindAllString(printed, -1), ", ")
			if hash == "" {
				t.Fatalf("no hash in\n%s", printed)
			}
			hashes[hash] = append(hashes[hash], name)
		})
	}
	if len(hashes) > 1 {
		t.Errorf("the processors disagree: %v", hashes)
	}
}

// A run covers only the lines that it reaches, and this covers them all.
func TestPhysicsHasNoFusedInstruction(t *testing.T) {
	testenv.Slow(t)
	fused := regexp.MustCompile(`.*\tV?FN?M(ADD|SUB).*`)
	sample := testenv.Checkout(t).In(t.TempDir())
	sample.Write("sample.go", "package sample\n\nfunc Sum(a, b, c float32) float32 { return a*b + c }\n")
	for _, env := range [][]string{{"GOARCH=arm64"}, {"GOARCH=amd64", "GOAMD64=v3"}} {
		scan := func(sh testenv.Shell, what string) []string {
			listing, err := sh.With(env...).With("CGO_ENABLED=0").Command("go", "build", "-gcflags=-S", what).CombinedOutput()
			if err != nil {
				t.Fatalf("%v: %v\n%.2000s", env, err, listing)
			}
			var found []string
			for line := range strings.Lines(string(listing)) {
				if strings.Contains(line, "MADD") || strings.Contains(line, "MSUB") {
					found = append(found, fused.FindAllString(line, 1)...)
				}
			}
			return found
		}
		if len(scan(sample, "sample.go")) == 0 {
			t.Fatalf("%v: the scan misses a product that is fused", env)
		}
		if found := scan(testenv.Checkout(t), "./engine/physics/..."); len(found) > 0 {
			t.Errorf("%v: write float32(a*b) round each of these products:\n%s", env, strings.Join(found, "\n"))
		}
	}
}
