package reporters

import (
	"cmp"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"html"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/flowctl/flowctl/internal/diag"
	"github.com/flowctl/flowctl/internal/results"
	"github.com/flowctl/flowctl/internal/wire/doubt"
	"github.com/flowctl/flowctl/runner"
)

const (
	plainFailures = 50
	plainText     = 4000
)

//go:embed html/*.js html/*.css
var htmlAssets embed.FS

// The scripts share one scope, and main.js starts the page.
var htmlScripts = []string{"dom.js", "pictures.js", "step.js", "test.js", "list.js", "main.js"}

// HTML writes the report as one page that needs no other file and makes no request.
//
// The page holds the result as inert JSON, a block for each test, and builds only what is looked at.
// Pictures come last, each once, those of failures first.
func HTML(w io.Writer, result *runner.Result) error {
	h := &htmlWriter{printer: newPrinter(w), numbers: map[*runner.Picture]int{}}
	tests := testsOf(result.Flows...)
	style, script := htmlAsset("report.css"), ""
	for _, name := range htmlScripts {
		script += htmlAsset(name)
	}
	title := count(tests).words(unpainted)
	h.printf(`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src '%s'; script-src '%s'; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'; trusted-types 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<link rel="icon" href="data:,">
<title>%s</title>
<style>%s</style>
<body>
<pre id="plain">%s</pre>
`, cspHash(style), cspHash(script), strings.TrimSuffix("flowctl: "+title, ": "), style, html.EscapeString(plainReport(result, tests)))

	run := htmlRun{Result: result, Errors: runErrors(result, tests), Tests: make([]htmlEntry, len(tests))}
	for i, t := range tests {
		run.Tests[i] = entryOf(t)
	}
	h.block("run", "", run)
	for _, passed := range []bool{false, true} {
		for i, t := range tests {
			if (t.Status == runner.Passed) == passed {
				h.block("test-", i, h.detailOf(t))
			}
		}
	}
	h.printf("<script>%s</script>\n", script)
	h.writePictures()
	return h.flush()
}

// plainReport is all that shows where scripts are blocked, as they are by default on Jenkins.
func plainReport(result *runner.Result, tests []test) string {
	parts := append([]string{"The full report needs JavaScript. If this site blocks scripts, download the file and open it.", count(tests).words(unpainted)}, runErrors(result, tests)...)
	for _, t := range tests {
		if !t.ok() && len(parts) < plainFailures {
			parts = append(parts, t.name()+"\n"+indent(clip(strings.Join(t.problems(), "\n"), plainText), "  "))
		} else if !t.ok() {
			parts = append(parts, "…")
			break
		}
	}
	for _, t := range tests {
		if text := t.doubtLines(); text != "" && len(parts) < plainFailures {
			parts = append(parts, t.name()+"\n"+indent(clip(text, plainText), "  "))
		}
	}
	return diag.Harmless(strings.Join(parts, "\n\n"))
}

func htmlAsset(name string) string {
	text, _ := htmlAssets.ReadFile("html/" + name) // embedded
	// A browser hashes the text with its line ends made alike, however Git checked it out.
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

func cspHash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "sha256-" + base64.StdEncoding.EncodeToString(sum[:])
}

type htmlWriter struct {
	*printer
	pictures []*runner.Picture
	// numbers counts from 1.
	numbers map[*runner.Picture]int
}

type htmlRun struct {
	*runner.Result
	Flows  leftOut     `json:"flows,omitzero"`
	Errors []string    `json:"errors,omitempty"`
	Tests  []htmlEntry `json:"tests"`
}

// htmlEntry is what the list shows and searches.
type htmlEntry struct {
	Name     string        `json:"name"`
	File     string        `json:"file"`
	Line     int           `json:"line,omitempty"`
	Browser  string        `json:"browser,omitempty"`
	Tags     []string      `json:"tags,omitempty"`
	Status   runner.Status `json:"status"`
	MS       int64         `json:"ms"`
	Seed     int64         `json:"seed,omitempty"`
	Headline string        `json:"headline,omitempty"`
	Doubted  bool          `json:"doubted,omitempty"`
}

type htmlDetail struct {
	// Attempts ends with the one that decided the status.
	Attempts    []htmlAttempt `json:"attempts"`
	Diagnostics []string      `json:"diagnostics,omitempty"`
}

type htmlAttempt struct {
	OK     bool       `json:"ok"`
	MS     int64      `json:"ms"`
	Reason string     `json:"reason,omitempty"`
	Steps  []htmlStep `json:"steps"`
}

