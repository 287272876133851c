package hub

import (
	"context"
	"io"
	"net/netip"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/mullion/mullion/net/internal/control/protocol"
	"github.com/mullion/mullion/net/internal/control/wire"
	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/lobby"
)

const (
	// maxLoginAttempts bounds the work that one connection gets from the store before login.
	maxLoginAttempts = 5
	// maxStrangerFrameBytes is the frame limit before login.
	maxStrangerFrameBytes = 4 << 10
	// maxQueuedJobs is how many requests may wait on one connection. One more is refused.
	maxQueuedJobs = 8
	// A burst is this many seconds' worth of its rate.
	requestBurstSeconds = 6
	chatBurstSeconds    = 5
	// maxExcess is how many frames in a row may be over the rate before the connection ends.
	maxExcess = 100
)

// Link is a client's connection.
type Link struct {
	// Stream's Close must end a Read or Write that is waiting.
	Stream io.ReadWriteCloser
	// Address is where it comes from, for limits and bans.
	Address netip.Addr
	// Private says that no one else can read it, so that it may carry passwords.
	Private bool
}

// session is one connection. At rest it has one goroutine, which reads. Others
// run only while there are requests to carry out or frames to write.
type session struct {
	hub    *Hub
	link   Link
	ctx    context.Context // ends with the connection
	cancel context.CancelFunc
	out    sendQueue
	opened time.Time
	// heard is when the last frame came, as a duration since opened.
	heard    atomic.Int64
	watchdog *time.Timer
	requests *rate.Limiter
	chatter  *rate.Limiter
	stage    atomic.Int32 // an access

	jobLock sync.Mutex
	jobs    []func()
	working bool

	// Set once each, under the hub's lock, before stage says so.
	game   *catalog
	player account.Player
	name   account.Name

	// Only the worker touches these.
	proof    account.Session
	remember bool
	attempts int // at logging in

	// Under the hub's lock.
	contacts map[account.ID]lobby.Contact
	presence lobby.Presence
	// staleContacts says that a reload is queued.
	staleContacts bool
	gone          bool
}

// Serve talks to one client, and returns when the connection has ended.
func (h *Hub) Serve(link Link) {
	s := &session{
		hub: h, link: link, opened: time.Now(),
		requests: limiter(h.limits.RequestRate, requestBurstSeconds),
		chatter:  limiter(h.limits.ChatRate, chatBurstSeconds),
	}
	s.ctx, s.cancel = context.WithCancel(context.Background())
	defer s.hangUp()
	if !h.admit(s) {
		return
	}
	defer h.running.Done()
	defer s.watchdog.Stop()
	defer h.locked(s.detach)()
	s.read()
}

func limiter(perSecond, burstSeconds float64) *rate.Limiter {
	return rate.NewLimiter(rate.Limit(perSecond), max(1, int(perSecond*burstSeconds)))
}

func (s *session) read() {
	for excess := 0; ; {
		frame, err := wire.Read(s.link.Stream, s.frameLimit())
		if wire.Malformed(err) {
			s.hub.counts.note(Malformed)
			s.part(lobby.Errorf(lobby.Invalid, "The server could not read a message: %v.", err))
		}
		if err != nil {
			return
		}
		now := time.Now()
		s.heard.Store(int64(now.Sub(s.opened)))
		switch {
		case s.requests.AllowN(now, 1):
			excess = 0
			s.dispatch(frame)
		case excess < maxExcess:
			excess++
			s.hub.counts.note(TooFast)
			s.refuse(frame.Number, s.tooFast())
		default:
			s.part(s.tooFast())
			return
		}
	}
}

// frameLimit is asked before the wait for a frame. A login can finish during
// that wait, so one that is under way counts.
func (s *session) frameLimit() int {
	// In this order: a login raises the stage before its job ends.
	if s.busy() || s.reached(loggedIn) {
		return wire.MaxPayloadBytes
	}
	return maxStrangerFrameBytes
}

