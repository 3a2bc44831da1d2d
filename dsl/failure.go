package dsl

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/flowctl/flowctl/internal/diag"
	"github.com/flowctl/flowctl/internal/wire/doubt"
	"github.com/flowctl/flowctl/runner"
	"github.com/flowctl/flowctl/schema"
)

const warningTitle = "warning"

// failf is for misuse, where the caller's line may hold a secret that no step has seen yet. The page may be nil.
// It returns only in a subtest that cannot be ended, and then the page does nothing more.
func (p *Page) failf(format string, args ...any) {
	var owner host
	if p != nil {
		if owner = p.host; p.givenUp.Load() {
			if test := callingTest(); test != nil && test != owner {
				test.fail("the page does nothing more, since a call on it failed in another test")
			}
			return
		}
	}
	failIn(owner, fmt.Sprintf(format, args...))
	p.givenUp.Store(true)
}

// ok fails the test over an error, and reports whether there was none.
func (p *Page) ok(err error) bool {
	if err != nil {
		p.failf("%v", err)
	}
	return err == nil
}

// fail quotes the caller's line under the first of the message, unless a secret may be on it.
func (p *Page) fail(message string, hideSource bool) {
	if !hideSource {
		first, rest, _ := strings.Cut(message, "\n")
		place := withSource(caller())
		place.Source = p.redact(place.Source)
		message = first + "\n" + place.Excerpt() + rest
	}
	p.failf("%s", strings.TrimSpace(message))
}

// explain words a problem of a flow file or of a step, with its fix.
func explain(err error) string {
	if problems, ok := errors.AsType[schema.Diagnostics](err); ok {
		return withSettings(strings.TrimSpace(problems.Render()))
	}
	if problem, ok := errors.AsType[schema.Diagnostic](err); ok && problem.Fix != "" {
		return withSettings(problem.Message + "\n  fix: " + problem.Fix)
	}
	return withSettings(err.Error())
}

// printable keeps the text of a file or a page from steering the terminal or a CI runner.
func printable(text string) string { return diag.ForLog(diag.Harmless(text)) }

// attachEvidence runs when a test has failed, whatever failed it. In Ginkgo that is before any teardown.
func (p *Page) attachEvidence() {
	// The runner gathers evidence for a failed step, so where none has failed it is given one.
	doomed, _ := schema.NewStep(keys{"id": "failure", "expect": keys{"equals": []any{"passed", "failed"}}}) // It is valid.
	_ = p.hold(p.life, func(ctx context.Context) {                                                          // A closed page has nothing to show.
		step := p.failed
		if step == nil || step.Picture == nil {
			p.tab.SetName(p.host.name())
			result, _ := p.tab.Step(ctx, doomed)
			step, p.calls[result.ID] = &result, call{isEnd: true}
		}
		p.spoiled, p.failed = true, nil
		attachFailure(p.host, *step)
		p.reportTrace(ctx, true)
	})
}

func attachFailure(h host, step runner.StepResult) {
	addEntry(h, "Page", step.URL)
	if evidence := step.Evidence; evidence != nil {
		addEntry(h, "Page errors", slices.Concat(evidence.Console, evidence.Requests)...)
		addEntry(h, "Open dialogs", evidence.Dialogs...)
	}
	attachFiles(h, step.Attachments...)
}

// attachFiles names files in the way that Jenkins looks for in a JUnit report.
func attachFiles(h host, paths ...string) {
	for _, path := range paths {
		addEntry(h, "Attachment", "[[ATTACHMENT|"+filepath.ToSlash(path)+"]]")
	}
}

func addEntry(h host, name string, lines ...string) {
	if text := strings.Join(lines, "\n"); text != "" {
		h.note(name, printable(text), false)
	}
}

// noteWarnings takes the words for the step. Those inside it are a flow's.
func noteWarnings(h host, what string, step runner.StepResult) {
	for _, warning := range step.Warnings {
		if !doubt.Is(warning) {
			addEntry(h, warningTitle, what+": "+inGo(warning))
		}
	}
	h.doubts().report(h, doubtLines(what, step))
	for _, inner := range step.Steps {
		noteWarnings(h, flowStep(inner), inner)
	}
}

func flowStep(step runner.StepResult) string { return strings.TrimSpace(step.Do + " " + step.Params) }
