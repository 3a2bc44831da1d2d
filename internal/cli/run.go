package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/flowctl/flowctl/internal/serve/bridge"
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
	f.set.StringVar(&f.page, "page", "", "run in the page with this `ID` or mark, of the broker at $"+portVariable)
	addRunCompletions(cmd)
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		s, err := f.resolve()
		if f.list {
			return a.list(s, paths, err)
		}
		if s.Watch && err == nil {
			return a.watch(cmd.Context(), f, paths)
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
		a.warnOfEmptyProjects(p)
		p.list(a.stdout)
	}
	return err
}

// run is one use of the run command, or one round of --watch.
type run struct {
	*app
	*settings
	paths   []string
	started time.Time
	reports []report
	// out takes the console report.
	out      io.Writer
	plan     *plan
	services *services
	progress progress
	// result is nil until flows have run.
	result *runner.Result
	// anyMasked reports whether the result hides some secret.
	anyMasked func() bool
}

// newRun returns a run even with an error, for the reports that can still be written.
func (a *app) newRun(s *settings, paths []string, services *services) (*run, error) {
	a.mask = newMasker(s.Secrets)
	reports, err := s.reports()
	r := &run{app: a, settings: s, paths: paths, started: time.Now(), reports: reports, out: a.consoleFor(reports), services: services}
	r.anyMasked = sync.OnceValue(func() bool { return anythingMasked(r.result) })
	return r, err
}

// run ends in reports whatever goes wrong, settingsErr included.
func (a *app) run(ctx context.Context, s *settings, paths []string, settingsErr error) error {
	first, second, stop := watchSignals(ctx)
	defer stop()
	r, err := a.newRun(s, paths, &services{})
	if err = errors.Join(settingsErr, err); err == nil {
		r.withdrawReports()
		err = r.execute(first, second)
	}
	closed := make(chan error, 1)
	fixing, fixed := r.Fix && err == nil, make(chan struct{})
	go func() {
		if fixing {
			<-fixed
		}
		closed <- r.services.close(second)
	}()
	code := r.conclude(err)
	a.tellGitHub(r.out, r.result)
	if fixing {
		_, _ = unlessInterrupted(second, func() (any, error) { r.fixLocators(first); return nil, nil })
		close(fixed)
	}
	a.warn(<-closed)
	return exitStatus(code)
}

// warn prints an error that changes no outcome. It accepts nil.
func (a *app) warn(err error) {
	if err != nil {
		say(a.stderr, "warning: %s", printable(a.mask.text(err.Error())))
	}
}

func (r *run) execute(first, second context.Context) error {
	var err error
	if r.plan, err = unlessInterrupted(first, func() (*plan, error) { return r.choose(r.paths) }); err != nil {
		return err
	}
	r.warnOfEmptyProjects(r.plan)
	if len(r.plan.tests) == 0 {
		say(r.out, "Shard %d/%d is empty: the other shards have all %s.", r.shard.Index, r.shard.Total, plural(r.plan.split.Tests, "test"))
		r.result = &runner.Result{OK: true, Seed: r.seed()}
		return nil
	}
	options, err := r.prepare(first)
	if err != nil {
		return err
	}
	return r.runFlows(first, second, options)
}

// prepare checks the plan, and starts what it needs.
func (r *run) prepare(ctx context.Context) (runner.Options, error) {
	baseURL, err := r.services.baseURL(r.settings)
	if err != nil {
		return runner.Options{}, err
	}
	options := r.runnerOptions(r.plan, baseURL)
	usesOrigin := r.flags.page != "" && baseURL == ""
	if usesOrigin {
		options.DefaultBaseURL = bridge.UnknownOrigin
	}
	if r.plan.problems = append(r.plan.problems, runner.Check(nil, options)...).Sorted(); r.plan.problems.HasErrors() {
		return options, r.plan.problems
	}
	if r.flags.page != "" {
		options.FlushConsole = true
		if err := checkForPage(&options); err != nil {
			return options, err
		}
	}
	if len(r.plan.problems) > 0 {
		say(r.stderr, "%s", r.mask.text(r.plan.problems.Render()))
	}
	if err := r.services.start(ctx, r.settings, options.Workers); err != nil || !usesOrigin {
		return options, err
	}
	options.DefaultBaseURL = r.services.pageOrigin
	return options, runner.Check(nil, options).Err()
}

