// Package apicall makes the requests of http steps, with the cookies of a browser session.
package apicall

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
)

const (
	maxBodyMiB   = 16
	maxRedirects = 20
)

// Client holds the connections of a run. It is safe for concurrent use.
type Client struct {
	transport *http.Transport
}

// Request is one call.
type Request struct {
	Method string
	URL    string
	Header http.Header
	Body   []byte
	// Credentials answer a Basic challenge from the host of URL.
	Credentials *url.Userinfo
	// KeepRedirect makes a redirect the response, where it would be followed.
	KeepRedirect bool
}

// Response is the reply after the last redirect.
type Response struct {
	Status int
	Header http.Header
	Body   []byte
}

// New returns a client. An empty proxy leaves the choice to the environment.
func New(proxy string, ignoreHTTPSErrors bool) (*Client, error) {
	transport := &http.Transport{
		Proxy:             http.ProxyFromEnvironment,
		DialContext:       dial,
		ForceAttemptHTTP2: true,
		TLSClientConfig:   &tls.Config{InsecureSkipVerify: ignoreHTTPSErrors},
	}
	if proxy != "" {
		if !strings.Contains(proxy, "://") {
			proxy = "http://" + proxy
		}
		address, err := url.Parse(proxy)
		if err != nil || address.Host == "" {
			// The address is not quoted: it may hold a password.
			return nil, errors.New("the proxy is not a URL such as http://host:3128")
		}
		transport.Proxy = http.ProxyURL(address)
	}
	return &Client{transport: transport}, nil
}

// dial resolves *.localhost as browsers do, whatever the system's resolver says.
func dial(ctx context.Context, network, address string) (net.Conn, error) {
	if host, port, err := net.SplitHostPort(address); err == nil && strings.HasSuffix(host, ".localhost") {
		address = net.JoinHostPort("localhost", port)
	}
	return new(net.Dialer).DialContext(ctx, network, address)
}

// Close drops idle connections.
func (c *Client) Close() { c.transport.CloseIdleConnections() }

// Do makes a call. Every hop sends the jar's cookies and stores those it receives.
func (c *Client) Do(ctx context.Context, call Request, jar Jar) (Response, error) {
	request, err := http.NewRequestWithContext(ctx, call.Method, call.URL, bytes.NewReader(call.Body))
	if err != nil {
		return Response{}, cause(err)
	}
	if call.Header != nil {
		request.Header = call.Header.Clone()
	}
	if host := request.Header.Get("Host"); host != "" {
		request.Host = host
	}
	request.URL.RawQuery = escapeQuery(request.URL.RawQuery)
	client := http.Client{
		Transport:     &hops{next: c.transport, jar: jar, host: request.URL.Hostname(), credentials: call.Credentials},
		CheckRedirect: call.follow,
	}
	response, err := client.Do(request)
	if err != nil {
		return Response{}, cause(err)
	}
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(io.LimitReader(response.Body, maxBodyMiB<<20+1))
	if err != nil {
		return Response{}, fmt.Errorf("read the response: %w", err)
	}
	if len(body) > maxBodyMiB<<20 {
		return Response{}, fmt.Errorf("the response is larger than the limit of %d MiB", maxBodyMiB)
	}
	return Response{Status: response.StatusCode, Header: response.Header, Body: body}, nil
}

func (call Request) follow(_ *http.Request, earlier []*http.Request) error {
	if call.KeepRedirect {
		return http.ErrUseLastResponse
	}
	if len(earlier) > maxRedirects {
		return fmt.Errorf("more than %d redirects", maxRedirects)
	}
	return nil
}

// cause drops the method and URL, which the caller's message has already.
func cause(err error) error {
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		return wrapped.Err
	}
	return err
}

// escapeQuery encodes what a browser would; net/http sends a query as it is, spaces included.
func escapeQuery(query string) string {
	var escaped strings.Builder
	for _, b := range []byte(query) {
		if b <= ' ' || b > '~' || strings.IndexByte(`"'<>`, b) >= 0 {
			fmt.Fprintf(&escaped, "%%%02X", b)
		} else {
			escaped.WriteByte(b)
		}
	}
	return escaped.String()
}

// hops adds cookies and credentials to each request of a redirect chain.
type hops struct {
	next        http.RoundTripper
	jar         Jar
	host        string
	credentials *url.Userinfo
}

func (h *hops) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := h.withCookies(request)
	if err != nil || !h.canAnswer(request, response) {
		return response, err
	}
	_ = response.Body.Close()
	again := request.Clone(request.Context())
	if request.GetBody != nil {
		if again.Body, err = request.GetBody(); err != nil {
			return nil, err
		}
	}
	password, _ := h.credentials.Password()
	again.SetBasicAuth(h.credentials.Username(), password)
	return h.withCookies(again)
}

func (h *hops) canAnswer(request *http.Request, response *http.Response) bool {
	challenges := strings.ToLower(strings.Join(response.Header.Values("WWW-Authenticate"), ","))
	return response.StatusCode == http.StatusUnauthorized && strings.Contains(challenges, "basic") &&
		h.credentials != nil && request.URL.Hostname() == h.host && request.Header.Get("Authorization") == ""
}

func (h *hops) withCookies(request *http.Request) (*http.Response, error) {
	ctx := request.Context()
	request = request.Clone(ctx)
	if request.Header.Get("Cookie") == "" {
		cookies, err := h.jar.Get(ctx, request.URL.String())
		if err != nil {
			return nil, err
		}
		if len(cookies) > 0 {
			request.Header.Set("Cookie", cookieHeader(cookies))
		}
	}
	response, err := h.next.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	if cookies := receivedCookies(request.URL, response.Header); len(cookies) > 0 {
		if err := h.jar.Set(ctx, cookies); err != nil {
			_ = response.Body.Close()
			return nil, err
		}
	}
	return response, nil
}
