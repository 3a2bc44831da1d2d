package reporters_test

import (
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/flowctl/flowctl/runner"
)

func TestAnnotationsOfAnyTextAreOneCommandALine(t *testing.T) {
	command := regexp.MustCompile(`^::(error|warning) (file=[^:,]+,line=\d+,(col=\d+,)?)?title=[^:,]*::([^\r\n]*)\n$`)
	for _, text := range anyTexts(300) {
		lines := 0
		for line := range strings.Lines(render(t, "annotations.txt", sample(text))) {
			lines++
			match := command.FindStringSubmatch(line)
			if match == nil {
				t.Fatalf("%q gave %q", text, line)
			}
			if _, err := url.PathUnescape(match[4]); err != nil {
				t.Fatalf("%q gave %q: %v", text, line, err)
			}
		}
		if lines != 4 {
			t.Fatalf("%q gave %d annotations", text, lines)
		}
	}
}

func TestAnErrorInAFileThatDidNotLoadIsAnnotatedThere(t *testing.T) {
	got := render(t, "annotations.txt", &runner.Result{Errors: []string{"a,b.yaml:4:2: unknown key\n  100%"}})
	if want := "::error file=a%2Cb.yaml,line=4,col=2,title=flowctl::a,b.yaml:4:2: unknown key%0A  100%25\n"; got != want {
		t.Errorf("got %q", got)
	}
}

func TestSummaryOfAnyTextHasOnlyItsOwnMarkup(t *testing.T) {
	own := regexp.MustCompile(`^(### [^<]*|<p>[^<]*</p>|<details( open)?><summary>([^<]|</?code>)*</summary><pre>[^<]*</pre></details>|)\n$`)
	for _, text := range anyTexts(300) {
		for line := range strings.Lines(render(t, "summary.md", sample(text))) {
			if !own.MatchString(line) {
				t.Fatalf("%q gave %q", text, line)
			}
		}
	}
}

func TestGitHubOutputStaysWithinItsLimits(t *testing.T) {
	result := manyFailures(300, 1000)
	for i := range result.Flows[0].Steps {
		result.Flows[0].Steps[i].Error = strings.Repeat("<", 20_000)
	}
	annotations := render(t, "annotations.txt", result)
	if strings.Count(annotations, "::error ") != 10 || !strings.Contains(annotations, "::290 more") || len(annotations) > 50_000 {
		t.Errorf("%d bytes, ending in %q", len(annotations), annotations[len(annotations)-100:])
	}
	if summary := render(t, "summary.md", result); len(summary) > 512<<10 || !strings.Contains(summary, "more did not fit") {
		t.Errorf("%d bytes, ending in %q", len(summary), summary[len(summary)-100:])
	}
}
