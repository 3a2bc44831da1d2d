package cli

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/flowctl/flowctl/internal/config"
	"github.com/flowctl/flowctl/internal/diag"
	"github.com/flowctl/flowctl/runner"
	"github.com/flowctl/flowctl/schema"
)

// plan is the flows of a run. Without projects in the config it has one project with no name.
type plan struct {
	setup, teardown []*schema.Flow
	projects        []runner.Project
	problems        diag.List
	// flowsInFile counts the flows that could run, before any filter.
	flowsInFile map[string]int
	// tests holds those of the projects that will run.
	tests []test
	// emptyProjects names the projects whose filters select no test.
	emptyProjects []string
	// split is nil in a run of the whole suite.
	split *split
}

// load reads the flows once for each project, since each has its own defaults.
func (s *settings) load(files []string, projects []config.Project) *plan {
	p := &plan{problems: s.warnings}
	read := func(files []string, defaults ...schema.Defaults) []*schema.Flow {
		flows, problems := schema.Load(files, schema.LoadOptions{Defaults: defaults, AllowFile: s.noteFile, Sources: s.sources})
		p.problems = append(p.problems, problems...)
		return flows
	}
	p.setup, p.teardown = read(s.Setup, s.Defaults), read(s.Teardown, s.Defaults)
	once := map[string]bool{}
	for _, path := range slices.Concat(s.Setup, s.Teardown) {
		once[realPath(path)] = true
	}
	if len(projects) == 0 {
		projects = []config.Project{{}}
	}
	for _, project := range projects {
		flows := slices.DeleteFunc(read(files, s.Defaults, project.Defaults), func(flow *schema.Flow) bool {
			return flow.Library || (len(once) > 0 && once[realPath(filepath.Join(flow.Dir, filepath.Base(flow.File)))])
		})
		p.flowsInFile = map[string]int{}
		for _, flow := range flows {
			p.flowsInFile[flow.File]++
		}
		flows = slices.DeleteFunc(flows, func(flow *schema.Flow) bool { return !tagsAllow(flow, project.Tag, project.SkipTag) })
		p.projects = append(p.projects, runner.Project{Name: project.Name, BaseURL: project.BaseURL, Vars: project.Vars, Flows: flows})
	}
	p.problems = p.problems.Sorted()
	return p
}

// choose loads the flows at paths and keeps those that the filters let through.
func (s *settings) choose(paths []string) (*plan, error) {
	files, filesErr := s.flowFiles(paths)
	projects, projectsErr := s.chosenProjects()
	if err := errors.Join(filesErr, projectsErr); err != nil {
		return nil, err
	}
	p := s.load(files, projects)
	if p.problems.HasErrors() {
		return nil, p.problems
	}
	if len(p.flowsInFile) == 0 {
		return nil, errors.New("nothing to run: these files hold only library, setup or teardown flows, or data")
	}
	left := 0
	var tags []string
	for i := range p.projects {
		project := &p.projects[i]
		project.Flows = slices.DeleteFunc(project.Flows, func(flow *schema.Flow) bool {
			tags = append(tags, flow.Tags...)
			return !tagsAllow(flow, s.Tag, s.SkipTag) || (!s.grep.MatchString(flow.Name) && !s.grep.MatchString(flow.File))
		})
		if left += len(project.Flows); len(project.Flows) == 0 {
			p.emptyProjects = append(p.emptyProjects, project.Name)
		}
	}
	if left == 0 {
		return nil, s.nothingLeft(tags)
	}
	p.tests = testsOf(p.projects, s.Repeat)
	if s.LastFailed {
		if err := s.keepFailed(p); err != nil {
			return nil, err
		}
	}
	if s.shard != nil {
		if err := s.keepShard(p); err != nil {
			return nil, err
		}
	}
	return p, nil
}

// warnOfEmptyProjects keeps a misspelt tag from passing for a project that passed.
func (a *app) warnOfEmptyProjects(p *plan) {
	for _, name := range p.emptyProjects {
		a.warn(fmt.Errorf("the project %q runs no test: the filters select none", name))
	}
}

