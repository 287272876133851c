package online

import "context"

// Server is a game's server inside the player's program.
type Server interface {
	// Address returns how this machine reaches it, and ShareAddress how others do.
	Address() string
	ShareAddress() string
	Close() error
}

// hosting is a hosted server, from the wish to start it until it has stopped.
type hosting struct {
	// started delivers once, when the server is up or has failed to start.
	started chan hostResult
	// stop may be called at any time, even before the server is up. [Screens.Wait] waits for its effect.
	stop context.CancelFunc
}

type hostResult struct {
	address, shared string
	err             error
}

// startHosting starts a server behind the loop.
func (c *Screens) startHosting() *hosting {
	ctx, stop := context.WithCancel(context.Background())
	h := &hosting{started: make(chan hostResult, 1), stop: stop}
	c.background.Go(func() {
		defer stop()
		c.hostLock.Lock()
		defer c.hostLock.Unlock()
		server, err := c.config.Host()
		if err != nil {
			h.started <- hostResult{err: err}
			return
		}
		h.started <- hostResult{address: server.Address(), shared: server.ShareAddress()}
		<-ctx.Done()
		_ = server.Close() // the player has left its screens, so there is nowhere to say why it failed
	})
	return h
}
