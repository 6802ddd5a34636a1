package web

import (
	"crypto/tls"
	"net"
	"net/http"
	"slices"
	"sync"
)

const maxConnections = 1024

// connections keeps clients from using up the memory and file descriptors that
// the probes need. Past the limit an old one is cut: refusing the newest would
// let stuck clients lock Prometheus out.
type connections struct {
	mu sync.Mutex // protects the fields below
	// Each is in the order of arrival in that state.
	waiting []net.Conn // for a request, or the rest of its headers
	active  []net.Conn
}

// track is a server's ConnState hook.
func (c *connections) track(conn net.Conn, state http.ConnState) {
	c.mu.Lock()
	defer c.mu.Unlock()
	same := func(other net.Conn) bool { return other == conn }
	c.waiting, c.active = slices.DeleteFunc(c.waiting, same), slices.DeleteFunc(c.active, same)
	switch state {
	case http.StateNew:
		c.makeRoom()
		c.waiting = append(c.waiting, conn)
	case http.StateIdle:
		c.waiting = append(c.waiting, conn)
	case http.StateActive:
		c.active = append(c.active, conn)
	default:
	}
}

// makeRoom cuts from the longer list, so that stuck clients of one kind do not
// push out a client that is passing through the other state.
func (c *connections) makeRoom() {
	for len(c.waiting)+len(c.active) >= maxConnections {
		from := &c.waiting
		if len(c.active) > len(c.waiting) {
			from = &c.active
		}
		oldest := (*from)[0]
		*from = slices.Delete(*from, 0, 1)
		if secure, ok := oldest.(*tls.Conn); ok {
			oldest = secure.NetConn() // a TLS goodbye could block
		}
		_ = oldest.Close()
	}
}
