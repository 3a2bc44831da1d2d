package cli

import (
	"path/filepath"
	"slices"

	"github.com/flowctl/flowctl/internal/fileio"
	"github.com/flowctl/flowctl/project"
	"github.com/flowctl/flowctl/runner"
	"github.com/flowctl/flowctl/schema"
)

// edition is a flow as it stood when it was loaded.
type edition struct {
	flow  *schema.Flow
	rest  string
	steps []string
}

// editions is by flowName.
type editions map[runner.Test]edition

// flowName names a test's flow in its project.
func flowName(t runner.Test) runner.Test {
	return runner.Test{Project: t.Project, File: t.File, Flow: t.Flow}
}

func editionsOf(p *project.Plan) editions {
	// A setup flow's subflows and rows bear on every flow.
	var around string
	for _, flow := range p.FlowsAround() {
		rest, steps := flow.Digests()
		for _, digest := range append(steps, rest) {
			around += digest
		}
	}
	all := editions{}
	for _, group := range p.Projects {
		for _, flow := range group.Flows {
			rest, steps := flow.Digests()
			all[runner.Test{Project: group.Name, File: flow.File, Flow: flow.Name}] = edition{flow, rest + around, steps}
		}
	}
	return all
}

func (e edition) same(other edition) bool {
	return e.rest == other.rest && slices.Equal(e.steps, other.steps)
}

// affected returns the flows that are not as they were when they last ran. A save that has
// changed none, such as of a comment, asks for all those that use its file.
func (now editions) affected(ran editions, saved saves) map[runner.Test]bool {
	affected, explained := map[runner.Test]bool{}, map[string]bool{}
	users, realPaths := map[string][]runner.Test{}, map[string]string{}
	for name, e := range now {
		changed := !e.same(ran[name])
		if changed {
			affected[name] = true
		}
		for _, flow := range e.flow.WithAll() {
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

// resumeAt returns the index of the step from which an edited flow goes on after a failure: the first
// that was edited, or else the one that failed. It is 0 if the flow has to start again.
func (e edition) resumeAt(before edition, failedAt int) int {
	if e.rest != before.rest || e.same(before) || e.flow.Skip {
		return 0
	}
	for i := range e.steps {
		if i == failedAt || i == len(before.steps) || e.steps[i] != before.steps[i] {
			return i
		}
	}
	return 0
}
