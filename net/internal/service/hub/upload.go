package hub

import (
	"context"
	"slices"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/net/internal/control/protocol"
	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/internal/service/hub/lobbyroom"
	"github.com/mullion/mullion/net/internal/service/hub/text"
	"github.com/mullion/mullion/net/lobby"
)

const (
	// maxFileBytesInAll bounds the players' files that all rooms hold together.
	maxFileBytesInAll     = 256 << 20
	maxFileNameCharacters = 80
)

// hostFiles counts a room's files towards the table's total, and holds the one being sent.
type hostFiles struct {
	keptBytes int
	incoming  incomingFile
}

type incomingFile struct {
	from    account.ID
	option  string
	size    int
	content []byte
}

func upload(ctx context.Context, c *client, chunk protocol.Chunk) (none protocol.None, err error) {
	name, err := text.Line("A file's name", chunk.Name, 1, maxFileNameCharacters)
	if err != nil {
		return none, err
	}
	var whole []byte
	err = c.inRoom(func(r *openRoom) (err error) {
		if err := r.state.CheckConfigure(c.player.ID); err != nil {
			return err
		}
		whole, err = r.files.receive(c, chunk)
		if err != nil {
			return err
		}
		return r.ask(c, lobbyroom.KeepOpen{})
	})
	if whole == nil {
		return none, err
	}
	return none, configure(ctx, c, func(m *engine.Match) { m.Options[chunk.Option], m.Files[chunk.Option] = name, whole })
}

// receive adds a chunk to the incoming file, and returns the file once it is whole.
func (h *hostFiles) receive(c *client, chunk protocol.Chunk) (whole []byte, err error) {
	table, f := c.hub.rooms, h.takeIncoming(c.hub.rooms)
	if chunk.Offset == 0 {
		if err := checkFile(c.game.info, chunk); err != nil {
			return nil, err
		}
		f = incomingFile{from: c.player.ID, option: chunk.Option, size: chunk.Size}
	}
	if f.from != c.player.ID || f.option != chunk.Option || chunk.Offset != len(f.content) || len(chunk.Data) > f.size-len(f.content) {
		return nil, lobby.Errorf(lobby.Invalid, "The file's pieces do not fit together. Send it again.")
	}
	if table.fileBytes+len(f.content)+len(chunk.Data) > maxFileBytesInAll {
		return nil, lobby.Errorf(lobby.Full, "The server is full: it holds %d MiB of players' files.", maxFileBytesInAll>>20)
	}
	f.content = append(f.content, chunk.Data...)
	if len(f.content) == f.size {
		return f.content, nil
	}
	h.incoming = f
	table.fileBytes += len(f.content)
	return nil, nil
}

func checkFile(info engine.Info, chunk protocol.Chunk) error {
	switch {
	case !slices.ContainsFunc(info.Options, func(o engine.Option) bool { return o.Name == chunk.Option && o.File }):
		return lobby.Errorf(lobby.Invalid, "This game takes no file for %.40q.", chunk.Option)
	case chunk.Size <= 0:
		return lobby.Errorf(lobby.Invalid, "The file is empty.")
	case chunk.Size > engine.MaxFileBytes:
		return lobby.Errorf(lobby.Invalid, "The file is over the limit of %d MiB.", engine.MaxFileBytes>>20)
	}
	return nil
}

func (h *hostFiles) takeIncoming(table *roomTable) incomingFile {
	f := h.incoming
	h.incoming = incomingFile{}
	table.fileBytes -= len(f.content)
	return f
}

// keep counts the files of the room's settings, in place of those before.
func (h *hostFiles) keep(table *roomTable, files map[string][]byte) {
	table.fileBytes -= h.keptBytes
	h.keptBytes = 0
	for _, content := range files {
		h.keptBytes += len(content)
	}
	table.fileBytes += h.keptBytes
}

func (h *hostFiles) clear(table *roomTable) {
	h.takeIncoming(table)
	h.keep(table, nil)
}
