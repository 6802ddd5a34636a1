//go:build !linux

package client

import "net"

func quiet(conn net.Conn) net.Conn { return conn }
