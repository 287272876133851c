package connection

import (
	"maps"
	"net/netip"
	"time"

	"golang.org/x/time/rate"

	"github.com/mullion/mullion/net/lobby"
)

const (
	// A burst is this many seconds' worth of its rate.
	requestBurstSeconds = 6
	chatBurstSeconds    = 5
	// maxLoginAttempts bounds the work that one connection gets from the store before login.
	maxLoginAttempts = 5

	// maxAddresses bounds the memory of who has logged in lately.
	maxAddresses = 1 << 16
	// householdBits is the prefix within which one IPv6 subscriber picks addresses freely.
	householdBits = 64
	pruneInterval = time.Minute
)

func newLimiter(perSecond, burstSeconds float64) *rate.Limiter {
	return rate.NewLimiter(rate.Limit(perSecond), max(1, int(perSecond*burstSeconds)))
}

// ChargeChat counts something that lands on another player's screen.
func (c *Conn) ChargeChat() error {
	if c.chat.AllowN(c.gate.now(), 1) {
		return nil
	}
	c.gate.counts.note(tooFast)
	return lobby.Errorf(lobby.Busy, "That is more than %g messages a second. Slow down.", c.gate.limits.ChatRate)
}

// ChargeAttempt counts one of the connection's few attempts to log in.
func (c *Conn) ChargeAttempt() error {
	if c.attempts.Add(1) <= maxLoginAttempts {
		return nil
	}
	c.gate.counts.note(loginRate)
	return lobby.Errorf(lobby.Busy, "A connection may try to log in %d times. Connect again.", maxLoginAttempts)
}

// ChargeAddress counts, against the client's address, a login that costs the server a hash or a write.
func (c *Conn) ChargeAddress() error {
	g := c.gate
	g.lock.Lock()
	defer g.lock.Unlock()
	if g.allowances.take(household(c.Address), g.now()) {
		return nil
	}
	g.counts.note(loginRate)
	return lobby.Errorf(lobby.Busy, "Too many logins from your address: the limit is %d at once, then %g a second. Try again shortly.",
		g.limits.LoginBurst, g.limits.LoginRate)
}

func household(address netip.Addr) netip.Prefix {
	address = address.Unmap()
	prefix, _ := address.Prefix(min(address.BitLen(), householdBits))
	return prefix
}

// loginAllowances holds what is left of each household's allowance of logins.
type loginAllowances struct {
	limits Limits
	left   map[netip.Prefix]*rate.Limiter
	pruned time.Time
}

func newLoginAllowances(limits Limits) loginAllowances {
	return loginAllowances{limits: limits, left: map[netip.Prefix]*rate.Limiter{}}
}

func (a *loginAllowances) take(from netip.Prefix, now time.Time) bool {
	if a.left[from] == nil {
		a.makeRoom(now)
		a.left[from] = rate.NewLimiter(rate.Limit(a.limits.LoginRate), a.limits.LoginBurst)
	}
	return a.left[from].AllowN(now, 1)
}

func (a *loginAllowances) makeRoom(now time.Time) {
	if now.Sub(a.pruned) > pruneInterval {
		a.pruned = now
		maps.DeleteFunc(a.left, func(_ netip.Prefix, l *rate.Limiter) bool { return l.TokensAt(now) >= float64(a.limits.LoginBurst) })
	}
	for other := range a.left {
		if len(a.left) < maxAddresses {
			break
		}
		delete(a.left, other)
	}
}
