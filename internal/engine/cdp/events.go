package cdp

import (
	"encoding/json"
	"slices"
	"sync"
)

// Event is a notification from the browser (SessionID "") or from a session.
type Event struct {
	SessionID string
	Method    string
	Params    json.RawMessage
}

// OnEvent adds a handler for the events that arrive from now on. All handlers
// share one goroutine and get events in order. A handler may Call; later events
// wait for it, replies do not. So a Call can return before the events that
// preceded its reply are handled.
func (c *Conn) OnEvent(handle func(Event)) {
	q := &c.events
	q.mu.Lock()
	defer q.mu.Unlock()
	q.handlers = append(slices.Clip(q.handlers), handle)
}

// eventQueue is unbounded, because the reader must never wait for a handler
// that is itself waiting for a reply.
type eventQueue struct {
	wake chan struct{}

	mu       sync.Mutex
	handlers []func(Event) // replaced, never changed in place
	waiting  []delivery
}

type delivery struct {
	event    Event
	handlers []func(Event)
}

func (q *eventQueue) push(event Event) {
	q.mu.Lock()
	q.waiting = append(q.waiting, delivery{event, q.handlers})
	q.mu.Unlock()
	select {
	case q.wake <- struct{}{}:
	default:
	}
}

func (q *eventQueue) deliver(done <-chan struct{}) {
	for {
		select {
		case <-q.wake:
			q.drain()
		case <-done:
			q.drain()
			return
		}
	}
}

func (q *eventQueue) drain() {
	q.mu.Lock()
	batch := q.waiting
	q.waiting = nil
	q.mu.Unlock()
	for _, d := range batch {
		for _, handle := range d.handlers {
			handle(d.event)
		}
	}
}
