package results

import (
	"fmt"
	"testing"

	"github.com/flowctl/flowctl/runner"
)

func TestRatesCountAFlakyRepeatAtItsFirstFailure(t *testing.T) {
	failed := []runner.StepResult{{ID: "s01", Do: "click", Line: 3}}
	repeat := func(n int, status runner.Status, steps []runner.StepResult, attempts ...runner.Attempt) runner.FlowResult {
		return runner.FlowResult{Flow: "pay", File: "pay.yaml", Repeat: n, Seed: int64(6 + n), Status: status, Steps: steps, Attempts: attempts}
	}
	result := &runner.Result{Flows: []runner.FlowResult{
		repeat(1, runner.Passed, nil), repeat(2, runner.Flaky, nil, runner.Attempt{Steps: failed}),
		repeat(3, runner.Failed, failed), repeat(4, runner.Failed, nil), repeat(5, runner.Interrupted, nil),
	}}
	const want = `
Failure rates

pay (pay.yaml): 3 of 4 runs failed
   50%  s01 click (line 3), first with seed 8
        again 8
   25%  outside its steps, first with seed 10
        again 10
`
	if got := Rates(result, func(flow runner.FlowResult) string { return fmt.Sprint("again ", flow.Seed) }); got != want {
		t.Errorf("got:%s", got)
	}
}
