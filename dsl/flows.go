package dsl

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/flowctl/flowctl/internal/jsonvalue"
	"github.com/flowctl/flowctl/internal/results"
	"github.com/flowctl/flowctl/runner"
	"github.com/flowctl/flowctl/schema"
)

// RunFlow runs the flow in a file on this page, and returns what it stored with save_as. Data rows run one
// after another. A flow with skip skips the test; one with auth or as needs [Browser.RunFlow].
func (p *Page) RunFlow(path string, vars ...Vars) Vars {
	// The page is whoever it is, whatever login the project's flows start with.
	if flow := p.loadFlow(path, p.site().defaultsWithout("auth", "users")); flow != nil {
		return p.runFlow(flow, jsonvalue.Merged(vars...))
	}
	return nil
}

func (p *Page) runFlow(flow *schema.Flow, vars Vars) Vars {
	// The flow watches requests only if it expects one itself, but the test may do so after it.
	p.configure()
	var (
		result runner.FlowResult
		saved  map[string]any
		err    error
	)
	if !p.ok(p.use(func(ctx context.Context) {
		p.failed = nil
		result, saved, err = p.tab.Flow(ctx, flow, vars)
	})) {
		return nil
	}
	if err != nil {
		p.failf("%s", strings.ReplaceAll(explain(err), "run the flow in a fresh tab", "use Browser.RunFlow, which gives the flow pages of its own"))
		return nil
	}
	p.conclude(result, p.blame)
	return decode[Vars](p, saved)
}

// RunFlow runs the flow in a file on pages of its own, as flowctl run does, and returns what it stored
// with save_as. The login flow that auth names runs once for the browser.
func (b *Browser) RunFlow(path string, vars ...Vars) Vars {
	if !b.isLaunched() {
		return nil
	}
	if b.settings.state != nil {
		b.outside().failf("Browser.RunFlow starts as flowctl run does, without WithState's login: use NewPage().RunFlow")
	} else if flow := b.outside().loadFlow(path, b.site.defaultsWithout()); flow != nil {
		return b.runRows(flow, jsonvalue.Merged(vars...), false)
	}
	return nil
}

// runRows passes over a flow that is skipped, if it only prepares the test.
func (b *Browser) runRows(flow *schema.Flow, vars Vars, prepares bool) Vars {
	saved := Vars{}
	for _, row := range runner.RowsOf(flow) {
		saved = jsonvalue.Merged(saved, b.runTest(flow, row, vars, prepares))
	}
	return saved
}

// locked keeps apart the flows of parallel tests that have a lock.
var locked sync.Mutex

func hasLocks(flow *schema.Flow) bool {
	return slices.ContainsFunc(flow.WithAll(), func(f *schema.Flow) bool { return len(f.Locks) > 0 })
}

func (b *Browser) runTest(flow *schema.Flow, row int, vars Vars, prepares bool) Vars {
	if hasLocks(flow) {
		locked.Lock()
		defer locked.Unlock()
	}
	p := b.outside()
	p.host = hostOfCaller(b.host)
	suite, err := b.accounts().suite()
	if !p.ok(err) {
		return nil
	}
	defer suite.Close()
	result, saved, err := suite.Test(p.host.context(), flow, row, jsonvalue.Merged(b.saved, vars))
	if err != nil {
		p.failf("%s", explain(err))
		return nil
	}
	if when := b.settings.runner.Trace; when == "on" && !prepares || isTraced(when) && !result.OK {
		b.report(p.host, result)
	}
	if !prepares || result.Status != runner.Skipped {
		p.conclude(result, func(step runner.StepResult) { attachFailure(p.host, step) })
	}
	return decode[Vars](p, saved)
}

func (p *Page) loadFlow(path string, defaults schema.Defaults) *schema.Flow {
	flows, problems := schema.Load([]string{path}, schema.LoadOptions{Defaults: []schema.Defaults{defaults}})
	switch {
	case problems.HasErrors():
		p.failf("%s", explain(problems))
	case len(flows) != 1:
		p.failf("%s holds %d flows, and RunFlow takes a file of one; DescribeFlows runs several", path, len(flows))
	default:
		return flows[0]
	}
	return nil
}

// conclude gives the test a flow's outcome. blame is told of the first step that failed.
func (p *Page) conclude(result runner.FlowResult, blame func(runner.StepResult)) {
	if result.Status == runner.Skipped {
		hostOfCaller(p.host).skip(cmp.Or(result.Reason, fmt.Sprintf("the flow %q has skip", result.Flow)))
	}
	var reasons []string
	for _, step := range result.Steps {
		noteWarnings(p.host, flowStep(step), step)
		if !step.OK && reasons == nil {
			blame(step)
		} else {
			for _, nested := range results.Walk([]runner.StepResult{step}) {
				attachFiles(p.host, nested.Attachments...)
			}
		}
		if !step.OK {
			reasons = append(reasons, step.Error)
		}
	}
	if result.OK {
		return
	}
	reasons = append(reasons, result.Reason)
	for _, row := range result.Rows {
		if !row.OK {
			reasons = append(reasons, strings.TrimSpace(fmt.Sprintf("row %d %s\n%s", row.Row, row.Status, row.Reason)))
		}
	}
	text := strings.TrimSpace(strings.ReplaceAll(strings.Join(reasons, "\n"), "\n\n", "\n"))
	p.failf("%s:%d: flow %q %s\n%s", result.File, result.Line, result.Flow, result.Status, withSettings(text))
}
