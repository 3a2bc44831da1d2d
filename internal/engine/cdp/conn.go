// Package cdp is a client for Chrome's debugging pipe, which carries the
// DevTools protocol as NUL-terminated JSON.
package cdp

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"
	"sync/atomic"
)

var (
	// ErrClosed fails every call that is pending or made once the pipe has ended.
	ErrClosed = errors.New("the connection to the browser is closed")
	// ErrDetached fails the calls pending on a session whose target went away.
	ErrDetached = errors.New("the target is closed")
)

// Error is the browser's refusal of a call.
type Error struct {
	Code    int    `json:"code"`
	Message string `json:"message"`
	Data    any    `json:"data"`
}

func (e *Error) Error() string {
	if e.Data == nil {
		return e.Message
	}
	return fmt.Sprintf("%s (%v)", e.Message, e.Data)
}

// Conn is a connection to one browser. It is safe for concurrent use.
type Conn struct {
	in       io.ReadCloser
	out      io.WriteCloser
	outgoing chan []byte
	events   eventQueue
	received atomic.Uint64
	lastID   atomic.Int64

	done   chan struct{}
	ending sync.Once
	cause  error // set before done closes

	mu      sync.Mutex
	pending map[int64]pendingCall
}

type pendingCall struct {
	sessionID string
	answer    chan<- answer
}

type answer struct {
	result json.RawMessage
	err    error
}

type request struct {
	ID        int64  `json:"id"`
	SessionID string `json:"sessionId,omitempty"`
	Method    string `json:"method"`
	Params    any    `json:"params,omitempty"`
}

type incoming struct {
	ID        int64           `json:"id"`
	SessionID string          `json:"sessionId"`
	Method    string          `json:"method"`
	Params    json.RawMessage `json:"params"`
	Result    json.RawMessage `json:"result"`
	Error     *Error          `json:"error"`
}

// New reads the browser's messages from in and writes calls to out. The Conn
// owns both, and closes them when it ends.
func New(in io.ReadCloser, out io.WriteCloser) *Conn {
	c := &Conn{
		in:       in,
		out:      out,
		outgoing: make(chan []byte),
		events:   eventQueue{wake: make(chan struct{}, 1)},
		done:     make(chan struct{}),
		pending:  map[int64]pendingCall{},
	}
	go c.readLoop()
	go c.writeLoop()
	go c.events.deliver(c.done)
	return c
}

// Call sends a command and decodes its reply into result. An empty sessionID
// addresses the browser; params and result may be nil. Giving up through ctx
// leaves the connection usable.
func (c *Conn) Call(ctx context.Context, sessionID, method string, params, result any) error {
	return c.Begin(ctx, sessionID, method, params)(result)
}

// Begin is Call in two halves, so that another command can follow at once. The caller must call finish.
func (c *Conn) Begin(ctx context.Context, sessionID, method string, params any) (finish func(result any) error) {
	req, answered := request{c.lastID.Add(1), sessionID, method, params}, make(chan answer, 1)
	c.mu.Lock()
	c.pending[req.ID] = pendingCall{sessionID, answered}
	c.mu.Unlock()
	err := ctx.Err()
	if err == nil {
		err = c.send(ctx, req)
	}
	return func(result any) error {
		defer c.take(req.ID)
		var raw json.RawMessage
		if err == nil {
			raw, err = c.await(ctx, answered)
		}
		if err == nil && result != nil {
			err = json.Unmarshal(raw, result)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", method, err)
		}
		return nil
	}
}

// Send queues a command and wants no reply. Commands arrive in the order of the calls.
func (c *Conn) Send(ctx context.Context, sessionID, method string, params any) {
	_ = c.send(ctx, request{c.lastID.Add(1), sessionID, method, params})
}

// Done is closed when the connection has ended, from either side.
func (c *Conn) Done() <-chan struct{} { return c.done }

// Received counts the replies and events that have arrived.
func (c *Conn) Received() uint64 { return c.received.Load() }

// Close ends the connection, which a browser takes as the order to exit.
func (c *Conn) Close() { c.end(ErrClosed) }

func (c *Conn) await(ctx context.Context, answered <-chan answer) (json.RawMessage, error) {
	select {
	case a := <-answered:
		return a.result, a.err
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-c.done:
		// The reply may have been the browser's last word.
		if len(answered) > 0 {
			a := <-answered
			return a.result, a.err
		}
		return nil, c.cause
	}
}

func (c *Conn) send(ctx context.Context, req request) error {
	data, err := json.Marshal(req)
	if err != nil {
		return err
	}
	select {
	case c.outgoing <- append(data, 0):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	case <-c.done:
		return c.cause
	}
}

func (c *Conn) take(id int64) (pendingCall, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	call, ok := c.pending[id]
	delete(c.pending, id)
	return call, ok
}

// writeLoop keeps writes off the callers' goroutines: a frozen browser fills
// the pipe, and callers must still meet their deadlines.
func (c *Conn) writeLoop() {
	for {
		select {
		case data := <-c.outgoing:
			if _, err := c.out.Write(data); err != nil {
				c.end(ErrClosed)
				return
			}
		case <-c.done:
			return
		}
	}
}

func (c *Conn) readLoop() {
	reader := bufio.NewReaderSize(c.in, 64<<10)
	for {
		data, err := reader.ReadBytes(0)
		if err != nil {
			c.end(ErrClosed)
			return
		}
		var msg incoming
		if err := json.Unmarshal(data[:len(data)-1], &msg); err != nil {
			c.end(fmt.Errorf("%w: it sent a message that cannot be read: %w", ErrClosed, err))
			return
		}
		c.received.Add(1)
		c.dispatch(msg)
	}
}

func (c *Conn) dispatch(msg incoming) {
	if msg.Method != "" {
		if msg.Method == "Target.detachedFromTarget" {
			c.failSession(msg.Params)
		}
		c.events.push(Event{SessionID: msg.SessionID, Method: msg.Method, Params: msg.Params})
		return
	}
	call, ok := c.take(msg.ID)
	switch {
	case !ok: // the caller gave up
	case msg.Error != nil:
		call.answer <- answer{err: msg.Error}
	default:
		call.answer <- answer{result: msg.Result}
	}
}

// failSession answers for a detached session, which Chrome never does.
func (c *Conn) failSession(params json.RawMessage) {
	var detached struct {
		SessionID string `json:"sessionId"`
	}
	if json.Unmarshal(params, &detached) != nil || detached.SessionID == "" {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	for id, call := range c.pending {
		if call.sessionID == detached.SessionID {
			delete(c.pending, id)
			call.answer <- answer{err: ErrDetached}
		}
	}
}

func (c *Conn) end(cause error) {
	c.ending.Do(func() {
		c.cause = cause
		close(c.done)
		_ = c.out.Close()
		_ = c.in.Close()
	})
}
