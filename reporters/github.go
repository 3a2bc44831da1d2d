package reporters

import (
	"cmp"
	"fmt"
	"html"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/flowctl/flowctl/internal/diag"
	"github.com/flowctl/flowctl/runner"
)

// GitHub shows ten annotations of a level for a step, and rejects a step's summary beyond 1 MiB.
const (
	annotationsPerLevel = 10
	annotationText      = 4000
	summaryLimit        = 500 << 10
	summaryText         = 8000
)

// GitHubOptions adjusts GitHubAnnotations.
type GitHubOptions struct {
	// Path turns a flow's file into a path from the repository's root. If it is nil, files stay as they are.
	Path func(file string) string
}

var errorPlace = regexp.MustCompile(`^(.+?):(\d+)(?::(\d+))?: `)

// GitHubAnnotations writes the commands by which GitHub Actions marks the lines of failed steps as errors,
// and those of flaky ones and of doubts as warnings. They belong in the step's log.
func GitHubAnnotations(w io.Writer, result *runner.Result, options GitHubOptions) error {
	p := newPrinter(w)
	counts := map[string]int{}
	annotate := func(level, title, text, file string, line int) {
		if counts[level]++; counts[level] > annotationsPerLevel {
			return
		}
		place := fmt.Sprintf("line=%d", max(line, 1))
		// An error in a file that did not load has no other record of where it is.
		if match := errorPlace.FindStringSubmatch(firstLine(text)); match != nil && (match[1] == file || file == "" && isFlowFile(match[1])) {
			if file, place = match[1], "line="+match[2]; match[3] != "" {
				place += ",col=" + match[3]
			}
		}
		properties := "title=" + commandProperty.Replace(clip(oneLine(title), 200))
		if file != "" {
			if options.Path != nil {
				file = options.Path(file)
			}
			properties = "file=" + commandProperty.Replace(oneLine(file)) + "," + place + "," + properties
		}
		p.printf("::%s %s::%s\n", level, properties, commandData.Replace(clip(diag.Harmless(text), annotationText)))
	}
	tests := testsOf(result.Flows...)
	for _, text := range runErrors(result, tests) {
		annotate("error", "flowctl", text, "", 0)
	}
	for _, alike := range failuresOf(tests) {
		t := alike[0].firstFailure()
		level, title := "error", t.name()
		if alike[0].Status == runner.Flaky {
			level, title = "warning", "Flaky: "+title
		}
		annotate(level, title, strings.Join(t.problems(), "\n\n"), t.Flow.File, t.line())
	}
	// Rows, repeats and projects share their lines.
	marked := map[string]bool{}
	for _, t := range tests {
		for _, doubt := range t.doubts() {
			if key := fmt.Sprint(t.Flow.File, ":", doubt.Line, doubt); !marked[key] {
				marked[key] = true
				annotate("warning", "Doubt: "+t.name(), doubt.String(), t.Flow.File, cmp.Or(doubt.Line, t.Flow.Line))
			}
		}
	}
	if left := max(counts["error"]-annotationsPerLevel, 0) + max(counts["warning"]-annotationsPerLevel, 0); left > 0 {
		p.printf("::notice title=flowctl::%d more did not fit in the annotations; see the job summary or the log\n", left)
	}
	return p.flush()
}

func isFlowFile(name string) bool {
	return strings.HasSuffix(name, ".yaml") || strings.HasSuffix(name, ".yml")
}

var (
	commandData     = strings.NewReplacer("%", "%25", "\n", "%0A")
	commandProperty = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
)

// GitHubSummary writes Markdown for the file that GITHUB_STEP_SUMMARY names: the counts, what went wrong, and the doubts.
// It stays under 512 KiB, half of what GitHub takes from a step.
func GitHubSummary(w io.Writer, result *runner.Result) error {
	p := newPrinter(w)
	tests := testsOf(result.Flows...)
	errs := runErrors(result, tests)
	total := count(tests)
	mark, counts := "✅", total.words(unpainted)
	if len(errs)+total.failed+total.interrupted > 0 {
		mark = "❌"
	}
	if counts == "" {
		counts = "no tests ran"
	}
	p.printf("### %s flowctl: %s\n\n<p>%s, %s</p>\n\n", mark, counts, duration(result.MS), htmlLine(clip(circumstances(result), 200)))

	written, left := 0, 0
	section := func(title, text string) {
		// One line of HTML: Markdown starts again only after a blank line.
		open := ""
		if written == 0 {
			open = " open"
		}
		block := fmt.Sprintf("<details%s><summary>%s</summary><pre>%s</pre></details>\n\n", open, title, htmlLine(clip(text, summaryText)))
		if left > 0 || written+len(block) > summaryLimit {
			left++
			return
		}
		written += len(block)
		p.printf("%s", block)
	}
	for _, text := range errs {
		section("❌ "+htmlLine(clip(firstLine(text), 200)), text)
	}
	groups := failuresOf(tests)
	flaky := 0
	for flaky < len(groups) && groups[flaky][0].Status == runner.Flaky {
		flaky++
	}
	for _, alike := range slices.Concat(groups[flaky:], groups[:flaky]) {
		t, mark := alike[0].firstFailure(), "❌"
		if alike[0].Status == runner.Flaky {
			mark = "⚠️ flaky:"
		}
		text := failureText(t, strings.Join(lastLines(stepLines(t.Steps), consoleStepLimit), "\n"))
		if len(alike) > 1 {
			text += "\n\nAlso in " + repeatsOf(alike[1:])
		}
		section(summaryTitle(mark, t), text)
	}
	for _, t := range tests {
		if text := t.doubtLines(); text != "" {
			section(summaryTitle("⚠️ doubt:", t), text)
		}
	}
	if left > 0 {
		p.printf("%d more did not fit; see the log.\n\n", left)
	}
	return p.flush()
}

func summaryTitle(mark string, t test) string {
	return fmt.Sprintf("%s <code>%s</code> in <code>%s</code>", mark, htmlLine(clip(t.name(), 200)), htmlLine(clip(t.Flow.File, 200)))
}

func htmlLine(text string) string {
	return strings.ReplaceAll(html.EscapeString(diag.Harmless(text)), "\n", "&#10;")
}
