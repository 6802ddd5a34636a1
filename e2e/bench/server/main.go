// Command server streams paced chat completions, and keeps a ledger of when it
// really sent their tokens.
package main

import (
	"encoding/json"
	"flag"
	"io"
	"log"
	"net"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"
)

const (
	tokens     = 64
	firstDelay = 50 * time.Millisecond
	gap        = 5 * time.Millisecond
)

// entry is one answered request. Each time is taken just before the token is written.
type entry struct {
	Trace   string
	Proto   string
	Arrived time.Time
	Sent    []time.Duration // since Arrived
}

type server struct {
	events [][]byte

	mu     sync.Mutex // protects ledger
	ledger []entry
}

func main() {
	listen := flag.String("listen", "127.0.0.1:8080", "The address to serve on.")
	listenTLS := flag.String("listen-tls", "127.0.0.1:8443", "The address to serve TLS and HTTP/2 on.")
	cert, key := flag.String("cert", "", "The certificate's file."), flag.String("key", "", "Its key's file.")
	flag.Parse()
	s := &server{events: tokenEvents(tokens)}
	mux := http.NewServeMux()
	mux.HandleFunc("POST /v1/chat/completions", s.paced)
	mux.HandleFunc("GET /unpaced", unpaced)
	mux.HandleFunc("GET /ledger", s.serveLedger)
	secure, err := net.Listen("tcp", *listenTLS) // first, so that both are open once the plain one answers
	if err != nil {
		log.Fatal(err)
	}
	go func() { log.Fatal(http.ServeTLS(secure, mux, *cert, *key)) }()
	log.Fatal(http.ListenAndServe(*listen, mux))
}

// paced sends nothing before the first token but headers, so the first byte of a body is a token's.
func (s *server) paced(w http.ResponseWriter, r *http.Request) {
	e := entry{Proto: r.Proto, Arrived: time.Now(), Sent: make([]time.Duration, tokens)}
	_, e.Trace, _ = strings.Cut(r.Header.Get("Traceparent"), "-")
	e.Trace, _, _ = strings.Cut(e.Trace, "-")
	_, _ = io.Copy(io.Discard, r.Body)
	w.Header().Set("Content-Type", "text/event-stream")
	flush := http.NewResponseController(w).Flush
	_ = flush() // a client that has left shows in the next flush
	for i, event := range s.events {
		time.Sleep(time.Until(e.Arrived.Add(firstDelay + time.Duration(i)*gap)))
		e.Sent[i] = time.Since(e.Arrived)
		if _, _ = w.Write(event); flush() != nil {
			return
		}
	}
	_, _ = w.Write(ending(tokens))
	s.mu.Lock()
	defer s.mu.Unlock()
	s.ledger = append(s.ledger, e)
}

// unpaced sends a stream of ?tokens=N at once.
func unpaced(w http.ResponseWriter, r *http.Request) {
	n, err := strconv.Atoi(r.FormValue("tokens"))
	if err != nil || n < 0 {
		http.Error(w, "tokens must be a count", http.StatusBadRequest)
		return
	}
	for _, event := range append(tokenEvents(n), ending(n)) {
		_, _ = w.Write(event)
	}
}

func (s *server) serveLedger(w http.ResponseWriter, _ *http.Request) {
	s.mu.Lock()
	ledger := s.ledger
	s.mu.Unlock()
	_ = json.NewEncoder(w).Encode(ledger) // the reader notices a short reply
}
