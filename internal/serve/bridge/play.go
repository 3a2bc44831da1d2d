package bridge

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"

	"github.com/flowctl/flowctl/internal/fileio"
	"github.com/flowctl/flowctl/internal/jsonvalue"
	"github.com/flowctl/flowctl/internal/registry"
	"github.com/flowctl/flowctl/internal/results"
	"github.com/flowctl/flowctl/runner"
	"github.com/flowctl/flowctl/schema"
)

// job is a run that has been checked.
type job struct {
	*Service
	// name is the flow's, or that of a file of several.
	name  string
	flows []*schema.Flow
	// notes are warnings about the whole run.
	notes   []string
	config  *Config
	options runner.Options
	// page is empty for a run in a clean managed page.
	page string
	// suite is set for a run of the suite.
	suite *suite
}

func (s *Service) prepare(ctx context.Context, request RunRequest) (*job, error) {
	if request.Fresh && request.Page != "" {
		return nil, badInput("give either page or fresh")
	}
	d, err := s.load(request.Name, request.YAML)
	if err != nil {
		return nil, err
	}
	j := &job{Service: s, name: fileio.Stem(d.path), config: d.config, options: d.config.Runner}
	if j.flows, j.notes, err = d.tests(request.FromStep); err != nil {
		return nil, err
	}
	if len(j.flows) == 1 {
		j.name = j.flows[0].Name
	}
	for _, warning := range d.warnings {
		j.notes = append(j.notes, warning.Error())
	}
	j.options.FromStep, j.options.Vars = request.FromStep, jsonvalue.Merged(j.options.Vars, request.Vars)
	if request.StopOnFail != nil {
		j.options.KeepGoing = !*request.StopOnFail
	}
	// What is wrong with the flow is told before what is wrong with the page.
	j.page, err = s.pageToRunIn(ctx, request)
	if j.options.DefaultBaseURL == "" && err != nil {
		j.options.DefaultBaseURL = UnknownOrigin
	} else if j.options.DefaultBaseURL == "" && j.page != "" {
		j.options.DefaultBaseURL = s.originOfPage(ctx, j.page)
	}
	if problems := runner.Check(j.flows, j.options); problems.HasErrors() {
		return nil, refusal{http.StatusBadRequest, withSetupAdvice(withEnvAdvice(problems), d.config)}
	}
	if err != nil {
		return nil, err
	}
	for _, flow := range j.flows {
		if err := runner.CheckForTab(flow).Err(); err != nil && j.page != "" {
			return nil, refusal{http.StatusBadRequest, err}
		}
	}
	return j, nil
}

// tests returns the flows that a run means: the one that is named, or else those of the file that flowctl run would run.
func (d draft) tests(fromStep string) (flows []*schema.Flow, notes []string, err error) {
	only := func(keep func(*schema.Flow) bool) []*schema.Flow {
		return slices.DeleteFunc(slices.Clone(d.flows), func(flow *schema.Flow) bool { return !keep(flow) })
	}
	if d.flow != "" {
		flows = only(func(flow *schema.Flow) bool { return flow.Name == d.flow })
	} else if flows = only(func(flow *schema.Flow) bool { return !flow.Library }); len(flows) == 0 {
		flows = slices.Clone(d.flows)
	}
	if count := len(flows); count > 1 && fromStep != "" {
		// Step ids repeat from flow to flow.
		flows = slices.DeleteFunc(flows, func(flow *schema.Flow) bool { return flow.Name != fileio.Stem(d.path) })
		if len(flows) == 0 {
			return nil, nil, badInput("%s holds %d flows and from_step takes one: give that flow's name", fileio.Shown(d.path), count)
		}
		notes = []string{fmt.Sprintf("warning: from_step ran only %q of the %d flows; give the name of another to go on in that", flows[0].Name, count)}
	}
	if len(flows) == 0 {
		return nil, nil, badInput("%s holds no flow to run", fileio.Shown(d.path))
	}
	// Whoever names a library flow wants it to run.
	for i, flow := range flows {
		flows[i] = new(*flow)
		flows[i].Library = false
	}
	return flows, notes, nil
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

// play runs every flow, whatever became of those before it.
func (j *job) play(ctx context.Context) Report {
	if j.suite != nil {
		return j.playSuite(ctx)
	}
	var reports []Report
	for _, flow := range j.flows {
		own := *j
		reports = append(reports, own.playFlow(ctx, flow))
	}
	report := reports[0]
	if len(reports) > 1 {
		// Later failures may have taken the place of a kept page.
		for i := range reports {
			if j.page == "" && !j.isKept(reports[i].Page) {
				reports[i].Page = ""
			}
		}
		report = combine(j.name, reports)
	}
	report.Diagnostics = append(report.Diagnostics, j.notes...)
	if j.page == "" && j.browserIsStale(j.config) {
		report.Diagnostics = append(report.Diagnostics, staleBrowser)
	}
	return report
}

// playFlow reports a flow that could not begin as one that failed. It changes the job's options.
func (j *job) playFlow(ctx context.Context, flow *schema.Flow) Report {
	play := j.playFresh
	if j.page != "" {
		play = j.playInPage
	}
	report, err := play(ctx, flow)
	if err != nil {
		report.FlowResult = runner.FlowResult{Flow: flow.Name, File: flow.File, Status: runner.Failed, Reason: err.Error(), Steps: []runner.StepResult{}}
		if ctx.Err() != nil {
			report.Status, report.Reason = runner.Interrupted, "not started: the run was cancelled"
		}
	}
	report.TestsWithDoubts, report.RowCounts = results.Tests(report.FlowResult), countRows(report)
	return report
}

func (j *job) playFresh(ctx context.Context, flow *schema.Flow) (Report, error) {
	managed, err := j.managedBrowser()
	if err != nil {
		return Report{}, err
	}
	tabs := &freshBrowser{Browser: managed, service: j.Service}
	var saved map[string]any
	j.options.Workers, j.options.MaxWorkers = 1, 0
	j.options.OnSaved = func(vars map[string]any) {
		if tabs.isBlamedAnew() {
			saved = vars
		}
	}
	result, err := runner.Run(ctx, tabs, []*schema.Flow{flow}, j.options)
	if tabs.held != nil && (len(result.Flows) == 0 || result.Flows[0].Status != runner.Failed) {
		tabs.held.confined.Release(false)
		tabs.held = nil
	}
	if len(result.Flows) == 0 {
		return Report{}, err
	}
	report := Report{FlowResult: result.Flows[0]}
	j.closeSuperseded(flow.Name)
	if tabs.held != nil {
		report.Page = j.keep(tabs.held, flow.Name)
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

func (j *job) playInPage(ctx context.Context, flow *schema.Flow) (Report, error) {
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
	tab, err := j.newTab(state, lease, j.options)
	if err != nil {
		return Report{}, err
	}
	defer tab.Close()
	beginFlow(ctx, &state.session)
	result, saved, err := tab.Flow(ctx, flow, jsonvalue.Merged(state.saved, j.options.Vars))
	if err := endFlow(ctx, &state.session); err != nil {
		result.Diagnostics = append(result.Diagnostics, "warning: the flow's mocks and emulation may still be in force: "+err.Error())
	}
	state.saved = jsonvalue.Merged(state.saved, saved)
	state.tab.Unsettle()
	return Report{FlowResult: result, Page: j.page}, err
}
