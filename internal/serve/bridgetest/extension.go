// Package bridgetest holds what the tests of the broker and the bridge share.
package bridgetest

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"testing"

	"github.com/coder/websocket"

	"github.com/flowctl/flowctl/internal/link"
	"github.com/flowctl/flowctl/internal/wire"
)

// ID and Origin are the stand-in extension's.
const (
	ID     = "abcdefghijklmnopabcdefghijklmnop"
	Origin = "chrome-extension://" + ID
)

// Doubt is a warning of the stand-in's.
const Doubt = "doubt(empty_value): the list is empty; check its length"

// Extension stands in for the one in a user's Chrome. Its pages answer eval with "PAGE CODE",
// except that the code "hang" never ends, "fail" fails, and "doubt" has the warning Doubt.
// All else succeeds with no data.
type Extension struct {
	socket *websocket.Conn
	// Hanging gets the page of each command that begins to hang, and Cancelled once that is cancelled.
	Hanging, Cancelled chan string

	mu       sync.Mutex
	commands map[string][]wire.Command
	busy     map[string]bool
}

// Connect announces pages, each with the mark "m-ID" and the URL "http://app.test/ID", and waits until they are listed.
func Connect(t testing.TB, broker Client, pages ...string) *Extension {
	t.Helper()
	e := &Extension{
		socket:  broker.Dial(t, "/extension", http.Header{"Origin": {Origin}}),
		Hanging: make(chan string, 100), Cancelled: make(chan string, 100), commands: map[string][]wire.Command{}, busy: map[string]bool{},
	}
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		link.Answer(e.socket, e.handle)
	}()
	t.Cleanup(func() {
		e.Drop()
		<-ended
	})
	for _, id := range pages {
		e.Tell(t, "page_up", map[string]any{"id": id, "mark": "m-" + id, "url": "http://app.test/" + id, "title": "Page " + id})
	}
	if len(pages) > 0 {
		Eventually(t, "the pages are listed", func() bool {
			_, mark := broker.JSON(t, "GET", "/mark/m-"+pages[len(pages)-1], nil)
			return mark["online"] == true
		})
	}
	return e
}

// Tell sends an event.
func (e *Extension) Tell(t testing.TB, event string, params any) {
	t.Helper()
	if err := link.Write(e.socket, map[string]any{"event": event, "params": params}); err != nil {
		t.Fatal(err)
	}
}

// Drop ends the socket as a killed worker does.
func (e *Extension) Drop() { _ = e.socket.CloseNow() }

// Commands returns those that a page has had, of some actions or of all.
func (e *Extension) Commands(page string, actions ...string) []wire.Command {
	e.mu.Lock()
	defer e.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(e.commands[page]), func(c wire.Command) bool {
		return actions != nil && !slices.Contains(actions, c.Action)
	})
}

func (e *Extension) handle(_ string, params json.RawMessage) func(context.Context) (any, error) {
	var asked struct {
		Session string
		Command wire.Command
	}
	err := json.Unmarshal(params, &asked)
	page := asked.Session
	code, _ := asked.Command.Args["code"].(string)
	e.mu.Lock()
	defer e.mu.Unlock()
	e.commands[page] = append(e.commands[page], asked.Command)
	overlaps := e.busy[page]
	e.busy[page] = code != "hang" // Nothing waits for the end of a command that is cancelled.
	return func(ctx context.Context) (any, error) {
		reply := wire.Reply{URL: "http://app.test/" + page}
		switch {
		case overlaps:
			reply.Failure = &wire.Failure{Message: "two commands at once"}
		case asked.Command.Action == "configure" && page == "outdated":
			reply.Data = json.RawMessage(`{"lacks":[]}`)
		case asked.Command.Action == "configure":
			reply.Data = fmt.Appendf(nil, `{"revision":%d,"lacks":[]}`, wire.Revision)
		case code == "hang":
			e.Hanging <- page
			<-ctx.Done()
			e.Cancelled <- page
			return reply, nil
		case code == "doubt":
			reply.Warnings = []string{Doubt}
		case code == "fail":
			reply.Failure = &wire.Failure{Message: "it failed as asked"}
		case asked.Command.Action == "eval":
			reply.Data, err = json.Marshal(page + " " + code)
		}
		e.mu.Lock()
		defer e.mu.Unlock()
		e.busy[page] = false
		return reply, err
	}
}
