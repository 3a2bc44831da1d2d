package runner

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/flowctl/flowctl/internal/jsonvalue"
	"github.com/flowctl/flowctl/internal/wire"
	"github.com/flowctl/flowctl/schema"
)

// Probe is Step for a caller that polls. A failure gathers no evidence, and the step does not count
// as an action, so request, dialog, console and download expectations still see what came before it.
//
// Deprecated: It is only for flowctl itself, and may change.
func (t *Tab) Probe(ctx context.Context, step *schema.Step) (StepResult, any) {
	return t.ProbeStyle(ctx, step, "")
}

// ProbeStyle is Probe for a read step that is to give a computed style, which no flow key asks for.
//
// Deprecated: It is only for flowctl itself, and may change.
func (t *Tab) ProbeStyle(ctx context.Context, step *schema.Step, property string) (StepResult, any) {
	return t.probe(ctx, step, probeSession{property: property})
}

// Query is Probe for a read step that is to give its target's count, visible, texts or table, without waiting for a match.
//
// Deprecated: It is only for flowctl itself, and may change.
func (t *Tab) Query(ctx context.Context, step *schema.Step, what string) (StepResult, any) {
	return t.probe(ctx, step, probeSession{query: what})
}

func (t *Tab) probe(ctx context.Context, step *schema.Step, probing probeSession) (StepResult, any) {
	page := t.player.pages[mainUser]
	session := page.session
	defer func() { page.session, t.player.probing = session, false }()
	probing.Session = session
	page.session, t.player.probing = probing, true
	return t.Step(ctx, step)
}

// probeSession is a session whose commands leave no mark.
type probeSession struct {
	wire.Session
	property, query string
}

func (s probeSession) Do(ctx context.Context, command wire.Command) (wire.Reply, error) {
	if command.Action == "evidence" {
		return wire.Reply{}, nil
	}
	if command.Action == "read" && s.property != "" {
		command.Args = jsonvalue.Merged(command.Args, keys{"css": s.property})
	}
	if command.Action == "read" && s.query != "" {
		command.Action, command.Args = "query", keys{"what": s.query}
	}
	command.Begins = false
	return s.Session.Do(ctx, command)
}

// Hear takes the reply to a command that was sent past the tab, so that a later step is told of its faults.
//
// Deprecated: It is only for flowctl itself, and may change.
func (t *Tab) Hear(reply wire.Reply) { t.player.pages[mainUser].absorb("", reply) }

// Define adds to the vars that the scripts of later steps see.
func (t *Tab) Define(vars map[string]any) { maps.Copy(t.scope.vars, vars) }

// Redact masks the secrets that the tab has seen, in text that did not come from a result.
func (t *Tab) Redact(text string) string { return t.env.secrets.maskerFor(nil)(text) }

// Adopt applies a flow's settings to later steps. Later flows inherit Dismiss, FailOn, Ignore and Strict, as subflows would.
//
// Deprecated: It is only for flowctl itself, and may change.
func (t *Tab) Adopt(settings schema.Settings) error {
	t.scope.own = settings
	err := t.scope.applySettings()
	t.player.watch.faults, t.configured = faultKinds(t.scope.failOn), false
	return err
}

// Begin gives later steps the vars, settings and emulation of a flow, without running its steps.
//
// Deprecated: It is only for flowctl itself, and may change.
func (t *Tab) Begin(ctx context.Context, flow *schema.Flow) (schema.Settings, error) {
	root, err := t.env.scopeOf(entry{flow: flow, project: &Project{}, engine: t.env.options.Engine}, 0, 0, nil)
	if err != nil {
		return schema.Settings{}, err
	}
	t.scope.vars, t.scope.secretVars, t.scope.rules = root.vars, root.secretVars, root.rules
	t.player.watch.faults = faultKinds(root.failOn)
	f := t.player.configure(ctx, t.env.options, t.player.pages[mainUser])
	if t.configured = f == nil; t.configured {
		f = t.player.emulate(ctx, root, mainUser, root.own.Emulate)
	}
	if f != nil {
		return root.own, errors.New(f.render(t.env.secrets.maskerFor(nil)))
	}
	return root.own, nil
}

// passOn gives a flow the settings that the tab has adopted.
func (t *Tab) passOn(root *scope, watch *needs) {
	root.dismiss = slices.Concat(t.scope.dismiss, root.dismiss)
	root.failOn = slices.Concat(t.scope.failOn, root.failOn)
	root.ignore = slices.Concat(t.scope.ignore, root.ignore)
	watch.faults = slices.Concat(faultKinds(t.scope.failOn), watch.faults)
	if root.own.Strict == nil {
		root.strict = t.scope.strict
	}
}
