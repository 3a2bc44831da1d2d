package bridge

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"sync"

	"github.com/coder/websocket"

	"github.com/flowctl/flowctl/internal/link"
	"github.com/flowctl/flowctl/internal/link/httpjson"
)

// maxPipelined is how many of a client's commands may be unanswered before its socket is no longer read.
const maxPipelined = 64

type clientMessage struct {
	Type    string          `json:"type"`
	ID      json.RawMessage `json:"id"`
	PageID  string          `json:"page_id"`
	Cmd     map[string]any  `json:"cmd"`
	Timeout json.Number     `json:"timeout"`
}

type clientResult struct {
	Type string          `json:"type"`
	ID   json.RawMessage `json:"id"`
	Outcome
}

// client is one socket at /client. No page is held while it is written to, so one that stops reading holds up only itself.
type client struct {
	service *Service
	socket  *websocket.Conn
	end     context.CancelFunc
	work    sync.WaitGroup
	slots   chan struct{}
	// attached is the page of the commands that name none.
	attached string
	// latest holds, for each page with a command under way, a channel that closes when the last of them has run.
	latest sync.Map
}

func (s *Service) serveClient(w http.ResponseWriter, r *http.Request) {
	events, stop := s.pages.Subscribe()
	defer stop()
	socket, err := websocket.Accept(w, r, &websocket.AcceptOptions{InsecureSkipVerify: true}) // The broker has checked the origin.
	if err != nil {
		return
	}
	socket.SetReadLimit(httpjson.MaxBody)
	ctx, end := context.WithCancel(r.Context())
	context.AfterFunc(ctx, func() { _ = socket.CloseNow() })
	c := &client{service: s, socket: socket, end: end, slots: make(chan struct{}, maxPipelined)}
	defer c.work.Wait()
	defer end()
	go func() {
		defer end()
		for event := range events {
			c.send(event)
		}
	}()
	for {
		_, data, err := socket.Read(ctx)
		if err != nil {
			return
		}
		c.handle(ctx, data)
	}
}

func (c *client) send(value any) {
	if link.Write(c.socket, value) != nil {
		c.end()
	}
}

func (c *client) handle(ctx context.Context, data []byte) {
	var message clientMessage
	err := httpjson.Unmarshal(data, &message)
	switch {
	case err != nil:
	case message.Type == "attach":
		page, err := c.service.find(ctx, message.PageID)
		result := map[string]any{"type": "attach_result", "ok": true, "page": page}
		if c.attached = page.ID; err != nil {
			result["ok"], result["page"], result["error"] = false, nil, err.Error()
		}
		c.send(result)
		return
	case message.Type != "cmd":
		err = fmt.Errorf("type must be attach or cmd, not %q", message.Type)
	default:
		err = c.begin(ctx, message)
	}
	if err != nil {
		c.send(clientResult{"result", message.ID, Outcome{Error: err.Error()}})
	}
}

// begin runs a command after the client's earlier ones for the same page.
func (c *client) begin(ctx context.Context, message clientMessage) error {
	page := cmp.Or(message.PageID, c.attached)
	if page == "" {
		return badInput("page_id is missing")
	}
	timeout, err := Timeout(message.Timeout)
	if err != nil {
		return err
	}
	select {
	case c.slots <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	done := make(chan struct{})
	earlier, queued := c.latest.Swap(page, done)
	c.work.Go(func() {
		if queued {
			<-earlier.(chan struct{})
		}
		outcome, err := withDataURL(c.service.Call(ctx, page, message.Cmd, timeout))
		c.latest.CompareAndDelete(page, done)
		close(done)
		if err != nil {
			outcome = Outcome{Error: err.Error()}
		}
		c.send(clientResult{"result", message.ID, outcome})
		<-c.slots
	})
	return nil
}
