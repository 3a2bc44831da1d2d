// Package ui is flowctl ui: a local page from which a person runs, pauses and mends a project's tests.
package ui

import (
	"bytes"
	"context"
	"errors"
	"maps"
	"os"
	"reflect"
	"slices"

	"github.com/flowctl/flowctl/internal/fileio"
	"github.com/flowctl/flowctl/internal/results"
	"github.com/flowctl/flowctl/internal/serve/watching"
	"github.com/flowctl/flowctl/internal/wait"
	"github.com/flowctl/flowctl/project"
	"github.com/flowctl/flowctl/runner"
)

// workbench does one thing at a time, in loop. Only that touches its fields, apart from the board's.
type workbench struct {
	*board
	Options
	// life ends when the UI is to close, and patience when it is to wait no longer for that.
	life, patience context.Context
	jobs           chan func()
	watcher        *watching.Files
	artifacts      string
	// current is the board's suite.
	current *suite

	services *project.Services
	// checking serves a folder for the checks of a reload, since a run may be using services.
	checking project.Services
	launch   []any
	kept     runner.Kept
	// outdated is set when the setup flows have to run again, and canRun unless the project has an error.
	outdated, canRun bool
	// done closes when the run under way ends, and is nil without one.
	done <-chan struct{}
	// stopped is set if a person has ended that, and wants nothing more to run.
	stopped bool
	// next holds the tests that run once it has.
	next map[runner.Test]bool
	// written holds by real path what mends have written, until the watcher has told of that.
	written  map[string][]byte
	lastMend mend
}

func (w *workbench) loop() {
	defer func() { w.Warn(w.checking.Close(w.patience)) }()
	for w.life.Err() == nil {
		select {
		case job := <-w.jobs:
			job()
		case <-w.watcher.Saved:
			w.hearSaves(w.watcher.Take())
		case <-w.done:
			w.ended()
		case <-w.life.Done():
		}
		if w.done == nil && len(w.next) > 0 {
			w.start()
		}
	}
	if w.done != nil {
		select {
		case <-w.done:
		case <-w.patience.Done():
			w.Warn(w.services.Close(w.patience))
			return
		}
	}
	w.closeServices()
}

// do has the loop do some work, and waits for it.
func (w *workbench) do(ctx context.Context, work func() error) error {
	done := make(chan error, 1)
	select {
	case w.jobs <- func() { done <- work() }:
		return <-done
	case <-ctx.Done():
		return errors.New("flowctl ui is closing")
	}
}

// reload reads everything afresh.
func (w *workbench) reload() {
	p, err := w.Load(w.watcher.Note)
	w.watcher.Follow(p, w.Paths, nil)
	s := &suite{project: p}
	if err == nil {
		p.Artifacts, p.Trace, p.Retries, p.Repeat, p.Stress, p.FailFast, p.UpdateSnapshots = w.artifacts, "on", 0, 0, false, false, false
		s, err = readSuite(p, w.Paths, &w.checking, slices.Collect(maps.Keys(w.current.sources)))
	}
	if w.current, w.canRun = s, err == nil; err != nil {
		s.problems = append(s.problems, problem{Text: p.Mask(err.Error())})
	}
	w.Warn(w.watcher.TakeErr())
	w.change(func() { w.list(s) })
}

func (w *workbench) hearSaves(saves watching.Saves) {
	before := w.current
	for path, content := range w.written {
		if _, saved := saves[path]; saved {
			delete(w.written, path)
			if now, _ := os.ReadFile(path); bytes.Equal(now, content) {
				delete(saves, path)
			}
		}
	}
	if len(saves) == 0 {
		return
	}
	w.reload()
	ran := before.editions
	if slices.Contains(slices.Collect(maps.Values(saves)), true) {
		ran, w.outdated = nil, w.outdated || w.touchesSetup(saves)
	}
	w.outdated = w.outdated || !reflect.DeepEqual(before.around(), w.current.around())
	var watch bool
	if w.read(func() { watch = w.watch }); watch {
		w.rerun(w.current.editions.Affected(ran, saves))
	}
}

// touchesSetup tells the config and its env file from the files of a served site.
func (w *workbench) touchesSetup(saves watching.Saves) bool {
	p := w.current.project
	return saves[fileio.RealPath(p.ConfigPath)] || saves[fileio.RealPath(p.EnvFile)]
}

// around returns the digests of the setup and teardown flows.
func (s *suite) around() (digests []string) {
	if s.plan != nil {
		for _, flow := range s.plan.FlowsAround() {
			rest, steps := flow.Digests()
			digests = append(append(digests, rest), steps...)
		}
	}
	return digests
}

