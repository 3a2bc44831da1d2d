package results

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/flowctl/flowctl/runner"
)

// Test is how a flow, or one data row of it, ended.
type Test struct {
	Flow   *runner.FlowResult
	Row    int
	Status runner.Status
	Reason string
	MS     int64
	Steps  []runner.StepResult
	// Attempts holds the earlier tries.
	Attempts []runner.Attempt
	// RowName is from the flow's row_name.
	RowName string
}

// Flatten returns the tests of some flows. A flow that went wrong with no row to blame counts as one more.
func Flatten(flows ...runner.FlowResult) []Test {
	var tests []Test
	for i := range flows {
		flow := &flows[i]
		whole := Test{flow, 0, flow.Status, flow.Reason, flow.MS, flow.Steps, flow.Attempts, ""}
		if len(flow.Rows) == 0 {
			tests = append(tests, whole)
			continue
		}
		steps := map[int][]runner.StepResult{}
		for _, step := range flow.Steps {
			steps[step.Row] = append(steps[step.Row], step)
		}
		rowToBlame := false
		for _, row := range flow.Rows {
			t := Test{flow, row.Row, row.Status, row.Reason, row.MS, steps[row.Row], row.Attempts, row.Name}
			if t.Status == runner.Skipped {
				t.Reason = cmp.Or(t.Reason, flow.Reason)
			}
			rowToBlame, tests = rowToBlame || !t.OK(), append(tests, t)
		}
		if !whole.OK() && !rowToBlame {
			whole.Steps = steps[0]
			tests = append(tests, whole)
		}
	}
	return tests
}

// OK reports whether the test lets its run pass.
func (t Test) OK() bool {
	return t.Status == runner.Passed || t.Status == runner.Flaky || t.Status == runner.Skipped
}

// Name is the same in all the test's repeats.
func (t Test) Name() runner.Test {
	return runner.Test{Project: t.Flow.Project, File: t.Flow.File, Flow: t.Flow.Flow, Row: t.Row}
}

// EntryName returns the Name of the runner.Entry that a flow's result came from.
func EntryName(flow runner.FlowResult) runner.Test {
	return runner.Test{Project: flow.Project, File: flow.File, Flow: flow.Flow, Repeat: flow.Repeat}
}

// Title is Label with the spaces of the flow's name folded.
func Title(t runner.Test) string {
	t.Flow = strings.Join(strings.Fields(t.Flow), " ")
	return Label(t)
}

// Label names a test for people.
func Label(t runner.Test) string {
	name := t.Flow
	if t.Project != "" {
		name = "[" + t.Project + "] " + name
	}
	if t.Row > 0 {
		name += fmt.Sprintf(" (row %d)", t.Row)
	}
	return name
}

// Walk yields each step with its depth, followed by the steps inside it.
func Walk(steps []runner.StepResult) iter.Seq2[int, runner.StepResult] {
	return func(yield func(int, runner.StepResult) bool) {
		for _, step := range steps {
			if !yield(0, step) {
				return
			}
			for depth, nested := range Walk(step.Steps) {
				if !yield(depth+1, nested) {
					return
				}
			}
		}
	}
}

// FirstFailure returns the first step that failed, looking into subflows and logins.
func FirstFailure(steps []runner.StepResult) *runner.StepResult {
	i := slices.IndexFunc(steps, func(step runner.StepResult) bool { return !step.OK })
	if i < 0 {
		return nil
	}
	if inner := FirstFailure(steps[i].Steps); inner != nil {
		return inner
	}
	return &steps[i]
}
