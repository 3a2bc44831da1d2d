package cli

import (
	"slices"

	"github.com/flowctl/flowctl/runner"
	"github.com/flowctl/flowctl/schema"
)

// test is a flow or one of its rows, in one project and one repeat.
type test struct {
	runner.Test
	flow *schema.Flow
}

// testsOf lists the tests of some projects as the runner will. A skipped flow is one test, whatever its rows.
func testsOf(projects []runner.Project, repeat int) []test {
	var tests []test
	for _, project := range projects {
		for _, flow := range project.Flows {
			repeats, rows := numbers(repeat), numbers(len(flow.Rows))
			if repeat <= 1 || flow.Skip {
				repeats = numbers(0)
			}
			if flow.Skip {
				rows = numbers(0)
			}
			for _, n := range repeats {
				for _, row := range rows {
					tests = append(tests, test{runner.Test{Project: project.Name, File: flow.File, Flow: flow.Name, Row: row, Repeat: n}, flow})
				}
			}
		}
	}
	return tests
}

// numbers counts from 1 to n, or is just 0 where there is nothing to count.
func numbers(n int) []int {
	all := make([]int, max(n, 1))
	for i := range n {
		all[i] = i + 1
	}
	return all
}

// whole names the entry of a result that holds the test.
func (t test) whole() runner.Test {
	t.Row = 0
	return t.Test
}

// once names the test whichever repeat it is.
func once(t runner.Test) runner.Test {
	t.Repeat = 0
	return t
}

func countRunnable(tests []test) int {
	return len(slices.DeleteFunc(slices.Clone(tests), func(t test) bool { return t.flow.Skip }))
}

// entriesOf groups tests into the entries of a result.
func entriesOf(tests []test) [][]test {
	var entries [][]test
	for i, t := range tests {
		if i == 0 || t.Row <= tests[i-1].Row || t.whole() != tests[i-1].whole() {
			entries = append(entries, nil)
		}
		entries[len(entries)-1] = append(entries[len(entries)-1], t)
	}
	return entries
}

// outcome is how a test ended.
type outcome struct {
	runner.Test
	status runner.Status
	ms     int64
	// seed is zero where it is the run's.
	seed  int64
	steps []runner.StepResult
}

func nameOf(flow runner.FlowResult) runner.Test {
	return runner.Test{Project: flow.Project, File: flow.File, Flow: flow.Flow, Repeat: flow.Repeat}
}

func outcomesOf(flows []runner.FlowResult) []outcome {
	var outcomes []outcome
	for _, flow := range flows {
		name := nameOf(flow)
		if len(flow.Rows) == 0 {
			outcomes = append(outcomes, outcome{name, flow.Status, flow.MS, flow.Seed, firstTry(flow.Attempts, flow.Steps)})
			continue
		}
		steps := map[int][]runner.StepResult{}
		for _, step := range flow.Steps {
			steps[step.Row] = append(steps[step.Row], step)
		}
		for _, row := range flow.Rows {
			name.Row = row.Row
			outcomes = append(outcomes, outcome{name, row.Status, row.MS, flow.Seed, firstTry(row.Attempts, steps[row.Row])})
		}
	}
	return outcomes
}

func firstTry(attempts []runner.Attempt, last []runner.StepResult) []runner.StepResult {
	if len(attempts) > 0 {
		return attempts[0].Steps
	}
	return last
}
