package runner

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"slices"

	"github.com/flowctl/flowctl/internal/jsonvalue"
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
	// main is unset in a setup, teardown or login flow.
	main bool
	// repeat is as in FlowResult.
	repeat int
	// chosen, unless nil, holds the only rows that run.
	chosen []int
	// engine and version are those of its browser, once that is known.
	engine, version string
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
		name += "-row" + jsonvalue.Text(row)
	}
	if e.repeat > 0 {
		name += "-repeat" + jsonvalue.Text(e.repeat)
	}
	return name
}

func (e entry) testOf(row int) Test {
	return Test{Project: e.project.Name, File: e.flow.File, Flow: e.flow.Name, Row: row, Repeat: e.repeat}
}

// seedFrom gives each repeat fixtures of its own, which a single run with that seed gets too.
func (e entry) seedFrom(runSeed int64) int64 {
	seed := runSeed + int64(max(e.repeat-1, 0))
	if runSeed < 0 && seed >= 0 {
		seed++ // Zero would ask for a random one.
	}
	return seed
}

// repeats returns the entry once for each time that it runs, with the rows that options choose.
func (e entry) repeats(options Options) []entry {
	times := max(options.Repeat, 1)
	if e.flow.Skip {
		times = 1
	}
	var entries []entry
	for i := range times {
		one := e
		if one.main = true; times > 1 {
			one.repeat = i + 1
		}
		one.chosen = slices.DeleteFunc(e.rows(), func(row int) bool { return options.Choose != nil && !options.Choose(one.testOf(row)) })
		if len(one.chosen) > 0 {
			entries = append(entries, one)
		}
	}
	return entries
}

// plan is the flows of a run, in input order. teardown holds the projects' flows, and then the run's.
type plan struct {
	setup, main, teardown []entry
	// projects holds those of Options.Projects that have a test.
	projects []plannedProject
}

type plannedProject struct {
	*Project
	setup []entry
}

func planOf(flows []*schema.Flow, options Options) plan {
	// A flow that sets up or tears down anything is a test nowhere.
	around := map[string]bool{}
	for _, owner := range append([]Project{{Setup: options.Setup, Teardown: options.Teardown}}, options.Projects...) {
		for _, flow := range slices.Concat(owner.Setup, owner.Teardown) {
			around[identity(flow)] = true
		}
	}
	testsOf := func(project *Project) (entries []entry) {
		for _, flow := range project.Flows {
			if !flow.Library && !around[identity(flow)] {
				entries = append(entries, newEntry(flow, project, options.FromStep).repeats(options)...)
			}
		}
		return entries
	}
	none := &Project{Flows: flows}
	p := plan{setup: entriesAround(options.Setup, none, true), main: testsOf(none)}
	for _, project := range options.Projects {
		if tests := testsOf(&project); len(tests) > 0 {
			p.projects = append(p.projects, plannedProject{&project, entriesAround(project.Setup, &project, true)})
			p.main, p.teardown = append(p.main, tests...), append(p.teardown, entriesAround(project.Teardown, &project, false)...)
		}
	}
	p.teardown = append(p.teardown, entriesAround(options.Teardown, none, false)...)
	return p
}

func entriesAround(flows []*schema.Flow, project *Project, shares bool) (entries []entry) {
	for _, flow := range flows {
		entries = append(entries, entry{flow: flow, project: project, shares: shares})
	}
	return entries
}

func (p plan) all() []entry {
	entries := slices.Clone(p.setup)
	for _, project := range p.projects {
		entries = append(entries, project.setup...)
	}
	return slices.Concat(entries, p.main, p.teardown)
}

// identity is the same for a flow however often, and by whichever path, it was loaded.
func identity(flow *schema.Flow) string {
	return fmt.Sprintf("%s:%d", filepath.Join(flow.Dir, path.Base(flow.File)), flow.Line)
}

func (e entry) rows() []int {
	if e.chosen != nil {
		return e.chosen
	}
	return RowsOf(e.flow)
}

// RowsOf returns the row of each of a flow's tests, from 1, or just 0 for a flow that is skipped or has no rows.
func RowsOf(flow *schema.Flow) []int {
	if len(flow.Rows) == 0 || flow.Skip {
		return []int{0}
	}
	rows := make([]int, len(flow.Rows))
	for i := range rows {
		rows[i] = i + 1
	}
	return rows
}

// Entry is one flow in one project and repeat: what becomes an element of Result.Flows.
type Entry struct {
	// Name has no row.
	Name Test
	Flow *schema.Flow
	// Rows holds those of RowsOf that Options.Choose lets through. Each is a test.
	Rows []int
	// Main is unset in a setup or teardown flow.
	Main bool
}

// List returns what Run would run, in the order of Result.Flows.
func List(flows []*schema.Flow, options Options) []Entry {
	var entries []Entry
	for _, e := range planOf(flows, options).all() {
		entries = append(entries, Entry{Name: e.testOf(0), Flow: e.flow, Rows: e.rows(), Main: e.main})
	}
	return entries
}

// scopeOf returns the scope of one test. shared is what the setup flows saved.
func (e *environment) scopeOf(entry entry, row, worker int, shared map[string]any) (*scope, error) {
	if entry.repeat > 1 {
		e = new(*e)
		e.options.Seed = entry.seedFrom(e.options.Seed)
	}
	outer := e.newScope(entry.project.BaseURL)
	outer.project, outer.engine, outer.worker = entry.project.Name, cmp.Or(entry.engine, chromium), worker
	return outer.enter(entry.flow, e.givenVars(entry.project, shared), row)
}

func (e *environment) givenVars(project *Project, shared map[string]any) map[string]any {
	return jsonvalue.Merged(e.options.DefaultVars, project.Vars, e.options.Vars, shared)
}
