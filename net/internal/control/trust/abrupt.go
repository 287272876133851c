package trust

import (
	"crypto/tls"
	"net"
)

// Abrupt returns c with a Close that never waits. TLS's own spends up to five
// seconds on an alert that frames, which carry their size, have no use for.
func Abrupt(c *tls.Conn) net.Conn { return abrupt{c} }

type abrupt struct{ *tls.Conn }

func (a abrupt) Close() error { return a.NetConn().Close() }
