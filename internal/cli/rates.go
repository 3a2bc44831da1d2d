package cli

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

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
	// first is the first repeat that failed at the step.
	first outcome
}

// ratesOf counts a flaky repeat as a failure, at the step where its first try failed.
func ratesOf(result *runner.Result) []*rate {
	var rates []*rate
	byTest := map[runner.Test]*rate{}
	for _, o := range outcomesOf(result.Flows) {
		if o.Repeat == 0 || o.status == runner.Skipped || o.status == runner.Interrupted {
			continue
		}
		r := byTest[once(o.Test)]
		if r == nil {
			r = &rate{test: once(o.Test)}
			rates, byTest[r.test] = append(rates, r), r
		}
		if r.runs++; o.status == runner.Passed {
			continue
		}
		r.failed++
		titles := failedSteps(o.steps, "")
		if len(titles) == 0 {
			titles = []string{"outside its steps"}
		}
		for _, title := range titles {
			i := slices.IndexFunc(r.steps, func(step *stepRate) bool { return step.title == title })
			if i < 0 {
				i, r.steps = len(r.steps), append(r.steps, &stepRate{title: title, first: o})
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

func (r *run) printRates(w io.Writer) {
	rates := ratesOf(r.result)
	if len(rates) > 0 {
		say(w, "\nFailure rates")
	}
	for _, rate := range rates {
		say(w, "\n%s (%s): %d of %d runs failed", printable(title(rate.test)), printable(rate.test.File), rate.failed, rate.runs)
		slices.SortStableFunc(rate.steps, func(a, b *stepRate) int { return b.failed - a.failed })
		for _, step := range rate.steps {
			flow := runner.FlowResult{Project: rate.test.Project, File: rate.test.File, Flow: rate.test.Flow, Seed: step.first.seed, Steps: step.first.steps}
			say(w, "  %3.0f%%  %s, first with seed %d", 100*float64(step.failed)/float64(rate.runs), printable(step.title), cmp.Or(flow.Seed, r.result.Seed))
			say(w, "        %s", printable(r.rerunCommand(flow, r.result)))
		}
	}
}

func title(t runner.Test) string {
	name := strings.Join(strings.Fields(t.Flow), " ")
	if t.Project != "" {
		name = "[" + t.Project + "] " + name
	}
	if t.Row > 0 {
		name += fmt.Sprintf(" (row %d)", t.Row)
	}
	return name
}
