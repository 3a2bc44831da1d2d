package dsl

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing/iotest"
	"time"

	"github.com/flowctl/flowctl/internal/wait"
	"github.com/flowctl/flowctl/internal/wire"
)

// handlersLimit is how long a page that closes waits for its handlers, whose contexts have ended.
const handlersLimit = 2 * time.Second

// handlers holds those of a page. A route names one by its place, from 1.
type handlers struct {
	mu   sync.Mutex
	list []handler
	stop context.CancelFunc
	work sync.WaitGroup
	// panicked is set until a call has failed over it.
	panicked error
}

type handler struct {
	http.Handler
	pattern string
}

func (h *handlers) has(pattern string) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.ContainsFunc(h.list, func(each handler) bool { return each.pattern == pattern })
}

// Handle has a Go handler answer the requests that match, from all the page's tabs and frames, until [Page.Unroute].
// pattern is as for [Page.Route], such as "PUT /api/items/{id}". As in http.ServeMux, a path that ends in a slash takes all below it.
//
// The handler may block, and its request's context ends when the page stops waiting. What it flushes reaches
// a document's fetch or EventSource at once; others get the reply whole. Its panic fails the test.
func (p *Page) Handle(pattern string, answer http.Handler) {
	if function, isFunction := answer.(http.HandlerFunc); answer == nil || isFunction && function == nil {
		p.failf("Handle: the handler is nil")
		return
	}
	route, path := routeOf(pattern, true)
	if _, _, err := p.build(withoutZeros(keys{"do": "route", "url": route["url"], "method": route["method"]}), nil); !p.ok(err) {
		return
	}
	if hasWildcard(path) {
		var err error
		if answer, err = withPathValues(path, answer); !p.ok(err) {
			return
		}
	}
	p.configure()
	if route["handler"] = p.addHandler(handler{answer, pattern}); !p.givenUp.Load() {
		p.send("route", route)
	}
}

func (p *Page) addHandler(added handler) int {
	h := &p.handlers
	h.mu.Lock()
	defer h.mu.Unlock()
	if browser, ok := p.session.(wire.HandlerHost); ok && h.stop == nil {
		var ctx context.Context
		ctx, h.stop = context.WithCancel(p.life)
		h.work.Go(func() { p.takeRequests(ctx, browser) })
	}
	h.list = append(h.list, added)
	return len(h.list)
}

// heldRequest is one that the browser keeps waiting for a handler.
type heldRequest struct {
	ID, Handler int
	Method, URL string
	Headers     map[string]string
	// Parts is the body. One that the browser does not tell is nil.
	Parts [][]byte
}

// takeRequests ends with ctx or with the browser, whose loss the next call reports.
func (p *Page) takeRequests(ctx context.Context, browser wire.HandlerHost) {
	for {
		var held []heldRequest
		if browser.Handle(ctx, keys{"op": "next"}, &held) != nil {
			return
		}
		for _, request := range held {
			p.handlers.work.Go(func() { p.answer(ctx, browser, request) })
		}
	}
}

func (p *Page) answer(life context.Context, browser wire.HandlerHost, held heldRequest) {
	p.handlers.mu.Lock()
	h := p.handlers.list[held.Handler-1]
	p.handlers.mu.Unlock()
	ctx, cancel := context.WithCancel(life)
	defer cancel()
	p.handlers.work.Go(func() {
		defer cancel()
		_ = browser.Handle(ctx, keys{"op": "gone", "id": held.ID}, nil) // Either way nobody waits.
	})
	reply := &replyWriter{life: life, browser: browser, id: held.ID, header: http.Header{}, isHead: held.Method == http.MethodHead}
	answered := false
	// This also runs when the handler calls t.Fatal.
	defer func() {
		if cause := recover(); cause != nil && !isAbort(cause) {
			p.notePanic(fmt.Errorf("the handler of %q panicked on %s %s: %v%s", h.pattern, held.Method, held.URL, cause, panicPlace()))
		}
		if !answered {
			_ = browser.Handle(life, keys{"op": "fail", "id": held.ID}, nil) // The page may have closed.
		}
	}()
	if request, err := held.asRequest(ctx); err == nil {
		h.ServeHTTP(reply, request)
		// Half a reply must not pass for a whole one.
		if errors.Is(reply.err, errTooLarge) {
			p.notePanic(fmt.Errorf("the handler of %q: %w", h.pattern, reply.err))
		}
		answered = reply.send(false) == nil
	}
}

func (held heldRequest) asRequest(ctx context.Context) (*http.Request, error) {
	request, err := http.NewRequestWithContext(ctx, held.Method, held.URL, bytes.NewReader(bytes.Join(held.Parts, nil)))
	if err != nil {
		return nil, err
	}
	for _, part := range held.Parts {
		if part == nil {
			request.ContentLength = -1
			request.Body = io.NopCloser(iotest.ErrReader(errors.New("the browser does not tell the file or stream in this request's body")))
		}
	}
	for name, value := range held.Headers {
		request.Header.Set(name, value)
	}
	request.RequestURI, request.RemoteAddr = request.URL.RequestURI(), "127.0.0.1:0"
	return request, nil
}

func isAbort(cause any) bool {
	err, _ := cause.(error)
	return errors.Is(err, http.ErrAbortHandler)
}

func panicPlace() string {
	for _, frame := range callers() {
		if !strings.HasPrefix(frame.Function, "net/http.") {
			return fmt.Sprintf("\n  at %s:%d", frame.File, frame.Line)
		}
	}
	return ""
}

// notePanic ends the call under way, which then fails with the error.
func (p *Page) notePanic(err error) {
	p.handlers.mu.Lock()
	defer p.handlers.mu.Unlock()
	if p.sound.Err() == nil {
		p.handlers.panicked = err
		p.spoil(err)
	}
}

// handlerPanic returns what spoiled the page, if anything has.
func (p *Page) handlerPanic() error {
	p.handlers.mu.Lock()
	defer p.handlers.mu.Unlock()
	if p.handlers.panicked = nil; p.sound.Err() == nil || p.life.Err() != nil {
		return nil
	}
	return context.Cause(p.sound)
}

// stopHandlers fails the test over a panic that no call has reported.
func (p *Page) stopHandlers() {
	h := &p.handlers
	h.mu.Lock()
	stop := h.stop
	h.mu.Unlock()
	if stop == nil {
		return
	}
	stop()
	wait.Sleep(wait.Go(h.work.Wait), handlersLimit)
	h.mu.Lock()
	unreported := h.panicked
	h.panicked = nil
	h.mu.Unlock()
	p.ok(unreported)
}
