package project

import (
	"errors"
	"fmt"
	"iter"
	"path/filepath"
	"slices"
	"strings"

	"github.com/flowctl/flowctl/internal/fileio"
	"github.com/flowctl/flowctl/internal/interpolate"
	"github.com/flowctl/flowctl/project/internal/config"
	"github.com/flowctl/flowctl/runner"
	"github.com/flowctl/flowctl/schema"
)

// Plan is the tests of a run. It is not safe for concurrent use.
type Plan struct {
	// Setup and Teardown run around the flows of Projects. Without projects in the config there is one with no name.
	Setup, Teardown []*schema.Flow
	Projects        []runner.Project
	// Files holds those that the paths gave. FlowsInFile counts the flows of each that could run, before any filter.
	Files       []string
	FlowsInFile map[string]int
	// Problems holds those of the config and the flows.
	Problems schema.Diagnostics
	// Shard is nil in a run of the whole suite.
	Shard *runner.Shard

	project *Project
	// chosen is nil until Keep is called.
	chosen map[runner.Test]bool
	// positions holds the index of each entry in the result of an unsharded run.
	positions map[runner.Test][]int
}

// Plan loads the flows in some files, folders or globs, by default those of DefaultFlows. It keeps the tests that
// the project's filters choose: Project, Tag, SkipTag, Grep, LastFailed and Shard. Only a shard may be left with none.
func (p *Project) Plan(paths ...string) (*Plan, error) {
	files, filesErr := p.flowFiles(paths)
	projects, projectsErr := p.chosenProjects()
	grep, grepErr := p.grep()
	if err := errors.Join(filesErr, projectsErr, grepErr); err != nil {
		return nil, err
	}
	plan := p.read(files, projects, nil)
	if plan.Problems.HasErrors() {
		return nil, plan.Problems
	}
	if len(plan.FlowsInFile) == 0 {
		return nil, errors.New("nothing to run: these files hold only library, setup or teardown flows, or data")
	}
	var tags []string
	for i, project := range plan.Projects {
		plan.Projects[i].Flows = slices.DeleteFunc(project.Flows, func(flow *schema.Flow) bool {
			tags = append(tags, flow.Tags...)
			return !tagsAllow(flow, p.Tag, p.SkipTag) || (!grep.MatchString(flow.Name) && !grep.MatchString(flow.File))
		})
	}
	if len(plan.Entries()) == 0 {
		return nil, p.nothingLeft(tags)
	}
	if p.LastFailed {
		if err := plan.keepFailed(); err != nil {
			return nil, err
		}
	}
	if p.Part != nil {
		if err := plan.keepShard(); err != nil {
			return nil, err
		}
	}
	return plan, nil
}

// PlanAll is Plan without the filters, and leaves the errors of flows in Problems.
// drafts stands in for the content of the flow files at some absolute paths.
func (p *Project) PlanAll(drafts map[string][]byte, paths ...string) (*Plan, error) {
	files, err := p.flowFiles(paths)
	if err != nil {
		return nil, err
	}
	return p.read(files, p.Projects, drafts), nil
}

// read reads the flows once for each project, since each has its own defaults.
func (p *Project) read(files []string, projects []config.Project, drafts map[string][]byte) *Plan {
	plan := &Plan{project: p, Files: files, Problems: slices.Clone(p.warnings)}
	read := func(files []string, defaults ...schema.Defaults) []*schema.Flow {
		flows, problems := schema.Load(files, schema.LoadOptions{Defaults: defaults, AllowFile: p.overrides.AllowFile, Sources: drafts})
		plan.Problems = append(plan.Problems, problems...)
		return flows
	}
	plan.Setup, plan.Teardown = read(p.Setup, p.Defaults), read(p.Teardown, p.Defaults)
	once := map[string]bool{}
	for _, path := range p.FilesAround() {
		once[fileio.RealPath(path)] = true
	}
	if len(projects) == 0 {
		projects = []config.Project{{}}
	}
	for _, project := range projects {
		flows := slices.DeleteFunc(read(files, p.Defaults, project.Defaults), func(flow *schema.Flow) bool {
			return flow.Library || (len(once) > 0 && once[fileio.RealPath(filepath.Join(flow.Dir, filepath.Base(flow.File)))])
		})
		plan.FlowsInFile = map[string]int{}
		for _, flow := range flows {
			plan.FlowsInFile[flow.File]++
		}
		flows = slices.DeleteFunc(flows, func(flow *schema.Flow) bool { return !tagsAllow(flow, project.Tag, project.SkipTag) })
		plan.Projects = append(plan.Projects, runner.Project{
			Name: project.Name, BaseURL: project.BaseURL, Vars: project.Vars, Flows: flows,
			Setup: read(project.Setup, p.Defaults, project.Defaults), Teardown: read(project.Teardown, p.Defaults, project.Defaults),
		})
	}
	plan.Problems = plan.Problems.Sorted()
	return plan
}

