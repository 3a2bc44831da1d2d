package runner

import (
	"context"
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
	page := t.player.pages[mainUser]
	session := page.session
	defer func() { page.session, t.player.probing = session, false }()
	page.session, t.player.probing = probeSession{session, property}, true
	return t.Step(ctx, step)
}

// probeSession is a session whose commands leave no mark.
type probeSession struct {
	wire.Session
	property string
}

func (s probeSession) Do(ctx context.Context, command wire.Command) (wire.Reply, error) {
	if command.Action == "evidence" {
		return wire.Reply{}, nil
	}
	if command.Action == "read" && s.property != "" {
		command.Args = jsonvalue.Merged(command.Args, keys{"css": s.property})
	}
	command.Begins = false
	return s.Session.Do(ctx, command)
}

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
