package bridge

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/flowctl/flowctl/internal/fileio"
	"github.com/flowctl/flowctl/internal/jsonvalue"
	"github.com/flowctl/flowctl/internal/results"
	"github.com/flowctl/flowctl/internal/wire"
	"github.com/flowctl/flowctl/project"
	"github.com/flowctl/flowctl/runner"
	"github.com/flowctl/flowctl/schema"
)

const suiteName = "suite"

// suite is a run of flows as flowctl run would have it.
type suite struct {
	project *project.Project
	plan    *project.Plan
}

// suites holds what outlasts such a run. The web servers stay up, so that a failed flow's page goes on working.
type suites struct {
	// turn is held during a run, and guards the rest.
	turn     chan struct{}
	services project.Services
	// servers spells those that are running.
	servers string
}

func (s *suites) close(patience context.Context) error {
	select {
	case s.turn <- struct{}{}:
	default:
		return nil // A run has outlasted its patience. What it started cannot outlive the process.
	}
	return s.services.Close(patience)
}

func (s *Service) prepareSuite(_ context.Context, request RunRequest) (*job, error) {
	switch {
	case request.Name != "" || request.YAML != "" || request.Page != "" || request.FromStep != "":
		return nil, badInput("paths, tags and all run saved flows in clean tabs, so they take no name, yaml, page or from_step")
	case !request.All && len(request.Paths)+len(request.Tags) == 0:
		return nil, badInput("the list is empty; give all: true for every flow")
	case s.options.Project == nil:
		return nil, badInput("this service has no project to run")
	}
	config, err := s.currentConfig()
	if err != nil {
		return nil, err
	}
	planned, err := s.planSuite(request, config)
	if err != nil {
		return nil, refusal{http.StatusBadRequest, err}
	}
	j := &job{Service: s, name: suiteName, config: config, suite: planned}
	for _, entry := range planned.plan.Entries() {
		j.flows = append(j.flows, entry.Flow)
	}
	return j, nil
}

func (s *Service) planSuite(request RunRequest, config *Config) (*suite, error) {
	p, err := s.options.Project(func(overrides *project.Overrides) {
		overrides.Vars = jsonvalue.Merged(overrides.Vars, request.Vars)
		overrides.KeepGoing = request.StopOnFail != nil && !*request.StopOnFail
		if len(request.Tags) > 0 {
			overrides.Tag = request.Tags
		}
		overrides.AllowFile = func(path string) error {
			if config.runsAround(path) {
				return nil
			}
			return s.allowFile(path)
		}
	})
	if err != nil {
		return nil, err
	}
	paths := []string{fileio.Nearby(s.options.FlowsDir)}
	if len(request.Paths) > 0 {
		paths = nil
	}
	for _, given := range request.Paths {
		path, err := s.suitePath(p, given)
		if err != nil {
			return nil, err
		}
		paths = append(paths, fileio.Nearby(path))
	}
	plan, err := p.Plan(paths...)
	if err != nil {
		return nil, err
	}
	// A folder or a glob may lead elsewhere through a link.
	for _, file := range plan.Files {
		if absolute, _ := filepath.Abs(file); s.allowFile(absolute) != nil {
			return nil, fmt.Errorf("%s: %w", file, errOutside)
		}
	}
	return &suite{p, plan}, nil
}

// suitePath takes a path from the project's folder or from the library's, or a name of the library.
func (s *Service) suitePath(p *project.Project, given string) (string, error) {
	if file, ok := named(s.files(), given); ok {
		return file.path, nil
	}
	path := filepath.Clean(given)
	if !filepath.IsAbs(path) {
		path, _ = filepath.Abs(filepath.Join(p.Dir, given)) // The service has a working directory.
		if _, err := os.Stat(path); s.allowFile(path) != nil || err != nil && !fileio.IsGlob(given) {
			if inLibrary := filepath.Join(s.options.FlowsDir, given); !strings.HasPrefix(path, s.options.FlowsDir+string(filepath.Separator)) {
				path = inLibrary
			}
		}
	}
	if err := s.allowFile(path); err != nil || given == "" {
		return "", fmt.Errorf("%q: %w", given, errOutside)
	}
	return path, nil
}

func (c *Config) runsAround(path string) bool {
	return slices.ContainsFunc(c.Around, func(own string) bool { return fileio.RealPath(own) == fileio.RealPath(path) })
}

