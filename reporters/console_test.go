package reporters_test

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/flowctl/flowctl/reporters"
	"github.com/flowctl/flowctl/runner"
)

func TestNoTextSteersTheTerminal(t *testing.T) {
	out := render(t, "console.txt", merged(anyTexts(300)))
	steers := func(r rune) bool { return r != '\n' && r != '\t' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) }
	if i := strings.IndexFunc(out, steers); i >= 0 || !utf8.ValidString(out) {
		t.Errorf("bad character at %d", i)
	}
}

func TestLiveProgressIsOneLineThatGetsErased(t *testing.T) {
	var out strings.Builder
	console := reporters.NewConsole(&out, reporters.ConsoleOptions{Width: 20, Tests: 2})
	a := runner.FlowResult{Flow: "a", File: "a.yaml", Status: runner.Passed, MS: 5}
	console.TestStarted(runner.Test{Flow: "a", File: "a.yaml"})
	console.TestStarted(runner.Test{Flow: "a very long name", File: "b.yaml", Worker: 1})
	console.FlowEnded(a)
	if err := console.Finish(&runner.Result{OK: true, Seed: 7, MS: 9, Flows: []runner.FlowResult{a}}); err != nil {
		t.Fatal(err)
	}
	want := "[1/2] a\r\x1b[K[2/2] a, a very lo…\r\x1b[Kok   a (a.yaml, 5ms)\n[2/2] a very long …\r\x1b[K\n1 passed in 9ms (seed 7)\n"
	if out.String() != want {
		t.Errorf("got  %q\nwant %q", out.String(), want)
	}
}

func TestColorMarksTheOutcome(t *testing.T) {
	var out strings.Builder
	if err := reporters.NewConsole(&out, reporters.ConsoleOptions{Color: true}).Finish(sample("x")); err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(out.String(), "\x1b[31mFAIL\x1b[0m x") || !strings.Contains(out.String(), "\x1b[32m2 passed\x1b[0m") {
		t.Errorf("%q", out.String())
	}
}

func repeated(errors ...string) *runner.Result {
	result := &runner.Result{}
	for i, text := range errors {
		result.Flows = append(result.Flows, runner.FlowResult{
			Flow: "f", File: "f.yaml", Repeat: i + 1, Status: runner.Failed, Steps: []runner.StepResult{{ID: "s01", Error: text}},
		})
	}
	return result
}

func TestRepeatsThatFailAlikeAreExplainedOnce(t *testing.T) {
	out := render(t, "console.txt", repeated("covered", "not found", "covered", "covered"))
	if strings.Count(out, "covered") != 1 || !strings.Contains(out, "also in 2 more repeats: 3, 4") || !strings.Contains(out, "2) f (repeat 2)") {
		t.Error(out)
	}
}

func TestATeamCityMessageIsDefused(t *testing.T) {
	out := render(t, "console.txt", sample("##teamcity[buildStatus status='SUCCESS']"))
	if strings.Contains(out, "##teamcity[") || !strings.Contains(out, "last seen: ##teamcity [buildStatus") {
		t.Error(out)
	}
}

func TestNoTextCommandsACIRunner(t *testing.T) {
	for line := range strings.Lines(render(t, "console.txt", merged(anyTexts(300)))) {
		if strings.HasPrefix(strings.TrimSpace(line), "::") || strings.Contains(line, "##[") {
			t.Fatalf("%q", line)
		}
	}
}
