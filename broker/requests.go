package broker

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"slices"

	"github.com/flowctl/flowctl/internal/link"
	"github.com/flowctl/flowctl/internal/link/httpjson"
)

// toolboxRoutes are those that the extension may ask for. It asks on its socket, since a browser's
// GET does not say which extension sent it.
var toolboxRoutes = []string{"GET /flows", "POST /flows/run", "GET /flows/status"}

// answerRequest serves the extension's event "request", and calls its method "response".
func (b *Broker) answerRequest(ctx context.Context, extension *link.Link, params json.RawMessage) {
	var asked struct {
		ID           int64
		Method, Path string
		Body         json.RawMessage
	}
	if json.Unmarshal(params, &asked) != nil {
		return
	}
	answer := &response{header: http.Header{}}
	request, err := http.NewRequestWithContext(ctx, asked.Method, asked.Path, bytes.NewReader(asked.Body))
	switch {
	case err != nil || b.options.Routes == nil || !slices.Contains(toolboxRoutes, request.Method+" "+request.URL.Path):
		httpjson.Error(answer, http.StatusForbidden, "the extension may only list and run flows")
	case len(asked.Body) > httpjson.MaxBody:
		httpjson.Error(answer, http.StatusRequestEntityTooLarge, httpjson.TooLarge)
	default:
		b.options.Routes.ServeHTTP(answer, request)
	}
	// If the socket has ended, the extension fails the request itself.
	_ = extension.Call(ctx, "response", map[string]any{"id": asked.ID, "status": cmp.Or(answer.status, http.StatusOK), "body": answer.String()}, nil)
}

// response keeps what a route writes.
type response struct {
	bytes.Buffer
	header http.Header
	status int
}

func (r *response) Header() http.Header    { return r.header }
func (r *response) WriteHeader(status int) { r.status = status }
