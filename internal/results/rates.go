package results

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/flowctl/flowctl/internal/diag"
	"github.com/flowctl/flowctl/runner"
)

// rate is how the repeats of one test ended.
type rate struct {
	test         runner.Test
	runs, failed int
	steps        []*stepRate
}

type stepRate struct {
	title  string
	failed int
	// first is the first repeat that failed at the step, with only the steps of that try.
	first runner.FlowResult
}

// ratesOf counts a flaky repeat as a failure, at the step where its first try failed.
func ratesOf(result *runner.Result) []*rate {
	var rates []*rate
	byTest := map[runner.Test]*rate{}
	for _, t := range Flatten(result.Flows...) {
		if t.Flow.Repeat == 0 || t.Status == runner.Skipped || t.Status == runner.Interrupted {
			continue
		}
		r := byTest[t.Name()]
		if r == nil {
			r = &rate{test: t.Name()}
			rates, byTest[r.test] = append(rates, r), r
		}
		if r.runs++; t.Status == runner.Passed {
			continue
		}
		r.failed++
		try := *t.Flow
		if try.Steps = t.Steps; len(t.Attempts) > 0 {
			try.Steps = t.Attempts[0].Steps
		}
		titles := failedSteps(try.Steps, "")
		if len(titles) == 0 {
			titles = []string{"outside its steps"}
		}
		for _, title := range titles {
			i := slices.IndexFunc(r.steps, func(step *stepRate) bool { return step.title == title })
			if i < 0 {
				i, r.steps = len(r.steps), append(r.steps, &stepRate{title: title, first: try})
			}
			r.steps[i].failed++
		}
	}
	return slices.DeleteFunc(rates, func(r *rate) bool { return r.failed == 0 })
}

// failedSteps leaves out the steps' params, which differ with each repeat's fixtures.
func failedSteps(steps []runner.StepResult, callers string) []string {
	var titles []string
	for _, step := range steps {
		if step.OK {
			continue
		}
		inner := failedSteps(step.Steps, callers+step.ID+" > ")
		if len(inner) == 0 {
			inner = []string{fmt.Sprintf("%s%s %s (line %d)", callers, step.ID, step.Do, step.Line)}
		}
		titles = append(titles, inner...)
	}
	return titles
}

// Rates returns, for the console, how often each repeated test failed and where. It is empty if none did.
// rerun gives the command line that runs a flow again.
func Rates(result *runner.Result, rerun func(runner.FlowResult) string) string {
	var text strings.Builder
	for i, rate := range ratesOf(result) {
		if i == 0 {
			text.WriteString("\nFailure rates\n")
		}
		fmt.Fprintf(&text, "\n%s (%s): %d of %d runs failed\n", diag.Harmless(Title(rate.test)), diag.Harmless(rate.test.File), rate.failed, rate.runs)
		slices.SortStableFunc(rate.steps, func(a, b *stepRate) int { return b.failed - a.failed })
		for _, step := range rate.steps {
			share := 100 * float64(step.failed) / float64(rate.runs)
			fmt.Fprintf(&text, "  %3.0f%%  %s, first with seed %d\n", share, diag.Harmless(step.title), cmp.Or(step.first.Seed, result.Seed))
			fmt.Fprintf(&text, "        %s\n", diag.Harmless(rerun(step.first)))
		}
	}
	return text.String()
}
