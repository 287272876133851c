package replica

import (
	"fmt"
	"hash/maphash"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/internal/private/hook"
	"github.com/mullion/mullion/internal/viewlink"
)

var keepSystems = hook.KeepSystems.(func(*ecs.Schedule, ...string) error)

// Client keeps a feed's worlds from a viewer's updates. The confirmed world is the
// newest update. The shown one is put together again for each frame, from what
// the seat owns, as predicted, and from the others at one moment of the past.
type Client struct {
	// schema is of the shown world, and confirmed is the other's rules.
	*schema
	confirmed *Rules
	feed      *engine.Feed
	// seat is NoSeat for a spectator, who asks for the view wish and gets the view watched.
	seat, wish, watched int

	// What has come (receive.go). tick is that of the newest update.
	tracks
	tick     uint32
	incoming incoming
	inbox    inbox
	traffic  []int

	// The shown world (predict.go, show.go).
	prediction prediction
	composer   composer
	moment     float64
	// showing is set while the shown world is as it was put together for moment.
	showing bool
	seed    maphash.Seed
}

// NewClient takes over a predicted feed. From now on its shown world runs only the predicted systems.
func NewClient(f *engine.Feed) (*Client, error) {
	r := Of(f.World())
	s, err := newSchema(r)
	if err != nil {
		return nil, err
	}
	if err := keepSystems(r.Schedule, r.Predicted...); err != nil {
		return nil, fmt.Errorf("the systems cannot be predicted: %w", err)
	}
	c := &Client{
		schema: s, confirmed: Of(f.Confirmed()), feed: f, seat: NoSeat, wish: viewlink.Whole, watched: viewlink.Public,
		traffic: make([]int, len(s.parts)), seed: maphash.MakeSeed(),
	}
	if seats := f.Seats(); len(seats) > 0 {
		c.seat, c.watched = seats[0], seats[0]
	}
	c.prediction.births, c.prediction.inputs = map[uint32][]ecs.Entity{}, make([]engine.Input, r.Info.MaxPlayers)
	r.Client, c.confirmed.Client, r.shared.Interpolated = c, c, c.interpolated
	// The server tells of the others' events, at the moment when they are shown.
	r.OnEvent = func(_ int, _ uint32, s Subject, _ []byte) bool { return s.Seat == c.seat }
	return c, nil
}

// Wish implements [viewlink.Client].
func (c *Client) Wish() int { return c.wish }

// SetWish asks for a view.
func (c *Client) SetWish(seat int) { c.wish = seat }

// Watch implements [viewlink.Client].
func (c *Client) Watch(seat int) { c.watched = seat }

// Watched returns whose view it is.
func (c *Client) Watched() int { return c.watched }

// Hash implements [viewlink.Client].
func (c *Client) Hash() (sum uint64) {
	for _, t := range c.byID {
		if t != nil && t.inSight() {
			sum += t.newest().layout.hash(t.newest().wire)
		}
	}
	return sum
}

// Traffic implements [viewlink.Client].
func (c *Client) Traffic(bits map[string]int) {
	for i, n := range c.traffic {
		if n > 0 {
			bits[c.parts[i].name] += n
		}
	}
	clear(c.traffic)
}
