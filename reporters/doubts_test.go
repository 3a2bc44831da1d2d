package reporters_test

import (
	"strings"
	"testing"

	"github.com/flowctl/flowctl/reporters"
	"github.com/flowctl/flowctl/runner"
)

const (
	hiddenText   = "doubt(hidden_text): the text is hidden; check a visible element"
	missingScope = "doubt(missing_scope): within matches nothing; expect it first"
)

// doubtful has four passed tests. Two have doubts: one in a subflow, and one data row in two steps.
func doubtful() *runner.Result {
	step := func(id string, line, row int, warnings ...string) runner.StepResult {
		return runner.StepResult{ID: id, Do: "expect", Params: "text=Saved", OK: true, Line: line, Row: row, Warnings: warnings}
	}
	call := runner.StepResult{ID: "login", Do: "flow", OK: true, Line: 4, Steps: []runner.StepResult{step("s02", 30, 0, "a dialog was dismissed", hiddenText)}}
	return &runner.Result{Format: runner.ResultFormat, OK: true, Flows: []runner.FlowResult{
		{Flow: "plain", File: "a.yaml", OK: true, Status: runner.Passed, Steps: []runner.StepResult{step("s01", 2, 0, "the page said doubt(x): no")}},
		{Flow: "buy", File: "b.yaml", OK: true, Status: runner.Passed, Steps: []runner.StepResult{call, step("last", 5, 0)}},
		{
			Flow: "search", File: "b.yaml", OK: true, Status: runner.Passed,
			Rows:  []runner.RowResult{{Row: 1, OK: true, Status: runner.Passed}, {Row: 2, OK: true, Status: runner.Passed}},
			Steps: []runner.StepResult{step("s01", 9, 1), step("s01", 9, 2, missingScope), step("s02", 10, 2, missingScope)},
		},
	}}
}

func TestEveryReportShowsAndCountsTheDoubtsOfPassedTests(t *testing.T) {
	junit := []string{`<property name="tests_with_doubts" value="2"/>`, "<system-out>warning: login/s02: " + hiddenText}
	wanted := map[string][]string{
		"console.txt":     {"\n4 passed, 2 with doubts in ", "warning: login/s02: " + hiddenText},
		"junit.xml":       junit,
		"strict.xml":      junit,
		"report.tap":      {"\n# 2 with doubts\n", "ok 2 - b.yaml > buy\n  ---\n  doubts: \"login/s02: " + hiddenText + "\"\n"},
		"result.json":     {`"tests_with_doubts": 2,`, `"format": 1,`},
		"report.html":     {"<title>flowctl: 4 passed, 2 with doubts</title>", "buy\n  login/s02: " + hiddenText},
		"summary.md":      {"flowctl: 4 passed, 2 with doubts\n", "doubt: <code>search (row 2)</code>"},
		"annotations.txt": {"::warning file=b.yaml,line=4,title=Doubt%3A buy::login/s02: " + hiddenText + "\n"},
	}
	for format := range formats {
		got := render(t, format, doubtful())
		for _, part := range append(wanted[format], hiddenText, missingScope) {
			if !strings.Contains(got, part) {
				t.Errorf("%s lacks %q:\n%s", format, part, got)
			}
		}
	}
}

func TestAResultWithDoubtsReadsBack(t *testing.T) {
	written := render(t, "result.json", doubtful())
	read, err := reporters.ReadJSON(strings.NewReader(written), "")
	if err != nil || render(t, "result.json", read) != written {
		t.Errorf("%v: %+v", err, read)
	}
}

func TestHTMLLeadsToADoubt(t *testing.T) {
	useReport(t, doubtful(), `
  - expect: { element: { selector: h1 }, text_contains: 2 with doubts }
  - expect: { element: { selector: h2 }, text_is: buy }
  - expect: { element: { selector: .step }, text_contains: "`+hiddenText+`" }
  - { do: click, role: button, name: 2 with doubts }
  - expect: { element: { selector: .tests .name }, text_is: [buy, search (row 2)] }`)
}