// rerun runs the tests of some flows. A paused one goes on from its edit if it can, and is not disturbed by the others.
func (w *workbench) rerun(flows map[runner.Test]bool) {
	paused := w.pausedNow()
	goesOn := paused != nil && (!flows[watching.FlowName(paused.Test)] || w.resumeEdited(paused))
	chosen := w.choose(func(t *test) bool {
		if paused != nil && goesOn {
			return flows[watching.FlowName(t.name)] && t.name != paused.Test
		}
		return flows[watching.FlowName(t.name)] || len(flows) > 0 && (t.Status == queued || t.Status == running)
	})
	if len(chosen) > 0 && !goesOn {
		w.halt()
	}
	maps.Copy(w.next, chosen)
}

func (w *workbench) choose(test func(*test) bool) map[runner.Test]bool {
	chosen := map[runner.Test]bool{}
	w.read(func() {
		for _, t := range w.tests {
			if test(t) {
				chosen[t.name] = true
			}
		}
	})
	return chosen
}

// run takes the place of the run under way.
func (w *workbench) run(chosen map[runner.Test]bool) {
	w.halt()
	w.next, w.stopped = chosen, len(chosen) == 0 && w.done != nil
}

// halt may be called from anywhere, since the loop may be waiting for what it ends.
func (b *board) halt() {
	b.read(func() {
		if b.stop != nil {
			b.stop()
		}
	})
}

func (w *workbench) start() {
	chosen := w.next
	w.next = map[runner.Test]bool{}
	if launch := watching.LaunchOf(w.current.project); w.launch != nil && (!reflect.DeepEqual(launch, w.launch) || w.services.Err() != nil) {
		w.closeServices()
	} else if w.outdated {
		w.release()
	}
	s := w.current
	if !w.canRun {
		return
	}
	plan := new(*s.plan)
	plan.Keep(func(t runner.Test) bool { return chosen[t] })
	if len(plan.Entries()) == 0 {
		return
	}
	ctx, stop := context.WithCancel(w.life)
	w.launch, w.outdated = watching.LaunchOf(s.project), false
	w.change(func() {
		w.stop, w.trouble, w.activity = stop, "", "Starting"
		for _, t := range w.tests {
			if chosen[t.name] {
				t.Status, t.Revision, t.Headline, t.Doubted, t.MS = queued, w.revision, "", false, 0
				t.ran, t.steps, t.played, t.reason, t.partial, t.stepping = s, nil, nil, "", false, false
			}
		}
	})
	w.done = wait.Go(func() {
		defer stop()
		if err := w.play(ctx, s, plan); err != nil && ctx.Err() == nil {
			w.change(func() { w.trouble = s.project.Mask(err.Error()) })
		}
	})
}

// play runs beside the loop, which meanwhile leaves the started services alone.
func (w *workbench) play(ctx context.Context, s *suite, plan *project.Plan) error {
	options, err := plan.Options(w.services)
	if err == nil {
		err = w.services.Start(ctx, s.project, options.Workers)
	}
	if err != nil {
		w.read(func() { w.startFailed = true })
		return err
	}
	follower := &follower{board: w.board, run: ctx, turn: make(chan struct{}, 1)}
	options.Debugger, options.Kept = follower, &w.kept
	result, err := w.services.Run(ctx, options, follower)
	return errors.Join(err, plan.Finish(w.withoutPartial(result)))
}

// withoutPartial keeps a pass that a person has helped with out of the record for --last-failed.
func (w *workbench) withoutPartial(result *runner.Result) *runner.Result {
	w.read(func() {
		result.Flows = slices.DeleteFunc(result.Flows, func(flow runner.FlowResult) bool {
			return slices.ContainsFunc(results.Flatten(flow), func(each results.Test) bool { return w.known[each.Name()] != nil && w.known[each.Name()].partial })
		})
	})
	return result
}

// ended has the partial passes run again from the top.
func (w *workbench) ended() {
	var startFailed bool
	defer func() { w.done, w.stopped = nil, false }()
	w.change(func() {
		startFailed, w.startFailed, w.stop, w.activity = w.startFailed, false, nil, ""
		for _, t := range w.tests {
			if t.Status == queued && t.partial && !w.stopped {
				w.next[t.name] = true
			}
			if t.Status == queued || t.Status == running {
				t.Status, t.Revision, t.Headline = idle, w.revision, ""
			}
		}
		w.list(w.suite)
	})
	if startFailed {
		w.closeServices()
	}
}

// release runs the teardown flows that have waited.
func (w *workbench) release() {
	for _, flow := range w.kept.Release(w.patience) {
		w.Warn(errors.New("a teardown failed: " + problemOf(flow)))
	}
}

func problemOf(flow runner.FlowResult) string {
	if failed := results.FirstFailure(flow.Steps); failed != nil {
		return failed.Error
	}
	return flow.Reason
}

func (w *workbench) closeServices() {
	w.release()
	w.Warn(w.services.Close(w.patience))
	w.services, w.launch = &project.Services{}, nil
}
