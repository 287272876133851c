package account

import (
	"context"
	"crypto/subtle"
	"encoding/base64"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/crypto/argon2"
	"golang.org/x/text/unicode/norm"

	"github.com/mullion/mullion/net/internal/service/hub/refusal"
)

// Limits on passwords and on the work of checking them.
const (
	MinPasswordCharacters = 8
	MaxPasswordCharacters = 128
	// MaxWaitingHashes is how many requests may wait for their turn to hash.
	// One more is refused as busy.
	MaxWaitingHashes = 64

	maxTypedPasswordBytes = 2048
	saltBytes             = 16
	keyBytes              = 32
	// A stored hash that asks for more than this is damaged.
	maxMemoryKiB = 1 << 20
	maxPasses    = 64
)

// costFormat is the head of a hash in PHC string form; the salt and key follow.
const costFormat = "$argon2id$v=19$m=%d,t=%d,p=1"

var errDamagedHash = errors.New("stored password hash is damaged")

// Cost is the work of one Argon2id hash, on one thread. Each hash records its
// own cost, so changing it locks nobody out.
type Cost struct {
	MemoryKiB uint32
	Passes    uint32
}

// normalisePassword makes a password the same on every keyboard.
func normalisePassword(typed string) (string, error) {
	if len(typed) <= maxTypedPasswordBytes {
		password := norm.NFKC.String(typed)
		if n := utf8.RuneCountInString(password); n >= MinPasswordCharacters && n <= MaxPasswordCharacters {
			return password, nil
		}
	}
	return "", refusal.New(refusal.Invalid, "A password needs %d to %d characters.", MinPasswordCharacters, MaxPasswordCharacters)
}

// hasher bounds the memory and the cores that a burst of logins can take.
type hasher struct {
	admitted chan struct{} // running or waiting
	running  chan struct{}
}

func newHasher(concurrency int) hasher {
	return hasher{admitted: make(chan struct{}, concurrency+MaxWaitingHashes), running: make(chan struct{}, concurrency)}
}

func (h hasher) derive(ctx context.Context, password string, salt []byte, cost Cost) ([]byte, error) {
	select {
	case h.admitted <- struct{}{}:
		defer func() { <-h.admitted }()
	default:
		return nil, refusal.New(refusal.Busy, "Too many players are logging in at once. Try again in a moment.")
	}
	select {
	case h.running <- struct{}{}:
		defer func() { <-h.running }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	return argon2.IDKey([]byte(password), salt, cost.Passes, cost.MemoryKiB, 1, keyBytes), nil
}

// passwordHash is a stored password.
type passwordHash struct {
	cost      Cost
	salt, key []byte
}

func (p passwordHash) String() string {
	encode := base64.RawStdEncoding.EncodeToString
	return fmt.Sprintf(costFormat+"$%s$%s", p.cost.MemoryKiB, p.cost.Passes, encode(p.salt), encode(p.key))
}

func parsePasswordHash(stored string) (passwordHash, error) {
	var p passwordHash
	var tail string
	_, scanErr := fmt.Sscanf(stored, costFormat+"$%s", &p.cost.MemoryKiB, &p.cost.Passes, &tail)
	salt, key, _ := strings.Cut(tail, "$")
	var saltErr, keyErr error
	p.salt, saltErr = base64.RawStdEncoding.DecodeString(salt)
	p.key, keyErr = base64.RawStdEncoding.DecodeString(key)
	if errors.Join(scanErr, saltErr, keyErr) != nil || len(p.key) != keyBytes ||
		p.cost.MemoryKiB > maxMemoryKiB || p.cost.Passes < 1 || p.cost.Passes > maxPasses {
		return passwordHash{}, errDamagedHash
	}
	return p, nil
}

// hashPassword checks a new password's length and returns what to store.
func (s *Service) hashPassword(ctx context.Context, typed string) (string, error) {
	password, err := normalisePassword(typed)
	if err != nil {
		return "", err
	}
	salt, err := s.randomBytes(saltBytes)
	if err != nil {
		return "", err
	}
	key, err := s.hasher.derive(ctx, password, salt, s.cost)
	if err != nil {
		return "", err
	}
	return passwordHash{cost: s.cost, salt: salt, key: key}.String(), nil
}

func (s *Service) passwordMatches(ctx context.Context, typed, stored string) (bool, error) {
	hash, err := parsePasswordHash(stored)
	if err != nil {
		return false, err
	}
	if len(typed) > maxTypedPasswordBytes {
		return false, nil
	}
	key, err := s.hasher.derive(ctx, norm.NFKC.String(typed), hash.salt, hash.cost)
	return subtle.ConstantTimeCompare(key, hash.key) == 1, err
}
