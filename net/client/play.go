package client

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/net/internal/control/protocol"
	"github.com/mullion/mullion/net/internal/play/netcode"
	"github.com/mullion/mullion/net/internal/play/transport"
	"github.com/mullion/mullion/net/lobby"
)

// datagramSilence is how long the room's datagrams may stay away before the
// client asks for a new ticket.
const datagramSilence = 4 * time.Second

// Session is an online match. Use it from the frame loop alone.
//
// A spectator's shows only confirmed ticks, a few behind. A minimised window keeps its connection without frames, but
// after about 13 seconds, or longer for a large world, coming back takes a resync.
type Session interface {
	engine.Session
	// Seat is the player's seat, or [lobby.Spectator].
	Seat() int
	// Playing reports that the client is in step with the server, so that input takes effect.
	Playing() bool
	// Paused reports that the room has voted for a pause. Go on calling Update.
	Paused() bool
	// Over reports that the server has ended the match, and that its last tick is confirmed.
	Over() bool
}

// Stats describes the link to a room: RTT, Jitter, Silence, Loss,
// DownBytesPerSecond, UpBytesPerSecond, RollbackTicks, Resyncs, and the Carrier,
// which is "UDP", "WebSocket" or "WebRTC".
type Stats = netcode.Stats

// Loading is how far the client has come with getting into a match: the Share
// that is done, from 0 to 1, first of a download of so many Bytes, and then of
// CatchingUp with what has happened meanwhile.
type Loading = netcode.Loading

// VoiceFrame is the Data that a member passed to [Client.SendVoice]. Its Speaker
// matches that of a [lobby.Member]. Team is as in [lobby.ChatLine].
type VoiceFrame = netcode.VoiceFrame

// membership is the client's time in one room.
type membership struct {
	room lobby.Room
	play *netcode.Conn
	end  chan struct{}
	// redials counts the tickets asked for since datagrams last came.
	redials int
}

// Room returns the room that the player is in.
func (c *Client) Room() (room lobby.Room, inside bool) {
	c.lock.Lock()
	defer c.lock.Unlock()
	if c.membership == nil {
		return room, false
	}
	return c.membership.room, true
}

func (c *Client) play() *netcode.Conn {
	c.lock.Lock()
	defer c.lock.Unlock()
	if c.membership == nil {
		return nil
	}
	return c.membership.play
}

// Session returns the room's latest match, or nil before the first. It is the
// same value throughout a match, across reconnections to the same seat too, and a new one for
// the next. Call it each frame while in a room. If the match cannot be played
// here, the client leaves, and [RoomLeft] says why.
func (c *Client) Session() Session {
	play := c.play()
	if play == nil {
		return nil
	}
	session, err := play.Session()
	if err != nil {
		c.abandon(fmt.Sprintf("This match cannot be played here: %v.", err))
	}
	if err != nil || session == nil {
		return nil
	}
	return session
}

// Loading reports whether the player is waiting for a match's world, and how far
// that has come. This happens before there is a [Session], and to one that has
// fallen far behind, which needs Update to catch up. A download of under half a
// second is not reported. If the client cannot get in, it leaves, and [RoomLeft]
// says why. Use it from the frame loop alone.
//
// A world comes at up to 1.1 MB a second, or 300 kB for each round trip. The client gives up if three worlds in a row
// leave it no nearer to the server, if its old ticks take longer than they last for 50 frames, or if updates come for
// 20 seconds with no part of the world, as when something drops datagrams of 1,200 bytes.
func (c *Client) Loading() (progress Loading, loading bool) {
	if play := c.play(); play != nil {
		return play.Loading()
	}
	return Loading{}, false
}

// Stats returns the state of the link to the room; zero outside one.
func (c *Client) Stats() Stats {
	if play := c.play(); play != nil {
		return play.Stats()
	}
	return Stats{}
}

// SendVoice sends a frame to the others in the room, if there is one. It may be lost.
// While a match syncs by views, a spectator's reaches only the spectators.
func (c *Client) SendVoice(frame []byte) {
	if play := c.play(); play != nil {
		play.SendVoice(frame)
	}
}

