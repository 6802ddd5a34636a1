package probe

import (
	"crypto/tls"
	"net"
	"net/http/httptrace"
	"sync"
	"time"
)

// stage is how far a request has come.
type stage int

const (
	stageCredentials stage = iota // no connection was asked for
	stageDNS
	stageConnect
	stageTLS
	stageConnected
)

// progress is what the transport has told of a request.
type progress struct {
	start  time.Time
	stage  stage
	phases Phases
	conn   net.Conn // nil until connected
}

// tracer gathers progress. The transport calls it from several goroutines, and
// may still do so after RoundTrip has returned.
type tracer struct {
	mu sync.Mutex
	progress
}

func (t *tracer) snapshot() progress {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.progress
}

// reach notes a stage, and if ended is not nil, the time at which a phase ended.
func (t *tracer) reach(s stage, ended **float64) {
	now := time.Now()
	t.mu.Lock()
	defer t.mu.Unlock()
	switch t.stage {
	case stageCredentials:
		t.start = now
	case stageConnected:
		return // a dial that lost the race
	}
	t.stage = s
	if ended != nil {
		*ended = new(now.Sub(t.start).Seconds())
	}
}

// setConn notes the request's connection. With nil it has none, again if an idle one proved to be closed.
func (t *tracer) setConn(conn net.Conn) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.conn = conn; conn == nil {
		t.stage = min(t.stage, stageConnect)
	}
}

func (t *tracer) clientTrace() *httptrace.ClientTrace {
	return &httptrace.ClientTrace{
		GetConn: func(string) {
			t.setConn(nil)
			t.reach(stageConnect, nil)
		},
		DNSStart: func(httptrace.DNSStartInfo) { t.reach(stageDNS, nil) },
		DNSDone: func(info httptrace.DNSDoneInfo) {
			if info.Err == nil {
				t.reach(stageConnect, &t.phases.DNS)
			}
		},
		ConnectDone: func(_, _ string, err error) {
			if err == nil {
				t.reach(stageConnect, &t.phases.TCP)
			}
		},
		TLSHandshakeStart: func() { t.reach(stageTLS, nil) },
		GotConn: func(info httptrace.GotConnInfo) {
			t.setConn(info.Conn)
			if info.Reused {
				t.reach(stageConnected, nil)
			} else {
				t.reach(stageConnected, &t.phases.Connect)
			}
		},
	}
}

// earliestExpiry prefers the verified chain: servers also send expired cross-signed roots.
func earliestExpiry(state *tls.ConnectionState) (earliest time.Time) {
	if state == nil {
		return earliest
	}
	chain := state.PeerCertificates
	if len(state.VerifiedChains) > 0 {
		chain = state.VerifiedChains[0]
	}
	for _, cert := range chain {
		if earliest.IsZero() || cert.NotAfter.Before(earliest) {
			earliest = cert.NotAfter
		}
	}
	return earliest
}
