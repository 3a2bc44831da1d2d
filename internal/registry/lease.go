package registry

import (
	"context"
	"encoding/json"
	"errors"
	"sync"
	"time"

	"github.com/flowctl/flowctl/internal/wire"
)

// refreshLimit keeps a busy page from holding up a list.
const refreshLimit = time.Second

var (
	// ErrNoPage says that no page that is online has an id or mark.
	ErrNoPage   = errors.New("the page is not online")
	errReleased = errors.New("the page was given back")
)

// Lease is the sole use of a page. Releasing its session ends the lease, and leaves the page as it is.
type Lease struct {
	wire.Session `json:"-"`
	// Page is as it was when the lease began.
	Page Page
	// Arrival differs each time that the page comes online, which is when its session starts anew.
	Arrival string
}

// Lease waits for the turn of a page, given by id or mark. Waiters are served in order.
func (r *Registry) Lease(ctx context.Context, name string) (*Lease, error) {
	e := r.find(name)
	if e == nil {
		return nil, ErrNoPage
	}
	select {
	case e.turn <- struct{}{}:
		return r.newLease(e), nil
	case <-e.gone:
		return nil, ErrNoPage
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}

func (r *Registry) newLease(e *entry) *Lease {
	r.mu.Lock()
	defer r.mu.Unlock()
	return &Lease{Session: &leaseSession{registry: r, entry: e, managed: e.page.Mode != Own}, Page: e.page, Arrival: e.arrival}
}

// Refresh asks the idle managed pages for their address and title, since only a user's Chrome reports them unasked.
func (r *Registry) Refresh(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, refreshLimit)
	defer cancel()
	var pings sync.WaitGroup
	for _, page := range r.Pages() {
		e := r.find(page.ID)
		if e == nil || page.Mode == Own {
			continue
		}
		select {
		case e.turn <- struct{}{}:
			pings.Go(func() {
				lease := r.newLease(e)
				defer lease.Release(true)
				_, _ = lease.Do(ctx, wire.Command{Action: "ping"}) // Without an answer the page stays as last heard of.
			})
		default:
		}
	}
	pings.Wait()
}

// leaseSession is the session of a lease.
type leaseSession struct {
	registry *Registry
	entry    *entry
	managed  bool

	// mu is held during a command, so that the next lease cannot begin before it has ended.
	mu       sync.Mutex
	released bool
}

func (l *leaseSession) Do(ctx context.Context, command wire.Command) (wire.Reply, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.released {
		return wire.Reply{}, errReleased
	}
	select {
	case <-l.entry.gone:
		return wire.Reply{}, ErrNoPage
	default:
	}
	reply, err := l.entry.session.Do(ctx, command)
	switch {
	case errors.Is(err, wire.ErrBrowserGone):
		l.registry.remove(l.entry, "the browser is gone")
	case err == nil && l.managed:
		l.updatePage(ctx, command.Action, reply)
	case err == nil:
		l.registry.update(l.entry, func(*Page) {})
	}
	return reply, err
}

// updatePage keeps a managed page's entry up to date from a reply.
func (l *leaseSession) updatePage(ctx context.Context, action string, reply wire.Reply) {
	var seen Page
	described := (action == "ping" || action == "snapshot") && json.Unmarshal(reply.Data, &seen) == nil
	l.registry.update(l.entry, func(page *Page) {
		if reply.URL != "" && reply.URL != page.URL {
			page.URL, page.Title = reply.URL, ""
		}
		if described {
			page.Title, page.Viewport = seen.Title, seen.Viewport
		}
	})
	if (action == "tab_close" || action == "ping" && reply.Failure != nil) && l.hasNoTabs(ctx) {
		l.registry.remove(l.entry, "closed")
	}
}

func (l *leaseSession) hasNoTabs(ctx context.Context) bool {
	reply, err := l.entry.session.Do(ctx, wire.Command{Action: "tab_list"})
	var tabs []struct{}
	return err == nil && json.Unmarshal(reply.Data, &tabs) == nil && len(tabs) == 0
}

func (l *leaseSession) Downloads() ([]wire.Download, <-chan struct{}) {
	return l.entry.session.Downloads()
}

func (l *leaseSession) Release(bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.released {
		l.released = true
		<-l.entry.turn
	}
}
