package runner

import (
	"context"
	"slices"
)

// Kept is what runs share so that each setup flow runs until it has passed once, and the teardown flows wait for Release.
// The zero value is ready. The runs must not overlap.
//
// Deprecated: It is only for flowctl itself, and may change.
type Kept struct {
	secrets   *secrets
	setups    map[Test]*flowRecord
	teardowns []keptTeardown
}

type keptTeardown struct {
	entry
	run *run
}

// NewKept returns one that tabs and suites may share at the same time, for its secrets.
//
// Deprecated: It is only for flowctl itself, and may change.
func NewKept() *Kept {
	k := new(Kept)
	k.shareSecrets(new(secrets))
	return k
}

// shareSecrets lets a run mask what an earlier one has saved. It accepts nil.
func (k *Kept) shareSecrets(own *secrets) *secrets {
	if k == nil {
		return own
	}
	if k.secrets == nil {
		k.secrets, k.setups = own, map[Test]*flowRecord{}
	}
	return k.secrets
}

// setUp runs a setup flow unless it has passed. It accepts nil.
func (k *Kept) setUp(ctx context.Context, r *run, e entry) *flowRecord {
	if k != nil && k.setups[e.testOf(0)] != nil {
		return k.setups[e.testOf(0)]
	}
	record := r.runStage(ctx, []entry{e})[0]
	if k != nil && record.status().ok() && record.status() != Skipped {
		k.setups[e.testOf(0)] = record
	}
	return record
}

// postpone takes over a run's teardown flows. Those of other projects stay ahead of the config's. It accepts nil.
func (k *Kept) postpone(r *run, teardown []entry) bool {
	if k == nil {
		return false
	}
	for _, e := range teardown {
		k.teardowns = slices.DeleteFunc(k.teardowns, func(old keptTeardown) bool { return old.testOf(0) == e.testOf(0) })
		k.teardowns = append(k.teardowns, keptTeardown{e, r})
	}
	return true
}

// Release runs the teardown flows, returns those that failed, and forgets all.
func (k *Kept) Release(ctx context.Context) (failed []FlowResult) {
	ctx, cancel := context.WithTimeoutCause(ctx, teardownLimit, timeoutError{"the teardown", teardownLimit})
	defer cancel()
	for _, each := range k.teardowns {
		r := each.run
		r.options.OnTestStart, r.options.OnFlowEnd = nil, nil // Their run is over.
		if record := r.runStage(ctx, []entry{each.entry})[0]; !record.status().ok() {
			failed = append(failed, record.result(r.environment))
		}
		r.api.Close()
	}
	*k = Kept{}
	return failed
}
