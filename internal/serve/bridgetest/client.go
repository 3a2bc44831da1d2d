package bridgetest

import (
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/coder/websocket"
)

// Client speaks to a broker.
type Client struct{ Addr, Token string }

var httpClient = &http.Client{Transport: &http.Transport{DisableKeepAlives: true}, Timeout: Patience}

// Send returns the status and the body. A body that is not text or a reader is sent as JSON.
func (c Client) Send(t testing.TB, method, path string, body any, header http.Header) (int, string) {
	t.Helper()
	var content io.Reader
	switch given := body.(type) {
	case nil:
	case io.Reader:
		content = given
	case string:
		content = strings.NewReader(given)
	default:
		data, err := json.Marshal(body)
		Must(t, err)
		content = strings.NewReader(string(data))
	}
	request, err := http.NewRequestWithContext(t.Context(), method, "http://"+c.Addr+path, content)
	Must(t, err)
	request.Header = c.withToken(header)
	if host := header.Get("Host"); host != "" {
		request.Host = host
	}
	response, err := httpClient.Do(request)
	Must(t, err)
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	Must(t, err)
	return response.StatusCode, string(data)
}

// JSON is Send for an answer that is an object.
func (c Client) JSON(t testing.TB, method, path string, body any) (int, map[string]any) {
	t.Helper()
	status, text := c.Send(t, method, path, body, nil)
	var fields map[string]any
	if err := json.Unmarshal([]byte(text), &fields); err != nil {
		t.Fatalf("%s %s: %d %s", method, path, status, text)
	}
	return status, fields
}

// Dial opens a socket, until the test ends.
func (c Client) Dial(t testing.TB, path string, header http.Header) *websocket.Conn {
	t.Helper()
	socket, _, err := websocket.Dial(t.Context(), "ws://"+c.Addr+path, &websocket.DialOptions{HTTPHeader: c.withToken(header)}) //nolint:bodyclose // Dial closes it.
	Must(t, err)
	socket.SetReadLimit(-1)
	t.Cleanup(func() { _ = socket.CloseNow() })
	return socket
}

func (c Client) withToken(header http.Header) http.Header {
	if header = header.Clone(); header == nil {
		header = http.Header{}
	}
	if c.Token != "" {
		header.Set("X-Bridge-Token", c.Token)
	}
	return header
}
