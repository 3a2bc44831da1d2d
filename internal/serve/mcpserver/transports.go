package mcpserver

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/flowctl/flowctl/internal/link/httpjson"
)

const sessionHeader = "Mcp-Session-Id"

// callerKey is the context key of a context that ends when the client has gone or has given up.
// The SDK passes a connection's values on to handlers, but not its end.
type callerKey struct{}

// Routes returns the handlers of Streamable HTTP and legacy SSE. They leave the checks on origin and token to the broker.
func (s *Server) Routes() map[string]http.Handler {
	streamable := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return s.mcp },
		&mcp.StreamableHTTPOptions{Stateless: true, MaxRequestBodyBytes: httpjson.MaxBody})
	legacy := &legacySSE{server: s.mcp}
	return map[string]http.Handler{
		"/mcp":      &cancellable{next: streamable},
		"GET /sse":  http.HandlerFunc(legacy.stream),
		"POST /sse": http.HandlerFunc(legacy.post),
	}
}

// cancellable brings a cancellation to its call, which a stateless handler sees as another session's.
// A session id tells clients with equal request ids apart. Nothing is kept for it, and it may be left out.
type cancellable struct {
	next http.Handler
	// calls has each running *call as a key.
	calls sync.Map
}

type call struct {
	client, id string
	cancel     context.CancelFunc
}

func (c *cancellable) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, ok := httpjson.Body(w, r)
	if !ok {
		return
	}
	var message struct {
		ID     json.RawMessage
		Method string
		Params struct{ RequestID json.RawMessage }
	}
	_ = json.Unmarshal(body, &message) // The SDK says what is wrong with it.
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	client := r.Header.Get(sessionHeader)
	switch message.Method {
	case "initialize":
		w.Header().Set(sessionHeader, rand.Text())
	case "notifications/cancelled":
		c.cancel(client, string(message.Params.RequestID))
	case "tools/call":
		running := &call{client, string(message.ID), cancel}
		c.calls.Store(running, true)
		defer c.calls.Delete(running)
	}
	r = r.WithContext(context.WithValue(r.Context(), callerKey{}, ctx))
	r.Body = io.NopCloser(bytes.NewReader(body))
	c.next.ServeHTTP(w, r)
}

// cancel does nothing if it cannot tell which call is meant.
func (c *cancellable) cancel(client, id string) {
	var meant []*call
	for key := range c.calls.Range {
		if running := key.(*call); running.client == client && running.id == id {
			meant = append(meant, running)
		}
	}
	if len(meant) == 1 {
		meant[0].cancel()
	}
}

// legacySSE differs from the SDK's handler in that its address for messages keeps the token.
type legacySSE struct {
	server     *mcp.Server
	transports sync.Map
}

func (l *legacySSE) stream(w http.ResponseWriter, r *http.Request) {
	id := rand.Text()
	query := url.Values{"sessionid": {id}}
	if token := r.URL.Query().Get("token"); token != "" {
		query.Set("token", token)
	}
	transport := &mcp.SSEServerTransport{Endpoint: "/sse?" + query.Encode(), Response: w, MaxRequestBodyBytes: httpjson.MaxBody}
	l.transports.Store(id, transport)
	defer l.transports.Delete(id)
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("Cache-Control", "no-store")
	_ = l.server.Run(context.WithValue(r.Context(), callerKey{}, r.Context()), transport) // It ends with the stream, and then there is nobody to tell.
}

func (l *legacySSE) post(w http.ResponseWriter, r *http.Request) {
	transport, ok := l.transports.Load(r.URL.Query().Get("sessionid"))
	if !ok {
		httpjson.Error(w, http.StatusNotFound, "there is no such session: GET /sse begins one")
		return
	}
	transport.(*mcp.SSEServerTransport).ServeHTTP(w, r)
}
