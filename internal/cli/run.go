package cli

import (
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/flowctl/flowctl/reporters"
	"github.com/flowctl/flowctl/runner"
)

const maxDefaultWorkers = 8

func (a *app) runCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run [PATH...]",
		Short: "Run flows",
		Long: "Run the flows in files, folders (recursively) or globs. The default is flows/.\n\n" +
			"Exit codes: 0 passed, 1 a flow failed, 2 bad input, 3 the environment failed, 130 interrupted.",
		Example:           "  flowctl run 'flows/**/*.yaml' --base-url http://localhost:3000 --junit out.xml",
		ValidArgsFunction: completeFlowFiles,
	}
	f := newFlags(cmd.Flags())
	f.addReports()
	f.addTarget()
	f.addValues()
	f.addChoice()
	f.addExecution()
	f.addBrowser()
	f.addBrowsing()
	addRunCompletions(cmd)
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		s, err := f.resolve()
		if f.list {
			return a.list(s, paths, err)
		}
		return a.run(cmd.Context(), s, paths, err)
	}
	cmd.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		s, _ := salvageFlags(a.args[1:]).resolve() // the flag's error comes first
		return a.run(cmd.Context(), s, nil, explainFlagError(cmd, err))
	})
	return cmd
}

func (a *app) list(s *settings, paths []string, settingsErr error) error {
	if settingsErr != nil {
		return settingsErr
	}
	p, err := s.choose(paths)
	if err == nil {
		p.list(a.stdout)
	}
	return err
}

// run is one use of the run command.
type run struct {
	*app
	*settings
	paths    []string
	started  time.Time
	plan     *plan
	services services
	progress progress
	// result is nil until flows have run.
	result *runner.Result
	// anyMasked reports whether the result hides some secret.
	anyMasked func() bool
}

// run ends in reports whatever goes wrong, settingsErr included.
func (a *app) run(ctx context.Context, s *settings, paths []string, settingsErr error) error {
	first, second, stop := watchSignals(ctx)
	defer stop()
	a.mask = newMasker(s.Secrets)
	r := &run{app: a, settings: s, paths: paths, started: time.Now()}
	reports, reportsErr := s.reports()
	consoleOut := a.stdout
	if slices.ContainsFunc(reports, func(r report) bool { return r.path == toStdout }) {
		consoleOut = a.stderr
	}

	err := errors.Join(settingsErr, reportsErr)
	if err == nil {
		err = r.execute(first, second, consoleOut)
	}
	closed := make(chan error, 1)
	go func() { closed <- r.services.close(second) }()
	code := r.conclude(err)
	for _, report := range reports {
		if err := report.save(a.stdout, r.result); err != nil {
			a.complain(err)
			code = max(code, exitEnvironment)
		}
	}
	if err := <-closed; err != nil {
		say(a.stderr, "warning: %s", printable(err.Error()))
	}
	return exitStatus(code)
}

func (r *run) execute(first, second context.Context, consoleOut io.Writer) error {
	var err error
	if r.plan, err = unlessInterrupted(first, func() (*plan, error) { return r.choose(r.paths) }); err != nil {
		return err
	}
	baseURL, err := r.services.baseURL(r.settings)
	if err != nil {
		return err
	}
	options := r.runnerOptions(r.plan, baseURL)
	if r.plan.problems = append(r.plan.problems, runner.Check(nil, options)...).Sorted(); r.plan.problems.HasErrors() {
		return r.plan.problems
	}
	if len(r.plan.problems) > 0 {
		say(r.stderr, "%s", r.plan.problems.Render())
	}
	if err := r.services.start(first, r.settings, options.Workers); err != nil {
		return err
	}

	console := consoleOptions(consoleOut)
	console.Tests = countTests(r.plan.groups())
	console.Rerun = func(flow runner.FlowResult) string { return r.rerunCommand(flow, r.result) }
	r.anyMasked = sync.OnceValue(func() bool { return anythingMasked(r.result) })
	r.progress.console = reporters.NewConsole(consoleOut, console)
	options.OnTestStart = r.progress.testStarted
	options.OnFlowEnd = func(flow runner.FlowResult) { r.progress.flowEnded(r.mask.flow(flow)) }
	return r.runFlows(first, second, options)
}

func (r *run) runFlows(first, second context.Context, options runner.Options) error {
	var result *runner.Result
	done := make(chan error, 1)
	go func() {
		var err error
		result, err = runner.Run(first, r.services.browser, nil, options)
		done <- err
	}()
	defer r.progress.stop()
	for interrupt := first.Done(); ; interrupt = nil {
		select {
		case err := <-done:
			r.result = result
			if err != nil && first.Err() != nil {
				return errInterrupted
			}
			if !result.OK && err == nil {
				err = r.services.servers.Err() // a crash explains the failures
			}
			return environment(err)
		case <-interrupt:
			r.progress.note(r.stderr, "Interrupted: running teardown. Interrupt again to stop at once.")
		case <-second.Done():
			r.result = &runner.Result{Browser: r.services.browser.Version(), Seed: options.Seed, Flows: r.progress.flowsSoFar(r.plan)}
			return errInterrupted
		}
	}
}

// conclude completes the result, prints the end of the console report and returns the exit code.
func (r *run) conclude(err error) int {
	ran := r.result != nil
	if !ran {
		r.result = &runner.Result{}
		r.complain(err)
	}
	r.result.Format, r.result.Started, r.result.MS = runner.ResultFormat, r.started, time.Since(r.started).Milliseconds()
	if err != nil {
		r.result.OK = false
		if len(r.result.Errors) == 0 || errors.Is(err, errInterrupted) {
			r.result.Errors = errorTexts(err)
		}
	}
	r.result.Errors, r.result.Flows = mapped(r.result.Errors, r.mask.text), mapped(r.result.Flows, r.mask.flow)
	if ran {
		r.plan.annotate(r.result)
		_ = r.progress.console.Finish(r.result) // a closed pipe does not change what the flows did
	}
	if err == nil && !r.result.OK {
		return exitFailed
	}
	return exitCode(err)
}

func (s *settings) runnerOptions(p *plan, baseURL string) runner.Options {
	options := runner.Options{
		Vars: s.flagVars, DefaultVars: s.Vars, Env: s.env.Lookup,
		Workers: s.Workers, KeepGoing: s.KeepGoing, Timeout: s.Timeout, FromStep: s.flags.fromStep, SlowMo: s.SlowMo,
		TestIDAttribute: s.TestIDAttribute, Artifacts: s.Artifacts, Seed: s.seed(), UpdateSnapshots: s.UpdateSnapshots,
		Proxy: s.Proxy, IgnoreHTTPSErrors: s.IgnoreHTTPSErrors,
		Setup: p.setup, Teardown: p.teardown, Projects: p.projects,
	}
	if s.targetByFlag() {
		options.BaseURL = baseURL
	} else {
		options.DefaultBaseURL = baseURL
	}
	if options.Workers == 0 {
		options.Workers = min(runtime.GOMAXPROCS(0), maxDefaultWorkers) // unlike NumCPU, it heeds a container's limit
	}
	options.Workers = max(min(options.Workers, countTests(p.projects)), 1)
	if options.Seed == 0 {
		options.Seed = rand.Int64N(999_999_999) + 1
	}
	return options
}
