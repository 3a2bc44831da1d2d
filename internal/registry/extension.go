package registry

import (
	"context"
	"encoding/json"
	"sync/atomic"

	"github.com/flowctl/flowctl/internal/link"
	"github.com/flowctl/flowctl/internal/wire"
)

// Serve lists the pages that the extension in a user's Chrome announces, until its socket ends.
// onRequest gets the events that ask for something, and must not block.
func (r *Registry) Serve(extension *link.Link, onRequest func(params json.RawMessage)) {
	// An extension can speak only of its own pages.
	pages := map[string]*entry{}
	extension.Serve(func(name string, params json.RawMessage) {
		if name == "request" {
			onRequest(params)
			return
		}
		var payload struct {
			Page
			Reason string
			Event  json.RawMessage
		}
		if json.Unmarshal(params, &payload) != nil || payload.ID == "" {
			return
		}
		payload.Mode, payload.Ago = Own, 0
		switch known := pages[payload.ID]; {
		case known == nil && (name == "page_up" || name == "page_update"):
			pages[payload.ID] = r.add(payload.Page, &ownTab{extension: extension, id: payload.ID})
		case known == nil:
		case name == "page_up" || name == "page_update":
			r.update(known, func(page *Page) { *page = payload.Page })
		case name == "page_down":
			delete(pages, payload.ID)
			r.remove(known, payload.Reason)
		case name == "page_event":
			r.mu.Lock()
			defer r.mu.Unlock()
			r.publish(Event{Type: name, PageID: payload.ID, Event: payload.Event})
		}
	})
	for _, e := range pages {
		r.remove(e, "disconnected")
	}
}

// ownTab is the session of a tab in a user's Chrome.
type ownTab struct {
	extension *link.Link
	id        string
	// outdated is set for an older extension, which would misread expectations and pass over keys.
	outdated atomic.Bool
}

func (t *ownTab) Do(ctx context.Context, command wire.Command) (wire.Reply, error) {
	var reply wire.Reply
	if !t.outdated.Load() {
		err := t.extension.Call(ctx, "do", map[string]any{"session": t.id, "command": command}, &reply)
		if err != nil || command.Action != "configure" || reply.Failure != nil || isCurrent(reply.Data) {
			return reply, err
		}
	}
	t.outdated.Store(true)
	return wire.Reply{Failure: &wire.Failure{Message: "the extension in this Chrome is from an older flowctl: write its folder again with flowctl extension DIR, and reload it"}}, nil
}

func isCurrent(configured json.RawMessage) bool {
	var extension struct{ Revision int }
	return json.Unmarshal(configured, &extension) == nil && extension.Revision >= wire.Revision
}

// Downloads lists none: the user's downloads are not flowctl's to see.
func (*ownTab) Downloads() ([]wire.Download, <-chan struct{}) { return nil, nil }

func (*ownTab) Release(bool) {}
