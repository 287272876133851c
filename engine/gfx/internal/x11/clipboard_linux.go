//go:build amd64 || arm64

package x11

import (
	"time"
	"unsafe"
)

const (
	clipboardTimeout = time.Second

	selectionClear, selectionRequest, selectionNotify = 29, 30, 31
	inputOnlyWindow                                   = 2
)

// Clipboard speaks X's selection protocol. A failure pastes or copies nothing.
type Clipboard struct{}

// party is a connection with a hidden window: one side of a transfer.
type party struct {
	*connection
	window, selection, utf8 uint32
}

// newParty returns nil if there is no X server.
func newParty() *party {
	c := dial()
	if c == nil {
		return nil
	}
	p := &party{connection: c, window: c.generateID(c.conn), selection: c.atom("CLIPBOARD"), utf8: c.atom("UTF8_STRING")}
	p.createWindow(p.conn, 0, p.window, p.root, 0, 0, 1, 1, 0, inputOnlyWindow, 0, 0, 0)
	return p
}

// Clipboard returns the text that was last copied, or "".
func (Clipboard) Clipboard() string {
	p := newParty()
	if p == nil {
		return ""
	}
	defer p.disconnect(p.conn)
	p.convert(p.conn, p.window, p.selection, p.utf8, p.selection, 0)
	p.flush(p.conn)
	for start := time.Now(); p.take(p.poll(p.conn)).kind() != selectionNotify; time.Sleep(time.Millisecond) {
		if time.Since(start) > clipboardTimeout {
			return ""
		}
	}
	// A refusal, or a transfer too large for one property, leaves no text of this type.
	return string(p.property(p.window, p.selection, p.utf8))
}

// SetClipboard offers text to every program, for as long as this one runs.
func (Clipboard) SetClipboard(text string) {
	if p := newParty(); p != nil {
		p.setOwner(p.conn, p.window, p.selection, 0)
		// Asking for an atom waits until the server has seen the new owner.
		go p.serve([]byte(text), p.atom("TARGETS"))
	}
}

// serve hands text to whoever asks, until something else is copied.
func (p *party) serve(text []byte, targets uint32) {
	defer p.disconnect(p.conn)
	for p.hasError(p.conn) == 0 {
		switch event := p.take(p.wait(p.conn)); event.kind() {
		case selectionClear:
			return
		case selectionRequest:
			when, requestor, target, property := event[1], event[3], event[5], event[6]
			switch target {
			case targets:
				p.changeProperty(p.conn, 0, requestor, property, atomType, 32, 2, unsafe.Pointer(&[2]uint32{targets, p.utf8}))
			case p.utf8:
				p.changeProperty(p.conn, 0, requestor, property, p.utf8, 8, uint32(len(text)), unsafe.Pointer(unsafe.SliceData(text)))
			default:
				property = 0
			}
			p.sendEvent(p.conn, 0, requestor, 0, &packet{selectionNotify, when, requestor, p.selection, target, property})
			p.flush(p.conn)
		}
	}
}
