package runner

import (
	"context"
	"slices"

	"github.com/flowctl/flowctl/internal/jsonvalue"
	"github.com/flowctl/flowctl/schema"
)

// Debugger follows the tests of a run, but not its setup, teardown and login flows. Several workers may call it at once.
//
// Deprecated: It is only for flowctl itself, and may change.
type Debugger interface {
	// StepEnded hears of each step that has none inside, with its trace.
	StepEnded(Test, *schema.Step, StepResult)
	// Visit is called before each step, and after one that would end its test. Until it returns the test's clocks stand still.
	Visit(context.Context, *Pause) Resume
}

// Pause is a test that stands before a step. Call its methods one at a time, during Visit.
//
// Deprecated: It is only for flowctl itself, and may change.
type Pause struct {
	Test Test
	Step *schema.Step
	// Top is the index of the flow's own step that Step is, or is inside. It is -1 in the teardown.
	Top int
	// Failed is set if the step has just been run, and has failed.
	Failed bool

	debug *debugging
	scope *scope
}

// Resume says how a test goes on. With the zero value a failure stands, and otherwise the step runs.
//
// Deprecated: It is only for flowctl itself, and may change.
type Resume struct {
	// Again runs a step that has failed once more.
	Again bool
	// Flow, if set, is a new version, which goes on from its step with the index From. Top must not be -1.
	Flow *schema.Flow
	From int
}

// debugging is one test under a Debugger.
type debugging struct {
	*test
	top int
	// page is where the last step ran.
	page *page
	// trying is set while a step runs that is none of the flow's.
	trying bool
	// edit waits for the steps under way to end.
	edit *Resume
}

func (t *test) attachDebugger() {
	if t.options.Debugger != nil && t.main {
		// Any step may yet be tried.
		t.player.watch.requests, t.player.watch.console, t.player.watch.logs = true, true, true
		t.player.debug = &debugging{test: t}
	}
}

func (d *debugging) play(ctx context.Context, scope *scope, step *schema.Step, at position) *stepRecord {
	if d.trying || d.edit != nil {
		return d.player.playStep(ctx, scope, step, at)
	}
	if i := slices.Index(d.flow.Steps, step); i >= 0 {
		d.top = i
	}
	var failed *stepRecord
	for {
		pause := &Pause{Test: d.testOf(d.row), Step: step, Top: d.top, Failed: failed != nil, debug: d, scope: scope}
		if at.phase != "" {
			pause.Top = -1
		}
		run := d.player.clock.pause()
		resume := d.options.Debugger.Visit(ctx, pause)
		run()
		if resume.Flow != nil {
			d.edit = &resume
			f := failf("the flow was edited")
			f.final = true
			return &stepRecord{StepResult: StepResult{ID: step.ID, Do: step.Do, Line: step.Line}, step: step, failure: f, stops: true}
		}
		if failed != nil && !resume.Again {
			return failed
		}
		record := d.player.playStep(ctx, scope, step, at)
		if len(record.steps) == 0 || record.failure != nil && record.failure.inner == nil {
			d.options.Debugger.StepEnded(pause.Test, step, d.resultOf(ctx, record))
		}
		if f := record.failure; !record.stops || f.inner != nil || f.final || f.interrupted || ctx.Err() != nil || d.player.retrying > 0 {
			return record
		}
		failed = record
	}
}

// followEdits plays each new version of the flow in turn. It accepts nil.
func (d *debugging) followEdits(ctx context.Context, record *testRecord) {
	for d != nil && d.edit != nil {
		edit := d.edit
		d.flow, d.root.flow, d.edit = edit.Flow, edit.Flow, nil
		d.root.hideEnv()
		d.root.hideVars()
		before := record.steps[:len(record.steps)-1]
		record.steps, record.failure = d.player.playSteps(ctx, d.root, edit.Flow.Steps[edit.From:], "")
		record.steps = slices.Concat(before, record.steps)
	}
}

// resultOf gives a step its trace at once. That stays in the browser too, for the test's result.
func (d *debugging) resultOf(ctx context.Context, record *stepRecord) StepResult {
	defer d.player.clock.pause()()
	result := record.result(d.secrets)
	if trace := record.Trace; trace != nil {
		d.page = trace.awaits
		if traces, f := d.takeTraces(ctx, d.page, keys{"marks": []int{trace.mark}, "reader": "steps"}, 1); f == nil {
			result.Trace = traces[0]
		}
	}
	return result
}

// Try runs a step in the paused one's place, with its vars and its user.
func (p *Pause) Try(ctx context.Context, step *schema.Step) StepResult {
	d := p.debug
	d.trying = true
	defer func() { d.trying = false }()
	return d.resultOf(ctx, d.player.playStep(ctx, p.scope, step, position{}))
}

// Look returns the page as it is now, or nil. It leaves out what the reader of that name has been given.
func (p *Pause) Look(ctx context.Context, reader string) *Trace {
	d := p.debug
	if d.page == nil {
		return nil
	}
	traces, f := d.takeTraces(ctx, d.page, keys{"now": true, "reader": "look " + reader}, 1)
	if f != nil {
		return nil
	}
	return traces[0]
}

// Vars returns those that the step can use, masked, as JSON.
func (p *Pause) Vars() map[string]string {
	mask, vars := p.scope.secrets.maskerFor(p.scope.shortVarSecrets()), map[string]string{}
	for name, value := range p.scope.vars {
		vars[name] = clip(mask(jsonvalue.Literal(jsonvalue.MapText(value, mask))), maxTraceText)
	}
	return vars
}
