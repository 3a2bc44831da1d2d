package bridge

import (
	"context"
	"maps"
	"math/rand/v2"
	"net/http"
	"slices"

	"github.com/flowctl/flowctl/internal/registry"
	"github.com/flowctl/flowctl/runner"
	"github.com/flowctl/flowctl/schema"
)

// job is a run that has been checked.
type job struct {
	*Service
	flow     *schema.Flow
	warnings schema.Diagnostics
	options  runner.Options
	// page is empty for a run in a clean managed page.
	page string
}

func (s *Service) prepare(ctx context.Context, request RunRequest) (*job, error) {
	switch {
	case request.Mode != "" && request.Mode != "sync" && request.Mode != "async":
		return nil, badInput("mode must be sync or async, not %q", request.Mode)
	case request.Fresh && request.Page != "":
		return nil, badInput("give either page or fresh")
	}
	d, err := s.load(request.Name, request.YAML)
	if err != nil {
		return nil, err
	}
	j := &job{Service: s, warnings: d.warnings, options: s.options.Runner}
	if j.flow, err = d.main(); err != nil {
		return nil, err
	}
	j.options.FromStep, j.options.Vars = request.FromStep, merged(j.options.Vars, request.Vars)
	if request.StopOnFail != nil {
		j.options.KeepGoing = !*request.StopOnFail
	}
	problems := runner.Check([]*schema.Flow{j.flow}, j.options)
	if problems.HasErrors() {
		return nil, refusal{http.StatusBadRequest, withEnvAdvice(problems)}
	}
	if j.page, err = s.pageToRunIn(ctx, request); err != nil {
		return nil, err
	}
	if j.page != "" {
		if err := runner.CheckForTab(j.flow).Err(); err != nil {
			return nil, refusal{http.StatusBadRequest, err}
		}
	}
	return j, nil
}

func merged(under, over map[string]any) map[string]any {
	all := map[string]any{}
	maps.Copy(all, under)
	maps.Copy(all, over)
	return all
}

// main returns the flow of a file that a run means: the only one, the one named as the file is, or the only test.
func (d draft) main() (*schema.Flow, error) {
	candidates := d.flows
	if i := slices.IndexFunc(d.flows, func(flow *schema.Flow) bool { return flow.Name == stem(d.path) && !flow.Library }); i >= 0 {
		candidates = d.flows[i : i+1]
	} else if len(d.flows) > 1 {
		candidates = slices.DeleteFunc(slices.Clone(d.flows), func(flow *schema.Flow) bool { return flow.Library })
	}
	if len(candidates) != 1 {
		return nil, badInput("%s holds %d flows and a run takes one: mark the others with library: true", shown(d.path), len(d.flows))
	}
	// Whoever names a library flow wants it to run.
	flow := *candidates[0]
	flow.Library = false
	return &flow, nil
}

func (s *Service) pageToRunIn(ctx context.Context, request RunRequest) (string, error) {
	switch {
	case request.Fresh:
		return "", nil
	case request.Page != "":
		page, err := s.find(ctx, request.Page)
		return page.ID, err
	}
	chosen := slices.DeleteFunc(s.list(ctx, false).Pages, func(page registry.Page) bool { return page.Mode == registry.Managed })
	return onlyPage(chosen, "give page, or fresh for a clean one")
}

// play reports a run that could not begin as one that failed.
func (j *job) play(ctx context.Context) Report {
	play := j.playFresh
	if j.page != "" {
		play = j.playInPage
	}
	report, err := play(ctx)
	if err != nil {
		report.FlowResult = runner.FlowResult{Flow: j.flow.Name, File: j.flow.File, Status: runner.Failed, Reason: err.Error(), Steps: []runner.StepResult{}}
		if ctx.Err() != nil {
			report.Status, report.Reason = runner.Interrupted, "not started: the run was cancelled"
		}
	}
	for _, warning := range j.warnings {
		report.Diagnostics = append(report.Diagnostics, warning.Error())
	}
	return report
}

func (j *job) playFresh(ctx context.Context) (Report, error) {
	managed, err := j.managedBrowser()
	if err != nil {
		return Report{}, err
	}
	tabs := &freshBrowser{Browser: managed, service: j.Service}
	var saved map[string]any
	j.options.Workers = 1
	j.options.OnSaved = func(vars map[string]any) {
		if tabs.isBlamedAnew() {
			saved = vars
		}
	}
	result, err := runner.Run(ctx, tabs, []*schema.Flow{j.flow}, j.options)
	if tabs.held != nil && (len(result.Flows) == 0 || result.Flows[0].Status != runner.Failed) {
		tabs.held.confined.Release(false)
		tabs.held = nil
	}
	if len(result.Flows) == 0 {
		return Report{}, err
	}
	report := Report{FlowResult: result.Flows[0]}
	j.closeSuperseded(j.flow.Name)
	if tabs.held != nil {
		report.Page = j.keep(tabs.held, j.flow.Name)
		// Without this the page can still be inspected.
		if lease, err := j.lease(ctx, report.Page); err == nil {
			defer lease.Release(true)
			if state, err := j.stateOf(ctx, lease); err == nil {
				state.seed, state.saved = result.Seed, saved
			}
		}
	}
	return report, nil
}

func (j *job) playInPage(ctx context.Context) (Report, error) {
	lease, err := j.leaseForRun(ctx, j.page)
	if err != nil {
		return Report{}, err
	}
	defer lease.Release(true)
	state, err := j.stateOf(ctx, lease)
	if err != nil {
		return Report{}, err
	}
	if j.options.FromStep == "" || state.seed == 0 {
		state.seed, state.saved = 1+rand.Int64N(999_999_999), nil
	}
	if j.options.Seed == 0 {
		j.options.Seed = state.seed
	}
	j.claim(j.page)
	tab, err := runner.NewTab(&state.session, j.options)
	if err != nil {
		return Report{}, err
	}
	defer tab.Close()
	beginFlow(ctx, &state.session)
	result, saved, err := tab.Flow(ctx, j.flow, merged(state.saved, j.options.Vars))
	if err := endFlow(ctx, &state.session); err != nil {
		result.Diagnostics = append(result.Diagnostics, "warning: the flow's mocks and emulation may still be in force: "+err.Error())
	}
	state.saved = merged(state.saved, saved)
	state.tab.Unsettle()
	return Report{FlowResult: result, Page: j.page}, err
}
