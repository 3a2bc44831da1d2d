package dsl

import (
	"context"

	"github.com/flowctl/flowctl/internal/wire"
	"github.com/flowctl/flowctl/runner"
)

// WarnOfChecks makes a new page answer its checks with the warnings that a function gives.
func WarnOfChecks(b *Browser, p *Page, warnings func() []string) {
	p.tab.Close()
	tab, err := runner.NewTab(warningSession{p.session, warnings}, b.settings.runner)
	p.ok(err)
	p.tab = tab
}

// ForgetDoubts keeps those of a test out of the suite's count.
func ForgetDoubts() { specDoubts.specs = nil }

type warningSession struct {
	wire.Session
	warnings func() []string
}

func (w warningSession) Do(ctx context.Context, command wire.Command) (wire.Reply, error) {
	reply, err := w.Session.Do(ctx, command)
	if command.Action == "expect" || command.Action == "condition" {
		reply.Warnings = append(reply.Warnings, w.warnings()...)
	}
	return reply, err
}
