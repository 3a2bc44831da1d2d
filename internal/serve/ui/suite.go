package ui

import (
	"cmp"
	"errors"
	"maps"
	"path/filepath"
	"slices"

	"github.com/flowctl/flowctl/internal/fileio"
	"github.com/flowctl/flowctl/internal/serve/watching"
	"github.com/flowctl/flowctl/project"
	"github.com/flowctl/flowctl/runner"
	"github.com/flowctl/flowctl/schema"
)

// suite is the project as it was at one moment. It does not change.
type suite struct {
	project *project.Project
	// plan has only the flows that can run, and is nil if none can.
	plan     *project.Plan
	editions watching.Editions
	// sources holds the bytes that the flows were read from, by absolute path.
	sources  map[string][]byte
	problems []problem
}

// problem is an error of a file, or without File one that keeps all tests from running.
type problem struct {
	File string `json:"file"`
	Text string `json:"text"`
}

func pathOf(flow *schema.Flow) string { return filepath.Join(flow.Dir, filepath.Base(flow.File)) }

// readSuite takes the files that the last one had, which spares it a second reading.
func readSuite(p *project.Project, paths []string, services *project.Services, known []string) (*suite, error) {
	s := &suite{project: p, sources: map[string][]byte{}}
	// A mend is checked against these bytes, so the flows must come from just them.
	for ; s.plan == nil || len(known) > 0; known = s.unread() {
		for _, path := range known {
			s.sources[path], _ = fileio.ReadSource(path) // The loader says what is wrong with it.
		}
		drafts := maps.Clone(s.sources)
		maps.DeleteFunc(drafts, func(_ string, content []byte) bool { return content == nil })
		var err error
		if s.plan, err = p.PlanAll(drafts, paths...); err != nil {
			return s, err
		}
	}
	err := s.leaveOut(s.plan.Problems)
	if err == nil {
		var options runner.Options
		if options, err = s.plan.Options(services); err == nil {
			err = s.leaveOut(runner.Check(nil, options))
		}
	}
	s.plan.Problems, s.editions = nil, watching.EditionsOf(s.plan)
	return s, err
}

func (s *suite) unread() (paths []string) {
	for _, test := range s.plan.Flows() {
		for _, flow := range test.WithAll() {
			if _, read := s.sources[pathOf(flow)]; !read {
				paths = append(paths, pathOf(flow))
			}
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// leaveOut notes the errors among some problems, and drops the flows that use their files.
func (s *suite) leaveOut(problems schema.Diagnostics) error {
	broken := map[string]bool{}
	for _, each := range problems {
		if found := (problem{cmp.Or(each.File, "the project"), s.project.Mask(each.Render())}); !each.Warning && !slices.Contains(s.problems, found) {
			broken[each.File], s.problems = true, append(s.problems, found)
		}
	}
	isBroken := func(test *schema.Flow) bool {
		return slices.ContainsFunc(test.WithAll(), func(flow *schema.Flow) bool { return broken[flow.File] })
	}
	for i := range s.plan.Projects {
		s.plan.Projects[i].Flows = slices.DeleteFunc(s.plan.Projects[i].Flows, isBroken)
	}
	if slices.ContainsFunc(s.plan.FlowsAround(), isBroken) {
		return errors.New("a setup or teardown flow has an error, so no test can run")
	}
	return nil
}

// editionOf returns the zero value for a test that it does not have.
func (s *suite) editionOf(name runner.Test) watching.Edition {
	return s.editions[watching.FlowName(name)]
}

// place is a step with the flow that it stands in.
type place struct {
	flow *schema.Flow
	step *schema.Step
}

// placesIn lists every step that a flow may run, in an order that two readings of it share.
func placesIn(test *schema.Flow) (places []place) {
	if test == nil {
		return nil
	}
	for _, flow := range test.WithAll() {
		for _, step := range flow.AllSteps() {
			places = append(places, place{flow, step})
		}
	}
	return places
}

var errEdited = errors.New("the flow has been edited since this ran; run it again first")

// follow finds a step of an earlier suite in this one, if its test is still the same.
func (s *suite) follow(earlier *suite, name runner.Test, step *schema.Step) (place, error) {
	then, now := earlier.editionOf(name), s.editionOf(name)
	i := slices.IndexFunc(placesIn(then.Flow), func(each place) bool { return each.step == step })
	if places := placesIn(now.Flow); then.Same(now) && i >= 0 && i < len(places) {
		return places[i], nil
	}
	return place{}, errEdited
}

// stepInDraft returns the step at a place of a file that has not been saved. Comments may have pushed it down.
func (s *suite) stepInDraft(name runner.Test, path string, draft []byte, at schema.Position) (*schema.Step, error) {
	drafts := maps.Clone(s.sources)
	drafts[path] = draft
	plan, err := s.project.PlanAll(drafts, pathOf(s.editionOf(name).Flow))
	if err == nil {
		err = plan.Problems.Err()
	}
	if err != nil {
		return nil, err
	}
	for _, each := range placesIn(watching.EditionsOf(plan)[watching.FlowName(name)].Flow) {
		if found := each.step.Position(); pathOf(each.flow) == path && found.Line >= at.Line && found.Col == at.Col {
			return each.step, nil
		}
	}
	return nil, errors.New("the step cannot stand there")
}
