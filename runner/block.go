package runner

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/flowctl/flowctl/schema"
)

// block runs the steps inside a step that has no action.
func (s *stepRun) block(ctx context.Context) (any, *failure) {
	s.record.steps, s.carriedOn = nil, false
	switch {
	case s.takesElse:
		return nil, s.playInside(ctx, s.record, s.blockScope(), s.step.Else, "the block's else")
	case s.step.Has("for_each"):
		return nil, s.forEach(ctx)
	case s.step.Has("while"):
		return nil, s.while(ctx)
	}
	return nil, s.playInside(ctx, s.record, s.blockScope(), s.step.Steps, "the block")
}

// blockScope returns the scope of the steps inside, for one time through them.
func (s *stepRun) blockScope() *scope {
	inner := s.scope.nested()
	inner.autoWaitMS, inner.maxWaitMS = s.control.number("auto_wait_ms", inner.autoWaitMS), s.control.number("max_wait_ms", inner.maxWaitMS)
	inner.dialog = s.dialog()
	if s.control.has("as") {
		inner.user = s.control.text("as")
	}
	if own := s.args.only("within", "frame"); len(own) > 0 {
		inner.area = inner.area.narrow(own)
	}
	return inner
}

// nested returns a scope in the same flow, with vars of its own.
func (s *scope) nested() *scope {
	inner := s.child("")
	inner.vars, inner.secretVars, inner.inBlock = maps.Clone(s.vars), slices.Clip(s.secretVars), true
	return inner
}

// playInside plays steps and nests them in a record.
func (s *stepRun) playInside(ctx context.Context, record *stepRecord, inner *scope, steps []*schema.Step, what string) *failure {
	played, cut := s.player.playSteps(ctx, inner, steps, s.record.Phase)
	s.carriedOn = cut == nil && !slices.ContainsFunc(played, func(step *stepRecord) bool { return step.stops })
	return cmp.Or(record.adopt(played, what), cut)
}
