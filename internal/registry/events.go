package registry

import (
	"encoding/json"
	"slices"
	"time"
)

// backlog is how many events a subscriber may fall behind.
const backlog = 1024

// Event is a page_up or page_update with Page, a page_down with PageID and Reason, or a page_event with PageID and Event.
type Event struct {
	// TS is in seconds since 1970.
	TS     float64         `json:"ts"`
	Type   string          `json:"type"`
	Page   *Page           `json:"page,omitempty"`
	PageID string          `json:"page_id,omitempty"`
	Reason string          `json:"reason,omitempty"`
	Event  json.RawMessage `json:"event,omitempty"`
}

// Subscribe returns the events from now on. The channel closes on stop, and when its reader has
// fallen too far behind: nobody waits for it, and it never misses an event without knowing.
func (r *Registry) Subscribe() (events <-chan Event, stop func()) {
	subscriber := make(chan Event, backlog)
	r.mu.Lock()
	defer r.mu.Unlock()
	r.subscribers = append(r.subscribers, subscriber)
	return subscriber, func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		if i := slices.Index(r.subscribers, subscriber); i >= 0 {
			r.subscribers = slices.Delete(r.subscribers, i, i+1)
			close(subscriber)
		}
	}
}

// publish needs the mutex.
func (r *Registry) publish(event Event) {
	event.TS = float64(time.Now().UnixMilli()) / 1000
	r.subscribers = slices.DeleteFunc(r.subscribers, func(subscriber chan Event) bool {
		select {
		case subscriber <- event:
			return false
		default:
			close(subscriber)
			return true
		}
	})
}
