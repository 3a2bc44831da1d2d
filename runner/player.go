package runner

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/flowctl/flowctl/internal/jsonvalue"
	"github.com/flowctl/flowctl/internal/wire"
	"github.com/flowctl/flowctl/schema"
)

const (
	teardownPhase = "teardown"
	teardownLimit = 30 * time.Second
	// mainUser is who runs the steps that have no as key.
	mainUser = ""
)

// player runs steps on the sessions it is given. It knows nothing of workers, and releases no session.
type player struct {
	// name starts the names of the files that it saves.
	name  string
	watch needs
	clock *stopwatch
	pages map[string]*page
	// users holds the keys of pages, in the order they came.
	users []string
	// join gives a user's first step its page, by calling addPage. The record is that step's.
	join func(ctx context.Context, user string, record *stepRecord) *failure
	// onStep, if set, hears of the steps that are not inside a subflow or a block.
	onStep func(StepResult)
	// probing is set while a step only looks: it writes no baseline, and leaves the faults of fail_on to a later step.
	probing bool
	// deferred holds what waits for the end of the test, the latest last.
	deferred []deferred
	// debug is set in a test that has a Debugger.
	debug *debugging
	// retrying counts the steps under way that would be tried again.
	retrying int
	// shortSecrets holds those of all its traced steps.
	shortSecrets []string
}

func newPlayer(name string, watch needs) *player {
	return &player{name: name, watch: watch, clock: newStopwatch(), pages: map[string]*page{}}
}

// addPage configures a user's session and gives it the state of a login, if there is one.
func (p *player) addPage(ctx context.Context, options Options, user string, session wire.Session, state any) *failure {
	page := newPage(session)
	p.pages[user], p.users = page, append(p.users, user)
	f := p.configure(ctx, options, page)
	if f == nil && user == mainUser && slices.Contains(p.watch.locks, clipboardLock) {
		_, f = page.do(ctx, wire.Command{Action: "clipboard_clear"}, 0)
	}
	if f == nil && state != nil {
		_, f = page.do(ctx, wire.Command{Action: "state_load", Args: keys{"state": state}, MaxMS: longWaitMS}, 0)
	}
	if f != nil && page.lost == nil {
		// Later steps must not run as a user who was never signed in.
		f.final = true
		page.lost = new(*f)
	}
	return f
}

func (p *player) configure(ctx context.Context, options Options, page *page) *failure {
	args := keys{
		"testid_attribute": cmp.Or(options.TestIDAttribute, "data-testid"),
		"requests":         p.watch.requests, "console": p.watch.console, "faults": append([]string{}, p.watch.faults...),
	}
	if options.traces() {
		args["trace"] = true
	}
	reply, f := page.do(ctx, wire.Command{Action: "configure", Args: args}, 0)
	f = cmp.Or(f, requireCapabilities(p.watch.steps, reply))
	if f == nil && p.watch.logs {
		_, f = page.do(ctx, wire.Command{Action: "watch"}, 0)
	}
	return f
}

func (p *player) pageOf(ctx context.Context, user string, record *stepRecord) (*page, *failure) {
	if p.pages[user] == nil {
		if p.join == nil {
			return nil, failf("as needs a browser that flowctl started")
		}
		if f := p.join(ctx, user, record); f != nil {
			f.final = true
			return nil, f
		}
	}
	return p.pages[user], nil
}

// emulate applies an emulate key that is not a step's.
func (p *player) emulate(ctx context.Context, scope *scope, user string, settings keys) *failure {
	if len(settings) == 0 {
		return nil
	}
	scope.secrets.addCredentials(settings)
	page := p.pages[user]
	args, f := page.emulate(settings)
	if f == nil {
		_, f = page.do(ctx, wire.Command{Action: "emulate", Args: args, MaxMS: defaultWaitMS}, 0)
	}
	return f
}

