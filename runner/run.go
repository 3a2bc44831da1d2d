// Package runner runs flows on a browser and returns what happened.
package runner

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/flowctl/flowctl/schema"
)

var errFailedFast = errors.New("another test had failed")

// run schedules the tests of a plan on a browser.
type run struct {
	*environment
	// base is for the flows outside any project. ordered holds it, and then the values of projects.
	base     *projectRun
	projects map[*Project]*projectRun
	ordered  []*projectRun
	logins   *sync.Map
	// halt interrupts the tests of the main stage.
	halt context.CancelCauseFunc
	// alone is set when the main stage has just one test.
	alone bool
	// progress keeps the callbacks apart, and guards flowRecord.left.
	progress sync.Mutex
}

func newRun(env *environment, browser Browser) *run {
	base := &projectRun{host: &host{Browser: browser}, shared: map[string]any{}}
	return &run{environment: env, base: base, projects: map[*Project]*projectRun{}, ordered: []*projectRun{base}, logins: new(sync.Map)}
}

// Run runs flows, passing over library ones. A flow that fails is in the Result and is no error.
//
// The Result is never nil, and is whole whatever the error. The error is that of ctx, and then
// unfinished flows are Interrupted; or it is also in the Result's Errors, and is either the
// schema.Diagnostics of Check, and then nothing ran, or those of browsers and of Options.StartProject.
func Run(ctx context.Context, browser Browser, flows []*schema.Flow, options Options) (*Result, error) {
	env, err := newEnvironment(options)
	result := &Result{Format: ResultFormat, Started: env.started, Seed: env.options.Seed, Flows: []FlowResult{}}
	plan := planOf(flows, options)
	if err == nil {
		defer env.api.Close()
		err = env.check(plan).Err()
	}
	if err != nil {
		result.Errors = []string{err.Error()}
		return result, err
	}

	r := newRun(env, browser)
	for _, record := range r.runPlan(ctx, plan) {
		result.Flows = append(result.Flows, record.result(env))
	}
	troubles := r.troubles()
	for _, trouble := range troubles {
		result.Errors = append(result.Errors, env.secrets.maskerFor(nil)(explain(trouble)))
	}
	err = cmp.Or(ctx.Err(), errors.Join(troubles...))
	result.OK = err == nil && !slices.ContainsFunc(result.Flows, func(flow FlowResult) bool { return !flow.OK })
	result.Browser, result.MS = r.versions(), time.Since(env.started).Milliseconds()
	return result, err
}

func (r *run) runPlan(ctx context.Context, p plan) []*flowRecord {
	began := ctx.Err() == nil
	records := r.runSetup(ctx, p.setup)
	for _, project := range p.projects {
		r.startProject(ctx, project.Project)
		records = append(records, r.runSetup(ctx, project.setup)...)
	}
	main, halt := context.WithCancelCause(ctx)
	defer halt(nil)
	r.halt, r.alone = halt, len(p.main) == 1 && len(p.main[0].rows()) == 1
	records = append(records, r.runStage(main, p.main)...)
	if r.options.Hold.postpone(p.teardown) || r.options.Kept.postpone(r, p.teardown) {
		return records
	}

	if began && len(p.teardown) > 0 {
		var stop func()
		ctx, stop = withGrace(ctx, teardownLimit)
		defer stop()
	}
	for _, e := range p.teardown {
		records = append(records, r.runStage(ctx, []entry{e})...)
	}
	return records
}

// withGrace returns a context that ends some time after its parent does.
func withGrace(parent context.Context, grace time.Duration) (context.Context, func()) {
	ctx, cancel := context.WithCancel(context.WithoutCancel(parent))
	stop := context.AfterFunc(parent, func() {
		_ = pause(ctx, grace) // It ends early only when there is nothing left to cancel.
		cancel()
	})
	return ctx, func() {
		stop()
		cancel()
	}
}

// runStage runs the tests of some flows in parallel, or skips those whose project has a reason to.
func (r *run) runStage(ctx context.Context, entries []entry) []*flowRecord {
	records := make([]*flowRecord, len(entries))
	jobs := make([]*job, len(entries))
	for i, e := range entries {
		e = e.in(r.stateOf(e.project).host.Browser)
		rows := e.rows()
		record := &flowRecord{entry: e, tests: make([]*testRecord, len(rows)), left: len(rows)}
		records[i] = record
		if own, skipped := e.skips(); skipped || r.skipReason(e) != "" {
			reason := cmp.Or(own, r.skipReason(e))
			record.tests, record.left = make([]*testRecord, 1), 1
			jobs[i] = &job{tests: 1, run: func(int, int, func()) {
				r.finish(record, 0, &testRecord{status: Skipped, reason: reason})
			}}
			continue
		}
		watch := needsOf(e.flow)
		jobs[i] = &job{
			tests: len(rows), locks: watch.locks, startLocks: r.loginLocks(e),
			run: func(index, worker int, ready func()) {
				t := &test{run: r, entry: e, state: r.stateOf(e.project), watch: watch, row: rows[index], worker: worker, ready: ready}
				outcome := t.start(ctx)
				if outcome.status == Failed && e.main && r.options.FailFast {
					r.halt(errFailedFast)
				}
				r.finish(record, index, outcome)
			},
		}
	}
	runJobs(jobs, r.options.crew())
	return records
}

func (r *run) announce(t *test) {
	if r.options.OnTestStart == nil {
		return
	}
	r.progress.Lock()
	defer r.progress.Unlock()
	started := t.testOf(t.row)
	started.Worker = t.worker
	r.options.OnTestStart(started)
}

func (r *run) finish(record *flowRecord, index int, test *testRecord) {
	r.progress.Lock()
	defer r.progress.Unlock()
	record.tests[index] = test
	if record.left--; record.left == 0 && r.options.OnFlowEnd != nil {
		r.options.OnFlowEnd(record.result(r.environment))
	}
}
