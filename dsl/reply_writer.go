package dsl

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"

	"github.com/flowctl/flowctl/internal/har"
	"github.com/flowctl/flowctl/internal/wire"
)

const maxReplyBytes = 32 << 20

var errTooLarge = errors.New("its reply is over the limit of 32 MiB")

// replyWriter is the http.ResponseWriter of a page's handler.
type replyWriter struct {
	life    context.Context
	browser wire.HandlerHost
	id      int
	isHead  bool

	header http.Header
	// status and head are set together, and later changes of header are passed over.
	status int
	head   http.Header
	// unsent is what has been written since the last flush, and size counts all.
	unsent []byte
	size   int
	err    error
}

func (w *replyWriter) Header() http.Header { return w.header }

func (w *replyWriter) WriteHeader(status int) {
	if status < 100 || status > 999 {
		panic(fmt.Sprintf("%d is no status code", status)) // It fails the test, as any handler's panic does.
	}
	// As with a real server, an interim status is not the reply's.
	if w.status == 0 && status >= http.StatusOK {
		w.status, w.head = status, w.header.Clone()
	}
}

func (w *replyWriter) Write(data []byte) (int, error) {
	w.WriteHeader(http.StatusOK)
	if w.status == http.StatusNoContent || w.status == http.StatusNotModified {
		return 0, http.ErrBodyNotAllowed
	}
	if w.size += len(data); w.size > maxReplyBytes {
		w.err = errTooLarge
	}
	if w.err != nil {
		return 0, w.err
	}
	w.unsent = append(w.unsent, data...)
	return len(data), nil
}

func (w *replyWriter) Flush() { _ = w.send(true) } // The next Write returns the error.

func (w *replyWriter) send(more bool) error {
	if w.WriteHeader(http.StatusOK); w.err != nil {
		return w.err
	}
	if _, typed := w.head["Content-Type"]; !typed && len(w.unsent) > 0 {
		w.head.Set("Content-Type", http.DetectContentType(w.unsent))
	}
	headers := []har.Header{}
	for _, name := range slices.Sorted(maps.Keys(w.head)) {
		for _, value := range w.head[name] {
			headers = append(headers, har.Header{Name: name, Value: value})
		}
	}
	body := append([]byte{}, w.unsent...)
	if w.unsent = nil; w.isHead {
		body = body[:0]
	}
	w.err = w.browser.Handle(w.life, keys{"op": "reply", "id": w.id, "status": w.status, "headers": headers, "base64": body, "more": more}, nil)
	return w.err
}
