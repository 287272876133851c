package dropin

import (
	"cmp"
	"context"
	"net/url"
	"slices"

	"github.com/mullion/mullion/net/client"
	"github.com/mullion/mullion/net/internal/invitation"
	"github.com/mullion/mullion/net/lobby"
)

// maxRoomsTried bounds the running rooms that one attempt asks for a seat, since each may refuse.
const maxRoomsTried = 4

// attempt is one try at getting a seat. It runs behind the loop.
type attempt struct {
	link   invitation.Link
	config client.Config
	name   string
	// client is nil until the server has been found, and is kept from one attempt to the next.
	client *client.Client
	err    error
}

func (a *attempt) run(ctx context.Context) (err error) {
	if a.client == nil {
		a.client, err = a.newClient(ctx)
		if err != nil {
			return err
		}
	}
	if a.client.Status() == client.Offline {
		if _, err := a.client.Guest(ctx, a.name).Wait(); err != nil {
			return err
		}
	}
	if a.link.Code != "" {
		_, err = a.client.Join(ctx, a.link.Code).Wait()
		return err
	}
	return joinAnyRoom(ctx, a.client)
}

func (a *attempt) newClient(ctx context.Context) (c *client.Client, err error) {
	a.config.Address = a.link.Address
	switch {
	case a.link.Page == "":
	case invitation.OnStaticPage():
		page, _ := url.Parse(a.link.Page) // it was made from a URL
		a.config.Address, a.config.Network = page.Host, invitation.NetworkBehind(a.link.Page)
	default:
		a.config.Address, err = a.link.LookUp(ctx)
		if err != nil {
			return nil, &lobby.Error{Code: lobby.Unreachable, Text: err.Error()}
		}
	}
	return client.New(a.config)
}

// joinAnyRoom prefers company to a fresh start: the fullest room with a free seat, even if its match is running.
func joinAnyRoom(ctx context.Context, c *client.Client) error {
	rooms, err := c.Rooms(ctx).Wait()
	if err != nil {
		return err
	}
	rooms = slices.DeleteFunc(slices.Clone(rooms), func(r lobby.Listing) bool { return r.Players >= r.MaxPlayers })
	slices.SortStableFunc(rooms, func(a, b lobby.Listing) int { return cmp.Compare(b.Players, a.Players) })
	for _, room := range rooms[:min(len(rooms), maxRoomsTried)] {
		if _, err := c.Join(ctx, room.ID).Wait(); err == nil {
			return nil
		}
	}
	_, err = c.QuickJoin(ctx).Wait()
	return err
}
