package account

import (
	"context"
	"crypto/rand"
	"errors"
	"testing"
	"testing/synctest"

	"github.com/mullion/mullion/internal/faketime"
	"github.com/mullion/mullion/net/internal/service/hub/refusal"
)

// referenceHash is of "password" with the salt "somesalt", from the test suite
// of Argon2's reference implementation.
const referenceHash = "$argon2id$v=19$m=256,t=2,p=1$c29tZXNhbHQ$nf65EOgLrQMR/uIPnA4rEsF5h7TKyQwu9U1bMCHGi/4"

func TestHashesAreStandard(t *testing.T) {
	matches, err := New(Config{}).passwordMatches(t.Context(), "password", referenceHash)
	if !matches || err != nil {
		t.Fatal(matches, err)
	}
}

func TestBurstWaitsItsTurnAndTheRestIsRefused(t *testing.T) {
	faketime.Test(t, func(t *testing.T) {
		h := newHasher(1)
		h.admitted <- struct{}{} // one hash is running
		h.running <- struct{}{}
		impatient, giveUp := context.WithCancel(t.Context())
		results := make(chan error, MaxWaitingHashes)
		for i := range MaxWaitingHashes {
			ctx := t.Context()
			if i == 0 {
				ctx = impatient
			}
			go func() {
				_, err := h.derive(ctx, "password", []byte("somesalt"), Cost{MemoryKiB: 8, Passes: 1})
				results <- err
			}()
		}
		synctest.Wait()
		if _, err := h.derive(t.Context(), "", nil, Cost{}); !refusal.Is(err, refusal.Busy) || len(results) > 0 {
			t.Fatalf("one too many got %v, and %d did not wait", err, len(results))
		}
		giveUp()
		if err := <-results; !errors.Is(err, context.Canceled) {
			t.Fatal(err)
		}
		<-h.running
		for range MaxWaitingHashes - 1 {
			if err := <-results; err != nil {
				t.Fatal(err)
			}
		}
	})
}

func FuzzParsePasswordHash(f *testing.F) {
	f.Add(referenceHash)
	f.Add("$argon2id$v=19$m=4294967295,t=0,p=1$$")
	f.Fuzz(func(t *testing.T, stored string) {
		p, err := parsePasswordHash(stored)
		if err != nil {
			return
		}
		again, err := parsePasswordHash(p.String())
		if err != nil || again.String() != p.String() || p.cost.Passes == 0 || p.cost.MemoryKiB > maxMemoryKiB {
			t.Fatalf("%q gives %v, then %v, %v", stored, p, again, err)
		}
	})
}

func BenchmarkHashAtDefaultCost(b *testing.B) {
	s := New(Config{Random: rand.Reader})
	for b.Loop() {
		if _, err := s.hashPassword(b.Context(), "leaded glass"); err != nil {
			b.Fatal(err)
		}
	}
}
