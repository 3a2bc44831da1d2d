package runner

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/flowctl/flowctl/internal/jsonvalue"
	"github.com/flowctl/flowctl/schema"
)

// Suite is a run whose tests another test framework schedules. As in Run, each test gets sessions
// of its own, and a login flow runs once for all of them. Tests may overlap; their locks are the caller's to keep.
type Suite struct {
	env     *environment
	browser Browser
	logins  *sync.Map
	worker  int
	// busy holds the numbers of the workers that have a test.
	busy *sync.Map
}

// NewSuite takes the number that ${run.worker} stands for; tests that overlap take the next ones.
// Of the options, those about scheduling do not apply.
func NewSuite(browser Browser, worker int, options Options) (*Suite, error) {
	env, err := newEnvironment(options)
	if err != nil {
		return nil, err
	}
	return &Suite{env: env, browser: browser, logins: &sync.Map{}, worker: worker, busy: &sync.Map{}}, nil
}

// Close frees what http steps have kept open.
func (s *Suite) Close() { s.env.api.Close() }

// Test runs a flow once, with a data row (from 1; 0 for a flow without rows), and also returns what
// it saved. vars rank above Options.Vars. With an error, nothing ran.
func (s *Suite) Test(ctx context.Context, flow *schema.Flow, row int, vars map[string]any) (FlowResult, map[string]any, error) {
	// With a run of its own, a browser that died under an earlier test starts again for this one.
	r, e := newRun(new(*s.env), s.browser), entry{flow: flow, project: &Project{}, shares: true}.in(s.browser)
	r.logins, r.options.Vars = s.logins, jsonvalue.Merged(r.options.Vars, vars)
	if reason, skipped := e.skips(); skipped {
		record := &flowRecord{entry: e, tests: []*testRecord{{status: Skipped, reason: reason}}}
		return record.result(r.environment), nil, nil
	}
	if !slices.Contains(e.rows(), row) {
		return FlowResult{}, nil, fmt.Errorf("flow %s has %d rows, so row %d cannot run", jsonvalue.Literal(flow.Name), len(flow.Rows), row)
	}
	if err := r.check(plan{main: []entry{e}}).Err(); err != nil {
		return FlowResult{}, nil, err
	}
	worker := s.freeWorker()
	defer s.busy.Delete(worker)
	t := &test{run: r, entry: e, state: r.base, watch: needsOf(flow), row: row, worker: worker, once: true, ready: func() {}}
	record := &flowRecord{entry: e, tests: []*testRecord{t.start(ctx)}}
	return record.result(r.environment), record.tests[0].saved, nil
}

func (s *Suite) freeWorker() int {
	for worker := s.worker; ; worker++ {
		if _, taken := s.busy.LoadOrStore(worker, true); !taken {
			return worker
		}
	}
}