// withSetupAdvice is for a flow that was run by itself, and so lacks what the setup flows save.
func withSetupAdvice(problems schema.Diagnostics, config *Config) schema.Diagnostics {
	for i, problem := range problems {
		if len(config.Around) > 0 && strings.Contains(problem.Message, "${vars.") {
			problems[i].Fix += "; if a setup flow saves it, save this flow and run it with paths"
		}
	}
	return problems
}

func (j *job) playSuite(ctx context.Context) Report {
	result, tabs, err := j.runSuite(ctx)
	var reports []Report
	for _, flow := range result.Flows {
		report := Report{FlowResult: flow, TestsWithDoubts: results.Tests(flow)}
		report.RowCounts = countRows(report)
		j.closeSuperseded(flow.Flow)
		reports = append(reports, report)
	}
	if held := tabs.held; held != nil {
		if i := slices.IndexFunc(reports, func(r Report) bool { return r.Status == runner.Failed && r.File == held.file && r.Flow == held.flow }); i >= 0 {
			reports[i].Page = j.keep(held, held.flow)
		} else {
			held.confined.Release(false)
		}
	}
	all := Report{FlowResult: runner.FlowResult{Flow: suiteName, Steps: []runner.StepResult{}}}
	if len(reports) > 0 {
		all = combine(suiteName, reports)
	}
	all.Suite, all.MS, all.Reason, all.Page = true, result.MS, strings.Join(result.Errors, "\n"), ""
	if err != nil && all.Reason == "" {
		all.Reason = j.masker.Mask(j.suite.project.Mask(err.Error()))
	}
	for _, report := range reports {
		all.Page += report.Page
	}
	// What went wrong outside any flow fails the run too.
	if all.OK = all.OK && result.OK && err == nil; ctx.Err() != nil {
		all.Status = runner.Interrupted
	} else if !all.OK {
		all.Status = runner.Failed
	}
	if j.browserIsStale(j.config) {
		all.Diagnostics = append(all.Diagnostics, staleBrowser)
	}
	return all
}

// runSuite returns a result and a browser even with an error.
func (j *job) runSuite(ctx context.Context) (*runner.Result, *freshBrowser, error) {
	tabs, none := &freshBrowser{service: j.Service}, &runner.Result{}
	select {
	case j.suites.turn <- struct{}{}:
		defer func() { <-j.suites.turn }()
	case <-ctx.Done():
		return none, tabs, errors.New("not started: the run was cancelled")
	}
	plan, services := j.suite.plan, &j.suites.services
	if err := j.suites.startServers(ctx, j.suite.project); err != nil {
		return none, tabs, err
	}
	options, err := plan.Options(services)
	if err != nil {
		return none, tabs, err
	}
	options.Env, options.Secrets, options.OnStepEnd = j.config.Runner.Env, j.config.Runner.Secrets, j.options.OnStepEnd
	startProject := options.StartProject
	options.StartProject = func(ctx context.Context, name string) (runner.Browser, error) {
		own, err := startProject(ctx, name)
		if own == nil {
			return nil, err
		}
		return confinedBrowser{own, j.Service}, err
	}
	if err := plan.Check(options); err != nil {
		return none, tabs, withEnvAdvice(plan.Problems)
	}
	if tabs.Browser, err = j.managedBrowser(); err != nil {
		return none, tabs, err
	}
	services.Browser = tabs
	defer func() { services.Browser = nil }() // The service closes it.
	result, err := services.Run(ctx, options, nil)
	_ = plan.Finish(result) // Only the record for --last-failed is lost.
	return result, tabs, err
}

// startServers starts them again if the config has others, or one has crashed. They outlive ctx.
func (s *suites) startServers(ctx context.Context, p *project.Project) error {
	wanted := jsonvalue.Literal(p.WebServers)
	if wanted == s.servers && s.services.Err() == nil {
		return nil
	}
	_ = s.services.Close(ctx) // A project's browser that will not close is replaced all the same.
	s.services, s.servers = project.Services{}, ""
	starting, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer context.AfterFunc(ctx, cancel)()
	if err := s.services.StartServers(starting, p); err != nil {
		return err
	}
	s.servers = wanted
	return nil
}

// confinedBrowser is a project's own browser, held to the service's rights.
type confinedBrowser struct {
	runner.Browser
	service *Service
}

func (b confinedBrowser) Engine() string {
	if named, ok := b.Browser.(interface{ Engine() string }); ok {
		return named.Engine()
	}
	return ""
}

func (b confinedBrowser) Open(ctx context.Context) (wire.Session, error) {
	session, err := b.Browser.Open(ctx)
	if err != nil {
		return nil, err
	}
	return &confined{Session: session, service: b.service, url: "about:blank"}, nil
}
