package reporters

import (
	"io"
	"strings"
	"testing"

	"github.com/flowctl/flowctl/runner"
)

func TestNoReportShowsABareStatus(t *testing.T) {
	writers := map[string]func(io.Writer, *runner.Result) error{
		"console": func(w io.Writer, r *runner.Result) error { return NewConsole(w, ConsoleOptions{}).Finish(r) },
		"junit":   func(w io.Writer, r *runner.Result) error { return JUnit(w, r, JUnitOptions{}) },
		"tap":     TAP,
		"html":    HTML,
	}
	for want, flow := range map[string]runner.FlowResult{
		"not started: the browser is gone":       {Status: runner.Interrupted, Reason: "not started: the browser is gone"},
		"interrupted: another test had failed":   {Status: runner.Interrupted, Steps: []runner.StepResult{{ID: "s01", Error: "a.yaml:1:1: interrupted: another test had failed"}}},
		"no tab could be opened":                 {Status: runner.Failed, Rows: []runner.RowResult{{Row: 1, Status: runner.Failed, Reason: "no tab could be opened"}}},
		"failed, and the result holds no reason": {Status: runner.Failed},
	} {
		for name, write := range writers {
			var text strings.Builder
			if err := write(&text, &runner.Result{Flows: []runner.FlowResult{flow}}); err != nil || !strings.Contains(text.String(), want) {
				t.Errorf("%s lacks %q (%v)", name, want, err)
			}
		}
	}
}
