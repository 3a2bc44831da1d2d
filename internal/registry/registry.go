// Package registry is the broker's list of pages and marks. It tells of changes, and lends each page to one user at a time.
package registry

import (
	"cmp"
	"crypto/rand"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/flowctl/flowctl/internal/wire"
)

const (
	maxOfflineMarks = 500
	idLength        = 6
)

// Mode says where a page came from.
type Mode string

const (
	// Own is a tab of the user's own Chrome.
	Own Mode = "extension"
	// Launched is the tab that --launch opened.
	Launched Mode = "launch"
	// Managed is a tab that was opened on first need, or left open by a failed run.
	Managed Mode = "managed"
)

// Page describes a page that is online.
type Page struct {
	ID       string   `json:"id"`
	Mark     string   `json:"mark"`
	URL      string   `json:"url"`
	Title    string   `json:"title"`
	Viewport Viewport `json:"viewport"`
	Mode     Mode     `json:"mode"`
	// Ago is the seconds since the page was last heard from.
	Ago      int    `json:"ago"`
	EvalMode string `json:"eval_mode"`
}

// Viewport is in CSS pixels.
type Viewport struct {
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}

// Mark names a tab, and outlives its page.
type Mark struct {
	Mark   string `json:"mark"`
	Online bool   `json:"online"`
	// PageID is nil while the mark is offline.
	PageID *string `json:"pid"`
	URL    string  `json:"url"`
	Title  string  `json:"title"`
	// Ago is the seconds since its page was last heard from, or went offline.
	Ago int `json:"ago"`

	heard time.Time
}

// Registry is safe for concurrent use. The zero value is empty.
type Registry struct {
	mu sync.Mutex
	// online and offline hold the oldest first.
	online      []*entry
	offline     []Mark
	subscribers []chan Event
}

type entry struct {
	// page and heard are guarded by the registry's mutex.
	page    Page
	heard   time.Time
	session wire.Session
	// arrival differs each time that a page comes online.
	arrival string
	// turn is held for the length of a lease.
	turn chan struct{}
	gone chan struct{}
}

// Add lists a session of a managed browser. The registry releases it when the page goes.
func (r *Registry) Add(session wire.Session, mode Mode, url string) Page {
	id := strings.ToLower(rand.Text())
	page := Page{ID: id[:idLength], Mark: id[idLength : 2*idLength], URL: url, Mode: mode, EvalMode: "debugger"}
	r.add(page, session)
	return page
}

func (r *Registry) add(page Page, session wire.Session) *entry {
	e := &entry{page: page, heard: time.Now(), session: session, arrival: rand.Text(), turn: make(chan struct{}, 1), gone: make(chan struct{})}
	r.mu.Lock()
	// A restarted worker may be back before its old socket is seen to have ended.
	var old *entry
	if i := slices.IndexFunc(r.online, func(other *entry) bool { return other.page.ID == page.ID }); i >= 0 {
		old = r.online[i]
		r.unlist(old, "reconnected")
	}
	r.online = append(r.online, e)
	r.offline = slices.DeleteFunc(r.offline, func(mark Mark) bool { return mark.Mark == page.Mark })
	r.publish(Event{Type: "page_up", Page: &page})
	r.mu.Unlock()
	if old != nil {
		old.session.Release(false)
	}
	return e
}

// RemoveIfIdle takes a page offline unless it is lent, and reports whether it is offline now.
func (r *Registry) RemoveIfIdle(id, reason string) bool {
	e := r.find(id)
	if e == nil {
		return true
	}
	select {
	case e.turn <- struct{}{}:
		r.remove(e, reason)
		return true
	default:
		return false
	}
}

func (r *Registry) remove(e *entry, reason string) {
	r.mu.Lock()
	listed := slices.Contains(r.online, e)
	if listed {
		r.unlist(e, reason)
	}
	r.mu.Unlock()
	if listed {
		e.session.Release(false)
	}
}

// unlist needs the mutex.
func (r *Registry) unlist(e *entry, reason string) {
	r.online = slices.DeleteFunc(r.online, func(other *entry) bool { return other == e })
	close(e.gone)
	if e.page.Mark != "" {
		r.offline = append(r.offline, Mark{Mark: e.page.Mark, URL: e.page.URL, Title: e.page.Title, heard: time.Now()})
		r.offline = r.offline[max(len(r.offline)-maxOfflineMarks, 0):]
	}
	r.publish(Event{Type: "page_down", PageID: e.page.ID, Reason: cmp.Or(reason, "closed")})
}

// update notes a sign of life, and tells of a change.
func (r *Registry) update(e *entry, change func(*Page)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	page := e.page
	change(&page)
	changed := page != e.page
	e.page, e.heard = page, time.Now()
	if changed && slices.Contains(r.online, e) {
		r.publish(Event{Type: "page_update", Page: &page})
	}
}

// find takes an id or a mark.
func (r *Registry) find(name string) *entry {
	r.mu.Lock()
	defer r.mu.Unlock()
	var marked *entry
	for _, e := range r.online {
		if e.page.ID == name {
			return e
		}
		if name != "" && e.page.Mark == name {
			marked = e
		}
	}
	return marked
}

// Pages lists the pages as last heard of, the oldest first.
func (r *Registry) Pages() []Page {
	r.mu.Lock()
	defer r.mu.Unlock()
	pages := make([]Page, len(r.online))
	for i, e := range r.online {
		pages[i] = e.page
		pages[i].Ago = int(time.Since(e.heard).Seconds())
	}
	return pages
}

// Marks lists those that are online, and then the latest of those that are not.
func (r *Registry) Marks() []Mark {
	r.mu.Lock()
	defer r.mu.Unlock()
	marks := []Mark{}
	for _, e := range r.online {
		if e.page.Mark != "" {
			marks = append(marks, Mark{Mark: e.page.Mark, Online: true, PageID: new(e.page.ID), URL: e.page.URL, Title: e.page.Title, heard: e.heard})
		}
	}
	marks = append(marks, r.offline...)
	for i := range marks {
		marks[i].Ago = int(time.Since(marks[i].heard).Seconds())
	}
	return marks
}