func (s *settings) nothingLeft(tags []string) error {
	var filters []string
	for _, tag := range s.Tag {
		filters = append(filters, "--tag "+tag)
	}
	for _, tag := range s.SkipTag {
		filters = append(filters, "--skip-tag "+tag)
	}
	if s.Grep != "" {
		filters = append(filters, "--grep "+s.Grep)
	}
	if slices.ContainsFunc(s.Projects, func(p config.Project) bool { return len(p.Tag)+len(p.SkipTag) > 0 }) {
		filters = append(filters, "the projects' tag filters")
	}
	message := "nothing to run: no flow is left after " + strings.Join(filters, ", ")
	if slices.Sort(tags); len(s.Tag) > 0 && len(tags) > 0 {
		message += "; the flows' tags are " + strings.Join(slices.Compact(tags), ", ")
	}
	return errors.New(message)
}

func (s *settings) chosenProjects() ([]config.Project, error) {
	var names []string
	var chosen []config.Project
	for _, project := range s.Projects {
		names = append(names, project.Name)
		if len(s.Project) == 0 || slices.Contains(s.Project, project.Name) {
			chosen = append(chosen, project)
		}
	}
	for _, name := range s.Project {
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

// groups returns all flows in the order of a result.
func (p *plan) groups() []runner.Project {
	return slices.Concat([]runner.Project{{Flows: p.setup}}, p.projects, []runner.Project{{Flows: p.teardown}})
}

// entries returns the tests of each entry of the result. Without tests there is nothing to set up.
func (p *plan) entries() [][]test {
	if len(p.tests) == 0 {
		return nil
	}
	around := func(flows []*schema.Flow) [][]test { return entriesOf(testsOf([]runner.Project{{Flows: flows}}, 1)) }
	return slices.Concat(around(p.setup), entriesOf(p.tests), around(p.teardown))
}

// chooser returns the runner's filter for the plan's tests.
func (p *plan) chooser() func(runner.Test) bool {
	if p.tests == nil {
		return nil
	}
	chosen := map[runner.Test]bool{}
	for _, t := range p.tests {
		chosen[t.Test] = true
	}
	return func(t runner.Test) bool { return chosen[t] }
}

func (p *plan) list(w io.Writer) {
	entries := p.entries()
	for _, tests := range entries {
		flow := tests[0].flow
		var notes []string
		if len(tests) == len(flow.Rows) || flow.Skip && len(flow.Rows) > 0 {
			notes = append(notes, plural(len(flow.Rows), "row"))
		} else if len(flow.Rows) > 0 {
			var rows []string
			for _, t := range tests {
				rows = append(rows, strconv.Itoa(t.Row))
			}
			notes = append(notes, "rows: "+strings.Join(rows, ", "))
		}
		if tests[0].Repeat > 0 {
			notes = append(notes, "repeat "+strconv.Itoa(tests[0].Repeat))
		}
		if len(flow.Tags) > 0 {
			notes = append(notes, "tags: "+strings.Join(flow.Tags, ", "))
		}
		if flow.Skip {
			notes = append(notes, "skipped")
		}
		line := fmt.Sprintf("%s:%d %s", flow.File, flow.Line, title(tests[0].whole()))
		if len(notes) > 0 {
			line += " (" + strings.Join(notes, "; ") + ")"
		}
		say(w, "%s", printable(line))
	}
	say(w, "%s to run", plural(countRunnable(slices.Concat(entries...)), "test"))
}

// annotate gives each warning to the flow that it stands in.
func (p *plan) annotate(result *runner.Result, mask *masker) {
	for _, warning := range p.problems {
		start := 0
		for _, project := range p.groups() {
			for _, flow := range project.Flows {
				if flow.File == warning.File && flow.Line <= warning.Line {
					start = max(start, flow.Line)
				}
			}
		}
		text := mask.text(warning.Error())
		for i := range result.Flows {
			if flow := &result.Flows[i]; flow.File == warning.File && flow.Line == start && !slices.Contains(flow.Diagnostics, text) {
				flow.Diagnostics = append(flow.Diagnostics, text)
			}
		}
	}
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
