package reporters_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/flowctl/flowctl/runner"
)

func prove(t *testing.T, result *runner.Result) (string, bool) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "report.tap")
	if err := os.WriteFile(path, []byte(render(t, "report.tap", result)), 0o600); err != nil {
		t.Fatal(err)
	}
	return readWith(t, "", "prove", "--norc", "--exec", "cat", path)
}

func TestProveCountsAnyText(t *testing.T) {
	texts := anyTexts(100)
	out, ok := prove(t, merged(texts))
	if want := fmt.Sprintf("Tests: %d Failed: %d)", 8*len(texts), 4*len(texts)); ok || !strings.Contains(out, want) || strings.Contains(out, "Parse errors") {
		t.Errorf("want %s in:\n%s", want, out)
	}
}

func TestProvePassesAPassedRun(t *testing.T) {
	result := sample(awkward)
	result.OK, result.Errors, result.Flows = true, nil, []runner.FlowResult{result.Flows[0], result.Flows[4]}
	if out, ok := prove(t, result); !ok {
		t.Error(out)
	}
}

func TestProveReadsLongTextAndLargePictures(t *testing.T) {
	result := manyFailures(2, 500_000)
	result.Flows[0].Steps[0].Error = strings.Repeat("long\n", 50_000)
	if out, _ := prove(t, result); !strings.Contains(out, "Tests: 2 Failed: 2)") || strings.Contains(out, "Parse errors") || strings.Contains(out, "limit") {
		t.Errorf("%.1000s", out)
	}
}

type tapPoint struct {
	OK   bool
	Name string
	Diag map[string]string
}

type tapTotals struct{ Count, Fail, Skip, Todo int }

// tapParser returns the top-level points and totals that npm's tap-parser sees.
func tapParser(t *testing.T, result *runner.Result) (points []tapPoint, totals tapTotals) {
	t.Helper()
	const script = `
		const parser = new (require("tap-parser").Parser)({ strict: true }), points = [];
		parser.on("assert", ({ ok, name, diag }) => points.push({ ok, name, diag }));
		parser.on("complete", ({ count, fail, skip, todo }) => console.log(JSON.stringify({ points, totals: { count, fail, skip, todo } })));
		process.stdin.setEncoding("utf8").pipe(parser);`
	out, _ := readWith(t, render(t, "report.tap", result), "node", "-e", script)
	seen := struct {
		Points *[]tapPoint
		Totals *tapTotals
	}{&points, &totals}
	if err := json.Unmarshal([]byte(out), &seen); err != nil {
		t.Fatalf("%v; `make report-readers` installs tap-parser:\n%.1000s", err, out)
	}
	return points, totals
}

func TestTapParserCountsAnyText(t *testing.T) {
	texts := anyTexts(100)
	points, got := tapParser(t, merged(texts))
	if n := len(texts); got != (tapTotals{Count: 8 * n, Fail: 4 * n, Skip: n}) {
		t.Errorf("%d samples gave %+v", n, got)
	}
	for _, point := range points {
		if !point.OK && point.Diag["message"] == "" {
			t.Errorf("%q lost its diagnostics", point.Name)
		}
	}
}

func TestTapParserFindsTheTextAgain(t *testing.T) {
	const want = `登录 # SKIP ]]> <&"'> \ \x1b[31m\x00`
	points, _ := tapParser(t, sample(awkward))
	failed := points[2]
	if failed.Name != "flows/b.yaml > "+want || !strings.HasSuffix(failed.Diag["message"], "\n  last seen: "+want) ||
		failed.Diag["screenshot"] != "data:image/png;base64,iVBORw==" {
		t.Errorf("%+v", failed)
	}
}
