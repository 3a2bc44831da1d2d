package runner

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/flowctl/flowctl/internal/jsonvalue"
	"github.com/flowctl/flowctl/internal/wire"
	"github.com/flowctl/flowctl/schema"
)

// Tab runs single steps, and flows, on a session that outlives them. It never resets or releases
// the session. A secret that one call sees is masked in all later ones. Calls must not overlap.
type Tab struct {
	env    *environment
	scope  *scope
	player *player
	// configured is unset while the session has a flow's settings, or none.
	configured bool
	// traced holds the steps whose traces nobody has taken. ownSteps counts those that belonged to no flow.
	traced   *[]*stepRecord
	ownSteps int
}

// NewTab takes a session from Browser.Open. Of the options, those about scheduling do not apply.
func NewTab(session wire.Session, options Options) (*Tab, error) {
	env, err := newEnvironment(options)
	if err != nil {
		return nil, err
	}
	// Any later step may expect a request or a console line.
	t := &Tab{env: env, scope: env.newScope(""), player: newPlayer("page", needs{requests: true, console: true}), traced: new([]*stepRecord)}
	t.scope.vars = env.givenVars(&Project{}, nil)
	t.player.pages[mainUser], t.player.users = newPage(session), []string{mainUser}
	return t, nil
}

// Close frees what http steps have kept open.
func (t *Tab) Close() { t.env.api.Close() }

// Unsettle tells the tab that something else has run on its session, and has lifted the emulation there.
//
// Deprecated: It is only for flowctl itself, and may change.
func (t *Tab) Unsettle() {
	t.configured = false
	t.player.pages[mainUser].emulation = keys{}
}

// SetBaseURL replaces the base URL of later steps.
//
// Deprecated: It is only for flowctl itself, and may change.
func (t *Tab) SetBaseURL(address string) { t.scope.baseURL = address }

// Step runs a step from schema.NewStep. It also returns the action's result, which is not masked.
func (t *Tab) Step(ctx context.Context, step *schema.Step) (StepResult, any) {
	return t.step(ctx, step, false)
}

// LastStep is Step for when no other follows: under fail_on it also waits for the page's loads, as a flow's last step does.
func (t *Tab) LastStep(ctx context.Context, step *schema.Step) (StepResult, any) {
	return t.step(ctx, step, true)
}

func (t *Tab) step(ctx context.Context, step *schema.Step, last bool) (StepResult, any) {
	page := t.player.pages[mainUser]
	page.lost = nil
	if !t.configured {
		// If this fails so does the step, with the same cause.
		t.configured = t.player.configure(ctx, t.env.options, page) == nil
	}
	record := t.player.playStep(ctx, t.scope, step, position{last: last})
	// A subflow that is a step of its own is a whole test.
	if len(t.player.deferred) > 0 {
		played, cut := t.player.playDeferred(ctx)
		if f := cmp.Or(record.adopt(append(record.steps, played...), "the subflow"), cut); record.OK && f != nil {
			record.OK, record.failure = false, f
		}
	}
	t.remember(true, record)
	return record.result(t.env.secrets), record.value
}

// Flow runs a flow's rows one after another, and also returns what they saved. vars rank above Options.Vars.
// The error is a schema.Diagnostics, and then nothing ran.
func (t *Tab) Flow(ctx context.Context, flow *schema.Flow, vars map[string]any) (FlowResult, map[string]any, error) {
	env := new(*t.env)
	env.options.Vars = jsonvalue.Merged(env.options.Vars, vars)
	e := newEntry(flow, &Project{}, env.options.FromStep)
	e.engine = env.options.Engine
	reason, skipped := e.skips()
	if err := slices.Concat(CheckForTab(flow), env.check(plan{main: []entry{e}})).Err(); err != nil {
		return FlowResult{}, nil, err
	}
	record, saved := &flowRecord{entry: e}, map[string]any{}
	for _, row := range e.rows() {
		test := &testRecord{status: Skipped, reason: reason}
		if !skipped {
			test = t.playRow(ctx, env, e, row)
		}
		record.tests = append(record.tests, test)
		maps.Copy(saved, test.saved)
	}
	return record.result(env), saved, nil
}

func (t *Tab) playRow(ctx context.Context, env *environment, e entry, row int) *testRecord {
	record := &testRecord{row: row}
	root, err := env.scopeOf(e, row, 0, nil)
	if err != nil {
		record.failure = failureOf(err)
		return record.conclude()
	}
	record.saved, record.name, t.configured = root.saved, root.rowName, false
	p := newPlayer(e.fileName(row), needsOf(e.flow))
	p.watch.steps = p.watch.steps[e.firstStep:]
	t.passOn(root, &p.watch)
	p.pages, p.users, p.onStep = t.player.pages, t.player.users, env.options.OnStepEnd
	page := p.pages[mainUser]
	page.lost = nil
	p.playFlow(ctx, root, e.firstStep, record, stages{flush: true, setUp: func(ctx context.Context) bool {
		if record.failure = p.configure(ctx, env.options, page); record.failure == nil {
			record.failure = p.emulate(ctx, root, mainUser, root.own.Emulate)
		}
		return record.failure == nil
	}})
	if env.options.traces() {
		addSources(e.flow, record.steps, env.secrets)
		t.player.shortSecrets = append(t.player.shortSecrets, p.shortSecrets...)
		t.remember(false, record.steps...)
	}
	return record
}

// CheckForTab returns what Tab.Flow refuses beyond what Check does: the keys that would replace or add to a tab's cookies.
//
// Deprecated: It is only for flowctl itself, and may change.
func CheckForTab(flow *schema.Flow) schema.Diagnostics {
	var problems schema.Diagnostics
	refuse := func(place schema.Position, key string) {
		problems = append(problems, schema.Diagnostic{
			Position: place, Message: key + " cannot be used in an existing tab", Fix: "run the flow in a fresh tab",
		})
	}
	if flow.Auth != nil {
		refuse(flow.Position("auth"), "auth")
	}
	for _, f := range flow.WithSubflows() {
		for _, step := range f.AllSteps() {
			if step.Has("as") {
				refuse(step.Position("as"), "as")
			}
		}
	}
	return problems
}

// Both were released as comparable, so they keep slices and maps behind pointers.
var _, _ = map[Tab]bool{}, map[Suite]bool{}
