package reporters

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/flowctl/flowctl/internal/diag"
	"github.com/flowctl/flowctl/internal/results"
	"github.com/flowctl/flowctl/runner"
)

const (
	consoleStepLimit       = 10
	consoleDiagnosticLimit = 3
)

// ConsoleOptions adjusts a Console. The zero value writes plain lines.
type ConsoleOptions struct {
	// Color allows colour codes.
	Color bool
	// Width is the number of columns of a terminal. Unless it is zero, the last line shows what is running.
	Width int
	// Tests is how many tests will run, if that is known.
	Tests int
	// Rerun returns the command line that runs a failed flow again, or nothing.
	Rerun func(runner.FlowResult) string
}

// Console is the report for people: a line for each test as its flow ends, then the failures and a summary.
// Its methods must not be called at the same time.
type Console struct {
	*printer
	options  ConsoleOptions
	running  []runner.Test
	started  int
	ended    bool
	progress bool
}

// NewConsole returns a Console that writes to w.
func NewConsole(w io.Writer, options ConsoleOptions) *Console {
	return &Console{printer: newPrinter(w), options: options}
}

// TestStarted is for runner.Options.OnTestStart.
func (c *Console) TestStarted(started runner.Test) {
	c.started++
	c.running = slices.DeleteFunc(c.running, func(t runner.Test) bool { return t.Worker == started.Worker })
	c.running = append(c.running, started)
	c.showProgress()
}

// FlowEnded is for runner.Options.OnFlowEnd.
func (c *Console) FlowEnded(flow runner.FlowResult) {
	c.ended = true
	c.running = slices.DeleteFunc(c.running, func(t runner.Test) bool {
		return t.Project == flow.Project && t.File == flow.File && t.Flow == flow.Flow
	})
	c.clearProgress()
	c.flowLines(flow)
	c.showProgress()
}

// Finish writes the failures and the summary, after the tests' lines if FlowEnded was never called.
// It returns the first error of any write.
func (c *Console) Finish(result *runner.Result) error {
	c.clearProgress()
	if !c.ended {
		for _, flow := range result.Flows {
			c.flowLines(flow)
		}
	}
	tests := testsOf(result.Flows...)
	for i, alike := range failuresOf(tests) {
		c.failure(i+1, alike)
	}
	for i, text := range runErrors(result, tests) {
		if i > 0 || len(tests) > 0 {
			c.printf("\n")
		}
		c.printf("%s %s\n", c.paint(red, "error:"), strings.TrimRight(diag.Harmless(text), "\n"))
	}
	if len(tests) > 0 {
		c.summary(result, count(tests))
	}
	return c.flush()
}

func (c *Console) flowLines(flow runner.FlowResult) {
	for _, t := range testsOf(flow) {
		mark, note := c.paint(red, "FAIL"), duration(t.MS)
		switch t.Status {
		case runner.Passed:
			mark = c.paint(green, "ok  ")
		case runner.Flaky:
			mark = c.paint(yellow, "ok? ")
			note += fmt.Sprintf(", flaky: passed on attempt %d", len(t.Attempts)+1)
		case runner.Skipped:
			mark, note = c.paint(yellow, "skip"), oneLine(t.Reason)
		case runner.Interrupted:
			mark, note = c.paint(yellow, "stop"), errorPlace.ReplaceAllString(t.headline(), "")
		case runner.Failed:
			if len(t.Attempts) > 0 {
				note += fmt.Sprintf(", %d attempts", len(t.Attempts)+1)
			}
		}
		details := oneLine(flow.File)
		if note != "" {
			details += ", " + note
		}
		c.printf("%s %s %s\n", mark, t.name(), c.paint(dim, "("+details+")"))
		for _, warning := range t.warnings() {
			c.printf("%s\n", c.paint(yellow, indent("warning: "+diag.Harmless(warning), "     ")))
		}
	}
}

// failure explains the first of some repeats that failed alike.
func (c *Console) failure(number int, alike []test) {
	const margin = "   "
	whole, t := alike[0], alike[0].firstFailure()
	title := c.paint(red, fmt.Sprintf("%d) %s", number, t.name()))
	if whole.Status == runner.Flaky {
		title = c.paint(yellow, fmt.Sprintf("%d) flaky: %s, attempt 1 of %d", number, t.name(), len(whole.Attempts)+1))
	}
	c.printf("\n%s\n", title)
	for _, line := range lastLines(stepLines(t.Steps), consoleStepLimit) {
		c.printf("%s%s\n", margin, c.paint(dim, line))
	}
	for _, problem := range t.problems() {
		c.printf("\n%s\n", indent(diag.Harmless(problem), margin))
	}
	if diagnostics := t.Flow.Diagnostics; len(diagnostics) > 0 {
		shown := strings.Join(diagnostics[:min(len(diagnostics), consoleDiagnosticLimit)], "\n")
		c.printf("\n%s\n", c.paint(dim, indent(diag.Harmless(shown), margin)))
	}
	var notes []string
	for i, try := range whole.tries() {
		if try.headline() != t.headline() {
			notes = append(notes, fmt.Sprintf("attempt %d: %s", i+1, try.headline()))
		}
	}
	if len(alike) > 1 {
		notes = append(notes, "also in "+repeatsOf(alike[1:]))
	}
	for _, path := range t.attachments() {
		notes = append(notes, "saved: "+oneLine(path))
	}
	if c.options.Rerun != nil {
		if command := c.options.Rerun(*t.Flow); command != "" {
			notes = append(notes, "rerun: "+oneLine(command))
		}
	}
	if len(notes) > 0 {
		c.printf("\n%s\n", indent(strings.Join(notes, "\n"), margin))
	}
}

func (c *Console) summary(result *runner.Result, total tally) {
	c.printf("\n%s in %s %s\n", total.words(c.paint), duration(result.MS), c.paint(dim, "("+circumstances(result)+")"))
}

func (c *Console) printf(format string, args ...any) {
	c.printer.printf("%s", diag.ForLog(fmt.Sprintf(format, args...)))
}

func (c *Console) showProgress() {
	if c.options.Width > 0 && len(c.running) > 0 {
		c.clearProgress()
		names := make([]string, len(c.running))
		for i, t := range c.running {
			names[i] = oneLine(results.Label(t))
		}
		position := fmt.Sprintf("[%d]", c.started)
		if c.started <= c.options.Tests {
			position = fmt.Sprintf("[%d/%d]", c.started, c.options.Tests)
		}
		// No character takes more columns than bytes, so the line never wraps.
		c.printf("%s", c.paint(dim, clip(position+" "+strings.Join(names, ", "), max(c.options.Width-2, 0))))
		c.progress = true
	}
	_ = c.flush() // Finish returns the error
}

func (c *Console) clearProgress() {
	if c.progress {
		c.printf("\r\x1b[K")
		c.progress = false
	}
}

// Colours, as SGR parameters.
const (
	dim    = "2"
	red    = "31"
	green  = "32"
	yellow = "33"
)

func (c *Console) paint(color, text string) string {
	if !c.options.Color {
		return text
	}
	return "\x1b[" + color + "m" + text + "\x1b[0m"
}
