package runner

import (
	"context"
	"time"
)

// stopwatch measures a flow's own time, which leaves out the waits for a session.
// Only the flow's goroutine uses it.
type stopwatch struct {
	started time.Time
	limit   time.Duration
	alarm   *time.Timer
}

func newStopwatch() *stopwatch { return &stopwatch{started: time.Now()} }

func (w *stopwatch) elapsed() time.Duration { return time.Since(w.started) }

// withLimit returns a context that ends with a timeoutError when the stopwatch reaches limit.
func (w *stopwatch) withLimit(ctx context.Context, limit time.Duration) (context.Context, func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	w.limit = limit
	w.alarm = time.AfterFunc(limit-w.elapsed(), func() { cancel(timeoutError{"the flow", limit}) })
	return ctx, func() {
		w.alarm.Stop()
		cancel(nil)
	}
}

// pause stops the stopwatch until resume is called.
func (w *stopwatch) pause() (resume func()) {
	elapsed := w.elapsed()
	armed := w.alarm != nil && w.alarm.Stop()
	return func() {
		w.started = time.Now().Add(-elapsed)
		if armed {
			w.alarm.Reset(w.limit - elapsed)
		}
	}
}
