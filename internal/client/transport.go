package client

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"time"

	promconfig "github.com/prometheus/common/config"
)

const (
	maxHeaderBytes = 64 << 10
	// net/http carries on connecting after its request has given up. These end that.
	dialTimeout      = 30 * time.Second
	handshakeTimeout = 30 * time.Second
	idleTimeout      = 5 * time.Minute
	// An idle HTTP/2 connection is pinged, so that no probe is sent down a dead one.
	pingAfter = time.Minute
)

// Transport returns a target's connections, with the TLS and proxy settings of
// o.HTTP. It adds no header, follows no redirect and asks for no compression.
// It has a CloseIdleConnections method.
func Transport(o Options) (http.RoundTripper, error) {
	proxy := o.HTTP.Proxy()
	dial, err := o.dialer()
	if err != nil {
		return nil, err
	}
	// promconfig.NewRoundTripperFromConfig cannot limit response headers, so this
	// assembles the same parts around a transport that does.
	rt, err := withTLS(o.HTTP.TLSConfig, func(tlsConfig *tls.Config) (http.RoundTripper, error) {
		t := &http.Transport{
			DialContext:            dial,
			Proxy:                  proxy,
			ProxyConnectHeader:     o.HTTP.GetProxyConnectHeader(),
			TLSClientConfig:        tlsConfig,
			TLSHandshakeTimeout:    handshakeTimeout,
			DisableKeepAlives:      !o.Reuse,
			DisableCompression:     true,
			IdleConnTimeout:        idleTimeout,
			MaxIdleConnsPerHost:    1000, // in effect max_in_flight decides
			MaxResponseHeaderBytes: maxHeaderBytes,
			ForceAttemptHTTP2:      o.HTTP.EnableHTTP2,
			HTTP2:                  &http.HTTP2Config{SendPingTimeout: pingAfter},
		}
		return t, nil
	})
	if err != nil {
		return nil, fmt.Errorf("http_client.tls_config: %w", err)
	}
	return rt, nil
}

func (o Options) dialer() (func(context.Context, string, string) (net.Conn, error), error) {
	dial := o.dial
	if dial == nil {
		dial = dialQuiet
	}
	ip := o.Address
	if ip == "" {
		return dial, nil
	}
	if _, err := netip.ParseAddr(ip); err != nil {
		return nil, fmt.Errorf("address %q is not an IP address", ip)
	}
	if o.proxied() {
		return nil, errors.New("each_address cannot work through a proxy, which chooses the address itself: add the host to no_proxy")
	}
	return func(ctx context.Context, network, address string) (net.Conn, error) {
		_, port, err := net.SplitHostPort(address)
		if err != nil {
			return nil, err
		}
		return dial(ctx, network, net.JoinHostPort(ip, port))
	}, nil
}

func dialQuiet(ctx context.Context, network, address string) (net.Conn, error) {
	conn, err := (&net.Dialer{Timeout: dialTimeout}).DialContext(ctx, network, address)
	if err != nil {
		return nil, err
	}
	return quiet(conn), nil
}

func (o Options) proxied() bool {
	proxy := o.HTTP.Proxy()
	if proxy == nil || o.URL == nil {
		return proxy != nil
	}
	via, err := proxy(&http.Request{URL: o.URL})
	return via != nil || err != nil
}

// withTLS calls build with c's settings, and again whenever c's files change.
func withTLS(c promconfig.TLSConfig, build func(*tls.Config) (http.RoundTripper, error)) (http.RoundTripper, error) {
	tlsConfig, err := promconfig.NewTLSConfig(&c)
	if err != nil {
		return nil, err
	}
	if c.CAFile == "" && c.CertFile == "" && c.KeyFile == "" {
		return build(tlsConfig)
	}
	watch := func(path string) promconfig.SecretReader {
		if path == "" {
			return nil
		}
		return promconfig.NewFileSecret(path)
	}
	files := promconfig.TLSRoundTripperSettings{CA: watch(c.CAFile), Cert: watch(c.CertFile), Key: watch(c.KeyFile)}
	return promconfig.NewTLSRoundTripper(tlsConfig, files, func(c *tls.Config) (http.RoundTripper, error) {
		return build(c.Clone()) // a transport writes to its config while the watcher reads the original
	})
}
