package runner

import "slices"

// testRecord is the outcome of a flow or row, before masking.
type testRecord struct {
	row    int
	status Status
	// reason is plain text. failure is what went wrong where no step is to blame.
	reason  string
	failure *failure
	ms      int64
	steps   []*stepRecord
	saved   map[string]any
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
	for _, status := range []Status{Failed, Interrupted, Skipped} {
		if slices.ContainsFunc(r.tests, func(test *testRecord) bool { return test.status == status }) {
			return status
		}
	}
	return Passed
}

func (s Status) ok() bool { return s == Passed || s == Skipped }

// result renders the flow with the secrets known by now. Its name and file identify it, and stay as they are.
func (r *flowRecord) result(env *environment) FlowResult {
	mask := env.secrets.maskerFor(nil)
	result := FlowResult{
		Flow: r.flow.Name, File: r.flow.File, Line: r.flow.Line, Project: r.project.Name, Tags: r.flow.Tags,
		Run: env.runID, Status: r.status(), OK: r.status().ok(), Steps: []StepResult{},
	}
	for _, test := range r.tests {
		reason := mask(test.reason)
		if test.failure != nil {
			reason = test.failure.render(mask)
		}
		if test.row == 0 {
			result.Reason = reason
		} else {
			result.Rows = append(result.Rows, RowResult{Row: test.row, OK: test.status.ok(), Status: test.status, Reason: reason, MS: test.ms})
		}
		result.MS += test.ms
		for _, step := range test.steps {
			result.Steps = append(result.Steps, step.result(env.secrets))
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
