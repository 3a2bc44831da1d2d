package reporters_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/flowctl/flowctl/runner"
)

var paintShop = map[string]string{
	"/ok": "fine",
	"/": `<!doctype html><html style="background: blue"><input type="password" aria-label="Key">
		<button onclick="document.documentElement.style.background = 'red'; console.warn('now red')">Red</button>
		<button onclick="document.documentElement.style.background = 'lime'">Green</button>`,
}

func TestATraceGivesEachStepWhatHappenedInIt(t *testing.T) {
	const flow = `
steps:
  - { do: nav, url: / }
  - { do: click, role: button, name: Red }
  - { do: eval, code: "await fetch('/ok').then((r) => r.text()); await fetch('/lost')" }
  - { expect: { text: Green } }
  - { do: click, role: button, name: Green }
`
	// The second flow runs in the tab that the first has used.
	folder := t.TempDir()
	result := play(t, paintShop, "flow: a"+flow+"---\nflow: b"+flow, runner.Options{Trace: "on", Artifacts: folder})
	for _, flow := range result.Flows {
		steps := flow.Steps
		if !flow.OK || slices.ContainsFunc(steps, func(step runner.StepResult) bool { return step.Trace == nil }) {
			t.Fatal(render(t, "result.json", result))
		}
		if got := steps[1].Trace.Console; !slices.Equal(got, []runner.ConsoleLine{{Level: "warning", Text: "now red"}}) {
			t.Errorf("the click logged %v", got)
		}
		if got := steps[2].Trace.Requests; len(got) != 2 || got[0].Status != 200 || got[0].Type != "fetch" || got[1].Status != 404 {
			t.Errorf("the script requested %+v", got)
		}
		// The click's own snapshots have what it did, and the step before it has not.
		if before, own := unpacked(t, steps[3:4]), unpacked(t, steps[4:]); strings.Contains(before, "background: lime") || !strings.Contains(own, "background: lime") {
			t.Errorf("%s keeps %s and then %s", flow.Flow, before, own)
		}
	}
	if files, _ := filepath.Glob(filepath.Join(folder, "trace", "*.gz")); len(files) < 10 {
		t.Errorf("on disk: %v", files)
	}
}

func TestOnFailureKeepsTheTraceOfFailedAttemptsOnly(t *testing.T) {
	result := play(t, paintShop, `
flow: passes
steps: [{ do: nav, url: / }]
---
flow: fails
retries: 1
steps:
  - { do: nav, url: / }
  - { expect: { text: Absent }, max_wait_ms: 0 }
`, runner.Options{Trace: "on-failure"})
	passed, failed := result.Flows[0].Steps[0], result.Flows[1]
	if passed.Trace != nil || passed.Source != nil {
		t.Errorf("a passed test kept %+v", passed)
	}
	for _, steps := range [][]runner.StepResult{failed.Attempts[0].Steps, failed.Steps} {
		if steps[0].Trace == nil || len(steps[0].Trace.Requests) != 1 || steps[1].Source == nil {
			t.Errorf("a failed attempt kept %+v", steps)
		}
	}
}

func TestAFloodLeavesTheErrorsInABoundedTrace(t *testing.T) {
	result := play(t, paintShop, `
flow: flood
steps:
  - { do: nav, url: / }
  - do: eval
    code: |
      console.error('the cause');
      for (let i = 0; i < 200; i++) console.log('x'.repeat(5000));
      await Promise.all(Array.from({ length: 55 }, () => fetch('/ok').then((r) => r.text())));
      await fetch('/lost').then((r) => r.text());
  - { do: eval, code: "1" }
`, runner.Options{Trace: "on"})
	trace := result.Flows[0].Steps[1].Trace
	lost := slices.ContainsFunc(trace.Requests, func(r runner.TraceRequest) bool { return r.Status == 404 })
	if len(trace.Console) != 50 || trace.Console[0].Text != "the cause" || len(trace.Console[1].Text) > 1010 || len(trace.Requests) != 50 || !lost || trace.Omitted != 157 {
		t.Errorf("%d lines, %d requests, %d omitted, the failed request kept: %v", len(trace.Console), len(trace.Requests), trace.Omitted, lost)
	}
}

func TestNoSecretIsInATraceOrASourceLine(t *testing.T) {
	folder := t.TempDir()
	result := play(t, paintShop, `
flow: secrets
steps:
  - { do: nav, url: / }
  - { do: type, label: Key, text: "marmot's one" }
  - { do: eval, code: "const key = document.querySelector('input').value; console.log(key); await fetch('/ok?key=' + encodeURIComponent(key))" }
  - { do: type, label: Key, text: 'marmot''s two' }
  - do: type
    label: Key
    text: >-
      marmot
      three
  - do: click
    role: button
    name: Absent

    auto_wait_ms: 0
  - { do: type, label: Key, text: marmot never reached }
`, runner.Options{Trace: "on", Artifacts: folder})
	for format := range formats {
		if _, rest, found := strings.Cut(render(t, format, result), "marmot"); found {
			t.Errorf("%s has marmot%.60s", format, rest)
		}
	}
	steps := result.Flows[0].Steps
	if trace := steps[2].Trace; trace.Console[0].Text != "***" || !strings.HasSuffix(trace.Requests[0].URL, "?key=***") {
		t.Errorf("%+v", trace)
	}
	if want := []string{"  - do: click", "    role: button", "    name: Absent", "", "    auto_wait_ms: 0"}; !slices.Equal(steps[5].Source.Lines, want) {
		t.Errorf("the failed step's lines are %q", steps[5].Source.Lines)
	}
}
