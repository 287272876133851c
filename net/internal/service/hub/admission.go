package hub

import (
	"maps"
	"net/netip"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"github.com/mullion/mullion/net/internal/control/protocol"
	"github.com/mullion/mullion/net/lobby"
)

const (
	// Connections that have not logged in are bounded. Past a bound the oldest
	// goes, so that hoarding them locks no one out.
	maxStrangers           = 1024
	maxStrangersPerAddress = 256

	// maxAddresses bounds the memory of who has logged in lately.
	maxAddresses = 1 << 16
	// householdBits is the prefix within which one IPv6 subscriber picks addresses freely.
	householdBits = 64
	pruneInterval = time.Minute
)

func household(address netip.Addr) netip.Prefix {
	address = address.Unmap()
	prefix, _ := address.Prefix(min(address.BitLen(), householdBits))
	return prefix
}

// admit lets a new connection try to log in.
func (h *Hub) admit(s *session) bool {
	h.lock.Lock()
	defer h.lock.Unlock()
	if h.closed {
		return false
	}
	if oldest := h.strangerToEvict(household(s.link.Address)); oldest != nil {
		h.counts.note(Crowded)
		oldest.detach()
		go oldest.hangUp()
	}
	h.sessions[s] = struct{}{}
	h.strangers = append(h.strangers, s)
	h.running.Add(1)
	s.watchdog = time.AfterFunc(protocol.ProbeAfter, s.watch)
	return true
}

func (h *Hub) strangerToEvict(from netip.Prefix) *session {
	if len(h.strangers) < maxStrangersPerAddress {
		return nil
	}
	var oldest *session
	count := 0
	for _, s := range slices.Backward(h.strangers) {
		if household(s.link.Address) == from {
			oldest = s
			count++
		}
	}
	switch {
	case count >= max(maxStrangersPerAddress, h.limits.LoginBurst):
		return oldest
	case len(h.strangers) >= max(maxStrangers, h.limits.LoginBurst):
		return h.strangers[0]
	}
	return nil
}

func (h *Hub) forgetStranger(s *session) {
	if i := slices.Index(h.strangers, s); i >= 0 {
		h.strangers = slices.Delete(h.strangers, i, i+1)
	}
}

// addressBook holds each address's allowance of logins.
type addressBook struct {
	allowances map[netip.Prefix]*rate.Limiter
	pruned     time.Time
}

// chargeLogin counts an attempt that costs the server a hash or a write.
func (s *session) chargeLogin() error {
	h := s.hub
	h.lock.Lock()
	defer h.lock.Unlock()
	if h.addresses.allowance(household(s.link.Address), h.limits).Allow() {
		return nil
	}
	h.counts.note(LoginRate)
	return lobby.Errorf(lobby.Busy, "Too many logins from your address: the limit is %d at once, then %g a second. Try again shortly.",
		h.limits.LoginBurst, h.limits.LoginRate)
}

func (b *addressBook) allowance(from netip.Prefix, limits Limits) *rate.Limiter {
	if b.allowances == nil {
		b.allowances = map[netip.Prefix]*rate.Limiter{}
	}
	if known := b.allowances[from]; known != nil {
		return known
	}
	if time.Since(b.pruned) > pruneInterval {
		b.pruned = time.Now()
		maps.DeleteFunc(b.allowances, func(_ netip.Prefix, l *rate.Limiter) bool { return l.Tokens() >= float64(limits.LoginBurst) })
	}
	for other := range b.allowances {
		if len(b.allowances) < maxAddresses {
			break
		}
		delete(b.allowances, other)
	}
	b.allowances[from] = rate.NewLimiter(rate.Limit(limits.LoginRate), limits.LoginBurst)
	return b.allowances[from]
}

// chargeChat counts something that lands on another player's screen.
func (s *session) chargeChat() error {
	if s.chatter.Allow() {
		return nil
	}
	s.hub.counts.note(TooFast)
	return lobby.Errorf(lobby.Busy, "That is more than %g messages a second. Slow down.", s.hub.limits.ChatRate)
}
