package dsl

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/onsi/ginkgo/v2"

	"github.com/flowctl/flowctl/internal/jsonvalue"
	"github.com/flowctl/flowctl/internal/results"
	"github.com/flowctl/flowctl/runner"
	"github.com/flowctl/flowctl/schema"
)

// RunFlow runs the flow in a file on this page, and returns what it stored with save_as. Data rows run one
// after another. A flow with skip skips the spec; one with auth or as needs [Browser.RunFlow].
func (p *Page) RunFlow(path string, vars ...Vars) Vars {
	flow := loadFlow(path)
	// The flow watches requests only if it expects one itself, but the spec may do so after it.
	p.configure()
	var (
		result runner.FlowResult
		saved  map[string]any
		err    error
	)
	must(p.use(specContext(), func(ctx context.Context) {
		p.failed = nil
		result, saved, err = p.tab.Flow(ctx, flow, jsonvalue.Merged(vars...))
	}))
	if err != nil {
		failf("%s", strings.ReplaceAll(explain(err), "run the flow in a fresh tab", "use Browser.RunFlow, which gives the flow pages of its own"))
	}
	conclude(result, p.blame)
	return decode[Vars](saved)
}

// RunFlow runs the flow in a file on pages of its own, as flowctl run does, and returns what it stored
// with save_as. The login flow that auth names runs once for the browser.
func (b *Browser) RunFlow(path string, vars ...Vars) Vars {
	flow, saved := loadFlow(path), Vars{}
	for _, row := range runner.RowsOf(flow) {
		saved = jsonvalue.Merged(saved, b.runTest(flow, row, jsonvalue.Merged(vars...)))
	}
	return saved
}

func (b *Browser) runTest(flow *schema.Flow, row int, vars Vars) Vars {
	b.requireLaunched()
	b.mu.Lock()
	defer b.mu.Unlock()
	result, saved, err := b.suite.Test(specContext(), flow, row, vars)
	if err != nil {
		failf("%s", explain(err))
	}
	conclude(result, attachFailure)
	return decode[Vars](saved)
}

func loadFlow(path string) *schema.Flow {
	flows, problems := schema.Load([]string{path}, schema.LoadOptions{})
	if problems.HasErrors() {
		failf("%s", explain(problems))
	}
	if len(flows) != 1 {
		failf("%s holds %d flows, and RunFlow takes a file of one; DescribeFlows runs several", path, len(flows))
	}
	return flows[0]
}

// conclude gives the spec a flow's outcome. blame is told of the first step that failed.
func conclude(result runner.FlowResult, blame func(runner.StepResult)) {
	if result.Status == runner.Skipped {
		ginkgo.Skip(cmp.Or(result.Reason, fmt.Sprintf("the flow %q has skip", result.Flow)), framesToCaller())
	}
	var reasons []string
	for _, step := range result.Steps {
		noteWarnings(step)
		if !step.OK && reasons == nil {
			blame(step)
		} else {
			for _, nested := range results.Walk([]runner.StepResult{step}) {
				attachFiles(nested)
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
	failf("%s:%d: flow %q %s\n%s", result.File, result.Line, result.Flow, result.Status, strings.TrimSpace(strings.ReplaceAll(strings.Join(reasons, "\n"), "\n\n", "\n")))
}
