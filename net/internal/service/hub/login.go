package hub

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/mullion/mullion/net/internal/control/protocol"
	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/internal/service/hub/peers"
	"github.com/mullion/mullion/net/internal/service/hub/social"
	"github.com/mullion/mullion/net/lobby"
)

func (s *session) hello(_ context.Context, g protocol.Greeting) (lobby.Welcome, error) {
	h := s.hub
	game := h.games[g.Game]
	switch {
	case g.Protocol != protocol.Version:
		return lobby.Welcome{}, wrongVersion("the protocol", protocol.Version, g.Protocol)
	case game == nil:
		return lobby.Welcome{}, lobby.Errorf(lobby.NotFound, "This server does not have the game %.40q. It has: %s.",
			g.Game, strings.Join(slices.Sorted(maps.Keys(h.games)), ", "))
	case g.Rules != game.info.Rules:
		return lobby.Welcome{}, wrongVersion(game.info.Name+"'s rules", game.info.Rules, g.Rules)
	}
	h.lock.Lock()
	defer h.lock.Unlock()
	s.game = game
	s.stage.Store(int32(greeted))
	return lobby.Welcome{Passwords: s.link.Private, Web: h.config.Web}, nil
}

func wrongVersion(of string, ours, theirs int) error {
	remedy := "Update your game."
	if theirs > ours {
		remedy = "The server needs an update."
	}
	return lobby.Errorf(lobby.WrongVersion, "Wrong version: the server has version %d of %s, and you have version %d. %s", ours, of, theirs, remedy)
}

func (s *session) register(ctx context.Context, c lobby.Credentials) (protocol.LoggedIn, error) {
	return s.logIn(ctx, func() (account.Session, error) {
		if err := s.allowPassword(); err != nil {
			return account.Session{}, err
		}
		if err := s.hub.checkNoGuestIs(c.Name); err != nil {
			return account.Session{}, err
		}
		return s.hub.config.Accounts.Register(ctx, c.Name, c.Email, c.Password, c.Remember)
	})
}

func (s *session) login(ctx context.Context, c lobby.Credentials) (protocol.LoggedIn, error) {
	return s.logIn(ctx, func() (account.Session, error) {
		if err := s.allowPassword(); err != nil {
			return account.Session{}, err
		}
		return s.hub.config.Accounts.Login(ctx, c.Name, c.Password, c.Remember)
	})
}

func (s *session) guest(ctx context.Context, n protocol.Named) (protocol.LoggedIn, error) {
	return s.logIn(ctx, func() (account.Session, error) {
		if err := s.chargeLogin(); err != nil {
			return account.Session{}, err
		}
		return s.hub.config.Accounts.Guest(ctx, n.Name)
	})
}

// resume is not charged: a token cannot be guessed, and a whole LAN party
// reconnects at once when its link comes back.
func (s *session) resume(ctx context.Context, t protocol.Token) (protocol.LoggedIn, error) {
	h := s.hub
	var seated *member
	h.locked(func() { seated = h.seatTokens[t.Token] })()
	if seated != nil {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, storePatience)
		defer cancel()
	}
	in, err := s.logIn(ctx, func() (account.Session, error) { return h.config.Accounts.Resume(ctx, t.Token) })
	if err == nil || seated == nil {
		return in, err
	}
	if _, refused := explain(err); refused {
		return in, err
	}
	// The store is down, which must not cost anyone their seat.
	h.lock.Lock()
	defer h.lock.Unlock()
	if h.seatTokens[t.Token] != seated {
		return in, err
	}
	var contacts []social.Contact
	for id, c := range seated.contacts {
		contacts = append(contacts, social.Contact{Player: account.Player{ID: id, Name: c.Name}, Relation: social.Relation(c.Relation)})
	}
	return s.welcome(seated.proof, contacts)
}

func (s *session) allowPassword() error {
	if !s.link.Private {
		return protocol.NoPasswords()
	}
	return s.chargeLogin()
}

// logIn is what all ways in share. Prove finds out who is there.
func (s *session) logIn(ctx context.Context, prove func() (account.Session, error)) (in protocol.LoggedIn, err error) {
	h := s.hub
	s.attempts++
	if s.attempts > maxLoginAttempts {
		h.counts.note(LoginRate)
		return in, lobby.Errorf(lobby.Busy, "A connection may try to log in %d times. Connect again.", maxLoginAttempts)
	}
	if err := h.config.Accounts.CheckAddress(ctx, s.link.Address); err != nil {
		return in, err
	}
	proof, err := prove()
	if err != nil {
		return in, err
	}
	contacts, err := h.config.Social.Contacts(ctx, proof.Player)
	if err != nil {
		return in, err
	}
	h.lock.Lock()
	defer h.lock.Unlock()
	return s.welcome(proof, contacts)
}

