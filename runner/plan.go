package runner

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"

	"github.com/flowctl/flowctl/schema"
)

// entry is one flow in one project: an element of Result.Flows.
type entry struct {
	flow    *schema.Flow
	project *Project
	// firstStep is the index of Options.FromStep, or -1 if the flow has no such step.
	firstStep int
	// shares marks a setup flow, whose saved vars outlive it.
	shares bool
}

func newEntry(flow *schema.Flow, project *Project, fromStep string) entry {
	e := entry{flow: flow, project: project}
	if fromStep != "" {
		e.firstStep = slices.IndexFunc(flow.Steps, func(step *schema.Step) bool { return step.ID == fromStep })
	}
	return e
}

// fileName starts the names of the files that a test saves.
func (e entry) fileName(row int) string {
	name := e.project.Name + "-" + e.flow.Name
	if row > 0 {
		name += "-row" + textOf(row)
	}
	return name
}

// plan is the flows of a run, in input order.
type plan struct{ setup, main, teardown []entry }

func planOf(flows []*schema.Flow, options Options) plan {
	var p plan
	none := &Project{Flows: flows}
	once := map[string]bool{}
	for _, flow := range options.Setup {
		p.setup, once[identity(flow)] = append(p.setup, entry{flow: flow, project: none, shares: true}), true
	}
	for _, flow := range options.Teardown {
		p.teardown, once[identity(flow)] = append(p.teardown, entry{flow: flow, project: none}), true
	}
	for _, project := range append([]Project{*none}, options.Projects...) {
		for _, flow := range project.Flows {
			if flow.Library || once[identity(flow)] {
				continue
			}
			p.main = append(p.main, newEntry(flow, &project, options.FromStep))
		}
	}
	return p
}

func (p plan) all() []entry { return slices.Concat(p.setup, p.main, p.teardown) }

// identity is the same for a flow however often, and by whichever path, it was loaded.
func identity(flow *schema.Flow) string {
	return fmt.Sprintf("%s:%d", filepath.Join(flow.Dir, path.Base(flow.File)), flow.Line)
}

// rows returns the row of each test, from 1, or just 0 for a flow without rows.
func (e entry) rows() []int {
	if len(e.flow.Rows) == 0 || e.flow.Skip {
		return []int{0}
	}
	rows := make([]int, len(e.flow.Rows))
	for i := range rows {
		rows[i] = i + 1
	}
	return rows
}

// scopeOf returns the scope of one test. shared is what the setup flows saved.
func (e *environment) scopeOf(entry entry, row, worker int, shared map[string]any) (*scope, error) {
	outer := e.newScope(entry.project.BaseURL)
	outer.project, outer.worker = entry.project.Name, worker
	return outer.enter(entry.flow, e.givenVars(entry.project, shared), row)
}

func (e *environment) givenVars(project *Project, shared map[string]any) map[string]any {
	return merged(e.options.DefaultVars, project.Vars, e.options.Vars, shared)
}
