// Package link pairs requests with replies over one WebSocket: to the extension, or to a broker that is shared.
package link

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
)

const (
	// A reply may hold a full-page screenshot.
	readLimit    = 256 << 20
	writeTimeout = 30 * time.Second
)

// ErrClosed fails the calls that are in flight when the socket ends, and all later ones. None is repeated.
var ErrClosed = errors.New("the connection to the extension was lost")

type request struct {
	ID     int64  `json:"id,omitempty"`
	Method string `json:"method,omitempty"`
	Params any    `json:"params,omitempty"`
	Cancel int64  `json:"cancel,omitempty"`
}

// message is a reply, or an event if it has no id.
type message struct {
	ID     int64           `json:"id"`
	Result json.RawMessage `json:"result"`
	Error  string          `json:"error"`
	Event  string          `json:"event"`
	Params json.RawMessage `json:"params"`
}

// Link is a connection to one extension. It is safe for concurrent use.
type Link struct {
	socket   *websocket.Conn
	done     chan struct{}
	received atomic.Uint64
	lastID   atomic.Int64

	mu      sync.Mutex
	waiting map[int64]chan message
}

// New wraps a socket. Nothing is read from it until Serve is called.
func New(socket *websocket.Conn) *Link {
	socket.SetReadLimit(readLimit)
	return &Link{socket: socket, done: make(chan struct{}), waiting: map[int64]chan message{}}
}

// Serve reads until the socket ends. onEvent, which may be nil, must not block or call the link.
func (l *Link) Serve(onEvent func(name string, params json.RawMessage)) {
	defer close(l.done)
	defer l.Close()
	for {
		_, data, err := l.socket.Read(context.Background())
		if err != nil {
			return
		}
		l.received.Add(1)
		var received message
		if json.Unmarshal(data, &received) != nil {
			return
		}
		if received.ID == 0 {
			if onEvent != nil {
				onEvent(received.Event, received.Params)
			}
		} else if reply := l.forget(received.ID); reply != nil {
			reply <- received
		}
	}
}

// Call sends a request and decodes its reply into result, which may be nil.
// If ctx ends first the extension is told to stop, and the link stays usable.
func (l *Link) Call(ctx context.Context, method string, params, result any) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	reply := make(chan message, 1)
	id := l.lastID.Add(1)
	l.mu.Lock()
	l.waiting[id] = reply
	l.mu.Unlock()
	defer l.forget(id)

	if err := Write(l.socket, request{ID: id, Method: method, Params: params}); err != nil {
		return err
	}
	select {
	case received := <-reply:
		return received.decode(result)
	case <-l.done:
		// A reply that came just before the end still counts.
		if len(reply) > 0 {
			return (<-reply).decode(result)
		}
		return ErrClosed
	case <-ctx.Done():
		_ = Write(l.socket, request{Cancel: id}) // A lost socket cancels everything anyway.
		return context.Cause(ctx)
	}
}

// Done is closed when the socket has ended.
func (l *Link) Done() <-chan struct{} { return l.done }

// Received counts the replies and events that have arrived.
func (l *Link) Received() uint64 { return l.received.Load() }

// Close ends the socket at once.
func (l *Link) Close() { _ = l.socket.CloseNow() }

func (l *Link) forget(id int64) chan message {
	l.mu.Lock()
	defer l.mu.Unlock()
	reply := l.waiting[id]
	delete(l.waiting, id)
	return reply
}

// Write sends a value as JSON. It has a deadline of its own, because an expired context closes the socket.
func Write(socket *websocket.Conn, sent any) error {
	data, err := json.Marshal(sent)
	if err != nil {
		return fmt.Errorf("encode a message: %w", err)
	}
	ctx, cancel := context.WithTimeout(context.Background(), writeTimeout)
	defer cancel()
	if socket.Write(ctx, websocket.MessageText, data) != nil {
		return ErrClosed
	}
	return nil
}

func (m message) decode(result any) error {
	if m.Error != "" {
		return errors.New(m.Error)
	}
	if result == nil || m.Result == nil {
		return nil
	}
	return json.Unmarshal(m.Result, result)
}