func (r *run) runFlows(first, second context.Context, options runner.Options) error {
	console := consoleOptions(r.out)
	console.Tests = countRunnable(slices.Concat(r.plan.entries()...))
	console.Rerun = func(flow runner.FlowResult) string { return r.rerunCommand(flow, r.result) }
	r.progress.console = reporters.NewConsole(r.out, console)
	options.OnTestStart, options.OnFlowEnd = r.progress.testStarted, r.progress.flowEnded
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
			if errors.Is(context.Cause(first), errSaved) {
				continue
			}
			r.progress.note(r.stderr, "Interrupted: running teardown. Interrupt again to stop at once.")
		case <-second.Done():
			r.result = &runner.Result{Browser: r.services.browser.Version(), Seed: options.Seed, Flows: r.progress.flowsSoFar(r.plan)}
			return errInterrupted
		}
	}
}

// conclude completes the result, writes the reports and returns the exit code.
func (r *run) conclude(err error) int {
	if r.result == nil {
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
	for i, text := range r.result.Errors {
		r.result.Errors[i] = r.mask.text(text)
	}
	if r.FailOnFlaky && slices.ContainsFunc(outcomesOf(r.result.Flows), func(o outcome) bool { return o.status == runner.Flaky }) {
		r.result.OK, r.result.Errors = false, append(r.result.Errors, "a test was flaky, and --fail-on-flaky is set")
	}
	if r.result.Shard = r.shard; r.plan != nil && r.plan.split != nil {
		r.result.Shard = r.plan.split.describe(r.result.Flows)
	}
	if r.progress.console != nil {
		r.plan.annotate(r.result, r.mask)
		_ = r.progress.console.Finish(r.result) // a closed pipe does not change what the flows did
		r.printRates(r.out)
		if err := r.rememberFailures(); err != nil {
			r.warn(fmt.Errorf("the record for --last-failed was not updated: %w", err))
		}
	}
	code := exitCode(err)
	if err == nil && !r.result.OK {
		code = exitFailed
	}
	return max(code, r.save(r.reports, r.result))
}

func (s *settings) runnerOptions(p *plan, baseURL string) runner.Options {
	options := runner.Options{
		Vars: s.flagVars, DefaultVars: s.Vars, Env: s.env.Lookup,
		Workers: s.Workers, KeepGoing: s.KeepGoing, Timeout: s.Timeout, FromStep: s.flags.fromStep, SlowMo: s.SlowMo,
		TestIDAttribute: s.TestIDAttribute, Artifacts: s.Artifacts, Seed: s.seed(), UpdateSnapshots: s.UpdateSnapshots,
		Proxy: s.Proxy, IgnoreHTTPSErrors: s.IgnoreHTTPSErrors,
		Setup: p.setup, Teardown: p.teardown, Projects: p.projects, Choose: p.chooser(),
		Retries: s.Retries, Repeat: s.Repeat, Stress: s.Stress, FailFast: s.FailFast, Trace: s.Trace, Secrets: s.Secrets,
	}
	if s.targetByFlag() {
		options.BaseURL = baseURL
	} else {
		options.DefaultBaseURL = baseURL
	}
	if options.Workers == 0 {
		options.Workers = min(runtime.GOMAXPROCS(0), maxDefaultWorkers) // unlike NumCPU, it heeds a container's limit
	}
	options.Workers = max(min(options.Workers, countRunnable(p.tests)), 1)
	if options.Seed == 0 {
		options.Seed = rand.Int64N(999_999_999) + 1
	}
	return options
}
