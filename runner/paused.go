package runner

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/flowctl/flowctl/schema"
)

// Hold pauses the first test of a run that stops at a failed step. It keeps its tabs and vars, so
// that an edited flow can go on from there. That test's teardown, the projects' and the run's wait for Release.
//
// The zero value is ready for Options.Hold. Call its methods one at a time, after Run has returned.
//
// Deprecated: It is only for flowctl itself, and may change.
type Hold struct {
	mu       sync.Mutex
	test     *test
	failedAt int
	teardown []entry
}

// take reports whether it has paused the test. It accepts nil.
func (h *Hold) take(t *test, record *testRecord) bool {
	if h == nil || !t.main || t.repeat > 0 || t.attempt < t.retries() || !t.stoppedAtFailure(record) {
		return false
	}
	// Other tests may count on this one having cleaned up, or being out of the way.
	if !t.alone && len(t.flow.Teardown)+len(t.player.deferred)+len(t.watch.locks) > 0 {
		return false
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.test != nil {
		return false
	}
	h.test, h.failedAt = t, t.firstStep+len(record.steps)-1
	return true
}

// stoppedAtFailure reports whether the last step is the first that failed, and left the tabs usable.
func (t *test) stoppedAtFailure(record *testRecord) bool {
	failed := firstFailed(record.steps)
	return failed != nil && failed == record.steps[len(record.steps)-1] && !failed.failure.final && !failed.failure.interrupted
}

// postpone takes over the run's teardown flows if a test is paused. It accepts nil.
func (h *Hold) postpone(teardown []entry) bool {
	if h == nil || h.test == nil {
		return false
	}
	h.teardown = teardown
	return true
}

// Test returns the paused test and the index of the step at which it failed, if it can go on.
func (h *Hold) Test() (test Test, failedAt int, ok bool) {
	if h.test == nil || h.failedAt < 0 {
		return Test{}, 0, false
	}
	return h.test.testOf(h.test.row), h.failedAt, true
}

// Continue runs a new version of the paused test's flow from the step with an index, without its teardown.
// The result is partial: that it passed does not show that the flow would. Test must have reported ok.
func (h *Hold) Continue(ctx context.Context, flow *schema.Flow, firstStep int) FlowResult {
	t := h.test
	t.flow, t.root.flow, t.firstStep, t.watch = flow, flow, firstStep, needsOf(flow)
	t.root.hideEnv()
	t.root.hideVars()
	t.player.watch, t.player.clock = t.watch, newStopwatch()
	record := &testRecord{row: t.row, name: t.root.rowName}
	t.player.playFlow(ctx, t.root, firstStep, record, stages{
		setUp: func(ctx context.Context) bool {
			for _, page := range t.player.pages {
				record.failure = cmp.Or(t.player.configure(ctx, t.options, page), record.failure)
			}
			return record.failure == nil
		},
		afterSteps: func(context.Context) bool { return false },
	})
	h.failedAt = -1
	if t.stoppedAtFailure(record) {
		h.failedAt = firstStep + len(record.steps) - 1
	}
	result := (&flowRecord{entry: t.entry, tests: []*testRecord{record}}).result(t.environment)
	result.Seed = t.options.Seed
	return result
}

// Release runs the teardowns that have waited, closes the tabs and returns the teardowns that failed.
func (h *Hold) Release(ctx context.Context) []FlowResult {
	t, teardown := h.test, h.teardown
	if t == nil {
		return nil
	}
	h.test, h.teardown = nil, nil
	defer t.api.Close()
	t.options.OnTestStart, t.options.OnFlowEnd = nil, nil // Their run is over.
	own := &testRecord{row: t.row}
	own.steps, own.failure = t.player.playEnding(ctx, t.root)
	t.release(false)
	records := []*flowRecord{{entry: t.entry, tests: []*testRecord{own.conclude()}}}
	for _, e := range teardown {
		records = append(records, t.runStage(ctx, []entry{e})...)
	}
	var failed []FlowResult
	for _, record := range slices.DeleteFunc(records, func(record *flowRecord) bool { return record.status().ok() }) {
		failed = append(failed, record.result(t.environment))
	}
	return failed
}
