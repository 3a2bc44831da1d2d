// Package peer lends the pages of the flowctl process that has the broker's port to other flowctl processes.
package peer

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"sync"

	"github.com/coder/websocket"

	"github.com/flowctl/flowctl/internal/link"
	"github.com/flowctl/flowctl/internal/link/httpjson"
	"github.com/flowctl/flowctl/internal/registry"
	"github.com/flowctl/flowctl/internal/wire"
)

// protocol changes whenever two releases could misread each other's commands.
const protocol = "flowctl-peer-1"

// request holds the params of every method. The guest numbers its leases, so that it can end one that it has not heard of yet.
type request struct {
	Refresh bool          `json:"refresh,omitempty"`
	Lease   int64         `json:"lease,omitempty"`
	Page    string        `json:"page,omitempty"`
	Command *wire.Command `json:"command,omitempty"`
}

// Listing is the pages and marks of a broker.
type Listing struct {
	Pages []registry.Page
	Marks []registry.Mark
}

// Handler serves guests. Their commands go through confine, since any local program may speak this protocol.
func Handler(pages *registry.Registry, confine func(*registry.Lease) wire.Session) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		socket, err := websocket.Accept(w, r, &websocket.AcceptOptions{Subprotocols: []string{protocol}})
		if err != nil {
			return
		}
		ctx, cancel := context.WithCancel(r.Context())
		defer cancel()
		context.AfterFunc(ctx, func() { _ = socket.CloseNow() })
		h := &host{life: ctx, socket: socket, pages: pages, confine: confine, leases: map[int64]*guestLease{}}
		link.Answer(socket, h.handle)
	}
}

// host is the connection to one guest.
type host struct {
	life    context.Context
	socket  *websocket.Conn
	pages   *registry.Registry
	confine func(*registry.Lease) wire.Session
	// leases belongs to the goroutine that reads the socket.
	leases map[int64]*guestLease
}

type guestLease struct {
	end context.CancelFunc

	mu      sync.Mutex
	session wire.Session
}

type work = func(context.Context) (any, error)

func (h *host) handle(method string, params json.RawMessage) work {
	var asked request
	err := httpjson.Unmarshal(params, &asked)
	held := h.leases[asked.Lease]
	switch {
	case err != nil:
	case method == "list":
		return func(ctx context.Context) (any, error) {
			if asked.Refresh {
				h.pages.Refresh(ctx)
			}
			return Listing{h.pages.Pages(), h.pages.Marks()}, nil
		}
	case method == "lease" && held == nil:
		return h.lease(asked)
	case method == "do" && held != nil && asked.Command != nil:
		return func(ctx context.Context) (any, error) { return held.do(ctx, *asked.Command) }
	case method == "release" && held != nil:
		delete(h.leases, asked.Lease)
		held.end()
	default:
		err = fmt.Errorf("the broker cannot %q here", method)
	}
	return func(context.Context) (any, error) { return nil, err }
}

func (h *host) lease(asked request) work {
	life, end := context.WithCancel(h.life)
	held := &guestLease{end: end}
	h.leases[asked.Lease] = held
	return func(context.Context) (any, error) {
		lease, err := h.pages.Lease(life, asked.Page)
		if errors.Is(err, registry.ErrNoPage) {
			return nil, nil
		} else if err != nil {
			return nil, err
		}
		held.mu.Lock()
		defer held.mu.Unlock()
		held.session = h.confine(lease)
		context.AfterFunc(life, func() { lease.Release(true) })
		downloads, changed := lease.Downloads()
		if changed != nil {
			h.sendDownloads(asked.Lease, downloads)
			go h.relayDownloads(life, asked.Lease, lease, changed)
		}
		return lease, nil
	}
}

type downloadsEvent struct {
	Lease     int64
	Downloads []wire.Download
}

func (h *host) relayDownloads(life context.Context, id int64, session wire.Session, changed <-chan struct{}) {
	for {
		select {
		case <-changed:
		case <-life.Done():
			return
		}
		var downloads []wire.Download
		downloads, changed = session.Downloads()
		h.sendDownloads(id, downloads)
	}
}

func (h *host) sendDownloads(id int64, downloads []wire.Download) {
	if len(downloads) > 0 {
		// If this fails the socket has ended, and the lease with it.
		_ = link.Write(h.socket, map[string]any{"event": "downloads", "params": downloadsEvent{id, downloads}})
	}
}

func (l *guestLease) do(ctx context.Context, command wire.Command) (wire.Reply, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.session == nil {
		return wire.Reply{}, registry.ErrNoPage
	}
	return l.session.Do(ctx, command)
}