func (p *Project) nothingLeft(tags []string) error {
	var filters []string
	for _, tag := range p.Tag {
		filters = append(filters, "--tag "+tag)
	}
	for _, tag := range p.SkipTag {
		filters = append(filters, "--skip-tag "+tag)
	}
	if p.Grep != "" {
		filters = append(filters, "--grep "+p.Grep)
	}
	if slices.ContainsFunc(p.Projects, func(c config.Project) bool { return len(c.Tag)+len(c.SkipTag) > 0 }) {
		filters = append(filters, "the projects' tag filters")
	}
	message := "nothing to run: no flow is left after " + strings.Join(filters, ", ")
	if slices.Sort(tags); len(p.Tag) > 0 && len(tags) > 0 {
		message += "; the flows' tags are " + strings.Join(slices.Compact(tags), ", ")
	}
	return errors.New(message)
}

func (p *Project) chosenProjects() ([]config.Project, error) {
	var names []string
	var chosen []config.Project
	for _, project := range p.Projects {
		names = append(names, project.Name)
		if len(p.Project) == 0 || slices.Contains(p.Project, project.Name) {
			chosen = append(chosen, project)
		}
	}
	for _, name := range p.Project {
		if len(names) == 0 {
			return nil, fmt.Errorf("there is no project %q: flowctl.yaml names no projects", name)
		}
		if !slices.Contains(names, name) {
			return nil, fmt.Errorf("there is no project %q; the projects are %s", name, strings.Join(names, ", "))
		}
	}
	return chosen, nil
}

func tagsAllow(flow *schema.Flow, wanted, skipped []string) bool {
	has := func(tag string) bool { return slices.Contains(flow.Tags, tag) }
	return (len(wanted) == 0 || slices.ContainsFunc(wanted, has)) && !slices.ContainsFunc(skipped, has)
}

// Flows returns all the plan's flows, with those of setup and teardown. A flow comes once for each project.
func (p *Plan) Flows() []*schema.Flow {
	flows := p.FlowsAround()
	for _, project := range p.Projects {
		flows = append(flows, project.Flows...)
	}
	return flows
}

// FlowsAround returns the setup and teardown flows of the plan and of its projects.
func (p *Plan) FlowsAround() []*schema.Flow {
	flows := slices.Concat(p.Setup, p.Teardown)
	for _, project := range p.Projects {
		flows = slices.Concat(flows, project.Setup, project.Teardown)
	}
	return flows
}

// Entries returns what will run, in the order of a result. Without tests there is nothing to set up.
func (p *Plan) Entries() []runner.Entry {
	entries := runner.List(nil, runner.Options{Setup: p.Setup, Teardown: p.Teardown, Projects: p.Projects, Repeat: p.project.Repeat, Choose: p.chooses})
	if !slices.ContainsFunc(entries, func(e runner.Entry) bool { return e.Main }) {
		return nil
	}
	return entries
}

// tests yields each test with its flow, without those of setup and teardown.
func (p *Plan) tests() iter.Seq2[runner.Test, *schema.Flow] {
	return func(yield func(runner.Test, *schema.Flow) bool) {
		for _, entry := range p.Entries() {
			for _, row := range entry.Rows {
				if entry.Name.Row = row; entry.Main && !yield(entry.Name, entry.Flow) {
					return
				}
			}
		}
	}
}

// Keep narrows the plan to the tests that pass a filter, which is asked about each in order.
// It also narrows the options that the plan has already given.
func (p *Plan) Keep(filter func(runner.Test) bool) {
	chosen := map[runner.Test]bool{}
	for test := range p.tests() {
		if filter(test) {
			chosen[test] = true
		}
	}
	p.chosen = chosen
}

func (p *Plan) chooses(test runner.Test) bool { return p.chosen == nil || p.chosen[test] }

// Lint returns Problems with what else can be told without a browser. A name that nothing defines is only
// a warning, since a run's overrides can still supply it. Values that expand past their limit stay an error.
func (p *Plan) Lint() schema.Diagnostics {
	problems := slices.Clone(runner.Check(nil, p.options("http://localhost")))
	for i := range problems {
		problems[i].Warning = !interpolate.IsTooLarge(problems[i])
	}
	around := len(p.FlowsAround())
	for i, flow := range p.Flows() {
		problems = append(problems, flow.Lint(i >= around)...)
	}
	return slices.Concat(p.Problems, problems).Sorted()
}
