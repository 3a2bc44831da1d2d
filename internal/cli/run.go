package cli

import (
	"context"
	"errors"
	"io"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/flowctl/flowctl/internal/author/fix"
	"github.com/flowctl/flowctl/internal/diag"
	"github.com/flowctl/flowctl/internal/results"
	"github.com/flowctl/flowctl/internal/serve/bridge"
	"github.com/flowctl/flowctl/internal/wait"
	"github.com/flowctl/flowctl/project"
	"github.com/flowctl/flowctl/reporters"
	"github.com/flowctl/flowctl/runner"
)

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
		p, err := f.load()
		if f.list {
			return a.list(p, paths, err)
		}
		if p.Watch && err == nil {
			return a.watch(cmd.Context(), f, paths)
		}
		return a.run(cmd.Context(), f, p, paths, err)
	}
	cmd.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		salvaged := salvageFlags(a.args[1:])
		p, _ := salvaged.load() // the flag's error comes first
		return a.run(cmd.Context(), salvaged, p, nil, explainFlagError(cmd, err))
	})
	return cmd
}

// run is one use of the run command, or one round of --watch.
type run struct {
	*app
	*project.Project
	flags   *flags
	paths   []string
	started time.Time
	reports []report
	// out takes the console report.
	out      io.Writer
	plan     *project.Plan
	services *project.Services
	progress progress
	// result is nil until flows have run.
	result *runner.Result
	// anyMasked reports whether the result hides some secret.
	anyMasked func() bool
}

// newRun returns a run even with an error, for the reports that can still be written.
func (a *app) newRun(f *flags, p *project.Project, paths []string, services *project.Services) (*run, error) {
	a.mask = p.Mask
	reports, err := reportsOf(p)
	r := &run{app: a, Project: p, flags: f, paths: paths, started: time.Now(), reports: reports, out: a.consoleFor(reports), services: services}
	r.anyMasked = sync.OnceValue(func() bool { return anythingMasked(r.result) })
	return r, err
}

// run ends in reports whatever goes wrong, loadErr included.
func (a *app) run(ctx context.Context, f *flags, p *project.Project, paths []string, loadErr error) error {
	first, second, stop := watchSignals(ctx)
	defer stop()
	r, err := a.newRun(f, p, paths, f.newServices())
	if err = errors.Join(loadErr, err); err == nil {
		r.withdrawReports()
		err = r.execute(first, second)
	}
	closed := make(chan error, 1)
	fixing, fixed := r.Fix && err == nil, make(chan struct{})
	go func() {
		if fixing {
			<-fixed
		}
		closed <- r.services.Close(second)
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
		say(a.stderr, "warning: %s", diag.Harmless(a.mask(err.Error())))
	}
}

func (r *run) execute(first, second context.Context) error {
	var err error
	if r.plan, err = unlessInterrupted(first, func() (*project.Plan, error) { return r.Plan(r.paths...) }); err != nil {
		return err
	}
	r.warnOfEmptyProjects(r.plan)
	if len(r.plan.Entries()) == 0 {
		say(r.out, "Shard %d/%d is empty: the other shards have all %s.", r.Part.Index, r.Part.Total, diag.Plural(r.plan.Shard.Tests, "test"))
		r.result = &runner.Result{OK: true, Seed: r.RunnerOptions("").Seed}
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
	options, err := r.plan.Options(r.services)
	if err != nil {
		return options, err
	}
	if options.UpdateSnapshots {
		options.FillAria = new(fix.Templates).Fill
	}
	usesOrigin := r.flags.page != "" && options.DefaultBaseURL == ""
	if usesOrigin {
		options.DefaultBaseURL = bridge.UnknownOrigin
	}
	if err := r.plan.Check(options); err != nil {
		return options, err
	}
	if r.flags.page != "" {
		options.FlushConsole = true
		if err := checkForPage(r.plan.Flows(), &options); err != nil {
			return options, err
		}
	}
	if len(r.plan.Problems) > 0 {
		say(r.stderr, "%s", r.mask(r.plan.Problems.Render()))
	}
	if err := r.services.Start(ctx, r.Project, options.Workers); err != nil || !usesOrigin {
		return options, err
	}
	options.DefaultBaseURL = r.services.Browser.(*borrowedPage).Origin
	return options, runner.Check(nil, options).Err()
}

func (r *run) runFlows(first, second context.Context, options runner.Options) error {
	console := consoleOptions(r.out)
	console.Tests, console.Rerun = countRunnable(r.plan.Entries()), r.rerunCommand
	r.progress.console = reporters.NewConsole(r.out, console)
	var result *runner.Result
	var err error
	done := wait.Go(func() { result, err = r.services.Run(first, options, &r.progress) })
	defer r.progress.stop()
	for interrupt := first.Done(); ; interrupt = nil {
		select {
		case <-done:
			r.result = result
			return err
		case <-interrupt:
			if errors.Is(context.Cause(first), errSaved) {
				continue
			}
			r.progress.note(r.stderr, "Interrupted: running teardown. Interrupt again to stop at once.")
		case <-second.Done():
			r.result = &runner.Result{Browser: r.services.Browser.Version(), Seed: options.Seed, Flows: r.progress.flowsSoFar(r.plan)}
			return project.ErrInterrupted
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
		if len(r.result.Errors) == 0 || errors.Is(err, project.ErrInterrupted) {
			r.result.Errors = errorTexts(err)
		}
	}
	for i, text := range r.result.Errors {
		r.result.Errors[i] = r.mask(text)
	}
	var unrecorded error
	if r.result.Shard = r.Part; r.plan != nil {
		unrecorded = r.plan.Finish(r.result)
	}
	if r.progress.console != nil {
		// A closed pipe does not change what the flows did.
		_ = r.progress.console.Finish(r.result)
		if rates := results.Rates(r.result, r.rerunCommand); rates != "" {
			_, _ = io.WriteString(r.out, rates)
		}
		r.warn(unrecorded)
	}
	code := exitCode(err)
	if err == nil && !r.result.OK {
		code = exitFailed
	}
	return max(code, r.save(r.reports, r.result))
}
