//go:build amd64 || arm64

package x11

import (
	"bytes"
	"sync"
	"unsafe"

	"github.com/ebitengine/purego"
)

const maxPropertyWords = 1 << 14

// The atoms that the protocol defines.
const atomType, cardinalType, windowType = 4, 6, 33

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
	reply             func(c uintptr, cookie uint32, failure **packet) *packet
	changeProperty    func(c uintptr, mode uint8, window, property, kind uint32, bits uint8, count uint32, data unsafe.Pointer)
	setOwner          func(c uintptr, owner, selection, time uint32)
	convert           func(c uintptr, requestor, selection, target, property, time uint32)
	sendEvent         func(c uintptr, propagate uint8, window, mask uint32, event *packet)
	poll, wait        func(c uintptr) *packet
	free              func(*packet)
}

// library is nil if XCB is not installed.
var library = sync.OnceValue(func() *xcb {
	handle, err := purego.Dlopen("libxcb.so.1", purego.RTLD_LAZY)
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
		purego.RegisterLibFunc(function, handle, name)
	}
	return x
})

// connection is a link of our own to the X server.
type connection struct {
	*xcb
	conn uintptr
	root uint32
}

// dial returns nil if there is no X server.
func dial() *connection {
	x := library()
	if x == nil {
		return nil
	}
	conn := x.connect(0, 0)
	if x.hasError(conn) != 0 {
		x.disconnect(conn)
		return nil
	}
	return &connection{xcb: x, conn: conn, root: *x.firstRoot(x.getSetup(conn))}
}

// take copies a packet that XCB allocated, and frees it. Nil gives the zero packet.
func (c *connection) take(allocated *packet) (copied packet) {
	if allocated != nil {
		copied = *allocated
		c.free(allocated)
	}
	return copied
}

func (p packet) kind() uint32 { return p[0] & 0x7f }

func (c *connection) atom(name string) uint32 {
	return c.take(c.reply(c.conn, c.internAtom(c.conn, 0, uint16(len(name)), name), nil))[2]
}

// property returns the value of a window's property. It is empty if there is none of that kind.
func (c *connection) property(window, name, kind uint32) []byte {
	var failure *packet
	reply := c.reply(c.conn, c.getProperty(c.conn, 0, window, name, kind, 0, maxPropertyWords), &failure)
	c.take(failure)
	if reply == nil {
		return nil
	}
	defer c.free(reply)
	const head = unsafe.Sizeof(*reply)
	itemBits, items := reply[0]>>8&0xff, reply[4]
	return bytes.Clone(unsafe.Slice((*byte)(unsafe.Pointer(reply)), head+uintptr(items*itemBits/8))[head:])
}
