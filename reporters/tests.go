// Package reporters formats a runner.Result for people (console, HTML, GitHub Actions) and for programs (JUnit, TAP, JSON).
// Every reporter lists tests in input order, and holds one picture in memory at a time.
package reporters

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/flowctl/flowctl/internal/results"
	"github.com/flowctl/flowctl/internal/wire/doubt"
	"github.com/flowctl/flowctl/runner"
)

// A test is what reports count: a flow, or one data row of it.
type test results.Test

func testsOf(flows ...runner.FlowResult) []test {
	var tests []test
	for _, t := range results.Flatten(flows...) {
		tests = append(tests, test(t))
	}
	return tests
}

// runErrors returns what went wrong outside any test. It makes sure that no report of a failed run looks green.
func runErrors(result *runner.Result, tests []test) []string {
	if result.OK || len(result.Errors) > 0 || slices.ContainsFunc(tests, func(t test) bool { return !t.ok() }) {
		return result.Errors
	}
	return []string{"the run did not finish"}
}

func (t test) ok() bool { return results.Test(t).OK() }

// tries returns the earlier attempts, each as a failed test.
func (t test) tries() []test {
	tries := make([]test, len(t.Attempts))
	for i, attempt := range t.Attempts {
		tries[i] = test{Flow: t.Flow, Row: t.Row, RowName: t.RowName, Status: runner.Failed, Reason: attempt.Reason, MS: attempt.MS, Steps: attempt.Steps}
	}
	return tries
}

// firstFailure is the test itself, or if it was flaky its first try.
func (t test) firstFailure() test {
	if t.Status == runner.Flaky && len(t.Attempts) > 0 {
		return t.tries()[0]
	}
	return t
}

func (t test) name() string {
	id, row := results.Test(t).Name(), ""
	if t.RowName != "" {
		id.Row, row = 0, " ("+t.RowName+")"
	}
	name := oneLine(results.Label(id) + row)
	if t.Flow.Repeat > 0 {
		name += fmt.Sprintf(" (repeat %d)", t.Flow.Repeat)
	}
	return name
}

// problems returns why a test did not pass: the error of each failed step, and the reason that no step has.
func (t test) problems() []string {
	var problems []string
	for _, step := range t.Steps {
		if stepFailed(step) {
			problems = append(problems, cmp.Or(step.Error, "step "+step.ID+" failed, and the result holds no reason"))
		}
	}
	if t.Reason != "" && !strings.Contains(strings.Join(problems, "\n"), t.Reason) {
		problems = append(problems, t.Reason)
	}
	if len(problems) == 0 {
		return []string{string(t.Status) + ", and the result holds no reason"}
	}
	return problems
}

// line is where the test failed, or else where its flow starts.
func (t test) line() int {
	for _, step := range t.Steps {
		if stepFailed(step) && step.Line > 0 {
			return step.Line
		}
	}
	return t.Flow.Line
}

// warnings begins with the doubts.
func (t test) warnings() []string {
	warnings := t.doubtTexts()
	for _, step := range results.Walk(t.Steps) {
		for _, warning := range step.Warnings {
			if !doubt.Is(warning) {
				warnings = append(warnings, step.ID+": "+warning)
			}
		}
	}
	return warnings
}

func (t test) doubts() []results.Doubt { return results.Doubts(t.Steps...) }

func (t test) doubtTexts() []string {
	var texts []string
	for _, doubt := range t.doubts() {
		texts = append(texts, doubt.String())
	}
	return texts
}

func (t test) doubtLines() string { return strings.Join(t.doubtTexts(), "\n") }

// failuresFirst returns all steps, nested ones too. Some readers show only a test's first attachment.
func (t test) failuresFirst() []runner.StepResult {
	var failed, rest []runner.StepResult
	for _, step := range results.Walk(t.Steps) {
		if stepFailed(step) {
			failed = append(failed, step)
		} else {
			rest = append(rest, step)
		}
	}
	return append(failed, rest...)
}

func (t test) attachments() []string {
	var paths []string
	seen := map[string]bool{}
	for _, step := range t.failuresFirst() {
		for _, path := range step.Attachments {
			if !seen[path] {
				seen[path] = true
				paths = append(paths, path)
			}
		}
	}
	return paths
}

func stepFailed(step runner.StepResult) bool { return !step.OK && !step.Skipped }

func stepTitle(step runner.StepResult) string {
	title := strings.TrimSpace(step.ID + " " + step.Do + " " + step.Params)
	if step.Phase != "" {
		title += " [" + step.Phase + "]"
	}
	return clip(oneLine(title), 300)
}

// stepLines lists steps, one a line, with those of subflows and blocks indented.
func stepLines(steps []runner.StepResult) []string {
	var lines []string
	for depth, step := range results.Walk(steps) {
		mark := "ok  "
		switch {
		case step.Skipped:
			mark = "skip"
		case !step.OK:
			mark = "FAIL"
		}
		lines = append(lines, fmt.Sprintf("%s %s%s (%s)", mark, strings.Repeat("  ", depth), stepTitle(step), duration(step.MS)))
	}
	return lines
}

// uniqueNames numbers the names that repeat, since CI systems drop them.
type uniqueNames map[string]int

func (u uniqueNames) claim(name string) string {
	unique := name
	for u[unique] > 0 {
		u[name]++
		unique = fmt.Sprintf("%s (%d)", name, u[name])
	}
	u[unique] = 1
	return unique
}

// tally counts tests by status, and the errors outside them.
type tally struct {
	passed, flaky, failed, skipped, interrupted, errors int
	// doubted counts the tests, of any status, that have a doubt.
	doubted int
	ms      int64
}

func count(tests []test) tally {
	var total tally
	for _, t := range tests {
		total.ms += t.MS
		if len(t.doubts()) > 0 {
			total.doubted++
		}
		switch t.Status {
		case runner.Passed:
			total.passed++
		case runner.Flaky:
			total.flaky++
		case runner.Skipped:
			total.skipped++
		case runner.Interrupted:
			total.interrupted++
		default:
			total.failed++
		}
	}
	return total
}

func (t tally) total() int {
	return t.passed + t.flaky + t.failed + t.skipped + t.interrupted + t.errors
}
