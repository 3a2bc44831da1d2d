package runner

import (
	"context"
	"fmt"
)

// maxTabTrace is how many of its latest steps a traced Tab keeps.
const maxTabTrace = 2000

// SetName starts the names of the files that later steps save.
//
// Deprecated: It is only for flowctl itself, and may change.
func (t *Tab) SetName(name string) { t.player.name = name }

// remember keeps steps for Traced. Those that belong to no flow are numbered, as each calls itself the first.
func (t *Tab) remember(ownStep bool, records ...*stepRecord) {
	if !t.env.options.traces() || t.player.probing {
		return
	}
	if ownStep {
		t.ownSteps++
		records[0].ID = fmt.Sprintf("call%d", t.ownSteps)
	}
	*t.traced = append(*t.traced, records...)
	*t.traced = (*t.traced)[max(len(*t.traced)-maxTabTrace, 0):]
}

// Traced returns the steps since it was last called, with their traces. It needs Options.Trace.
//
// Deprecated: It is only for flowctl itself, and may change.
func (t *Tab) Traced(ctx context.Context) []StepResult {
	records := *t.traced
	*t.traced = nil
	(&test{run: &run{environment: t.env}, player: t.player}).keepTraces(ctx, records, true)
	steps := make([]StepResult, len(records))
	for i, record := range records {
		steps[i] = record.result(t.env.secrets)
	}
	return steps
}
