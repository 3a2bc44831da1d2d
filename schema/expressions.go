package schema

import (
	"fmt"
	"slices"

	"github.com/flowctl/flowctl/internal/interpolate/expression"
	"github.com/flowctl/flowctl/internal/yamldoc"
)

// writtenExpression is the value of a that or an expr.
type writtenExpression struct {
	node          *yamldoc.Node
	besideElement bool
}

// expressions returns those under some of the step's keys.
func (s *Step) expressions(keys ...string) (found []writtenExpression) {
	var search func(checks *yamldoc.Node)
	search = func(checks *yamldoc.Node) {
		for _, check := range checks.Elements() {
			if node := check.Get("that"); node != nil {
				found = append(found, writtenExpression{node, check.Get("element") != nil})
			}
			search(check.Get("not"))
		}
	}
	for _, key := range keys {
		if node := s.node.Get(key); key == "expr" && node != nil {
			found = append(found, writtenExpression{node: node})
		} else {
			search(node)
		}
	}
	return found
}

// readsOf returns none for an expression with an error, which the schema reports.
func readsOf(node *yamldoc.Node) []expression.Read {
	compiled, err := expression.Compile(node.Text)
	if err != nil {
		return nil
	}
	return compiled.Reads
}

// checkExpressions finds the names of an element's facts where there is no element.
func (s *Step) checkExpressions() (problems []Diagnostic) {
	for _, found := range s.expressions(append([]string{"expr"}, checkKeys...)...) {
		for _, read := range readsOf(found.node) {
			if !found.besideElement && slices.Contains(expression.ElementNames, read.Name) {
				problems = append(problems, Diagnostic{
					Position: found.node.PositionAt(read.Offset), Message: read.Name + " is only known to a that with element beside it",
					Fix: fmt.Sprintf("add element, or write vars.%s for a var", read.Name),
				})
			}
		}
	}
	return problems
}

// PositionIn is Position for a character of the text that a key holds.
//
// Deprecated: It is only for flowctl itself, and may change.
func (s *Step) PositionIn(offset int, path ...string) Position {
	_, value := nodesAt(s.node, path)
	return value.PositionAt(offset)
}
