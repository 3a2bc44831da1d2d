package cli

import (
	"context"
	"errors"
	"maps"
	"reflect"
	"slices"
	"sync"

	"github.com/flowctl/flowctl/internal/diag"
	"github.com/flowctl/flowctl/internal/fileio"
	"github.com/flowctl/flowctl/internal/results"
	"github.com/flowctl/flowctl/internal/serve/watching"
	"github.com/flowctl/flowctl/internal/wire"
	"github.com/flowctl/flowctl/project"
	"github.com/flowctl/flowctl/reporters"
	"github.com/flowctl/flowctl/runner"
)

var errSaved = errors.New("a file was saved")

// watch is run --watch: rounds of flows on one browser.
type watch struct {
	*app
	flags *flags
	paths []string
	// first and second end at those signals.
	first, second context.Context
	files         *watching.Files

	services *project.Services
	// launch is the settings that the services were started with, and tabs how many of them rounds have used.
	launch []any
	tabs   int

	// ran is nil until a round has had a plan. saved holds what no plan has accounted for yet.
	ran   watching.Editions
	saved watching.Saves
	pause runner.Hold
	// paused is the edition that the paused test last ran.
	paused watching.Edition
	// complaint is the last round's bad input.
	complaint string
}

func (a *app) watch(ctx context.Context, f *flags, paths []string) error {
	files, err := watching.NewFiles()
	if err != nil {
		return err
	}
	defer files.Close()
	f.given.AllowFile = files.Note
	w := &watch{app: a, flags: f, paths: paths, files: files, services: f.newServices(), saved: watching.Saves{}}
	var stop func()
	w.first, w.second, stop = watchSignals(ctx)
	defer stop()
	defer w.closeServices()
	for w.first.Err() == nil {
		superseded, err := w.round()
		if err != nil {
			return err
		}
		if !superseded {
			select {
			case <-files.Saved:
			case <-w.first.Done():
			}
		}
	}
	return exitStatus(exitInterrupted)
}

// round runs what the saves so far affect, until the next one. Its error ends the watch.
func (w *watch) round() (superseded bool, err error) {
	fresh := w.files.Take()
	maps.Copy(w.saved, fresh)
	r, options, err := w.load()
	if err != nil {
		return false, w.refuse(r, err, fresh)
	}
	ctx, cancel := context.WithCancelCause(w.first)
	var listening sync.WaitGroup
	listening.Go(func() {
		select {
		case <-w.files.Saved:
			superseded = true
			cancel(errSaved)
		case <-ctx.Done():
		}
	})
	w.play(ctx, r, options)
	cancel(nil)
	listening.Wait()
	return superseded, nil
}

// load reads everything afresh, and starts the services again if their settings have changed.
func (w *watch) load() (*run, runner.Options, error) {
	p, err := w.flags.load()
	p.LastFailed = p.LastFailed && w.ran == nil
	r, reportsErr := w.newRun(w.flags, p, w.paths, w.services)
	var reports []string
	for _, report := range r.reports {
		reports = append(reports, report.path)
	}
	w.files.Follow(p, w.paths, reports)
	if err = errors.Join(err, reportsErr); err != nil {
		return r, runner.Options{}, err
	}
	r.plan, err = p.Plan(r.paths...)
	w.warn(w.files.TakeErr())
	if err != nil {
		return r, runner.Options{}, err
	}
	r.warnOfEmptyProjects(r.plan)
	launch := watching.LaunchOf(p)
	if w.launch != nil && (!reflect.DeepEqual(launch, w.launch) || w.services.Err() != nil) {
		w.closeServices()
		r.services, w.saved[""] = w.services, true
	}
	w.launch = launch
	options, err := r.prepare(w.first)
	return r, options, err
}

// refuse reports a round that cannot run. A broken environment ends a watch that has never run anything.
func (w *watch) refuse(r *run, err error, fresh watching.Saves) error {
	// What a missing file stands beside is watched too, and that may be a log of this very message.
	if err.Error() == w.complaint && !slices.ContainsFunc(slices.Collect(maps.Keys(fresh)), fileio.IsYAML) {
		return nil
	}
	w.complaint = err.Error()
	code := r.conclude(err)
	if code == exitInterrupted || code == exitEnvironment && w.ran == nil {
		return exitStatus(code)
	}
	if code == exitEnvironment {
		w.closeServices()
	}
	w.idle(r)
	return nil
}