// SendTeamVoice is SendVoice for those who would read [Client.TeamChat].
func (c *Client) SendTeamVoice(frame []byte) {
	if play := c.play(); play != nil {
		play.SendTeamVoice(frame)
	}
}

// Voice returns the others' frames. It is one channel for all rooms, and never
// closes. Frames that find it full are dropped.
func (c *Client) Voice() <-chan VoiceFrame { return c.voice }

// entered uses a ticket, for a new room or for the same one again.
func (c *Client) entered(k *conn, a protocol.Admission) {
	if err := c.admit(k, a); err != nil {
		c.abandon(fmt.Sprintf("Cannot reach the room's port %d: %v.", a.Ticket.Port, innermost(err)))
	}
}

func (c *Client) admit(k *conn, a protocol.Admission) error {
	ctx, cancel := context.WithTimeout(c.ctx, redialTimeout)
	defer cancel()
	socket, server, err := c.network.DialRoom(ctx, k.stream, a.Ticket.Port)
	if err != nil {
		return err
	}
	if c.link != nil {
		socket = transport.Simulate(socket, *c.link, rand.Uint64())
	}
	c.lock.Lock()
	defer c.lock.Unlock()
	if c.membership != nil && c.membership.room.Code != a.Room.Code {
		c.exitRoom("")
	}
	if c.membership != nil {
		err = c.membership.play.Redial(a.Ticket, socket, server)
	} else {
		var play *netcode.Conn
		play, err = netcode.Dial(c.game, a.Ticket, socket, server)
		if err == nil {
			play.SetInputDelay(c.inputDelay)
			s := &membership{play: play, end: make(chan struct{})}
			c.membership = s
			c.relays.Go(func() { c.relayVoice(s) })
		}
	}
	if err != nil {
		return err
	}
	c.membership.room = a.Room
	c.events.push(RoomChanged{a.Room})
	return nil
}

// relayVoice runs for as long as a membership, and then closes its socket.
func (c *Client) relayVoice(s *membership) {
	defer s.play.Close()
	for {
		select {
		case <-s.end:
			return
		case frame := <-s.play.Voice():
			select {
			case c.voice <- frame:
			default:
			}
		}
	}
}

func (c *Client) roomChanged(room lobby.Room) {
	c.lock.Lock()
	defer c.lock.Unlock()
	if c.membership != nil && c.membership.room.ID == room.ID {
		c.membership.room = room
		c.events.push(RoomChanged{room})
	}
}

// abandon leaves a room that the server still counts the player in.
func (c *Client) abandon(reason string) {
	c.lock.Lock()
	c.events.push(RoomLeft{reason})
	c.dropMembership()
	c.lock.Unlock()
	Call(c.ctx, c, protocol.LeaveRoom, protocol.None{})
}

func (c *Client) exit(reason string) {
	c.lock.Lock()
	defer c.lock.Unlock()
	c.exitRoom(reason)
}

func (c *Client) exitRoom(reason string) {
	if c.membership != nil {
		c.events.push(RoomLeft{reason})
	}
	c.dropMembership()
}

func (c *Client) dropMembership() {
	if c.membership != nil {
		c.choices = c.membership.room.Choices(c.login.Player.ID)
		close(c.membership.end)
		c.membership = nil
	}
}

// checkDatagrams asks for a new ticket when the lobby is alive and the room is not heard.
func (c *Client) checkDatagrams() {
	c.lock.Lock()
	s, status := c.membership, c.status
	c.lock.Unlock()
	if s == nil || status != Online || c.conn == nil || time.Since(c.redialed) < datagramSilence+upkeepInterval {
		return
	}
	if s.play.Stats().Silence < datagramSilence {
		s.redials = 0
		return
	}
	s.redials++
	if s.redials == 2 {
		room, _ := c.Room()
		c.events.push(Announced{fmt.Sprintf("Nothing arrives from the server's UDP port %d. A firewall may be blocking it.", room.Port)})
	}
	c.redialed = time.Now()
	if c.rejoin(c.ctx) != nil {
		c.hangUp()
	}
}
