package schema

import (
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/flowctl/flowctl/internal/interpolate"
	"github.com/flowctl/flowctl/internal/jsonvalue"
	"github.com/flowctl/flowctl/internal/yamldoc"
	"github.com/flowctl/flowctl/internal/yamldoc/aria"
)

// writtenCheck is one key of an expectation or a condition.
type writtenCheck struct {
	key, value *yamldoc.Node
	// asserts is set in an expect, outside any not.
	asserts bool
}

// checksNamed finds a key wherever the step has it.
func (s *Step) checksNamed(name string) (found []writtenCheck) {
	var search func(checks *yamldoc.Node, asserts bool)
	search = func(checks *yamldoc.Node, asserts bool) {
		for _, check := range checks.Elements() {
			if key, value := check.Entry(name); key != nil {
				found = append(found, writtenCheck{key, value, asserts})
			}
			search(check.Get("not"), false)
		}
	}
	for _, key := range checkKeys {
		search(s.node.Get(key), key == "expect")
	}
	return found
}

// Checks yields the place and the text of each key with this name among the step's expectations and conditions.
//
// Deprecated: It is only for flowctl itself, and may change.
func (s *Step) Checks(name string) iter.Seq2[Position, string] {
	return func(yield func(Position, string) bool) {
		for _, found := range s.checksNamed(name) {
			if !yield(found.key.Position(), found.value.Text) {
				return
			}
		}
	}
}

// checkTemplates leaves an empty template that could be filled in to the run, which knows whether it may.
func (s *Step) checkTemplates() (problems []Diagnostic) {
	for _, found := range s.checksNamed("aria") {
		_, isVar := interpolate.Whole(strings.TrimSpace(found.value.Text))
		switch empty := aria.IsEmpty(found.value.Text); {
		case found.value.Kind == yamldoc.List || found.value.Kind == yamldoc.Map || isVar || empty && found.asserts:
		case empty:
			problems = append(problems, found.key.Problem(aria.EmptyMessage, "write one; --update-snapshots fills in only those of an expect, outside not"))
		default:
			if _, problem := parseTemplate(found.value, found.value.Text, expander(nil)); problem != nil {
				problems = append(problems, *problem)
			}
		}
	}
	return problems
}

// Template parses the aria template at a path, and expands the vars in it. It returns nil for one that is written empty.
//
// Deprecated: It is only for flowctl itself, and may change.
func (s *Step) Template(lookup Lookup, path ...string) (any, error) {
	_, node := nodesAt(s.node, path)
	text, expand := node.Text, expander(lookup)
	if aria.IsEmpty(text) {
		return nil, nil
	} else if s.literal {
		expand = aria.Literal
	} else if _, isVar := interpolate.Whole(strings.TrimSpace(text)); isVar {
		text, _ = expand(text, func(value string) string { return value })
		expand = aria.Literal
	}
	root, problem := parseTemplate(node, text, expand)
	if problem != nil {
		return nil, *problem
	}
	return root, nil
}

// expander leaves a text as it is if a var has no value, which decoding the step reports.
func expander(lookup Lookup) aria.Expand {
	budget := new(interpolate.Budget)
	return func(text string, escape func(string) string) (string, bool) {
		expanded, err := budget.Expand(text, func(name string) (any, bool) {
			scope, path, _ := strings.Cut(name, ".")
			value, err := interpolate.Reference{Scope: scope, Path: path}.Value(lookup)
			return escape(jsonvalue.Text(value)), err == nil
		})
		if err != nil {
			return text, false
		}
		return expanded, true
	}
}

// parseTemplate moves a problem from its place in the template to its place in the file.
func parseTemplate(node *yamldoc.Node, text string, expand aria.Expand) (*aria.Node, *Diagnostic) {
	root, problem := aria.Parse(text, expand)
	if problem == nil {
		return root, nil
	}
	inside, lines := problem.Position, strings.Split(text, "\n")
	inside.Line = min(max(inside.Line, 1), len(lines))
	line := lines[inside.Line-1]
	problem.Message = "aria: " + problem.Message
	problem.Position = node.File.Position(node.Line+inside.Line, 0)
	if indent, isBlock := strings.CutSuffix(problem.Source, line); isBlock && line != "" && strings.TrimSpace(indent) == "" {
		problem.Col = len(indent) + max(inside.Col, 1)
	} else if node.Line > 0 && text == node.Text {
		problem.Position = node.PositionAt(utf8.RuneCountInString(strings.Join(append(lines[:inside.Line-1], ""), "\n")) + inside.Col - 1)
	} else {
		problem.Position = node.Position()
		problem.Message += ", in the line " + strings.TrimSpace(line)
	}
	return nil, problem
}
