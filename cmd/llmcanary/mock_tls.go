package main

import (
	"errors"
	"fmt"
	"net"
	"os"

	"github.com/alecthomas/kingpin/v2"

	"github.com/llmcanary/llmcanary/internal/mock"
)

// mockTLS holds the mock's flags for TLS and HTTP/2.
type mockTLS struct {
	selfSigned        bool
	certFile, keyFile string
	http2             bool
}

func addMockTLS(clause *kingpin.CmdClause) *mockTLS {
	m := &mockTLS{}
	clause.Flag("tls", "Serve TLS and HTTP/2, with a new self-signed certificate.").BoolVar(&m.selfSigned)
	clause.Flag("tls.cert-file", "Serve TLS and HTTP/2 with this certificate.").PlaceHolder("FILE").StringVar(&m.certFile)
	clause.Flag("tls.key-file", "The private key of --tls.cert-file.").PlaceHolder("FILE").StringVar(&m.keyFile)
	clause.Flag("http2", "With TLS, offer HTTP/2 beside HTTP/1.1.").Default("true").BoolVar(&m.http2)
	return m
}

func (m *mockTLS) wanted() bool { return m.selfSigned || m.certFile != "" }

func (m *mockTLS) check() error {
	if (m.certFile == "") != (m.keyFile == "") {
		return errors.New("give both --tls.cert-file and --tls.key-file, or just --tls for a self-signed certificate")
	}
	return nil
}

// certificate returns what to serve at ip, and a file that a client can trust until remove is called.
func (m *mockTLS) certificate(ip net.IP) (c mock.Certificate, caFile string, remove func(), err error) {
	if m.certFile != "" {
		if c.Cert, err = os.ReadFile(m.certFile); err != nil {
			return c, "", nil, usageError{fmt.Errorf("--tls.cert-file: %w", err)}
		}
		if c.Key, err = os.ReadFile(m.keyFile); err != nil {
			return c, "", nil, usageError{fmt.Errorf("--tls.key-file: %w", err)}
		}
		return c, m.certFile, func() {}, nil
	}
	if c, err = mock.SelfSigned("localhost", "127.0.0.1", "::1", ip.String()); err != nil {
		return c, "", nil, err
	}
	file, err := os.CreateTemp("", "llmcanary-mock-*.pem")
	if err != nil {
		return c, "", nil, fmt.Errorf("saving the certificate: %w (set TMPDIR, or give --tls.cert-file)", err)
	}
	remove = func() { _ = os.Remove(file.Name()) }
	_, err = file.Write(c.Cert)
	// It is public, and the client may run as another user.
	if err = errors.Join(err, file.Chmod(0o644), file.Close()); err != nil {
		remove()
		return c, "", nil, fmt.Errorf("saving the certificate: %w", err)
	}
	return c, file.Name(), remove, nil
}
