// Package x11 does on an X desktop what the back ends' libraries leave out. It uses XCB, which every such desktop
// has, and which, unlike Xlib, does not end the process when another program's window goes away.
package x11
