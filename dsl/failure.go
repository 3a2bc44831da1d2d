package dsl

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"

	"github.com/onsi/ginkgo/v2"
	"github.com/onsi/ginkgo/v2/types"

	"github.com/flowctl/flowctl/internal/diag"
	"github.com/flowctl/flowctl/internal/wire/doubt"
	"github.com/flowctl/flowctl/runner"
	"github.com/flowctl/flowctl/schema"
)

const ginkgoPrefix = "github.com/onsi/ginkgo/"

var ownPrefix = reflect.TypeFor[Page]().PkgPath() + "."

func must(err error) {
	if err != nil {
		failf("%v", err)
	}
}

// failf is for misuse, where the caller's line may hold a secret that no step has seen yet.
func failf(format string, args ...any) {
	ginkgo.Fail(printable(fmt.Sprintf(format, args...)), framesToCaller())
}

// fail quotes the caller's line under the first of the message, unless a secret may be on it.
func (p *Page) fail(message string, hideSource bool) {
	skip := framesToCaller()
	if !hideSource {
		first, rest, _ := strings.Cut(message, "\n")
		place := positionOf(types.NewCodeLocation(skip))
		place.Source = p.redact(place.Source)
		message = first + "\n" + place.Excerpt() + rest
	}
	ginkgo.Fail(printable(strings.TrimSpace(message)), skip)
}

// framesToCaller counts the frames of this package, from its own caller's up. Finding them on failure
// spares every passing call the cost of GinkgoHelper.
func framesToCaller() int {
	var counters [64]uintptr
	frames := runtime.CallersFrames(counters[:runtime.Callers(2, counters[:])])
	for count := 0; ; count++ {
		switch frame, more := frames.Next(); {
		case strings.HasPrefix(frame.Function, ginkgoPrefix):
			// The spec is one of DescribeFlows, and has no caller.
			return count - 1
		case !more || !strings.HasPrefix(frame.Function, ownPrefix):
			return count
		}
	}
}

func positionOf(place types.CodeLocation) schema.Position {
	position := schema.Position{File: place.FileName, Line: place.LineNumber}
	source, _ := os.ReadFile(place.FileName) // A test binary may run far from its source.
	if lines := strings.Split(string(source), "\n"); place.LineNumber > 0 && place.LineNumber <= len(lines) {
		position.Source = strings.TrimSpace(lines[place.LineNumber-1])
	}
	return position
}

// explain words a problem of a flow file or of a step, with its fix.
func explain(err error) string {
	if problems, ok := errors.AsType[schema.Diagnostics](err); ok {
		return strings.TrimSpace(problems.Render())
	}
	if problem, ok := errors.AsType[schema.Diagnostic](err); ok && problem.Fix != "" {
		return problem.Message + "\n  fix: " + problem.Fix
	}
	return err.Error()
}

// printable keeps the text of a file or a page from steering the terminal or a CI runner.
func printable(text string) string { return diag.ForLog(diag.Harmless(text)) }

// attachEvidence runs as soon as a spec fails, whatever failed it, before any teardown.
func (p *Page) attachEvidence() {
	// The runner gathers evidence for a failed step, so where none has failed it is given one.
	doomed, err := schema.NewStep(keys{"id": "spec", "expect": keys{"equals": []any{"passed", "failed"}}})
	must(err)
	_ = p.use(p.life, func(ctx context.Context) { // A closed page has nothing to show.
		step := p.failed
		if step == nil || step.Picture == nil {
			result, _ := p.tab.Step(ctx, doomed)
			step = &result
		}
		p.spoiled, p.failed = true, nil
		attachFailure(*step)
	})
}

func attachFailure(step runner.StepResult) {
	addEntry("Page", step.URL)
	if evidence := step.Evidence; evidence != nil {
		addEntry("Page errors", slices.Concat(evidence.Console, evidence.Requests)...)
		addEntry("Open dialogs", evidence.Dialogs...)
	}
	attachFiles(step)
}

// attachFiles names a step's files in the way that Jenkins looks for in a JUnit report.
func attachFiles(step runner.StepResult) {
	for _, path := range step.Attachments {
		addEntry("Attachment", "[[ATTACHMENT|"+filepath.ToSlash(path)+"]]")
	}
}

func addEntry(name string, lines ...string) {
	if text := strings.Join(lines, "\n"); text != "" {
		ginkgo.AddReportEntry(name, printable(text), ginkgo.ReportEntryVisibilityFailureOrVerbose)
	}
}

func noteWarnings(step runner.StepResult) {
	for _, warning := range step.Warnings {
		if !doubt.Is(warning) {
			ginkgo.GinkgoWriter.Println(printable("warning: " + step.Do + " " + step.Params + ": " + warning))
		}
	}
	doubted.report(doubtLines(step))
	for _, inner := range step.Steps {
		noteWarnings(inner)
	}
}
