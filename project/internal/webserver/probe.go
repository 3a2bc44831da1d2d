package webserver

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/flowctl/flowctl/internal/wait"
)

const glanceTimeout = 2 * time.Second

// probe asks whether a server is up.
type probe struct {
	url       *url.URL
	address   string
	transport *http.Transport
}

func newProbe(rawURL string) (*probe, error) {
	defaultPorts := map[string]string{"http": "80", "https": "443"}
	u, err := url.Parse(rawURL)
	if err != nil || defaultPorts[u.Scheme] == "" || u.Hostname() == "" {
		return nil, fmt.Errorf("url %q is not valid; write it as http://localhost:3000", rawURL)
	}
	host := u.Hostname()
	if isLocalhost(host) {
		host = "localhost" // browsers resolve app.localhost themselves; the system may not
	}
	p := &probe{url: u, address: net.JoinHostPort(host, cmp.Or(u.Port(), defaultPorts[u.Scheme]))}
	// No proxy, which would answer in the server's place. No certificate check:
	// development servers sign their own, and the reply is thrown away.
	p.transport = &http.Transport{
		DialContext:       func(ctx context.Context, _, _ string) (net.Conn, error) { return p.dial(ctx) },
		TLSClientConfig:   &tls.Config{InsecureSkipVerify: true},
		DisableKeepAlives: true,
	}
	return p, nil
}

func isLocalhost(host string) bool {
	return strings.HasSuffix("."+strings.ToLower(host), ".localhost")
}

func (p *probe) dial(ctx context.Context) (net.Conn, error) {
	var dialer net.Dialer
	conn, err := dialer.DialContext(ctx, "tcp", p.address)
	// Node binds localhost to ::1, which not every hosts file lists; browsers try it anyway.
	if port, ok := strings.CutPrefix(p.address, "localhost:"); err != nil && ok {
		if conn, err := dialer.DialContext(ctx, "tcp", "[::1]:"+port); err == nil {
			return conn, nil
		}
	}
	return conn, err
}

func (p *probe) listening(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, glanceTimeout)
	defer cancel()
	conn, err := p.dial(ctx)
	if err == nil {
		_ = conn.Close()
	}
	return err == nil
}

func (p *probe) answers(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, glanceTimeout)
	defer cancel()
	return p.get(ctx) == nil
}

// get follows no redirect: the redirect is the server's answer.
func (p *probe) get(ctx context.Context) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, p.url.String(), nil)
	if err != nil {
		return err
	}
	req.Header.Set("Accept", "text/html,*/*")
	reply, err := p.transport.RoundTrip(req)
	if err != nil {
		return err
	}
	_ = reply.Body.Close()
	if reply.StatusCode >= http.StatusInternalServerError {
		return fmt.Errorf("status %d", reply.StatusCode)
	}
	return nil
}

// wait polls until the server answers. If ctx ends first, it returns the cause.
func (p *probe) wait(ctx context.Context, timeout time.Duration) error {
	limited, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	began := time.Now()
	last := errors.New("no reply")
	for {
		err := p.get(limited)
		if err == nil {
			return nil
		}
		if time.Since(began) < timeout && limited.Err() == nil {
			last = err
		}
		// Noticing late costs at most a tenth of the time already spent.
		if !wait.Sleep(limited.Done(), min(max(time.Since(began)/10, 5*time.Millisecond), 250*time.Millisecond)) {
			break
		}
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return fmt.Errorf("%s was not ready after %s (last try: %w); check url, or raise timeout_ms", p.url.Redacted(), timeout, last)
}
