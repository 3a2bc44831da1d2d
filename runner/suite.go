package runner

import (
	"context"
	"fmt"
	"slices"

	"github.com/flowctl/flowctl/internal/jsonvalue"
	"github.com/flowctl/flowctl/schema"
)

// Suite is a run whose tests another test framework schedules. As in Run, each test gets sessions
// of its own, and a login flow runs once for all of them. Calls must not overlap.
type Suite struct {
	run    *run
	worker int
}

// NewSuite takes the number that ${run.worker} stands for. Of the options, those about scheduling do not apply.
func NewSuite(browser Browser, worker int, options Options) (*Suite, error) {
	env, err := newEnvironment(options)
	if err != nil {
		return nil, err
	}
	return &Suite{run: newRun(env, browser), worker: worker}, nil
}

// Close frees what http steps have kept open.
func (s *Suite) Close() { s.run.api.Close() }

// Test runs a flow once, with a data row (from 1; 0 for a flow without rows), and also returns what
// it saved. vars rank above Options.Vars. With an error, nothing ran.
func (s *Suite) Test(ctx context.Context, flow *schema.Flow, row int, vars map[string]any) (FlowResult, map[string]any, error) {
	r, e := s.run, entry{flow: flow, project: &Project{}, shares: true}.in(s.run.base.host.Browser)
	if reason, skipped := e.skips(); skipped {
		record := &flowRecord{entry: e, tests: []*testRecord{{status: Skipped, reason: reason}}}
		return record.result(r.environment), nil, nil
	}
	if !slices.Contains(e.rows(), row) {
		return FlowResult{}, nil, fmt.Errorf("flow %s has %d rows, so row %d cannot run", jsonvalue.Literal(flow.Name), len(flow.Rows), row)
	}
	given := r.options.Vars
	defer func() { r.options.Vars = given }()
	r.options.Vars = jsonvalue.Merged(given, vars)
	if err := r.check(plan{main: []entry{e}}).Err(); err != nil {
		return FlowResult{}, nil, err
	}
	// A browser that died under an earlier test starts again for this one.
	r.base.host.broken.Store(nil)
	t := &test{run: r, entry: e, state: r.base, watch: needsOf(flow), row: row, worker: s.worker, once: true, ready: func() {}}
	record := &flowRecord{entry: e, tests: []*testRecord{t.start(ctx)}}
	return record.result(r.environment), record.tests[0].saved, nil
}
