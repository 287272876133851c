//go:build amd64 || arm64

package ebiten

import (
	"time"
	"unsafe"

	"github.com/ebitengine/purego"
)

const (
	clipboardTimeout  = time.Second
	maxClipboardWords = 1 << 14

	selectionClear, selectionRequest, selectionNotify = 29, 30, 31
	atomOfAtoms                                       = 4
	inputOnlyWindow                                   = 2
)

// clipboard speaks X11's selection protocol itself, since Ebitengine offers no clipboard. It uses XCB, which every
// X desktop has, and which, unlike Xlib, does not end the process when the other program goes away.
type clipboard struct{ xcb *xcb }

// packet is an X event or the head of a reply, as 32-bit words. An event's kind is in its first byte.
type packet [8]uint32

type xcb struct {
	connect           func(display, screen uintptr) uintptr
	hasError          func(c uintptr) int32
	disconnect, flush func(c uintptr)
	getSetup          func(c uintptr) uintptr
	firstRoot         func(setup uintptr) *uint32 // the first word of the iterator points at the screen
	generateID        func(c uintptr) uint32
	createWindow      func(c uintptr, depth uint8, id, parent uint32, x, y int16, w, h, border, class uint16, visual, mask uint32, values uintptr)
	internAtom        func(c uintptr, onlyIfExists uint8, length uint16, name string) uint32
	getProperty       func(c uintptr, remove uint8, window, property, kind, offset, words uint32) uint32
	reply             func(c uintptr, cookie uint32, failure uintptr) *packet
	changeProperty    func(c uintptr, mode uint8, window, property, kind uint32, bits uint8, count uint32, data unsafe.Pointer)
	setOwner          func(c uintptr, owner, selection, time uint32)
	convert           func(c uintptr, requestor, selection, target, property, time uint32)
	sendEvent         func(c uintptr, propagate uint8, window, mask uint32, event *packet)
	poll, wait        func(c uintptr) *packet
	free              func(*packet)
}

func loadXCB() *xcb {
	library, err := purego.Dlopen("libxcb.so.1", purego.RTLD_LAZY)
	if err != nil {
		return nil
	}
	x := &xcb{}
	for name, function := range map[string]any{
		"xcb_connect": &x.connect, "xcb_connection_has_error": &x.hasError, "xcb_disconnect": &x.disconnect,
		"xcb_flush": &x.flush, "xcb_get_setup": &x.getSetup, "xcb_setup_roots_iterator": &x.firstRoot,
		"xcb_generate_id": &x.generateID, "xcb_create_window": &x.createWindow, "xcb_intern_atom": &x.internAtom,
		"xcb_get_property": &x.getProperty, "xcb_wait_for_reply": &x.reply, "xcb_change_property": &x.changeProperty,
		"xcb_set_selection_owner": &x.setOwner, "xcb_convert_selection": &x.convert, "xcb_send_event": &x.sendEvent,
		"xcb_poll_for_event": &x.poll, "xcb_wait_for_event": &x.wait, "free": &x.free,
	} {
		purego.RegisterLibFunc(function, library, name)
	}
	return x
}

// party is a connection with a hidden window: one side of a transfer.
type party struct {
	*xcb
	conn                    uintptr
	window, selection, utf8 uint32
}

func (c *clipboard) open() *party {
	if c.xcb == nil {
		c.xcb = loadXCB()
		if c.xcb == nil {
			return nil
		}
	}
	p := &party{xcb: c.xcb, conn: c.xcb.connect(0, 0)}
	if p.hasError(p.conn) != 0 {
		p.disconnect(p.conn)
		return nil
	}
	p.window, p.selection, p.utf8 = p.generateID(p.conn), p.atom("CLIPBOARD"), p.atom("UTF8_STRING")
	p.createWindow(p.conn, 0, p.window, *p.firstRoot(p.getSetup(p.conn)), 0, 0, 1, 1, 0, inputOnlyWindow, 0, 0, 0)
	return p
}

// take copies a packet that XCB allocated, and frees it. Nil gives the zero packet.
func (p *party) take(allocated *packet) (copied packet) {
	if allocated != nil {
		copied = *allocated
		p.free(allocated)
	}
	return copied
}

func (p packet) kind() uint32 { return p[0] & 0x7f }

func (p *party) atom(name string) uint32 {
	return p.take(p.reply(p.conn, p.internAtom(p.conn, 0, uint16(len(name)), name), 0))[2]
}

func (c *clipboard) Clipboard() string {
	p := c.open()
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
	reply := p.reply(p.conn, p.getProperty(p.conn, 1, p.window, p.selection, p.utf8, 0, maxClipboardWords), 0)
	if reply == nil {
		return ""
	}
	defer p.free(reply)
	return string(unsafe.Slice((*byte)(unsafe.Pointer(reply)), unsafe.Sizeof(*reply)+uintptr(reply[4]))[unsafe.Sizeof(*reply):])
}

func (c *clipboard) SetClipboard(text string) {
	if p := c.open(); p != nil {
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
				p.changeProperty(p.conn, 0, requestor, property, atomOfAtoms, 32, 2, unsafe.Pointer(&[2]uint32{targets, p.utf8}))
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
