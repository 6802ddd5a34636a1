package limits

import (
	"bytes"
	"compress/gzip"
	"io"
	"net/http"
	"strings"
)

func token(text string) string {
	return `data: {"choices":[{"delta":{"content":"` + text + `"}}]}` + "\n\n"
}

// jsonTree is an event of about n JSON values.
func jsonTree(n int) string {
	return `data: {"choices":[],"tree":[` + strings.Repeat("0,", n) + "0]}\n\n"
}

// once answers with a body and its proper end.
func once(body string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body) // or a client that leaves goes unnoticed
		w.Header().Set("Content-Type", "text/event-stream")
		_, _ = io.WriteString(w, body)
	}
}

func thenSilence(body string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		once(body)(w, r)
		_ = http.NewResponseController(w).Flush()
		<-r.Context().Done()
	}
}

// endless repeats a piece as fast as the client reads.
func endless(piece string) http.HandlerFunc {
	block := bytes.Repeat([]byte(piece), 1+(32<<10)/len(piece))
	return func(w http.ResponseWriter, r *http.Request) {
		once("")(w, r)
		for err := error(nil); err == nil; {
			_, err = w.Write(block)
		}
	}
}

func hang(_ http.ResponseWriter, r *http.Request) {
	_, _ = io.Copy(io.Discard, r.Body)
	<-r.Context().Done()
}

func hugeHeaders(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("X-Padding", strings.Repeat("x", 8<<20))
}

// gzipBomb answers with about 0.5 MiB that would inflate to 512 MiB.
func gzipBomb(status int) http.HandlerFunc {
	var member bytes.Buffer
	zip := gzip.NewWriter(&member)
	_, _ = zip.Write(make([]byte, 1<<20))
	_ = zip.Close()
	bomb := bytes.Repeat(member.Bytes(), 512)
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/event-stream")
		w.Header().Set("Content-Encoding", "gzip")
		w.WriteHeader(status)
		_, _ = w.Write(bomb)
	}
}
