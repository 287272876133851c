package account

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"time"

	"github.com/mullion/mullion/net/internal/service/hub/refusal"
	"github.com/mullion/mullion/net/internal/service/hub/text"
)

// MaxReasonCharacters limits the reason that a banned player is shown.
const MaxReasonCharacters = 200

// householdBits is the prefix that one IPv6 subscriber gets; they can pick any
// address inside it.
const householdBits = 64

// Ban keeps out a name, whether an account's or a guest's, or an IP address.
// A duration of zero means for ever. Ending live connections is the caller's job:
// see [Subjects].
func (s *Service) Ban(ctx context.Context, target, reason string, duration time.Duration) (Ban, error) {
	b, err := parseTarget(target)
	if err != nil {
		return Ban{}, err
	}
	b.Reason, err = text.Line("A reason", reason, 0, MaxReasonCharacters)
	if err != nil {
		return Ban{}, err
	}
	if duration < 0 {
		return Ban{}, refusal.New(refusal.Invalid, "A ban cannot last a negative time.")
	}
	if duration > 0 {
		b.Until = s.now().Add(duration)
	}
	if err := s.repository.PutBan(ctx, b); err != nil {
		return Ban{}, fmt.Errorf("store ban: %w", err)
	}
	s.log.InfoContext(ctx, "banned", "target", b.Target, "reason", b.Reason, "duration", duration)
	return b, nil
}

// Unban lifts the ban on a name or an IP address.
func (s *Service) Unban(ctx context.Context, target string) error {
	b, err := parseTarget(target)
	if err != nil {
		return err
	}
	switch err := s.repository.DeleteBan(ctx, b.Subject); {
	case errors.Is(err, ErrNotFound):
		return refusal.New(refusal.NotFound, "%s is not banned.", b.Target)
	case err != nil:
		return fmt.Errorf("delete ban: %w", err)
	}
	s.log.InfoContext(ctx, "unbanned", "target", b.Target)
	return nil
}

// Bans returns the bans in force.
func (s *Service) Bans(ctx context.Context) ([]Ban, error) {
	bans, err := s.repository.Bans(ctx)
	return slices.DeleteFunc(bans, s.lapsed), err
}

// CheckAddress refuses a banned IP address. Names are checked by each way of
// logging in; only the caller knows the address.
func (s *Service) CheckAddress(ctx context.Context, address netip.Addr) error {
	subject, ok := addressSubject(address.String())
	if !ok {
		return nil
	}
	return s.checkBan(ctx, subject)
}

// Subjects returns the [Ban.Subject] of each ban that would apply to a player of that name at that address.
func Subjects(name Name, address netip.Addr) []string {
	subjects := []string{nameSubject(name)}
	if subject, ok := addressSubject(address.String()); ok {
		subjects = append(subjects, subject)
	}
	return subjects
}

// Refusal is what the banned player is told.
func (b Ban) Refusal() *refusal.Error {
	switch until := b.Until.UTC().Format("2 January 2006, 15:04 UTC"); {
	case b.Until.IsZero() && b.Reason == "":
		return refusal.New(refusal.Banned, "You are banned from this server.")
	case b.Until.IsZero():
		return refusal.New(refusal.Banned, "You are banned from this server: %s", b.Reason)
	case b.Reason == "":
		return refusal.New(refusal.Banned, "You are banned from this server until %v.", until)
	default:
		return refusal.New(refusal.Banned, "You are banned from this server until %v: %s", until, b.Reason)
	}
}

func (s *Service) checkBan(ctx context.Context, subject string) error {
	switch b, err := s.repository.Ban(ctx, subject); {
	case errors.Is(err, ErrNotFound):
		return nil
	case err != nil:
		return fmt.Errorf("read ban: %w", err)
	case s.lapsed(b):
		return nil
	default:
		return b.Refusal()
	}
}

func (s *Service) lapsed(b Ban) bool { return !b.Until.IsZero() && !s.now().Before(b.Until) }

func parseTarget(target string) (Ban, error) {
	target = strings.TrimSpace(target)
	if subject, ok := addressSubject(target); ok {
		return Ban{Subject: subject, Target: target}, nil
	}
	name, err := ParseName(target)
	return Ban{Subject: nameSubject(name), Target: name.Display}, err
}

func nameSubject(name Name) string { return "name " + name.Key }

func addressSubject(typed string) (string, bool) {
	address, err := netip.ParseAddr(typed)
	if err != nil {
		return "", false
	}
	address = address.Unmap()
	return "address " + netip.PrefixFrom(address, min(address.BitLen(), householdBits)).Masked().String(), true
}
