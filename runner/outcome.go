package runner

import (
	"slices"

	"github.com/flowctl/flowctl/internal/wire/doubt"
)

// testRecord is the outcome of a flow or row, before masking.
type testRecord struct {
	row    int
	name   string
	status Status
	// reason is plain text. failure is what went wrong where no step is to blame.
	reason  string
	failure *failure
	ms      int64
	steps   []*stepRecord
	saved   map[string]any
	// attempts holds the earlier, failed tries.
	attempts []*testRecord
}

// conclude sets the status. A real failure outranks the interruption that came after it.
func (t *testRecord) conclude() *testRecord {
	t.status = Passed
	weigh := func(f *failure) {
		switch {
		case f == nil:
		case !f.interrupted:
			t.status = Failed
		case t.status == Passed:
			t.status = Interrupted
		}
	}
	weigh(t.failure)
	for _, step := range t.steps {
		weigh(step.failure)
	}
	return t
}

// flowRecord collects the tests of an entry.
type flowRecord struct {
	entry
	tests []*testRecord
	// left counts the tests that have not ended.
	left int
}

func (r *flowRecord) status() Status {
	for _, status := range []Status{Failed, Interrupted, Flaky, Skipped} {
		if slices.ContainsFunc(r.tests, func(test *testRecord) bool { return test.status == status }) {
			return status
		}
	}
	return Passed
}

func (s Status) ok() bool { return s == Passed || s == Flaky || s == Skipped }

func (t *testRecord) render(secrets *secrets) Attempt {
	mask := secrets.maskerFor(nil)
	try := Attempt{MS: t.ms, Reason: mask(t.reason), Steps: []StepResult{}}
	if t.failure != nil {
		try.Reason = t.failure.render(mask)
	}
	for _, step := range t.steps {
		try.Steps = append(try.Steps, step.result(secrets))
	}
	return try
}

// result renders the flow with the secrets known by now. Its name and file identify it, and stay as they are.
func (r *flowRecord) result(env *environment) FlowResult {
	result := FlowResult{
		Flow: r.flow.Name, File: r.flow.File, Line: r.flow.Line, Project: r.project.Name, Browser: r.version, Tags: r.flow.Tags,
		Repeat: r.repeat, Run: env.runID, Status: r.status(), OK: r.status().ok(), Steps: []StepResult{},
	}
	if r.repeat > 1 {
		result.Seed = r.seedFrom(env.options.Seed)
	}
	for _, warning := range r.flow.Lint(r.main) {
		// A doubt is its step's warning.
		if !doubt.Is(warning.Message) {
			result.Diagnostics = append(result.Diagnostics, env.secrets.maskerFor(nil)(warning.Error()))
		}
	}
	for _, test := range r.tests {
		last := test.render(env.secrets)
		var attempts []Attempt
		for _, earlier := range test.attempts {
			attempts = append(attempts, earlier.render(env.secrets))
		}
		if test.row == 0 {
			result.Reason, result.Attempts = last.Reason, attempts
		} else {
			result.Rows = append(result.Rows, RowResult{
				Row: test.row, Name: clip(env.secrets.maskerFor(nil)(test.name), maxParamValue), OK: test.status.ok(), Status: test.status, Reason: last.Reason, MS: test.ms, Attempts: attempts,
			})
		}
		result.MS += test.ms
		result.Steps = append(result.Steps, last.Steps...)
		for _, step := range last.Steps {
			if step.OK {
				result.Passed++
			} else {
				result.Failed++
			}
		}
	}
	result.Total = len(result.Steps)
	return result
}
