package web

import (
	"net"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
)

type closable struct {
	net.Conn
	closed bool
}

func (c *closable) Close() error {
	c.closed = true
	return nil
}

func TestStuckClientsMakeRoomForNewOnes(t *testing.T) {
	for stuck, other := range map[http.ConnState]http.ConnState{http.StateIdle: http.StateActive, http.StateActive: http.StateIdle} {
		var tracked connections
		arrive := func(state http.ConnState) *closable {
			conn := &closable{}
			tracked.track(conn, http.StateNew)
			tracked.track(conn, state)
			return conn
		}
		bystander, gone := arrive(other), arrive(http.StateClosed)
		var crowd []*closable
		for range maxConnections + 9 {
			crowd = append(crowd, arrive(stuck))
		}
		for i, conn := range crowd {
			assert.Equal(t, i < 10, conn.closed, "%v connection %d", stuck, i)
		}
		assert.False(t, bystander.closed)
		assert.False(t, gone.closed)
	}
}