// stages is what differs between the ways to play a flow: as a test, on a Tab, or on from a failure.
type stages struct {
	// setUp readies the pages, and reports whether the steps can run. If not, it has put the cause in the record.
	setUp func(context.Context) bool
	// afterSteps, if set, reports whether the teardown is to run now.
	afterSteps func(context.Context) bool
	// flush writes the last line to the page's console, since no later step will carry it there.
	flush bool
}

// playFlow plays the flow of root from the step with an index, within its time limit, and concludes the record.
func (p *player) playFlow(ctx context.Context, root *scope, firstStep int, record *testRecord, s stages) {
	ctx, stop := p.clock.withLimit(ctx, "the flow", root.timeout())
	defer stop()
	defer func() { record.conclude().ms = p.clock.elapsed().Milliseconds() }()
	if !s.setUp(ctx) {
		return
	}
	record.steps, record.failure = p.playSteps(ctx, root, root.flow.Steps[firstStep:], "")
	p.debug.followEdits(ctx, record)
	if s.afterSteps != nil && !s.afterSteps(ctx) {
		return
	}
	teardown, cut := p.playEnding(ctx, root)
	record.steps, record.failure = append(record.steps, teardown...), cmp.Or(record.failure, cut)
	if s.flush {
		_, _ = p.pages[mainUser].do(ctx, wire.Command{Action: "flush"}, 0) // The outcome does not depend on it.
	}
}

// playSteps returns the steps that ran. If ctx ended between two of them, cut says why.
func (p *player) playSteps(ctx context.Context, scope *scope, steps []*schema.Step, phase string) (records []*stepRecord, cut *failure) {
	play := p.playStep
	if p.debug != nil {
		play = p.debug.play
	}
	for i, step := range steps {
		if ctx.Err() != nil {
			return records, ended(ctx)
		}
		outermost := !scope.inBlock && scope.caller.flow == nil
		record := play(ctx, scope, step, position{phase: phase, later: steps[i+1:], last: outermost && i == len(steps)-1})
		records = append(records, record)
		if p.onStep != nil && outermost {
			p.onStep(record.result(scope.secrets))
		}
		if record.stops || record.failure != nil && ctx.Err() != nil {
			break
		}
	}
	return records, nil
}

// playTeardown runs the flow's teardown on time of its own, whatever has become of ctx.
func (p *player) playTeardown(ctx context.Context, scope *scope) ([]*stepRecord, *failure) {
	ctx, cancel := p.clock.withLimit(context.WithoutCancel(ctx), "the teardown", teardownLimit)
	defer cancel()
	return p.playSteps(ctx, scope, scope.flow.Teardown, teardownPhase)
}

// subflow is the flow action.
func (s *stepRun) subflow(ctx context.Context) (any, *failure) {
	flow := s.step.Subflow
	what := "subflow " + jsonvalue.Literal(flow.Name)
	scope, err := s.scope.enter(flow, s.args.child("vars"), 0)
	if err != nil {
		return nil, failureOf(err)
	}
	s.hideIn(scope, flow.Secrets)
	s.doubtShadowing(scope, s.args.child("vars"))
	scope.markSecret(s.record.shortSecrets)
	scope.dialog = s.dialog()
	if s.control.has("as") {
		scope.user = s.control.text("as")
	}
	if f := s.player.emulate(ctx, scope, scope.user, scope.own.Emulate); f != nil {
		f.place = flow.Position("emulate")
		return nil, f
	}
	if scope.own.TimeoutMS != nil {
		var cancel func()
		ctx, cancel = s.player.clock.withLimit(ctx, what, millis(*scope.own.TimeoutMS))
		defer cancel()
	}
	steps, cut := s.player.playSteps(ctx, scope, flow.Steps, s.record.Phase)
	teardown, teardownCut := s.player.playTeardown(ctx, scope)
	return nil, cmp.Or(s.record.adopt(slices.Concat(steps, teardown), what), cut, teardownCut)
}
