package bridge

import (
	"cmp"
	"slices"

	"github.com/flowctl/flowctl/runner"
)

// Report is the result of a run.
type Report struct {
	runner.FlowResult
	// Page is where it ran, if that page is still there.
	Page string `json:"page,omitempty"`
	// TestsWithDoubts counts flows and data rows.
	TestsWithDoubts int `json:"tests_with_doubts,omitempty"`
	// RowCounts is nil if there are no data rows.
	*RowCounts
	// Flows is set when several ran. The other fields then speak for them all.
	Flows []Report `json:"flows,omitempty"`
	// Suite is set for a run of the suite.
	Suite bool `json:"-"`
}

// RowCounts sums up data rows. One that was interrupted has failed, so that no failed rows means a pass.
type RowCounts struct {
	DataRows   int `json:"data_rows"`
	PassedRows int `json:"passed_rows"`
	FailedRows int `json:"failed_rows"`
}

func countRows(flows ...Report) *RowCounts {
	var counts RowCounts
	for _, flow := range flows {
		for _, row := range flow.Rows {
			counts.DataRows++
			if row.OK {
				counts.PassedRows++
			} else {
				counts.FailedRows++
			}
		}
	}
	if counts.DataRows == 0 {
		return nil
	}
	return &counts
}

// worstFirst ends with Skipped, so that a file is skipped only if all its flows are.
var worstFirst = []runner.Status{runner.Failed, runner.Interrupted, runner.Flaky, runner.Passed, runner.Skipped}

// combine makes one report of those of a file's flows, so that a client that knows nothing of Flows misses no failure.
func combine(name string, flows []Report) Report {
	worst := slices.MinFunc(flows, func(a, b Report) int {
		return cmp.Compare(slices.Index(worstFirst, a.Status), slices.Index(worstFirst, b.Status))
	})
	all := Report{Flows: flows, Page: worst.Page, RowCounts: countRows(flows...), FlowResult: runner.FlowResult{
		Flow: name, File: worst.File, Line: flows[0].Line, OK: worst.OK, Status: worst.Status, Steps: []runner.StepResult{},
	}}
	if worst.Reason != "" {
		all.Reason = worst.Flow + ": " + worst.Reason
	}
	for _, flow := range flows {
		all.MS, all.Total, all.Passed, all.Failed = all.MS+flow.MS, all.Total+flow.Total, all.Passed+flow.Passed, all.Failed+flow.Failed
		all.Steps, all.Diagnostics = append(all.Steps, flow.Steps...), append(all.Diagnostics, flow.Diagnostics...)
		all.TestsWithDoubts += flow.TestsWithDoubts
		// What cannot be added up is that of the flow that is named as the file is.
		if flow.Flow == name {
			all.Line, all.Tags, all.Rows, all.Attempts = flow.Line, flow.Tags, flow.Rows, flow.Attempts
		}
	}
	return all
}
