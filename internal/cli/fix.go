package cli

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/flowctl/flowctl/internal/author/fix"
	"github.com/flowctl/flowctl/internal/diag"
	"github.com/flowctl/flowctl/internal/results"
	"github.com/flowctl/flowctl/project"
	"github.com/flowctl/flowctl/runner"
	"github.com/flowctl/flowctl/schema"
)

// maxFixes is how many locators of one flow may be rewritten at once.
const maxFixes = 5

// fixLocators is --fix. It needs the run's browser and servers, and leaves the run's result as it is.
func (r *run) fixLocators(ctx context.Context) {
	if r.result.OK || r.services.Browser == nil || ctx.Err() != nil {
		return
	}
	tried, fixed := map[runner.Test]bool{}, map[runner.Successor]bool{}
	for _, flow := range r.result.Flows {
		successor, id := successorIn(flow.Steps), runner.Test{File: flow.File, Flow: flow.Flow}
		if flow.Status != runner.Failed || successor == nil || tried[id] || fixed[*successor] || ctx.Err() != nil {
			continue
		}
		tried[id] = true
		draft, err := r.draftFix(ctx, flow, successor)
		if ctx.Err() != nil {
			err = project.ErrInterrupted
		} else if err == nil {
			err = draft.Save()
		}
		if err != nil {
			say(r.out, "\n%s", diag.Harmless(fmt.Sprintf("--fix left %s alone: %v", successor.Key, err)))
			continue
		}
		fixed[*successor] = true
		say(r.out, "\n--fix rewrote %s, and %s then passed:", diag.Plural(len(draft.Changes), "locator"), diag.Harmless(flow.Flow))
		for _, change := range draft.Changes {
			for line := range strings.SplitSeq(change.Diff(), "\n") {
				say(r.out, "   %s", diag.Harmless(line))
			}
		}
	}
	if len(tried) == 0 {
		say(r.out, "\n--fix changed nothing: no step failed on a locator with one clear successor")
	}
}

// draftFix changes one locator after another, in memory, until the flow passes from the top.
func (r *run) draftFix(ctx context.Context, failed runner.FlowResult, successor *runner.Successor) (*fix.Draft, error) {
	draft := &fix.Draft{}
	for {
		if err := draft.Set(successor.Key, successor.Value); err != nil {
			return nil, err
		}
		result, err := r.tryDraft(ctx, failed, draft)
		if err != nil {
			return nil, err
		}
		i := slices.IndexFunc(result.Flows, func(flow runner.FlowResult) bool { return !flow.OK || flow.Status == runner.Flaky })
		if i < 0 && slices.ContainsFunc(result.Flows, func(flow runner.FlowResult) bool { return sameFlow(flow, failed) && flow.Status == runner.Passed }) {
			return draft, nil
		}
		if i < 0 {
			return nil, errors.New("the flow has been edited meanwhile")
		}
		next := result.Flows[i]
		successor = successorIn(next.Steps)
		if successor == nil || !sameFlow(next, failed) || len(draft.Changes) == maxFixes || rewrites(draft, successor) {
			first := draft.Changes[0]
			return nil, fmt.Errorf("with %s: %s, %s fails%s", first.Key, first.New, next.Flow, firstError(next.Steps))
		}
	}
}

func sameFlow(a, b runner.FlowResult) bool { return a.File == b.File && a.Flow == b.Flow }

// rewrites reports whether the draft has already changed a value, as when two rows disagree on it.
func rewrites(draft *fix.Draft, successor *runner.Successor) bool {
	return slices.ContainsFunc(draft.Changes, func(c fix.Change) bool { return c.File == successor.Key.File && c.Line == successor.Key.Line })
}

// tryDraft runs the failed flow in every project, and the passing flows that share a changed file.
func (r *run) tryDraft(ctx context.Context, failed runner.FlowResult, draft *fix.Draft) (*runner.Result, error) {
	// All the run's files are read again, since a subflow may be found among them by its name.
	p, err := r.PlanAll(draft.Sources, r.paths...)
	if err != nil {
		return nil, err
	}
	if p.Problems.HasErrors() {
		return nil, errors.New("the flows no longer load")
	}
	ran := map[runner.Test]runner.FlowResult{}
	for _, flow := range r.result.Flows {
		ran[runner.Test{Project: flow.Project, File: flow.File, Flow: flow.Flow}] = flow
	}
	for i, group := range p.Projects {
		p.Projects[i].Flows = slices.DeleteFunc(group.Flows, func(flow *schema.Flow) bool {
			before := ran[runner.Test{Project: group.Name, File: flow.File, Flow: flow.Name}]
			return !sameFlow(before, failed) && (!before.OK || !usesAny(flow, draft.Sources))
		})
	}
	options, err := r.plan.Options(r.services)
	if err != nil {
		return nil, err
	}
	options.Setup, options.Teardown, options.Projects, options.Seed = p.Setup, p.Teardown, p.Projects, r.result.Seed
	options.FromStep, options.Artifacts, options.Trace, options.UpdateSnapshots = "", "", "", false
	options.Retries, options.Repeat, options.Stress, options.FailFast, options.Choose = 0, 0, false, false, nil
	return runner.Run(ctx, r.services.Browser, nil, options)
}

// usesAny reports whether a flow, or one that it calls, is in one of the files.
func usesAny(flow *schema.Flow, files map[string][]byte) bool {
	return slices.ContainsFunc(flow.WithAll(), func(f *schema.Flow) bool {
		return files[filepath.Join(f.Dir, filepath.Base(f.File))] != nil
	})
}

func successorIn(steps []runner.StepResult) *runner.Successor {
	if step := results.FirstFailure(steps); step != nil && step.Evidence != nil {
		return step.Evidence.Successor
	}
	return nil
}

func firstError(steps []runner.StepResult) string {
	step := results.FirstFailure(steps)
	if step == nil {
		return ""
	}
	line, _, _ := strings.Cut(step.Error, "\n")
	return " at " + line
}