func (s *session) welcome(proof account.Session, contacts []social.Contact) (in protocol.LoggedIn, err error) {
	h := s.hub
	name, err := account.ParseName(proof.Name)
	if err != nil {
		return in, err
	}
	if err := s.arrive(proof, name); err != nil {
		return in, err
	}
	s.remember = time.Until(proof.Expires) > account.TokenLifetime
	s.setContacts(contacts)
	in = protocol.LoggedIn{Login: loginOf(proof), Nodes: h.otherNodes(s.game)}
	if m := h.members[proof.ID]; m != nil && m.room.game == s.game {
		in.Room = m.room.code
	}
	return in, nil
}

// arrive makes s the one live session of its player.
func (s *session) arrive(proof account.Session, name account.Name) error {
	h := s.hub
	old, holdsSeat := h.players[proof.ID], h.members[proof.ID] != nil
	switch {
	case s.gone:
		return errGone()
	case old == nil && !holdsSeat && len(h.players) >= h.limits.Players:
		return lobby.Errorf(lobby.Full, "The server is full: it takes %d players.", h.limits.Players)
	case proof.Guest && !holdsSeat && h.otherGuestIs(name, proof.ID):
		return guestNameTaken(name)
	}
	if old != nil {
		old.dismiss(replaced())
	}
	h.forgetStranger(s)
	s.player, s.name, s.proof, s.presence = proof.Player, name, proof, lobby.Online
	s.stage.Store(int32(loggedIn))
	h.players[proof.ID] = s
	if proof.Guest {
		for _, form := range nameForms(name) {
			h.guests[form] = s
		}
	}
	h.counts.logins.Add(1)
	h.config.Peers.Arrive(peers.Presence{Player: s.player, Status: string(s.presence)})
	h.presenceChanged(proof.ID)
	h.log.Debug("logged in", "player", proof.ID, "name", proof.Name, "guest", proof.Guest, "address", s.link.Address)
	return nil
}

func nameForms(name account.Name) [2]string { return [2]string{"k" + name.Key, "s" + name.Shape} }

func (h *Hub) otherGuestIs(name account.Name, self account.ID) bool {
	for _, form := range nameForms(name) {
		if other := h.guests[form]; other != nil && other.player.ID != self {
			return true
		}
	}
	other, found := h.config.Peers.FindGuest(name)
	return found && other.Player.ID != self
}

func (h *Hub) checkNoGuestIs(typed string) error {
	name, err := account.ParseName(typed)
	if err != nil {
		return err
	}
	h.lock.Lock()
	defer h.lock.Unlock()
	if h.otherGuestIs(name, 0) {
		return guestNameTaken(name)
	}
	return nil
}

func guestNameTaken(name account.Name) error {
	return lobby.Errorf(lobby.Taken, "A guest is playing as %s, or a name that looks like it. Choose another.", name.Display)
}

func replaced() *lobby.Error {
	return lobby.Errorf(lobby.Replaced, "You have logged in somewhere else.")
}

func errGone() error { return lobby.Errorf(lobby.Unreachable, "The connection has ended.") }

func loginOf(proof account.Session) lobby.Login {
	return lobby.Login{Player: shown(proof.Player), Token: proof.Token, Expires: proof.Expires}
}

func shown(p account.Player) lobby.Player {
	return lobby.Player{ID: lobby.PlayerID(p.ID), Name: p.Name, Guest: p.Guest}
}

func (s *session) logout(ctx context.Context, none protocol.None) (protocol.None, error) {
	if err := s.hub.config.Accounts.Logout(ctx, s.proof.Token); err != nil {
		return none, err
	}
	s.signOff()
	return none, nil
}

// signOff ends the session now, and the connection after the answer to the present request.
func (s *session) signOff() {
	s.hub.lock.Lock()
	defer s.hub.lock.Unlock()
	s.vacate()
	s.detach()
	s.next(func() {
		s.sendLast(notice(protocol.Goodbye, *lobby.Errorf(lobby.Expired, "You have logged out.")))
		<-s.ctx.Done()
	})
}

func (s *session) changePassword(ctx context.Context, p protocol.Passwords) (lobby.Login, error) {
	if err := s.allowPassword(); err != nil {
		return lobby.Login{}, err
	}
	proof, err := s.hub.config.Accounts.ChangePassword(ctx, s.player, p.Current, p.New, s.remember)
	if err != nil {
		return lobby.Login{}, err
	}
	s.hub.lock.Lock()
	defer s.hub.lock.Unlock()
	s.proof = proof
	if m := s.hub.members[proof.ID]; m != nil {
		m.setProof(proof)
	}
	return loginOf(proof), nil
}

func (s *session) deleteAccount(ctx context.Context, p protocol.Passwords) (none protocol.None, err error) {
	if err := s.allowPassword(); err != nil {
		return none, err
	}
	h := s.hub
	if err := h.config.Accounts.Delete(ctx, s.player, p.Current); err != nil {
		return none, err
	}
	h.locked(func() {
		for other := range s.contacts {
			h.deliver(other, parcel{ContactsChanged: true})
		}
	})()
	s.signOff()
	return none, nil
}
