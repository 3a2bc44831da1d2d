package peer

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"

	"github.com/flowctl/flowctl/internal/link"
	"github.com/flowctl/flowctl/internal/registry"
	"github.com/flowctl/flowctl/internal/wait"
	"github.com/flowctl/flowctl/internal/wire"
)

// answerLimit is for what a broker answers at once.
const answerLimit = 5 * time.Second

var (
	// ErrNoBroker says that nothing answered on the port.
	ErrNoBroker = errors.New("no broker answers")
	errLost     = errors.New("the connection to the broker was lost")
)

// Guest is a connection to another process's broker. It is safe for concurrent use.
type Guest struct {
	link      *link.Link
	lastLease atomic.Int64
	// sessions holds a *session for each lease's number.
	sessions sync.Map
}

// Dial connects to the broker at a loopback host and port.
func Dial(ctx context.Context, address, token string) (*Guest, error) {
	ctx, cancel := context.WithTimeout(ctx, answerLimit)
	defer cancel()
	client := &http.Client{
		Transport:     &http.Transport{DisableKeepAlives: true},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	socket, response, err := websocket.Dial(ctx, "ws://"+address+"/peer", &websocket.DialOptions{ //nolint:bodyclose // Dial closes it.
		HTTPClient: client, HTTPHeader: http.Header{"X-Bridge-Token": {token}}, Subprotocols: []string{protocol},
	})
	switch {
	case response == nil:
		return nil, fmt.Errorf("%w at %s", ErrNoBroker, address)
	case response.StatusCode == http.StatusUnauthorized:
		return nil, fmt.Errorf("the broker at %s wants another BRIDGE_TOKEN", address)
	case err != nil:
		return nil, fmt.Errorf("the program at %s is not a flowctl broker", address)
	case socket.Subprotocol() != protocol:
		_ = socket.CloseNow()
		return nil, fmt.Errorf("the broker at %s is of another release of flowctl", address)
	}
	g := &Guest{link: link.New(socket)}
	go g.link.Serve(g.onEvent)
	return g, nil
}

// Done is closed when the connection has ended.
func (g *Guest) Done() <-chan struct{} { return g.link.Done() }

// Close ends the connection and its leases.
func (g *Guest) Close() { g.link.Close() }

// List returns the broker's pages and marks, if asked after Registry.Refresh.
func (g *Guest) List(ctx context.Context, refresh bool) (Listing, error) {
	ctx, cancel := context.WithTimeout(ctx, answerLimit)
	defer cancel()
	var listing Listing
	err := g.call(ctx, "list", request{Refresh: refresh}, &listing)
	return listing, err
}

// Lease is Registry.Lease on the other side.
func (g *Guest) Lease(ctx context.Context, name string) (*registry.Lease, error) {
	s := &session{guest: g, id: g.lastLease.Add(1)}
	g.sessions.Store(s.id, s)
	var lease *registry.Lease
	err := g.call(ctx, "lease", request{Lease: s.id, Page: name}, &lease)
	if err == nil && lease == nil {
		err = registry.ErrNoPage
	}
	if err != nil {
		s.Release(false)
		return nil, err
	}
	lease.Session = s
	return lease, nil
}

func (g *Guest) call(ctx context.Context, method string, asked request, result any) error {
	err := g.link.Call(ctx, method, asked, result)
	if errors.Is(err, link.ErrClosed) {
		return errLost
	}
	return err
}

func (g *Guest) onEvent(_ string, params json.RawMessage) {
	var event downloadsEvent
	if json.Unmarshal(params, &event) != nil {
		return
	}
	if found, ok := g.sessions.Load(event.Lease); ok {
		found.(*session).downloads.Update(func(all *[]wire.Download) { *all = event.Downloads })
	}
}

// session is a leased page of the other process.
type session struct {
	guest     *Guest
	id        int64
	downloads wait.Value[[]wire.Download]
}

func (s *session) Do(ctx context.Context, command wire.Command) (wire.Reply, error) {
	if command.Action == "upload" {
		var err error
		if command.Args, err = withContents(command.Args); err != nil {
			return wire.Reply{Failure: &wire.Failure{Message: err.Error()}}, nil
		}
	}
	var reply wire.Reply
	err := s.guest.call(ctx, "do", request{Lease: s.id, Command: &command}, &reply)
	return reply, err
}

func (s *session) Downloads() ([]wire.Download, <-chan struct{}) { return s.downloads.Get() }

func (s *session) Release(bool) {
	if _, held := s.guest.sessions.LoadAndDelete(s.id); held {
		ctx, cancel := context.WithTimeout(context.Background(), answerLimit)
		defer cancel()
		_ = s.guest.call(ctx, "release", request{Lease: s.id}, nil) // A lost socket ends its leases too.
	}
}
