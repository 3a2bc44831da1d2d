package reporters

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/flowctl/flowctl/internal/results"
	"github.com/flowctl/flowctl/runner"
)

// failuresOf returns the flaky tests and then the failed ones, so that the worst end up nearest the summary.
// The repeats of a test that went wrong in the same way form one group.
func failuresOf(tests []test) [][]test {
	type likeness struct {
		project, file, flow, headline string
		line, row                     int
		status                        runner.Status
	}
	var flaky, failed [][]test
	index := map[likeness]int{}
	for _, t := range tests {
		groups := &failed
		if t.Status == runner.Flaky {
			groups = &flaky
		} else if t.ok() || t.Status == runner.Interrupted {
			continue
		}
		key := likeness{t.Flow.Project, t.Flow.File, t.Flow.Flow, t.firstFailure().headline(), t.Flow.Line, t.Row, t.Status}
		if i, ok := index[key]; ok && t.Flow.Repeat > 0 {
			(*groups)[i] = append((*groups)[i], t)
			continue
		}
		index[key], *groups = len(*groups), append(*groups, []test{t})
	}
	return slices.Concat(flaky, failed)
}

func repeatsOf(tests []test) string {
	numbers := make([]string, len(tests))
	for i, t := range tests {
		numbers[i] = strconv.Itoa(t.Flow.Repeat)
	}
	if len(tests) == 1 {
		return "repeat " + numbers[0]
	}
	return fmt.Sprintf("%d more repeats: %s", len(tests), clip(strings.Join(numbers, ", "), 200))
}

func (t test) headline() string { return firstLine(t.problems()[0]) }

func (t test) failurePicture() *runner.Picture {
	for _, step := range results.Walk(t.Steps) {
		if stepFailed(step) && step.Picture != nil {
			return step.Picture
		}
	}
	return nil
}

// evidence returns, under headings, the parts of the failed steps' evidence that their errors do not quote.
func (t test) evidence() string {
	quoted := strings.Join(t.problems(), "\n")
	var parts []string
	add := func(heading string, lines ...string) {
		if slices.ContainsFunc(lines, func(line string) bool { return !strings.Contains(quoted, line) }) {
			parts = append(parts, heading+":\n"+indent(strings.Join(lines, "\n"), "  "))
			quoted += strings.Join(lines, "\n")
		}
	}
	for _, step := range results.Walk(t.Steps) {
		e := step.Evidence
		if e == nil {
			continue
		}
		add("Earlier steps", e.Notes...)
		for _, miss := range e.NearMisses {
			if !strings.Contains(quoted, miss.Locator) {
				add("Near miss", miss.Element+": "+miss.Locator)
			}
		}
		add("Open dialogs", e.Dialogs...)
		add("The wait saw", e.Log...)
		add("Console errors", e.Console...)
		add("Failed requests", e.Requests...)
		add("Around the target", e.DOM)
	}
	return strings.Join(parts, "\n")
}

// words lists the counts that are not zero, the worst first.
func (t tally) words(paint func(color, text string) string) string {
	var parts []string
	add := func(n int, color, word string) {
		if n > 0 {
			parts = append(parts, paint(color, fmt.Sprintf("%d %s", n, word)))
		}
	}
	add(t.failed, red, "failed")
	add(t.interrupted, yellow, "interrupted")
	add(t.flaky, yellow, "flaky")
	add(t.passed, green, "passed")
	add(t.skipped, yellow, "skipped")
	add(t.doubted, yellow, "with doubts")
	return strings.Join(parts, ", ")
}

func unpainted(_, text string) string { return text }

// circumstances names the browser, the shard and the seed.
func circumstances(result *runner.Result) string {
	var parts []string
	if result.Browser != "" {
		parts = append(parts, oneLine(result.Browser))
	}
	if result.Shard != nil {
		parts = append(parts, fmt.Sprintf("shard %d/%d", result.Shard.Index, result.Shard.Total))
	}
	return strings.Join(append(parts, fmt.Sprintf("seed %d", result.Seed)), ", ")
}
