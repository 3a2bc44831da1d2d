package runner

import (
	"cmp"
	"context"
	"slices"
)

const maxDeferred = 10_000

// deferred is a defer step that waits for the end of its test, with the vars and user of its moment.
type deferred struct {
	run   *stepRun
	scope *scope
}

func (s *stepRun) postpone(context.Context) (any, *failure) {
	if s.scope.flow == nil {
		return nil, failf("defer needs a flow, at whose end its steps run")
	}
	if len(s.player.deferred) == maxDeferred {
		return nil, failf("the test defers more often than the limit of 10,000")
	}
	inner := s.blockScope()
	inner.area = nil
	s.player.deferred = append(s.player.deferred, deferred{s, inner})
	return nil, nil
}

// playEnding runs what a test has deferred, then its teardown, then what that has deferred.
func (p *player) playEnding(ctx context.Context, root *scope) ([]*stepRecord, *failure) {
	before, beforeCut := p.playDeferred(ctx)
	teardown, cut := p.playTeardown(ctx, root)
	after, afterCut := p.playDeferred(ctx)
	return slices.Concat(before, teardown, after), cmp.Or(beforeCut, cut, afterCut)
}

// playDeferred runs the latest first, on time of their own. A failure stops none of the others.
func (p *player) playDeferred(ctx context.Context) (records []*stepRecord, cut *failure) {
	ctx, cancel := p.clock.withLimit(context.WithoutCancel(ctx), "what was deferred", teardownLimit)
	defer cancel()
	for len(p.deferred) > 0 {
		if ctx.Err() != nil {
			p.deferred = nil
			return records, ended(ctx)
		}
		next := p.deferred[len(p.deferred)-1]
		p.deferred = p.deferred[:len(p.deferred)-1]
		s, step := next.run, next.run.step
		record := &stepRecord{StepResult: StepResult{ID: step.ID, Do: "deferred", Line: step.Line, Row: s.scope.row, Phase: teardownPhase}, step: step, args: s.record.args}
		started := p.clock.elapsed()
		played, cut := p.playSteps(ctx, next.scope, step.Steps, teardownPhase)
		if record.failure = cmp.Or(record.adopt(played, "the deferred block"), cut); record.failure != nil {
			record.failure.place = step.Position()
		}
		record.OK, record.URL, record.MS = record.failure == nil, s.page.url, (p.clock.elapsed() - started).Milliseconds()
		records = append(records, record)
		if p.onStep != nil {
			p.onStep(record.result(s.scope.secrets))
		}
	}
	return records, nil
}