func (w *watch) play(ctx context.Context, r *run, options runner.Options) {
	now := watching.EditionsOf(r.plan)
	if slices.Contains(slices.Collect(maps.Values(w.saved)), true) || w.ran == nil {
		w.ran, w.paused = watching.Editions{}, watching.Edition{}
	}
	affected := now.Affected(w.ran, w.saved)
	clear(w.saved)
	if len(affected) == 0 && w.complaint != "" {
		// The bad input was undone, but the console and the reports still show it.
		affected = now.Affected(nil, nil)
	}
	if w.complaint = ""; len(affected) == 0 {
		return
	}
	if !w.resume(ctx, r, now, affected) {
		return
	}
	w.release()
	w.ran = maps.Clone(now)
	r.plan.Keep(func(t runner.Test) bool { return affected[watching.FlowName(t)] })
	// A borrowed page is the only one, so no test can keep it.
	if w.flags.page == "" {
		options.Hold, w.tabs = &w.pause, max(w.tabs, options.Workers)
	}
	err := r.runFlows(ctx, w.second, options)
	if w.second.Err() != nil {
		r.conclude(err)
		return
	}
	if paused, _, ok := w.pause.Test(); ok {
		w.paused = now[watching.FlowName(paused)]
	}
	superseded := errors.Is(context.Cause(ctx), errSaved)
	for _, flow := range r.result.Flows {
		if flow.Status == runner.Interrupted || superseded && !flow.OK {
			delete(w.ran, watching.FlowName(results.EntryName(flow)))
		}
	}
	if !superseded {
		r.conclude(err)
		w.idle(r)
	}
}

// resume continues the paused test if the saves allow it. It reports whether the round should go on to run from the top.
func (w *watch) resume(ctx context.Context, r *run, now watching.Editions, affected map[runner.Test]bool) bool {
	paused, failedAt, ok := w.pause.Test()
	name := watching.FlowName(paused)
	if !ok || !affected[name] {
		return true
	}
	edited := now[name]
	from := edited.ResumeAt(w.paused, failedAt)
	if from == 0 {
		return true
	}
	step := diag.Harmless(edited.Flow.Steps[from].ID)
	say(r.out, "\npartial: continuing %s from step %s in the same tab", diag.Harmless(results.Title(paused)), step)
	flow := w.pause.Continue(ctx, edited.Flow, from)
	w.paused = edited
	delete(w.ran, name)
	switch {
	case ctx.Err() != nil:
		return false
	case flow.OK:
		say(r.out, "partial: passed from step %s; now running from the top", step)
		return true
	}
	w.ran[name] = edited
	flow.Flow += " (partial)"
	_ = reporters.NewConsole(r.out, consoleOptions(r.out)).Finish(&runner.Result{
		Flows: []runner.FlowResult{flow}, MS: flow.MS, Seed: flow.Seed,
	})
	w.idle(r)
	return false
}

func (w *watch) idle(r *run) {
	if w.first.Err() != nil {
		return
	}
	spare := w.tabs + 1
	paused, _, isPaused := w.pause.Test()
	if isPaused {
		spare--
	}
	w.warmTabs(spare)
	if isPaused {
		say(r.out, "\nThe tab of %s stays open: edit a step to continue from it, or save unchanged to start again.", diag.Harmless(results.Title(paused)))
	}
	say(r.out, "\nWatching for saves. Ctrl-C ends.")
}

// warmTabs replaces the tabs of failed tests now, so that the next save does not wait for that.
func (w *watch) warmTabs(count int) {
	if w.services.Browser == nil || w.flags.page != "" {
		return
	}
	var sessions []wire.Session
	for ; count > 0 && len(w.files.Saved) == 0; count-- {
		if session, err := w.services.Browser.Open(w.first); err == nil {
			sessions = append(sessions, session)
		}
	}
	for _, session := range sessions {
		session.Release(true)
	}
}

// release runs the teardowns that the paused test has put off. A second signal abandons them.
func (w *watch) release() {
	if w.second.Err() != nil {
		return
	}
	failed, _ := unlessInterrupted(w.second, func() ([]runner.FlowResult, error) { return w.pause.Release(w.second), nil })
	for _, flow := range failed {
		problem := flow.Reason
		if i := slices.IndexFunc(flow.Steps, func(step runner.StepResult) bool { return !step.OK }); i >= 0 {
			problem = flow.Steps[i].Error
		}
		w.warn(errors.New("a teardown failed: " + problem))
	}
}

func (w *watch) closeServices() {
	w.release()
	w.warn(w.services.Close(w.second))
	w.services, w.launch = w.flags.newServices(), nil
}
