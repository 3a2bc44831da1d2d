package runner

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/flowctl/flowctl/internal/interpolate"
	"github.com/flowctl/flowctl/internal/jsonvalue"
	"github.com/flowctl/flowctl/internal/wire"
	"github.com/flowctl/flowctl/schema"
)

const maxListedIDs = 12

// Check returns what would stop Run before it needs a browser: undefined names in flows that
// will run, an unknown Options.FromStep, a relative URL with no base URL. Run calls it too.
func Check(flows []*schema.Flow, options Options) schema.Diagnostics {
	env, err := newEnvironment(options)
	if err != nil {
		return schema.Diagnostics{{Message: err.Error()}}
	}
	return env.check(planOf(flows, options))
}

func (e *environment) check(p plan) schema.Diagnostics {
	var problems schema.Diagnostics
	// What the run's setup saves is for every flow, and what a project's saves is for its own.
	var saved []string
	savedIn := map[*Project][]string{}
	var previous entry
	for i, entry := range p.all() {
		// A flow's repeats follow one another.
		if entry.flow.Skip || entry.flow == previous.flow && entry.project == previous.project {
			continue
		}
		previous = entry
		if entry.firstStep < 0 {
			problems = append(problems, unknownStep(entry.flow, e.options.FromStep))
		}
		problems = append(problems, e.undefined(entry, slices.Concat(saved, savedIn[entry.project]))...)
		problems = append(problems, e.checkAccessibility(entry.flow)...)
		// What cannot be expanded yet is left to the run.
		if scope, err := e.scopeOf(entry, entry.rows()[0], 0, nil); err == nil {
			problems = append(problems, badURLs(scope, entry.firstStep, map[*schema.Flow]bool{})...)
		} else if problem, ok := errors.AsType[schema.Diagnostic](err); ok && interpolate.IsTooLarge(problem) {
			problems = append(problems, problem)
		}
		if i < len(p.setup) {
			saved = append(saved, entry.flow.Saves()...)
		} else if entry.shares {
			savedIn[entry.project] = append(savedIn[entry.project], entry.flow.Saves()...)
		}
	}
	mask := e.secrets.maskerFor(nil)
	for i, problem := range problems {
		problems[i].Position, problems[i].Message = maskSource(problem.Position, mask), mask(problem.Message)
	}
	return problems.Sorted()
}

func unknownStep(flow *schema.Flow, id string) schema.Diagnostic {
	var ids []string
	for _, step := range flow.Steps[:min(len(flow.Steps), maxListedIDs)] {
		ids = append(ids, step.ID)
	}
	if len(flow.Steps) > maxListedIDs {
		ids = append(ids, "...")
	}
	return schema.Diagnostic{
		Position: flow.Position("steps"),
		Message:  fmt.Sprintf("flow %s has no step %s to start from", jsonvalue.Literal(flow.Name), jsonvalue.Literal(id)),
		Fix:      "give --from-step one of " + strings.Join(ids, ", "),
	}
}

func (e *environment) undefined(entry entry, saved []string) schema.Diagnostics {
	outer := e.newScope("")
	outer.vars = e.givenVars(entry.project, nil)
	for _, name := range saved {
		outer.vars[name] = nil
	}
	return entry.flow.Undefined(func(name string) bool {
		_, known := outer.lookup(name)
		return known
	})
}

// badURLs returns, for a flow and each flow that it calls, the first URL that cannot be resolved.
func badURLs(s *scope, firstStep int, seen map[*schema.Flow]bool) schema.Diagnostics {
	seen[s.flow] = true
	var problems schema.Diagnostics
	var first *schema.Diagnostic
	descend := func(flow *schema.Flow, given map[string]any) {
		if flow == nil || flow.Skip || seen[flow] {
			return
		}
		if inner, err := s.enter(flow, given, 0); err == nil {
			problems = append(problems, badURLs(inner, 0, seen)...)
		}
	}
	for _, login := range s.flow.Logins() {
		descend(login, nil)
	}
	// A var that a step saves may hold something else by the time it is used.
	saves := s.flow.Saves()
	lookup := func(name string) (any, bool) {
		value, ok := s.lookup(name)
		return value, ok && !slices.Contains(saves, strings.TrimPrefix(name, "vars."))
	}
	steps := s.flow.AllSteps()
	for _, step := range steps[slices.Index(steps, s.flow.Steps[max(firstStep, 0)]):] {
		args, err := step.Args(lookup)
		if err != nil {
			continue
		}
		descend(step.Subflow, keys(args).child("vars"))
		first = cmp.Or(first, badURL(s.baseURL, step, args, lookup))
	}
	if first != nil {
		problems = append(problems, *first)
	}
	return problems
}

func badURL(base string, step *schema.Step, args keys, lookup schema.Lookup) *schema.Diagnostic {
	check := func(fields keys, path ...string) *schema.Diagnostic {
		key := path[len(path)-1]
		if !fields.has(key) {
			return nil
		}
		_, err := resolveURL(base, fields.text(key))
		problem, ok := errors.AsType[schema.Diagnostic](err)
		if !ok {
			return nil
		}
		problem.Position = step.Position(path...)
		return &problem
	}
	var problem *schema.Diagnostic
	if wire.Visits.Has(step.Do) {
		problem = check(args, "url")
	}
	checks, _ := step.Expect(lookup)
	for i, fields := range checks {
		problem = cmp.Or(problem, check(fields, "expect", strconv.Itoa(i), "url_is"))
	}
	return problem
}
