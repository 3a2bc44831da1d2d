package cli

import (
	"io"
	"slices"
	"sync"

	"github.com/flowctl/flowctl/reporters"
	"github.com/flowctl/flowctl/runner"
)

// progress passes the runner's events to the console. It remembers them too,
// so that a run that is abandoned still has a report.
type progress struct {
	mu      sync.Mutex
	console *reporters.Console
	ended   []runner.FlowResult
	stopped bool
}

func (p *progress) testStarted(test runner.Test) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.stopped {
		p.console.TestStarted(test)
	}
}

func (p *progress) flowEnded(flow runner.FlowResult) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.stopped {
		p.ended = append(p.ended, flow)
		p.console.FlowEnded(flow)
	}
}

func (p *progress) note(w io.Writer, text string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	say(w, "\n%s", text)
}

// stop leaves the console to the caller.
func (p *progress) stop() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.stopped = true
}

// flowsSoFar returns every flow of the plan, as interrupted unless it has ended.
func (p *progress) flowsSoFar(planned *plan) []runner.FlowResult {
	p.mu.Lock()
	defer p.mu.Unlock()
	var flows []runner.FlowResult
	for _, project := range planned.groups() {
		for _, flow := range project.Flows {
			i := slices.IndexFunc(p.ended, func(f runner.FlowResult) bool {
				return f.Project == project.Name && f.File == flow.File && f.Line == flow.Line
			})
			if i >= 0 {
				flows = append(flows, p.ended[i])
				continue
			}
			flows = append(flows, runner.FlowResult{
				Flow: flow.Name, File: flow.File, Line: flow.Line, Project: project.Name, Tags: flow.Tags, Status: runner.Interrupted,
			})
		}
	}
	return flows
}
