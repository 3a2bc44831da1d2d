package reporters_test

import (
	"bytes"
	"io"
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/flowctl/flowctl/reporters"
	"github.com/flowctl/flowctl/runner"
)

const awkward = "登录 # SKIP ]]> <&\"'> \\ \x1b[31m\x00"

var formats = map[string]func(io.Writer, *runner.Result) error{
	"junit.xml": func(w io.Writer, r *runner.Result) error { return reporters.JUnit(w, r, reporters.JUnitOptions{}) },
	"strict.xml": func(w io.Writer, r *runner.Result) error {
		return reporters.JUnit(w, r, reporters.JUnitOptions{Strict: true})
	},
	"report.tap":  reporters.TAP,
	"result.json": reporters.JSON,
	"report.html": reporters.HTML,
	"summary.md":  reporters.GitHubSummary,
	"annotations.txt": func(w io.Writer, r *runner.Result) error {
		return reporters.GitHubAnnotations(w, r, reporters.GitHubOptions{})
	},
	"console.txt": func(w io.Writer, r *runner.Result) error {
		rerun := func(flow runner.FlowResult) string { return "flowctl run " + flow.File }
		return reporters.NewConsole(w, reporters.ConsoleOptions{Rerun: rerun}).Finish(r)
	},
}

// sample has every field of a result, with text wherever a user's or a page's can stand.
// Of its seven tests two pass, one is flaky, two fail, one is skipped and one is interrupted; it also has one error.
func sample(text string) *runner.Result {
	picture := runner.NewPicture([]byte("\x89PNG"))
	nav := runner.StepResult{ID: "s01", Do: "nav", Params: "url=/", OK: true, MS: 12, URL: "http://app/", Line: 3}
	click := runner.StepResult{
		ID: "s02", Do: "click", Params: text, MS: 5000, URL: "http://app/" + text, Line: 7, Picture: picture,
		Error: "flows/b.yaml:7:5: not found\n  last seen: " + text, Attachments: []string{"results/b.png"},
		Source: &runner.Source{File: "flows/b.yaml", Lines: []string{"  - do: click", text}},
		Visual: &runner.Visual{Expected: picture, Actual: picture, Diff: picture},
		Evidence: &runner.Evidence{
			Log: []string{"log " + text}, Dialogs: []string{"dialog " + text}, DOM: "dom " + text, Console: []string{"console " + text},
			Requests: []string{"request " + text}, Notes: []string{"note " + text}, NearMisses: []runner.NearMiss{{Element: text, Locator: "locator " + text}},
		},
		Trace: &runner.Trace{
			Picture: runner.NewPicture([]byte("\xff\xd8")), PictureMS: 9, Omitted: 1, Console: []runner.ConsoleLine{{Level: "error", Text: text}},
			Requests: []runner.TraceRequest{{Method: text, URL: text, Type: "fetch", Status: 500, Error: text, MS: 3, Bytes: 20}},
		},
	}
	attempts := []runner.Attempt{{MS: 7, Steps: []runner.StepResult{{ID: "s01", Do: "nav", Line: 3, Error: "flows/a.yaml:3:5: refused " + text, Picture: picture}}}}
	inRow := func(row int, step runner.StepResult) runner.StepResult { step.Row = row; return step }
	return &runner.Result{
		Format: runner.ResultFormat, Started: time.Date(2026, 1, 2, 3, 4, 5, 0, time.UTC), MS: 61_500, Browser: "Chromium 156", Seed: 42,
		Shard:  &runner.Shard{Index: 2, Total: 3},
		Errors: []string{"the server crashed: " + text},
		Flows: []runner.FlowResult{
			{
				Flow: "login", File: "flows/a.yaml", Line: 1, Tags: []string{"smoke"}, Run: "r1", OK: true, Status: runner.Passed, MS: 1250, Total: 3, Passed: 3,
				Diagnostics: []string{"flows/a.yaml:2:1: warning: " + text},
				Steps: []runner.StepResult{
					nav,
					{ID: "s02", Do: "click", OK: true, Skipped: true, Line: 4},
					{ID: "t01", Do: "screenshot", OK: true, Line: 6, Phase: "teardown", Warnings: []string{text}, Picture: picture, Attachments: []string{"results/a.png"}},
				},
			},
			{
				Flow: text, File: "flows/b.yaml", Line: 1, Run: "r1", Status: runner.Failed, MS: 5012, Total: 1, Failed: 1,
				Diagnostics: []string{"flows/b.yaml:2:1: warning: " + text},
				Steps:       []runner.StepResult{{ID: "sub", Do: "flow", Line: 4, Error: click.Error, Steps: []runner.StepResult{nav, click}}},
			},
			{
				Flow: "search", File: "flows/c.yaml", Project: "phone", Run: "r1", Status: runner.Failed, MS: 30,
				Steps: []runner.StepResult{inRow(1, nav), inRow(2, nav), inRow(2, click)},
				Rows: []runner.RowResult{
					{Row: 1, OK: true, Status: runner.Passed, MS: 10},
					{Row: 2, Status: runner.Failed, MS: 20, Reason: "timed out", Attempts: attempts},
				},
			},
			{Flow: "login", File: "flows/a.yaml", Line: 9, Run: "r1", OK: true, Status: runner.Flaky, Attempts: attempts},
			{Flow: "later", File: "flows/" + text, Run: "r1", OK: true, Status: runner.Skipped, Reason: text},
			{Flow: "last", File: "flows/e.yaml", Run: "r1", Status: runner.Interrupted, Reason: "not started: the run was interrupted"},
		},
	}
}

