package runner

import (
	"context"
	"time"
)

// stopwatch measures a flow's own time, which leaves out pauses and the waits for a session.
// Only the flow's goroutine uses it.
type stopwatch struct {
	started time.Time
	// alarms holds the time at which each rings.
	alarms map[*time.Timer]time.Duration
}

func newStopwatch() *stopwatch {
	return &stopwatch{started: time.Now(), alarms: map[*time.Timer]time.Duration{}}
}

func (w *stopwatch) elapsed() time.Duration { return time.Since(w.started) }

// withLimit returns a context that ends with a timeoutError once the stopwatch has run for so much longer.
func (w *stopwatch) withLimit(ctx context.Context, what string, limit time.Duration) (context.Context, func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	alarm := time.AfterFunc(limit, func() { cancel(timeoutError{what, limit}) })
	w.alarms[alarm] = w.elapsed() + limit
	return ctx, func() {
		alarm.Stop()
		delete(w.alarms, alarm)
		cancel(nil)
	}
}

// pause stops the stopwatch until resume is called.
func (w *stopwatch) pause() (resume func()) {
	elapsed := w.elapsed()
	var stopped []*time.Timer
	for alarm := range w.alarms {
		if alarm.Stop() {
			stopped = append(stopped, alarm)
		}
	}
	return func() {
		w.started = time.Now().Add(-elapsed)
		for _, alarm := range stopped {
			alarm.Reset(w.alarms[alarm] - elapsed)
		}
	}
}