// htmlStep is a step without its nested ones, which follow it, and with numbers for pictures.
type htmlStep struct {
	runner.StepResult
	Depth    int            `json:"depth"`
	Parent   bool           `json:"parent,omitempty"`
	Pictures map[string]int `json:"pictures"`
	// Doubts are taken out of the Warnings.
	Doubts []string `json:"doubts,omitempty"`
}

func entryOf(t test) htmlEntry {
	entry := htmlEntry{Name: t.name(), File: t.Flow.File, Line: t.firstFailure().line(), Browser: t.Flow.Browser, Tags: t.Flow.Tags, Status: t.Status, MS: t.MS, Seed: t.Flow.Seed, Headline: firstLine(t.Reason)}
	if failure := t.firstFailure(); !failure.ok() {
		entry.Headline = errorPlace.ReplaceAllString(failure.headline(), "")
	}
	if !t.ok() && t.Status != runner.Interrupted {
		entry.Status = runner.Failed
	}
	if found := t.doubts(); len(found) > 0 {
		entry.Doubted, entry.Headline = true, cmp.Or(entry.Headline, firstLine(found[0].Warning))
	}
	entry.Headline = clip(entry.Headline, 300)
	return entry
}

func (h *htmlWriter) detailOf(t test) htmlDetail {
	detail := htmlDetail{Diagnostics: t.Flow.Diagnostics}
	for _, try := range append(t.tries(), t) {
		attempt := htmlAttempt{OK: try.ok(), MS: try.MS, Reason: try.Reason, Steps: []htmlStep{}}
		if !try.ok() && !slices.ContainsFunc(try.Steps, func(step runner.StepResult) bool { return step.Error != "" }) {
			attempt.Reason = strings.Join(try.problems(), "\n")
		}
		var ids []string
		for depth, step := range results.Walk(try.Steps) {
			// A subflow's ids repeat its caller's.
			ids = append(ids[:depth], step.ID)
			step.ID = strings.Join(ids, "/")
			attempt.Steps = append(attempt.Steps, h.stepOf(step, depth))
		}
		detail.Attempts = append(detail.Attempts, attempt)
	}
	return detail
}

func (h *htmlWriter) stepOf(step runner.StepResult, depth int) htmlStep {
	pictures := map[string]*runner.Picture{"shot": step.Picture}
	if step.Trace != nil {
		step.Trace = new(*step.Trace)
		pictures["trace"], step.Trace.Picture = step.Trace.Picture, nil
	}
	if v := step.Visual; v != nil {
		pictures["expected"], pictures["actual"], pictures["diff"] = v.Expected, v.Actual, v.Diff
	}
	shown := htmlStep{StepResult: step, Depth: depth, Parent: len(step.Steps) > 0, Pictures: map[string]int{}}
	shown.Picture, shown.Visual, shown.Steps, shown.Warnings = nil, nil, nil, nil
	for _, warning := range step.Warnings {
		if doubt.Is(warning) {
			shown.Doubts = append(shown.Doubts, warning)
		} else {
			shown.Warnings = append(shown.Warnings, warning)
		}
	}
	for _, kind := range slices.Sorted(maps.Keys(pictures)) {
		if picture := pictures[kind]; picture != nil {
			if h.numbers[picture] == 0 {
				h.pictures = append(h.pictures, picture)
				h.numbers[picture] = len(h.pictures)
			}
			shown.Pictures[kind] = h.numbers[picture]
		}
	}
	return shown
}

// block writes a value that the page reads by its id. encoding/json escapes <, so no text can end the element.
func (h *htmlWriter) block(prefix string, number, value any) {
	text, err := json.Marshal(value)
	h.err = cmp.Or(h.err, err)
	h.printf("<script type=\"application/json\" id=\"%s%v\">%s</script>\n", prefix, number, text)
}

// writePictures writes for each picture its data URL, or the number of an equal one, or nothing if its file has gone.
func (h *htmlWriter) writePictures() {
	first := map[[sha256.Size]byte]int{}
	for i, picture := range h.pictures {
		url, _ := picture.MarshalText() // the page says that it is missing
		if sum := sha256.Sum256(url); first[sum] == 0 {
			first[sum] = i + 1
		} else {
			url = strconv.AppendInt(nil, int64(first[sum]), 10)
		}
		h.printf("<script type=\"text/plain\" id=\"picture-%d\">%s</script>\n", i+1, url)
	}
}