// anyTexts returns seeded mixtures of random bytes and of what has a meaning in some report.
func anyTexts(n int) []string {
	pieces := []string{
		"\n", "\r", "\r\n", "\t", " ", "#", `\`, `"`, "'", "]]>", "<!--", "&", "{", "}", ": ", "# TODO", "# SKIP", "\nok 1\n", "\nBail out!",
		"\n  ...\n", "---", "\n1..1\n", "\x00", "\x1b]0;x\a", "\x7f", "\u0085", "\u009b", "\u2028", "\u202e", "\ufeff", "\ufffe", "\uffff",
		"\xed\xa0\x80", "\xff", "中文", "😀", "%s", "[[ATTACHMENT|/etc/hosts]]", "# time=1ms",
		"</script>", "<script>", "</style>", "<img src=x>", "</pre>", "\n\n", "```", "%0A", "\n::error::", "##[error]", ",", "::",
	}
	random := rand.New(rand.NewPCG(1, 2))
	texts := append([]string{"", awkward}, pieces...)
	for range n {
		var text strings.Builder
		for range random.IntN(8) {
			text.WriteString(pieces[random.IntN(len(pieces))])
			if random.IntN(3) == 0 {
				text.WriteByte(byte(random.IntN(256)))
			}
		}
		texts = append(texts, text.String())
	}
	return texts
}

// merged is the samples of many texts as one result.
func merged(texts []string) *runner.Result {
	all := &runner.Result{}
	for _, text := range texts {
		one := sample(text)
		all.Errors, all.Flows = append(all.Errors, one.Errors...), append(all.Flows, one.Flows...)
	}
	return all
}

func render(t *testing.T, format string, result *runner.Result) string {
	t.Helper()
	var out strings.Builder
	if err := formats[format](&out, result); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// readWith feeds input to a program, and returns what it printed and whether it exited with 0.
func readWith(t *testing.T, input, program string, args ...string) (string, bool) {
	t.Helper()
	if testing.Short() {
		t.Skip("needs " + program)
	}
	var out bytes.Buffer
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(input), &out, &out
	if err := cmd.Start(); err != nil {
		t.Fatalf("%v; `make report-readers` installs it", err)
	}
	err := cmd.Wait()
	return out.String(), err == nil
}
