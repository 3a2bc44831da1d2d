package reporters

import (
	"cmp"
	"crypto/sha256"
	"embed"
	"encoding/json"
	"html"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/flowctl/flowctl/internal/diag"
	"github.com/flowctl/flowctl/internal/results"
	"github.com/flowctl/flowctl/internal/results/view"
	"github.com/flowctl/flowctl/runner"
)

const (
	plainFailures = 50
	plainText     = 4000
)

//go:embed html/*.js
var htmlAssets embed.FS

// HTML writes the report as one page that needs no other file and makes no request.
//
// The page holds the result as inert JSON, a block for each test, and builds only what is looked at.
// Pictures and snapshots come last, each once, those of failures first.
func HTML(w io.Writer, result *runner.Result) error {
	h := &htmlWriter{printer: newPrinter(w)}
	tests := testsOf(result.Flows...)
	page, err := view.NewPage("reporters", htmlAssets, "html/main.js", slices.ContainsFunc(tests, hasSnapshots))
	if err != nil {
		return err
	}
	title := count(tests).words(unpainted)
	h.printf(`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="%s">
<meta http-equiv="x-dns-prefetch-control" content="off">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<link rel="icon" href="data:,">
<title>%s</title>
<style>%s</style>
<body>
<pre id="plain">%s</pre>
`, page.Policy(), strings.TrimSuffix("flowctl: "+title, ": "), page.Style, html.EscapeString(plainReport(result, tests)))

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
	h.printf("<script>%s</script>\n", page.Script)
	h.writeFiles()
	return h.flush()
}

func hasSnapshots(t test) bool {
	for _, try := range append(t.tries(), t) {
		for _, step := range results.Walk(try.Steps) {
			if step.Trace != nil && step.Trace.DOM != nil {
				return true
			}
		}
	}
	return false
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

type htmlWriter struct {
	*printer
	files view.Files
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
	OK     bool        `json:"ok"`
	MS     int64       `json:"ms"`
	Reason string      `json:"reason,omitempty"`
	Steps  []view.Step `json:"steps"`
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
		attempt := htmlAttempt{OK: try.ok(), MS: try.MS, Reason: try.Reason, Steps: h.files.Steps(try.Steps)}
		if !try.ok() && !slices.ContainsFunc(try.Steps, func(step runner.StepResult) bool { return step.Error != "" }) {
			attempt.Reason = strings.Join(try.problems(), "\n")
		}
		detail.Attempts = append(detail.Attempts, attempt)
	}
	return detail
}

// block writes a value that the page reads by its id. encoding/json escapes <, so no text can end the element.
func (h *htmlWriter) block(prefix string, number, value any) {
	text, err := json.Marshal(value)
	h.err = cmp.Or(h.err, err)
	h.printf("<script type=\"application/json\" id=\"%s%v\">%s</script>\n", prefix, number, text)
}

// writeFiles writes the text form of each file, or the number of an equal one, or nothing if its file has gone.
func (h *htmlWriter) writeFiles() {
	first := map[[sha256.Size]byte]int{}
	for i, file := range h.files.List {
		text, _ := file.MarshalText() // the page says that it is missing
		if sum := sha256.Sum256(text); first[sum] == 0 {
			first[sum] = i + 1
		} else {
			text = strconv.AppendInt(nil, int64(first[sum]), 10)
		}
		h.printf("<script type=\"text/plain\" id=\"file-%d\">%s</script>\n", i+1, text)
	}
}