func (s *session) tooFast() *lobby.Error {
	return lobby.Errorf(lobby.Busy, "That is more than %g requests a second. Slow down.", s.hub.limits.RequestRate)
}

// part says goodbye from the reading goroutine, and waits until that is sent.
func (s *session) part(cause *lobby.Error) {
	s.hub.locked(func() { s.dismiss(cause) })()
	<-s.ctx.Done()
}

// watch probes a silent client, and gives up on a dead or a dawdling one.
func (s *session) watch() {
	if s.ctx.Err() != nil {
		return
	}
	age := time.Since(s.opened)
	silence := age - time.Duration(s.heard.Load())
	next := protocol.ProbeAfter - silence
	switch {
	case silence >= protocol.SilenceLimit:
		s.hub.counts.note(Silent)
		s.hangUp()
		return
	case age >= protocol.LoginTimeout && !s.reached(loggedIn) && (!s.busy() || age >= protocol.LoginTimeout+requestTimeout):
		s.hub.counts.note(Unfinished)
		s.hub.locked(func() {
			s.dismiss(lobby.Errorf(lobby.Unreachable, "There was no login within %v.", protocol.LoginTimeout))
		})()
		return
	case silence >= protocol.ProbeAfter:
		next = min(protocol.ProbeAfter, protocol.SilenceLimit-silence)
		if s.reached(greeted) {
			tell(s, protocol.Probe, protocol.None{})
		}
	}
	if age < protocol.LoginTimeout {
		next = min(next, protocol.LoginTimeout-age)
	}
	s.hub.locked(func() { s.watchdog.Reset(next) })()
}

// hangUp ends the connection now. Do not call it under the hub's lock.
func (s *session) hangUp() {
	s.cancel()
	s.link.Stream.Close()
}

// dismiss ends the session now, and the connection once the client has been told why.
func (s *session) dismiss(cause *lobby.Error) {
	if goodbye, err := wire.Encode(uint16(protocol.Goodbye), cause); err == nil && !s.gone {
		s.sendLast(goodbye)
	}
	s.detach()
}

// detach removes the session from the hub. It is repeatable, and touches only
// what is still this session's: the close of an old connection can come late.
func (s *session) detach() {
	if s.gone {
		return
	}
	s.gone = true
	h := s.hub
	delete(h.sessions, s)
	if !s.reached(loggedIn) {
		h.forgetStranger(s)
		return
	}
	delete(s.game.watchers, s)
	for _, form := range nameForms(s.name) {
		if h.guests[form] == s {
			delete(h.guests, form)
		}
	}
	if m := s.member(); m != nil {
		m.hold()
	}
	s.setContacts(nil)
	delete(h.players, s.player.ID)
	h.config.Peers.Leave(s.player.ID)
	h.presenceChanged(s.player.ID)
}

// later has the session's worker run a request after those before it.
func (s *session) later(job func()) (queued bool) {
	s.jobLock.Lock()
	defer s.jobLock.Unlock()
	if len(s.jobs) >= maxQueuedJobs {
		return false
	}
	s.insertJob(len(s.jobs), job)
	return true
}

// next has the worker run a job of the hub's own, ahead of any request.
func (s *session) next(job func()) {
	s.jobLock.Lock()
	defer s.jobLock.Unlock()
	s.insertJob(0, job)
}

func (s *session) insertJob(at int, job func()) {
	s.jobs = slices.Insert(s.jobs, at, job)
	if !s.working {
		s.working = true
		s.hub.running.Go(s.work)
	}
}

func (s *session) work() {
	for {
		s.jobLock.Lock()
		if len(s.jobs) == 0 || s.ctx.Err() != nil {
			s.jobs, s.working = nil, false
			s.jobLock.Unlock()
			return
		}
		job := s.jobs[0]
		s.jobs = s.jobs[1:]
		s.jobLock.Unlock()
		job()
	}
}

func (s *session) busy() bool {
	s.jobLock.Lock()
	defer s.jobLock.Unlock()
	return s.working
}
