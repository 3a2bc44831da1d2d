package runner

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/flowctl/flowctl/internal/interpolate/expression"
	"github.com/flowctl/flowctl/internal/jsonvalue"
	"github.com/flowctl/flowctl/internal/secret"
	"github.com/flowctl/flowctl/internal/wire/doubt"
)

func (s *stepRun) compute(context.Context) (any, *failure) {
	source := s.args.forCompute().Expr
	result, f := s.evaluate(source.value, nil, source.name)
	if _, isFlag := result.Value.(bool); f == nil && result.secret && !isFlag && result.Value != nil {
		s.hide(result.Value)
		s.hideKeys(result.Value, source.value)
		if s.control.has("save_as") {
			s.scope.keepSecret(s.control.text("save_as"))
		}
	}
	if _, isFlag := result.Value.(bool); f == nil && isFlag && result.Doubt != "" {
		s.doubt(doubt.Doubt{Code: doubt.EmptyValue, Text: result.Doubt}, source.name)
	}
	return result.Value, f
}

// hideKeys hides the keys that an expression made, as opposed to those that it spells out or took from a var.
func (s *stepRun) hideKeys(value any, source string) {
	made, given := map[string]bool{}, map[string]bool{}
	collectKeys(value, made)
	collectKeys(s.scope.vars, given)
	for key := range made {
		if !given[key] && !strings.Contains(source, key) {
			s.hide(key)
		}
	}
}

func collectKeys(value any, into map[string]bool) {
	switch v := value.(type) {
	case []any:
		for _, item := range v {
			collectKeys(item, into)
		}
	case map[string]any:
		for key, item := range v {
			into[key] = true
			collectKeys(item, into)
		}
	}
}

// evaluated is the outcome of an expression.
type evaluated struct {
	expression.Outcome
	// secret is set if it read one, so that any part of it may give that away.
	secret bool
}

// evaluate takes the facts of an element, or nil. path leads to the expression in the step.
func (s *stepRun) evaluate(source string, element *facts, path ...string) (evaluated, *failure) {
	compiled, err := expression.Compile(source)
	var result evaluated
	if err == nil {
		result.secret = s.readsSecret(compiled) || element != nil && (element.Password || s.holdsSecret(element.Values))
		result.Outcome, err = compiled.Evaluate(func(name string) (any, *expression.Error) {
			switch name {
			case "vars":
				return varsFor(compiled, s.scope.vars), nil
			case "run":
				return map[string]any{"id": s.scope.runID, "project": s.scope.project, "worker": s.scope.worker, "browser": s.scope.engine}, nil
			}
			return element.get(name)
		})
	}
	if err == nil {
		return result, nil
	}
	f := failf("%s: %s", path[len(path)-1], err.Message)
	if result.secret && err.QuotesValues {
		f.Message = path[len(path)-1] + ": this part fails on a value that is secret"
	}
	f.place, f.Details = s.step.PositionIn(err.Offset, path...), result.operands()
	if err.Fix != "" {
		f.Details = append(f.Details, "fix: "+err.Fix)
	}
	return result, f
}

// varsFor leaves out the values that an expression cannot read, which in a long loop would be converted again and again.
func varsFor(compiled *expression.Expression, vars map[string]any) map[string]any {
	used := make(map[string]any, len(vars))
	for name, value := range vars {
		used[name] = nil
		if slices.ContainsFunc(compiled.Reads, func(read expression.Read) bool {
			return read.Name == "vars" && (len(read.Path) == 0 || read.Path[0] == name)
		}) {
			used[name] = value
		}
	}
	return used
}

func (e evaluated) operands() (lines []string) {
	for _, operand := range e.Operands {
		if e.secret {
			operand.Value = secret.Placeholder
		}
		lines = append(lines, operand.Source+" is "+operand.Value)
	}
	return lines
}

func (s *stepRun) readsSecret(compiled *expression.Expression) bool {
	return slices.ContainsFunc(compiled.Reads, func(read expression.Read) bool {
		if read.Name != "vars" {
			return false
		}
		path := strings.Join(read.Path, ".")
		if slices.ContainsFunc(s.scope.secretVars, func(marked string) bool { return path == "" || within(path, marked) || within(marked, path) }) {
			return true
		}
		var value any = s.scope.vars
		for _, key := range read.Path {
			list, _ := value.([]any)
			if i, err := strconv.Atoi(key); err == nil && i < len(list) {
				value = list[i]
			} else {
				fields, _ := value.(map[string]any)
				value = fields[key]
			}
		}
		return s.holdsSecret(value)
	})
}

func (s *stepRun) holdsSecret(value any) bool {
	mask := s.scope.secrets.maskerFor(nil)
	return slices.ContainsFunc(jsonvalue.Leaves(value), func(text string) bool { return mask(text) != text })
}

// keepSecret makes a saved var secret wherever it is seen.
func (s *scope) keepSecret(name string) {
	for ; s != nil; s = s.outer {
		if !slices.Contains(s.secretVars, name) {
			s.secretVars = append(slices.Clip(s.secretVars), name)
		}
	}
}
