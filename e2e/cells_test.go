package e2e

import (
	"context"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/flowctl/flowctl/internal/wire"
	"github.com/flowctl/flowctl/runner"
	"github.com/flowctl/flowctl/schema"
)

// A cell is one step of a generated flow.
type cell struct {
	// step is the inside of a YAML map.
	step string
	// want is its outcome, and why is part of its error.
	want, why string
	// opens names the gate to open once it has ended.
	opens string
}

// fourWays returns a check as expect, as expect under not, as if, and as if under not.
func fourWays(check string) [4]string {
	const action = ", do: wait, ms: 0"
	plain, negated := "{ "+check+" }", "{ not: { "+check+" } }"
	return [4]string{"expect: " + plain, "expect: " + negated, "if: " + plain + action, "if: " + negated + action}
}

func (c cell) isCondition() bool { return strings.HasPrefix(c.step, "if:") }

var (
	warningKind = regexp.MustCompile(`^doubt\((\w+)\)|^(wrote the baseline)`)
	breakdown   = regexp.MustCompile(`not responding|flowrun\.js failed|TypeError|ReferenceError|crashed`)
)

// outcome is pass, skip, fail, or for a failed if error. After a pass come its doubts' codes and its other warnings.
func (c cell) outcome(step runner.StepResult) string {
	switch {
	case breakdown.MatchString(step.Error):
		return "breakdown"
	case step.Skipped:
		return "skip"
	case !step.OK && c.isCondition():
		return "error"
	case !step.OK:
		return "fail"
	}
	words := []string{"pass"}
	for _, warning := range step.Warnings {
		if kind := warningKind.FindStringSubmatch(warning); kind != nil {
			warning = kind[1] + kind[2]
		}
		words = append(words, warning)
	}
	return strings.Join(words, " ")
}

// runCells runs the cells as one flow whose baselines are in folder, and returns a result for each.
func runCells(t *testing.T, s *stage, folder string, files map[string]string, cells []cell) []runner.StepResult {
	t.Helper()
	var source strings.Builder
	source.WriteString("emulate: { viewport: { width: 400, height: 300 } }\nmax_wait_ms: 20000\nsteps:\n")
	for _, c := range cells {
		source.WriteString("  - { " + c.step + ", on_fail: continue }\n")
	}
	flows, problems := schema.Parse(filepath.Join(folder, "cells.yaml"), []byte(source.String()), schema.LoadOptions{})
	if problems.HasErrors() {
		t.Fatal(problems.Render())
	}
	options := s.options
	options.DefaultBaseURL = s.site.url + s.site.publish(files)
	result, err := runner.Run(t.Context(), withoutEvidence{s.browser}, flows, options)
	if err != nil {
		t.Fatal(err)
	}
	steps := result.Flows[0].Steps
	if len(steps) != len(cells) {
		t.Fatalf("%d of %d steps ran. %s\n%+v", len(steps), len(cells), result.Flows[0].Reason, steps[max(len(steps)-1, 0):])
	}
	return steps
}

// withoutEvidence takes no picture or outline of a failed step. They would take most of the time.
type withoutEvidence struct{ runner.Browser }

func (b withoutEvidence) Open(ctx context.Context) (wire.Session, error) {
	session, err := b.Browser.Open(ctx)
	return sessionWithoutEvidence{session}, err
}

type sessionWithoutEvidence struct{ wire.Session }

func (s sessionWithoutEvidence) Do(ctx context.Context, command wire.Command) (wire.Reply, error) {
	if command.Action == "evidence" {
		return wire.Reply{}, nil
	}
	return s.Session.Do(ctx, command)
}
