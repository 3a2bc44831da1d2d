package watching

import (
	"path/filepath"
	"slices"

	"github.com/flowctl/flowctl/internal/fileio"
	"github.com/flowctl/flowctl/project"
	"github.com/flowctl/flowctl/runner"
	"github.com/flowctl/flowctl/schema"
)

// Edition is a flow as it stood when it was loaded.
type Edition struct {
	Flow  *schema.Flow
	rest  string
	steps []string
}

// Editions is by FlowName.
type Editions map[runner.Test]Edition

// FlowName names a test's flow in its project.
func FlowName(t runner.Test) runner.Test {
	return runner.Test{Project: t.Project, File: t.File, Flow: t.Flow}
}

// EditionsOf returns those of all the flows of a plan that are tests.
func EditionsOf(p *project.Plan) Editions {
	// A setup flow's subflows and rows bear on every flow.
	var around string
	for _, flow := range p.FlowsAround() {
		rest, steps := flow.Digests()
		for _, digest := range append(steps, rest) {
			around += digest
		}
	}
	all := Editions{}
	for _, group := range p.Projects {
		for _, flow := range group.Flows {
			rest, steps := flow.Digests()
			all[runner.Test{Project: group.Name, File: flow.File, Flow: flow.Name}] = Edition{flow, rest + around, steps}
		}
	}
	return all
}

// Same reports whether both would do the same.
func (e Edition) Same(other Edition) bool {
	return e.rest == other.rest && slices.Equal(e.steps, other.steps)
}

// Affected returns the flows that are not as they were when they last ran. A save that has
// changed none, such as of a comment, asks for all those that use its file.
func (now Editions) Affected(ran Editions, saved Saves) map[runner.Test]bool {
	affected, explained := map[runner.Test]bool{}, map[string]bool{}
	users, realPaths := map[string][]runner.Test{}, map[string]string{}
	for name, e := range now {
		changed := !e.Same(ran[name])
		if changed {
			affected[name] = true
		}
		for _, flow := range e.Flow.WithAll() {
			if realPaths[flow.File] == "" {
				realPaths[flow.File] = fileio.RealPath(filepath.Join(flow.Dir, filepath.Base(flow.File)))
			}
			path := realPaths[flow.File]
			users[path], explained[path] = append(users[path], name), explained[path] || changed
		}
	}
	for path := range saved {
		for _, name := range users[path] {
			if !explained[path] {
				affected[name] = true
			}
		}
	}
	return affected
}

// ResumeAt returns the index of the step from which an edited flow goes on after a failure: the first
// that was edited, or else the one that failed. It is 0 if the flow has to start again.
func (e Edition) ResumeAt(before Edition, failedAt int) int {
	if e.rest != before.rest || e.Same(before) || e.Flow.Skip {
		return 0
	}
	for i := range e.steps {
		if i == failedAt || i == len(before.steps) || e.steps[i] != before.steps[i] {
			return i
		}
	}
	return 0
}

// LaunchOf returns the settings that a project's services are started with. When they differ, those must start again.
func LaunchOf(p *project.Project) []any {
	launch := []any{p.Serve, p.BrowserOptions(0), p.WebServers}
	for _, own := range p.Projects {
		if own.Browser != "" || own.WebServers != nil {
			launch = append(launch, own.Browser, own.WebServers)
		}
	}
	return launch
}
