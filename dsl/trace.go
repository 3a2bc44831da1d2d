package dsl

import (
	"cmp"
	"context"
	"io"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/flowctl/flowctl/internal/fileio"
	"github.com/flowctl/flowctl/reporters"
	"github.com/flowctl/flowctl/runner"
	"github.com/flowctl/flowctl/schema"
)

// call is the Go call behind a step.
type call struct {
	place schema.Position
	// hidden is set if its line may hold a secret.
	hidden bool
	// isEnd marks the step that only gathered evidence, after something else had failed the test.
	isEnd bool
}

func isTraced(when string) bool { return when != "" && when != "off" }

func (p *Page) noteCall(got outcome, hidden bool) {
	if isTraced(p.browser.settings.runner.Trace) {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.calls[got.ID] = call{place: caller(), hidden: hidden}
	}
}

// reportTrace adds the page's steps to its test's report. It needs the mutex.
func (p *Page) reportTrace(ctx context.Context, failed bool) {
	if when := p.browser.settings.runner.Trace; when != "on" && (!failed || !isTraced(when)) {
		return
	}
	result := runner.FlowResult{Flow: p.host.name(), Browser: p.browser.pool.Version(), OK: true, Status: runner.Passed, Steps: p.tab.Traced(ctx)}
	for i := range result.Steps {
		step := &result.Steps[i]
		p.showCall(step)
		if result.File == "" && step.Source != nil {
			result.File, result.Line = step.Source.File, step.Line
		}
		if result.MS += step.MS; step.OK {
			result.Passed++
		} else {
			result.Failed++
		}
	}
	if result.Total = len(result.Steps); failed {
		result.OK, result.Status = false, runner.Failed
	}
	clear(p.calls)
	if result.Total > 0 {
		p.browser.report(p.host, result)
	}
}

// showCall gives a step the line of its call, and the words of Go.
func (p *Page) showCall(step *runner.StepResult) {
	made, isOwn := p.calls[step.ID]
	if !isOwn {
		return
	}
	step.Error = inGo(step.Error)
	if made.isEnd {
		message, _ := p.host.failure()
		step.Do, step.Params, step.Error = "end", "", p.tab.Redact(cmp.Or(message, "the test failed outside the page; its log says why"))
		return
	}
	step.Line, step.Source = made.place.Line, &runner.Source{File: fileio.Shown(made.place.File)}
	if line := withSource(made.place).Source; line != "" && !made.hidden {
		step.Source.Lines = []string{p.tab.Redact(line)}
	}
}

// testReport is one test's file. Each of its pages adds to it.
type testReport struct {
	path   string
	result runner.Result
}

var reports struct {
	sync.Mutex
	byTest map[string]*testReport
}

func (b *Browser) report(h host, flow runner.FlowResult) {
	reports.Lock()
	defer reports.Unlock()
	folder, name := b.settings.runner.Artifacts, h.name()
	key := filepath.Join(folder, name)
	report := reports.byTest[key]
	if report == nil {
		report = &testReport{result: runner.Result{Format: runner.ResultFormat, OK: true, Started: time.Now(), Browser: flow.Browser}}
		if reports.byTest == nil {
			reports.byTest = map[string]*testReport{}
		}
		reports.byTest[key] = report
	}
	result := &report.result
	result.Flows, result.OK, result.MS = append(result.Flows, flow), result.OK && flow.OK, result.MS+flow.MS
	if err := report.write(h, folder); err != nil {
		addEntry(h, warningTitle, "the trace's report was not written: "+err.Error())
	}
}

func (r *testReport) write(h host, folder string) (err error) {
	if r.path == "" {
		if r.path, err = fileio.CreateNamed(folder, h.name(), "html", strings.NewReader("")); err != nil {
			return err
		}
		attachFiles(h, r.path)
	}
	return fileio.Replace(r.path, func(w io.Writer) error { return reporters.HTML(w, &r.result) })
}
