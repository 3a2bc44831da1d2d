package runner

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/flowctl/flowctl/internal/jsonvalue"
	"github.com/flowctl/flowctl/internal/wire/doubt"
	"github.com/flowctl/flowctl/schema"
)

// failOnDoubt is the word under fail_on that makes a doubt fail its step.
const failOnDoubt = "doubt"

// stepDoubt is a doubt with the place to blame, if that is not the step as a whole.
type stepDoubt struct {
	doubt.Doubt
	place schema.Position
}

func (s *stepRun) doubt(d doubt.Doubt, path ...string) {
	s.doubts = append(s.doubts, stepDoubt{d, s.step.Position(path...)})
}

// hearDoubt takes a doubt of the page's.
func (s *stepRun) hearDoubt(d doubt.Doubt) {
	if d.Code != doubt.ServerError {
		s.doubt(d)
	} else if s.expectsStatus(d.Status) {
		s.record.warn(d.Text)
	} else {
		d.Text += "; if that is meant, expect request: { status: " + strconv.Itoa(d.Status) + " }"
		s.doubt(d)
	}
}

// expectsStatus reports whether the flow saves a navigation's result, or names its status before the next action.
func (s *stepRun) expectsStatus(status int) bool {
	if s.control.has("save_as") && slices.Contains([]string{"nav", "back", "forward", "reload"}, s.step.Do) {
		return true
	}
	code := strconv.Itoa(status)
	for i, step := range slices.Concat([]*schema.Step{s.step}, s.later) {
		if i > 0 && !step.Looks(s.scope.lookup) {
			break
		}
		checks, _ := step.Expect(s.scope.lookup) // One that cannot be expanded expects nothing.
		for _, check := range checks {
			words := jsonvalue.Leaves(map[string]any(keys(check).only("text", "title", "title_contains", "text_is", "text_contains")))
			if keys(check).child("request").text("status") == code || slices.ContainsFunc(words, func(text string) bool { return hasWords(text, code) }) {
				return true
			}
		}
	}
	return false
}

// doubtWriting notes the doubts that follow from how the step is written.
func (s *stepRun) doubtWriting() {
	for _, found := range s.step.Doubts(s.scope.test(), s.scope.lookup) {
		d, _ := doubt.Parse(found.Message)
		// Of a step that its condition skipped, only the condition has been judged.
		if !s.unwanted || d.Code == doubt.ProseSelector {
			d.Text += "; " + found.Fix
			s.doubts = append(s.doubts, stepDoubt{d, found.Position})
		}
	}
}

// doubtShadowing notes each default of a subflow that hides a value which the test was given on purpose.
func (s *stepRun) doubtShadowing(inner *scope, given keys) {
	for _, name := range slices.Sorted(maps.Keys(s.scope.vars)) {
		if given.has(name) || jsonvalue.Text(inner.vars[name]) == jsonvalue.Text(s.scope.vars[name]) {
			continue
		}
		if source := s.scope.sourceOf(name); source != "" && !slices.Contains(inner.flow.Saves(), name) {
			s.doubt(doubt.Shadowed(inner.flow.Name, name, source), "do")
		}
	}
}

// sourceOf says where a var's value is from, unless it is a default.
func (s *scope) sourceOf(name string) string {
	holds := func(values map[string]any) bool {
		value, ok := values[name]
		return ok && jsonvalue.Text(value) == jsonvalue.Text(s.vars[name])
	}
	if holds(s.saved) {
		return "save_as"
	}
	for outer := s; outer != nil; outer = outer.caller {
		switch {
		case holds(outer.cells):
			return "row"
		case holds(outer.generated):
			return "fixture"
		}
	}
	if holds(s.options.Vars) {
		return "--var"
	}
	return ""
}

// test returns the flow that is run, which is nil for a step that belongs to none.
func (s *scope) test() *schema.Flow {
	for s.caller != nil && s.caller.flow != nil {
		s = s.caller
	}
	return s.flow
}

// judgeDoubts turns the doubts of a step that has passed into its warnings, and fails it if fail_on says so.
func (s *stepRun) judgeDoubts() *failure {
	s.doubtWriting()
	var f *failure
	for _, d := range s.doubts {
		switch {
		case !s.scope.failsOn(d.Doubt):
			s.record.warn(d.String())
		case f == nil:
			f = failf("%s", d)
			f.place, f.lasting = d.place, true
			f.Details = []string{"fail_on makes a doubt a failure; ignore: [" + d.Code + "] lets this kind pass"}
		case f.Message != d.String():
			s.record.warn(d.String())
		}
	}
	s.doubts = nil
	return f
}

func (r rules) failsOn(d doubt.Doubt) bool {
	return slices.Contains(r.failOn, failOnDoubt) && !slices.ContainsFunc(r.ignore, d.ExemptedBy)
}

// fatalDoubts lists the codes that the page should wait out.
func (r rules) fatalDoubts() []string {
	return slices.DeleteFunc(slices.Clone(doubt.Codes), func(code string) bool {
		return !slices.Contains(r.failOn, failOnDoubt) || slices.ContainsFunc(r.ignore, func(pattern *regexp.Regexp) bool { return strings.Contains(pattern.String(), code) })
	})
}
