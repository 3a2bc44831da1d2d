package runner

import "context"

// Trace is what a traced run keeps of a step.
type Trace struct{}

func (t *Trace) masked(func(string) string) *Trace { return t }

func (s *stepRun) recordTrace(context.Context) {}
