package project

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"

	"github.com/flowctl/flowctl/internal/results"
	"github.com/flowctl/flowctl/runner"
)

const (
	maxDefaultWorkers = 8
	autoWorkersPerCPU = 4
	maxAutoWorkers    = 32
)

// Observer hears of a run's progress, one call at a time. A *reporters.Console is one.
type Observer interface {
	TestStarted(runner.Test)
	FlowEnded(runner.FlowResult)
}

// Run starts the browser and the web servers, runs the plan and stops them. observer may be nil.
// A flow that fails is in the result, which is never nil, and is no error.
//
// To keep a browser between runs, or to change the runner's options, take its steps yourself:
// Options, Check, Services.Start, Services.Run and Finish.
func (p *Plan) Run(ctx context.Context, observer Observer) (*runner.Result, error) {
	services := &Services{}
	result := &runner.Result{Format: runner.ResultFormat, OK: true, Seed: p.project.seed()}
	options, err := p.Options(services)
	if err == nil && len(p.Entries()) > 0 {
		if err = p.Check(options); err == nil {
			err = services.Start(ctx, p.project, options.Workers)
		}
		if err == nil {
			result, err = services.Run(ctx, options, observer)
		}
	}
	if result.OK = result.OK && err == nil; err != nil && len(result.Errors) == 0 {
		result.Errors = []string{p.project.Mask(err.Error())}
	}
	return result, errors.Join(err, p.Finish(result), services.Close(context.WithoutCancel(ctx)))
}

// Options returns what the runner needs to run the plan. It has the services serve the project's folder, if it has one.
// The browsers and web servers of single projects start among those services during the run, as their turn comes.
func (p *Plan) Options(services *Services) (runner.Options, error) {
	baseURL, err := services.BaseURL(p.project)
	options := p.options(baseURL)
	options.StartProject = func(ctx context.Context, name string) (runner.Browser, error) {
		return services.startProject(ctx, p.project, name)
	}
	services.browserUnused = services.Launch == nil && !p.usesConfigsBrowser()
	return options, err
}

func (p *Plan) options(baseURL string) runner.Options {
	c, o := p.project, p.project.RunnerOptions(baseURL)
	o.Setup, o.Teardown, o.Projects, o.Choose = p.Setup, p.Teardown, p.Projects, p.chooses
	o.KeepGoing, o.FromStep, o.UpdateSnapshots, o.Trace = c.KeepGoing, c.overrides.FromStep, c.UpdateSnapshots, c.Trace
	o.Retries, o.Repeat, o.Stress, o.FailFast = c.Retries, c.Repeat, c.Stress, c.FailFast
	runnable := 0
	for _, flow := range p.tests() {
		if !flow.Skip {
			runnable++
		}
	}
	// Unlike NumCPU, GOMAXPROCS heeds a container's limit.
	cpus := runtime.GOMAXPROCS(0)
	o.Workers = max(min(cmp.Or(max(c.Workers, 0), min(cpus, maxDefaultWorkers)), runnable), 1)
	if c.Workers == AutoWorkers {
		o.MaxWorkers = min(autoWorkersPerCPU*cpus, maxAutoWorkers)
	}
	o.Seed = cmp.Or(o.Seed, rand.Int64N(999_999_999)+1)
	return o
}

// Check adds to Problems what runner.Check finds, and returns them if one is an error.
func (p *Plan) Check(options runner.Options) error {
	if p.Problems = append(p.Problems, runner.Check(nil, options)...).Sorted(); p.Problems.HasErrors() {
		return p.Problems
	}
	return nil
}

// Finish applies fail_on_flaky to the plan's result, and adds its warnings and its shard. It also records
// the failures for last_failed; the error says that it could not, and the result is whole even so.
func (p *Plan) Finish(result *runner.Result) error {
	tests := results.Flatten(result.Flows...)
	if p.project.FailOnFlaky && slices.ContainsFunc(tests, func(t results.Test) bool { return t.Status == runner.Flaky }) {
		result.OK, result.Errors = false, append(result.Errors, "a test was flaky, and --fail-on-flaky is set")
	}
	if p.Shard != nil {
		result.Shard = p.describeShard(result.Flows)
	}
	p.annotate(result)
	if err := p.rememberFailures(tests); err != nil {
		return fmt.Errorf("the record for --last-failed was not updated: %w", err)
	}
	return nil
}

// annotate gives each warning to the flow that it stands in.
func (p *Plan) annotate(result *runner.Result) {
	flows := p.Flows()
	for _, warning := range p.Problems {
		start := 0
		for _, flow := range flows {
			if flow.File == warning.File && flow.Line <= warning.Line {
				start = max(start, flow.Line)
			}
		}
		text := p.project.Mask(warning.Error())
		for i := range result.Flows {
			if flow := &result.Flows[i]; flow.File == warning.File && flow.Line == start && !slices.Contains(flow.Diagnostics, text) {
				flow.Diagnostics = append(flow.Diagnostics, text)
			}
		}
	}
}
