package ui

import (
	"context"
	"errors"
	"slices"

	"github.com/flowctl/flowctl/internal/results"
	"github.com/flowctl/flowctl/runner"
	"github.com/flowctl/flowctl/schema"
)

var errNotPaused = errors.New("no test is paused there any more")

// follower hears of one run, on its workers.
type follower struct {
	*board
	// run also ends for a teardown, whose own context does not.
	run context.Context
	// turn is held by the one test that is paused.
	turn chan struct{}
}

// pause is a test that waits for a person.
type pause struct {
	*runner.Pause
	// id tells it from the pauses before it.
	id   int
	vars map[string]string
	// work is done on the test's own goroutine, until one returns a way to go on.
	work  chan func(context.Context) *runner.Resume
	ended chan struct{}
}

func (f *follower) TestStarted(name runner.Test) {
	name.Worker = 0
	f.changeTest(name, func(t *test) { t.Status, t.steps, t.played, f.activity = running, nil, nil, "" })
}

func (f *follower) StepEnded(name runner.Test, step *schema.Step, result runner.StepResult) {
	result.Steps = nil // They have been heard of.
	f.changeTest(name, func(t *test) {
		result.ID = t.idOf(step)
		t.steps, t.played = append(t.steps, result), append(t.played, step)
	})
}

func (f *follower) FlowEnded(flow runner.FlowResult) {
	for _, outcome := range results.Flatten(flow) {
		f.change(func() {
			t := f.known[outcome.Name()]
			if t == nil {
				if outcome.Status == runner.Failed {
					f.trouble = problemOf(flow)
				}
				return
			}
			began := t.Status == running
			t.Revision = f.revision
			t.conclude(outcome)
			t.expire(f.suite)
			switch {
			case t.partial && outcome.OK() && f.run.Err() == nil:
				t.Status, t.Headline = queued, "To run again from the top"
			case t.partial && outcome.OK(), !began && outcome.Status == runner.Interrupted:
				t.Status, t.Headline, t.reason = idle, "", ""
			}
		})
	}
}

func (f *follower) Visit(ctx context.Context, at *runner.Pause) runner.Resume {
	var wanted bool
	f.read(func() {
		t := f.known[at.Test]
		isMarked := slices.ContainsFunc(f.breakpoints, func(p breakpoint) bool { return t != nil && p.isAt(f.placeOf(t, at.Step)) })
		// A failure does not wait for its turn: its worker has other tests to run.
		wanted = t != nil && (at.Failed && (f.pauseOnFailure || t.stepping) && f.paused == nil || !at.Failed && (t.stepping || isMarked))
	})
	if !wanted || f.run.Err() != nil {
		return runner.Resume{}
	}
	select {
	case f.turn <- struct{}{}:
		defer func() { <-f.turn }()
	case <-f.run.Done():
		return runner.Resume{}
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(f.run, cancel)()
	p := &pause{Pause: at, vars: at.Vars(), work: make(chan func(context.Context) *runner.Resume), ended: make(chan struct{})}
	f.changeTest(at.Test, func(*test) { p.id, f.paused = f.revision, p })
	defer close(p.ended)
	defer f.changeTest(at.Test, func(*test) { f.paused = nil })
	for {
		select {
		case work := <-p.work:
			if resume := work(ctx); resume != nil {
				return *resume
			}
		case <-ctx.Done():
			return runner.Resume{}
		}
	}
}

func (b *board) pausedNow() (p *pause) {
	b.read(func() { p = b.paused })
	return p
}

// pausedAt returns the pause that the page has in view.
func (b *board) pausedAt(id int) (*pause, error) {
	if p := b.pausedNow(); p != nil && p.id == id {
		return p, nil
	}
	return nil, errNotPaused
}

// do waits until the paused test has done some work.
func (p *pause) do(work func(context.Context)) error {
	done := make(chan struct{})
	select {
	case p.work <- func(ctx context.Context) *runner.Resume { work(ctx); close(done); return nil }:
		<-done
		return nil
	case <-p.ended:
		return errNotPaused
	}
}

func (p *pause) resume(how runner.Resume) {
	select {
	case p.work <- func(context.Context) *runner.Resume { return &how }:
		<-p.ended
	case <-p.ended:
	}
}

// ranBy returns the suite that a test's flow is from.
func (b *board) ranBy(name runner.Test) (s *suite) {
	b.read(func() { s = b.known[name].ran })
	return s
}

// goOn runs the step, as the file now has it. With stepping the test pauses again after it.
func (w *workbench) goOn(p *pause, stepping bool) {
	w.changeTest(p.Test, func(t *test) { t.stepping, t.partial = stepping, t.partial || p.Failed })
	if w.ranBy(p.Test).editionOf(p.Test).Same(w.current.editionOf(p.Test)) {
		p.resume(runner.Resume{Again: true})
	} else if !w.resumeEdited(p) {
		w.restart(p.Test)
	}
}

// giveUp lets the failure stand.
func (w *workbench) giveUp(p *pause) {
	w.changeTest(p.Test, func(t *test) { t.stepping = false })
	p.resume(runner.Resume{})
}

// resumeEdited has a paused test go on from its first edited step, and reports whether it could.
func (w *workbench) resumeEdited(p *pause) bool {
	before, now := w.ranBy(p.Test).editionOf(p.Test), w.current.editionOf(p.Test)
	if p.Top < 0 || now.Flow == nil || w.outdated {
		return false
	}
	from := now.ResumeAt(before, p.Top)
	if from > 0 {
		w.jump(p, from)
	}
	return from > 0
}

func (w *workbench) jump(p *pause, from int) {
	w.changeTest(p.Test, func(t *test) { t.ran, t.partial = w.current, true })
	p.resume(runner.Resume{Flow: w.current.editionOf(p.Test).Flow, From: from})
}

// restart runs a test from the top, and with it those that the run under way has not finished.
func (w *workbench) restart(name runner.Test) {
	w.run(w.choose(func(t *test) bool {
		return t.name == name || t.Status == queued || t.Status == running || w.next[t.name]
	}))
}
