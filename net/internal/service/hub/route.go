package hub

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/mullion/mullion/net/internal/control/protocol"
	"github.com/mullion/mullion/net/internal/control/wire"
	"github.com/mullion/mullion/net/internal/service/hub/refusal"
	"github.com/mullion/mullion/net/lobby"
)

// requestTimeout bounds the wait for the store, or for a stage to load.
const requestTimeout = 15 * time.Second

// storePatience is the wait for the store where there is a way to do without it.
const storePatience = 2 * time.Second

// access is how far a session has come.
type access int32

const (
	connected access = iota
	greeted
	loggedIn
)

func (s *session) reached(a access) bool { return access(s.stage.Load()) >= a }

type route struct {
	// The session must be exactly this far.
	access access
	// quick says that run never waits, so the reading goroutine can do it.
	quick bool
	run   func(s *session, ctx context.Context, body []byte) (wire.Packed, error)
}

type routes map[uint16]route

func coreRoutes() routes {
	r := routes{uint16(protocol.ListRooms): {loggedIn, true, (*session).listRooms}}
	r[uint16(protocol.Hello)] = route{connected, true, typed(protocol.Hello, (*session).hello)}
	r[uint16(protocol.Ping)] = route{loggedIn, true, typed(protocol.Ping, (*session).ping)}

	add(r, greeted, protocol.Register, (*session).register)
	add(r, greeted, protocol.Login, (*session).login)
	add(r, greeted, protocol.Guest, (*session).guest)
	add(r, greeted, protocol.Resume, (*session).resume)
	add(r, loggedIn, protocol.Logout, (*session).logout)
	add(r, loggedIn, protocol.ChangePassword, (*session).changePassword)
	add(r, loggedIn, protocol.DeleteAccount, (*session).deleteAccount)

	add(r, loggedIn, protocol.WatchRooms, (*session).watchRooms)
	add(r, loggedIn, protocol.CreateRoom, (*session).createRoom)
	add(r, loggedIn, protocol.JoinRoom, (*session).joinRoom)
	add(r, loggedIn, protocol.QuickJoin, (*session).quickJoin)
	add(r, loggedIn, protocol.LeaveRoom, (*session).leaveRoom)
	add(r, loggedIn, protocol.SetReady, asMember((*member).setReady))
	add(r, loggedIn, protocol.Spectate, asMember((*member).spectate))
	add(r, loggedIn, protocol.Kick, asMember((*member).kick))
	add(r, loggedIn, protocol.HandOver, asMember((*member).handOver))
	add(r, loggedIn, protocol.VotePause, asMember((*member).votePause))
	add(r, loggedIn, protocol.Chat, asMember((*member).chat))
	add(r, loggedIn, protocol.Mute, asMember((*member).mute))
	add(r, loggedIn, protocol.SetOptions, (*session).setOptions)
	add(r, loggedIn, protocol.Upload, (*session).upload)
	add(r, loggedIn, protocol.Start, (*session).start)

	add(r, loggedIn, protocol.Contacts, (*session).listContacts)
	add(r, loggedIn, protocol.Befriend, (*session).befriend)
	add(r, loggedIn, protocol.Invite, (*session).invite)
	add(r, loggedIn, protocol.SendMessage, (*session).sendMessage)
	add(r, loggedIn, protocol.History, (*session).history)
	add(r, loggedIn, protocol.MarkRead, (*session).markRead)
	add(r, loggedIn, protocol.Leaderboard, (*session).leaderboard)
	add(r, loggedIn, protocol.Profile, (*session).profile)
	add(r, loggedIn, protocol.Replay, (*session).replay)
	return r
}

type action[A, R any] = func(*session, context.Context, A) (R, error)

func add[A, R any](r routes, needs access, request lobby.Request[A, R], do action[A, R]) {
	r[uint16(request)] = route{access: needs, run: typed(request, do)}
}

// typed takes the request only so that the compiler holds do to its types.
func typed[A, R any](_ lobby.Request[A, R], do action[A, R]) action[[]byte, wire.Packed] {
	return func(s *session, ctx context.Context, body []byte) (wire.Packed, error) {
		arg, err := wire.Decode[A](body)
		if err != nil {
			return wire.Packed{}, s.malformed(err)
		}
		result, err := do(s, ctx, arg)
		if err != nil {
			return wire.Packed{}, err
		}
		return wire.Encode(protocol.Reply, result)
	}
}

func (s *session) malformed(err error) error {
	s.hub.counts.note(Malformed)
	return lobby.Errorf(lobby.Invalid, "The server got a %.200v.", err)
}

func (s *session) dispatch(frame wire.Frame) {
	if frame.Type == uint16(protocol.Probe) {
		return
	}
	s.hub.counts.requests.Add(1)
	r, known := s.hub.routes[frame.Type]
	switch {
	case !known:
		s.hub.counts.note(Malformed)
		s.refuse(frame.Number, lobby.Errorf(lobby.Invalid, "This server knows no request of type %d.", frame.Type))
	case r.quick && !s.busy():
		s.carryOut(s.ctx, r, frame)
	case !s.later(func() {
		ctx, cancel := context.WithTimeout(s.ctx, requestTimeout)
		defer cancel()
		s.carryOut(ctx, r, frame)
	}):
		s.hub.counts.note(TooFast)
		s.refuse(frame.Number, lobby.Errorf(lobby.Busy, "More than %d requests are waiting.", maxQueuedJobs))
	}
}

func (s *session) carryOut(ctx context.Context, r route, frame wire.Frame) {
	reply, err := s.attempt(ctx, r, frame.Body)
	if err == nil {
		s.answer(reply, frame.Number)
		return
	}
	shown, expected := explain(err)
	if !expected && s.ctx.Err() == nil {
		s.hub.counts.failures.Add(1)
		s.hub.log.Error("request failed", "type", frame.Type, "error", err)
	}
	s.refuse(frame.Number, shown)
}

func (s *session) attempt(ctx context.Context, r route, body []byte) (reply wire.Packed, err error) {
	defer contain(&err)
	switch stage := access(s.stage.Load()); {
	case s.out.hasEnded():
		return reply, errGone()
	case stage == r.access:
		return r.run(s, ctx, body)
	case stage > r.access:
		return reply, lobby.Errorf(lobby.Forbidden, "This connection is past that step.")
	case stage == connected:
		return reply, lobby.Errorf(lobby.Forbidden, "The first message must name the protocol version and the game.")
	}
	return reply, lobby.Errorf(lobby.Forbidden, "Log in first.")
}

// contain, when deferred, turns a panic into an error.
func contain(err *error) {
	if cause := recover(); cause != nil {
		*err = panicError{cause, debug.Stack()}
	}
}

type panicError struct {
	cause any
	stack []byte
}

func (e panicError) Error() string { return fmt.Sprintf("panic: %v\n%s", e.cause, e.stack) }

// explain returns what a player may be told of err, and whether that is all of it.
func explain(err error) (shown *lobby.Error, expected bool) {
	if shown, ok := errors.AsType[*lobby.Error](err); ok {
		return shown, true
	}
	refused := refusal.From(err)
	return &lobby.Error{Code: lobby.Code(refused.Code), Text: refused.Text}, errors.Is(err, refused)
}

func (s *session) refuse(number uint32, why *lobby.Error) {
	// A refusal may quote what it was sent, which could fill a frame by itself.
	if frame, err := wire.Encode(protocol.Refusal, lobby.Errorf(why.Code, "%.1000s", why.Text)); err == nil {
		s.answer(frame, number)
	}
}
