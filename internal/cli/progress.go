package cli

import (
	"io"
	"sync"

	"github.com/flowctl/flowctl/internal/results"
	"github.com/flowctl/flowctl/project"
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

func (p *progress) TestStarted(test runner.Test) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.stopped {
		p.console.TestStarted(test)
	}
}

func (p *progress) FlowEnded(flow runner.FlowResult) {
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
func (p *progress) flowsSoFar(plan *project.Plan) []runner.FlowResult {
	p.mu.Lock()
	defer p.mu.Unlock()
	ended := map[runner.Test][]runner.FlowResult{}
	for _, flow := range p.ended {
		name := results.EntryName(flow)
		ended[name] = append(ended[name], flow)
	}
	var flows []runner.FlowResult
	for _, entry := range plan.Entries() {
		t := entry.Name
		if same := ended[t]; len(same) > 0 {
			flows, ended[t] = append(flows, same[0]), same[1:]
			continue
		}
		flows = append(flows, runner.FlowResult{
			Flow: t.Flow, File: t.File, Line: entry.Flow.Line, Project: t.Project, Tags: entry.Flow.Tags, Repeat: t.Repeat, Status: runner.Interrupted,
			Reason: "interrupted: a second signal stopped the run before this flow had ended",
		})
	}
	return flows
}
