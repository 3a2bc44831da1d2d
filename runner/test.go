package runner

import (
	"context"
	"errors"
	"time"

	"github.com/flowctl/flowctl/internal/wire"
)

// openLimit covers starting a browser on a busy machine.
const openLimit = 2 * time.Minute

// test is one flow or row on sessions of its own.
type test struct {
	*run
	entry
	state       *projectRun
	watch       needs
	row, worker int
	// attempt counts the earlier tries.
	attempt int
	// once leaves retries to the caller.
	once bool
	// ready tells the queue that the logins are done.
	ready func()
	// onStep is nil in a login.
	onStep func(StepResult)

	root   *scope
	player *player
}

func (t *test) browserError() error { return t.state.host.lost() }

// start runs the test, unless the run is over.
func (t *test) start(ctx context.Context) *testRecord {
	switch {
	case errors.Is(context.Cause(ctx), errFailedFast):
		return &testRecord{row: t.row, status: Interrupted, reason: "not started: " + errFailedFast.Error()}
	case ctx.Err() != nil:
		return &testRecord{row: t.row, status: Interrupted, reason: "not started: the run was interrupted"}
	case t.browserError() != nil:
		return &testRecord{row: t.row, status: Interrupted, reason: "not started: " + wire.ErrBrowserGone.Error()}
	}
	t.announce(t)
	t.onStep = t.options.OnStepEnd
	return t.playAndRetry(ctx)
}

// play runs the test. If its steps pass, beforeTeardown is called with the main page.
func (t *test) play(ctx context.Context, beforeTeardown func(context.Context, *page) *failure) *testRecord {
	record := &testRecord{row: t.row}
	var err error
	if t.root, err = t.scopeOf(t.entry, t.row, t.worker, t.state.shared); err != nil {
		record.failure = failureOf(err)
		return record.conclude()
	}
	if record.name = t.root.rowName; t.shares {
		record.saved = t.root.saved
	}
	// Every login comes first, so that none runs on this flow's time or holds up other workers for long.
	signedIn := true
	for _, flow := range t.flow.Logins() {
		signedIn = t.signIn(ctx, flow).record.status == Passed && signedIn
	}
	// A retry runs a failed login again, and needs its locks for that.
	if signedIn || t.attempt >= t.retries() {
		t.ready()
	}

	t.player = newPlayer(t.fileName(t.row), t.watch)
	t.player.join, t.player.onStep = t.join, t.onStep
	t.attachDebugger()
	paused := false
	t.player.playFlow(ctx, t.root, t.firstStep, record, stages{
		setUp: func(ctx context.Context) bool { return t.joinFirst(ctx, record) },
		afterSteps: func(ctx context.Context) bool {
			paused = t.options.Hold.take(t, record)
			if !paused && beforeTeardown != nil && record.conclude().status == Passed {
				record.failure = beforeTeardown(ctx, t.player.pages[mainUser])
			}
			return !paused
		},
		flush: t.options.FlushConsole,
	})
	t.keepForReports(ctx, record)
	if t.options.OnSaved != nil {
		t.options.OnSaved(t.root.saved)
	}
	if !paused {
		t.release(record.status == Passed)
	}
	return record
}

// joinFirst opens the main user's session, and reports whether it could.
func (t *test) joinFirst(ctx context.Context, record *testRecord) bool {
	auth := &stepRecord{StepResult: StepResult{ID: "auth", Do: "auth", Line: t.flow.Position("auth").Line, Row: t.row, URL: "about:blank"}}
	f := t.join(ctx, mainUser, auth)
	if f == nil || f.inner == nil {
		record.failure = f
	} else {
		// As a step, the login's failure brings its own steps and its picture to the report.
		auth.failure, record.steps = f, []*stepRecord{auth}
	}
	return f == nil
}

func (t *test) release(healthy bool) {
	for _, page := range t.player.pages {
		page.session.Release(healthy && page.lost == nil)
	}
}

// join opens a session for a user, signed in and with the flow's emulation.
func (t *test) join(ctx context.Context, user string, record *stepRecord) *failure {
	loginFlow, ownEmulation, place := t.flow.Auth, keys(nil), t.flow.Position("auth")
	if user != mainUser {
		loginFlow, ownEmulation, place = t.flow.Users[user], t.root.own.UserEmulate[user], t.flow.Position("users", user)
	}
	state, f := t.signIn(ctx, loginFlow).stateFor(record)
	if f != nil {
		f.place = place
		return f
	}
	session, f := t.open(ctx)
	if f != nil {
		return f
	}
	if f := t.player.addPage(ctx, t.options, user, session, state); f != nil {
		return f
	}
	if f := t.stress(ctx, user); f != nil {
		return f
	}
	if f := t.player.emulate(ctx, t.root, user, t.root.own.Emulate); f != nil {
		f.place = t.flow.Position("emulate")
		return f
	}
	if f = t.player.emulate(ctx, t.root, user, ownEmulation); f != nil {
		f.place = place
	}
	return f
}

func (t *test) open(ctx context.Context) (wire.Session, *failure) {
	defer t.player.clock.pause()()
	limited, cancel := context.WithTimeout(ctx, openLimit)
	defer cancel()
	session, err := t.state.host.Open(wire.ForFlow(limited, t.flow.File, t.flow.Name))
	switch {
	case err == nil:
		return session, nil
	case ctx.Err() != nil:
		return nil, ended(ctx)
	case errors.Is(err, wire.ErrBrowserGone):
		t.state.host.broken.CompareAndSwap(nil, &err)
	case limited.Err() != nil:
		return nil, failf("no tab could be opened: the browser gave none within %v", openLimit)
	}
	return nil, failf("no tab could be opened: %s", explain(err))
}
