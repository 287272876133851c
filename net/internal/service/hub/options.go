package hub

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/net/internal/control/protocol"
	"github.com/mullion/mullion/net/internal/service/hub/text"
	"github.com/mullion/mullion/net/lobby"
)

const (
	maxPreparing = 2
	// maxFileBytesInAll bounds the players' files that all rooms hold together.
	maxFileBytesInAll     = 256 << 20
	maxFileNameCharacters = 80
)

// incomingFile is a file that the host is part of the way through sending.
type incomingFile struct {
	option  string
	size    int
	content []byte
}

// prepare runs the game's own checks and loading, which may be slow or may
// panic. Call it without the lock.
func (s *session) prepare(ctx context.Context, m engine.Match) (engine.Match, error) {
	type outcome struct {
		match engine.Match
		err   error
	}
	done := make(chan outcome, 1)
	timedOut := lobby.Errorf(lobby.Busy, "The match was not ready within %v. Try again.", requestTimeout)
	select {
	case s.hub.preparing <- struct{}{}:
	case <-ctx.Done():
		return m, timedOut
	}
	go func() {
		var o outcome
		defer func() { <-s.hub.preparing; done <- o }()
		defer contain(&o.err)
		o.match, o.err = engine.Prepare(s.game.game, m)
		if o.err == nil && len(m.Files) > 0 {
			// Some faults of a player's file show only when a world is built from it.
			_, o.err = engine.NewRunner(s.game.game, o.match)
		}
	}()
	select {
	case o := <-done:
		if o.err != nil && !errors.As(o.err, new(panicError)) {
			return m, lobby.Errorf(lobby.Invalid, "That match cannot be played: %v", o.err)
		}
		return o.match, o.err
	case <-ctx.Done():
		return m, timedOut
	}
}

func (m *member) checkMayConfigure() error {
	if err := m.checkHost(); err != nil {
		return err
	}
	return m.room.checkWaiting()
}

// configure has the game check a change to the room's settings, and then makes it.
func (s *session) configure(ctx context.Context, change func(*engine.Match)) error {
	next := engine.Match{Options: map[string]string{}, Files: map[string][]byte{}}
	var r *lounge
	err := s.withMember(func(m *member) error {
		r = m.room
		maps.Copy(next.Options, r.settings.Options)
		maps.Copy(next.Files, r.settings.Files)
		return m.checkMayConfigure()
	})
	if err != nil {
		return err
	}
	change(&next)
	checked, err := s.prepare(ctx, next)
	if err != nil {
		return err
	}
	next.Options = checked.Options
	return s.withMember(func(m *member) error {
		if err := m.checkMayConfigure(); err != nil {
			return err
		}
		s.hub.fileBytes -= r.fileBytes()
		r.settings = next
		s.hub.fileBytes += r.fileBytes()
		r.edition++
		for _, other := range r.members {
			other.ready = false
		}
		return nil
	})
}

func (s *session) setOptions(ctx context.Context, o protocol.Options) (protocol.None, error) {
	return protocol.None{}, s.configure(ctx, func(m *engine.Match) {
		for name, value := range o.Options {
			if m.Options[name] != value {
				delete(m.Files, name)
			}
			m.Options[name] = value
		}
	})
}

func (s *session) upload(ctx context.Context, chunk protocol.Chunk) (none protocol.None, err error) {
	name, err := text.Line("A file's name", chunk.Name, 1, maxFileNameCharacters)
	if err != nil {
		return none, err
	}
	var whole []byte
	err = s.withMember(func(m *member) (err error) {
		err = m.checkMayConfigure()
		if err == nil {
			whole, err = m.room.receive(chunk)
		}
		return err
	})
	if whole == nil {
		return none, err
	}
	return none, s.configure(ctx, func(m *engine.Match) { m.Options[chunk.Option], m.Files[chunk.Option] = name, whole })
}

// receive adds a chunk to the incoming file, and returns the file once it is whole.
func (r *lounge) receive(chunk protocol.Chunk) (whole []byte, err error) {
	if chunk.Offset == 0 {
		r.dropIncoming()
		if err := r.checkFile(chunk); err != nil {
			return nil, err
		}
		r.incoming = &incomingFile{option: chunk.Option, size: chunk.Size}
	}
	f := r.incoming
	if f == nil || f.option != chunk.Option || chunk.Offset != len(f.content) || len(chunk.Data) > f.size-len(f.content) {
		r.dropIncoming()
		return nil, lobby.Errorf(lobby.Invalid, "The file's pieces do not fit together. Send it again.")
	}
	if r.hub.fileBytes+len(chunk.Data) > maxFileBytesInAll {
		r.dropIncoming()
		return nil, lobby.Errorf(lobby.Full, "The server is full: it holds %d MiB of players' files.", maxFileBytesInAll>>20)
	}
	r.hub.fileBytes += len(chunk.Data)
	f.content = append(f.content, chunk.Data...)
	if len(f.content) < f.size {
		return nil, nil
	}
	r.dropIncoming()
	return f.content, nil
}

func (r *lounge) checkFile(chunk protocol.Chunk) error {
	switch {
	case !slices.ContainsFunc(r.game.info.Options, func(o engine.Option) bool { return o.Name == chunk.Option && o.File }):
		return lobby.Errorf(lobby.Invalid, "This game takes no file for %.40q.", chunk.Option)
	case chunk.Size <= 0:
		return lobby.Errorf(lobby.Invalid, "The file is empty.")
	case chunk.Size > engine.MaxFileBytes:
		return lobby.Errorf(lobby.Invalid, "The file is over the limit of %d MiB.", engine.MaxFileBytes>>20)
	}
	return nil
}

func (r *lounge) dropIncoming() {
	if r.incoming != nil {
		r.hub.fileBytes -= len(r.incoming.content)
		r.incoming = nil
	}
}

func (r *lounge) fileBytes() (total int) {
	if r.incoming != nil {
		total = len(r.incoming.content)
	}
	for _, content := range r.settings.Files {
		total += len(content)
	}
	return total
}
