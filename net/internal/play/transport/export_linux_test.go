package transport

import "net"

// ServerSockets are the ways in which a server's socket is made, here and on other systems.
var ServerSockets = map[string]func(*net.UDPConn) (Socket, error){
	"batched":  newBusySocket,
	"portable": func(conn *net.UDPConn) (Socket, error) { return newPortableServerSocket(conn), nil },
}
