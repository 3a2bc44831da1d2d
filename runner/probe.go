package runner

import (
	"context"
	"maps"

	"github.com/flowctl/flowctl/internal/wire"
	"github.com/flowctl/flowctl/schema"
)

// Probe is Step for a caller that polls. A failure gathers no evidence, and the step does not count
// as an action, so request, dialog, console and download expectations still see what came before it.
func (t *Tab) Probe(ctx context.Context, step *schema.Step) (StepResult, any) {
	page := t.player.pages[mainUser]
	session, oldDownloads := page.session, page.oldDownloads
	defer func() { page.session, page.oldDownloads = session, oldDownloads }()
	page.session = onlooker{session}
	return t.Step(ctx, step)
}

// onlooker is a session whose commands leave no mark.
type onlooker struct{ wire.Session }

func (o onlooker) Do(ctx context.Context, command wire.Command) (wire.Reply, error) {
	if command.Action == "evidence" {
		return wire.Reply{}, nil
	}
	command.Begins = false
	return o.Session.Do(ctx, command)
}

// Define adds to the vars that the scripts of later steps see.
func (t *Tab) Define(vars map[string]any) { maps.Copy(t.scope.vars, vars) }

// Redact masks the secrets that the tab has seen, in text that did not come from a result.
func (t *Tab) Redact(text string) string { return t.env.secrets.maskerFor(nil)(text) }
