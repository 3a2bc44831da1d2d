package shape

import (
	"fmt"
	"strings"

	"github.com/flowctl/flowctl/internal/diag"
	"github.com/flowctl/flowctl/internal/interpolate"
	"github.com/flowctl/flowctl/internal/jsonvalue"
	"github.com/flowctl/flowctl/internal/yamldoc"
)

const maxProblems = yamldoc.MaxProblems

// Decoder reads nodes and collects their problems. Its zero value only checks: it leaves each ${...}
// as it is and passes over what depends on one.
type Decoder struct {
	// Lookup, if set, expands ${...}.
	Lookup interpolate.Lookup
	// Literal takes ${...} as ordinary text.
	Literal bool
	// File, if set, checks a path and returns it in the form to use.
	File func(at *yamldoc.Node, path string) (string, *diag.Diagnostic)
	// Path is File for what may be a folder too.
	Path func(at *yamldoc.Node, path string) (string, *diag.Diagnostic)
	// Refused holds, for keys that the schema knows but this use forbids, a message and a fix.
	Refused map[string][2]string

	Problems diag.List
	// budget covers all that one decoder expands, since each value may repeat those before it.
	budget interpolate.Budget
}

// Decode returns the value of a node, which is complete only if it adds no error to Problems. The
// label is what messages call the node.
func (d *Decoder) Decode(n *yamldoc.Node, s *Shape, label string) any {
	return d.DecodeKeys(n, s, label, nil)
}

// DecodeKeys is Decode for only the keys of a map that are wanted. The others count as present.
func (d *Decoder) DecodeKeys(n *yamldoc.Node, s *Shape, label string, wanted func(key string) bool) any {
	s.ready()
	if len(d.Problems) > maxProblems {
		return nil
	}
	if value, ok := d.wholeValue(n, s); ok {
		return value
	}
	if len(s.branches) > 0 {
		return d.branch(n, s, label)
	}
	switch {
	case s.scalars != "":
		return d.freeForm(n, s, label)
	case n.Kind == yamldoc.Map && s.allows("object"):
		return d.object(n, s, label, wanted)
	case n.Kind == yamldoc.List && s.allows("array"):
		list := make([]any, len(n.Items))
		for i, item := range n.Items {
			list[i] = d.Decode(item, s.items, label)
		}
		d.enforce(n, s, label, list)
		return list
	case n.Kind != yamldoc.Map && n.Kind != yamldoc.List && s.takesScalar():
		return d.scalar(n, s, label)
	}
	d.mismatch(n, s, label)
	return nil
}

// wholeValue handles one whole ${...} whose value keeps its type: any value in a free-form place, and
// a list where the schema takes one.
func (d *Decoder) wholeValue(n *yamldoc.Node, s *Shape) (any, bool) {
	if d.Lookup == nil || d.Literal || n.Kind != yamldoc.String || s.static {
		return nil, false
	}
	reference, ok := interpolate.Whole(n.Text)
	if !ok {
		return nil, false
	}
	value, err := reference.Value(d.Lookup)
	if err != nil {
		return nil, false
	}
	if _, isList := jsonvalue.Plain(value).([]any); !isList && s.scalars == "" {
		return nil, false
	}
	if !d.budget.Spend(value) {
		d.report(n, interpolate.TooLarge(n.Position()))
		return nil, true
	}
	if s.scalars != "" {
		return value, true
	}
	list, ok := yamldoc.FromValue(value, n)
	if !ok || s.branchFor(list) == nil {
		return nil, false
	}
	d.Literal = true
	defer func() { d.Literal = false }()
	return d.Decode(list, s, reference.String()), true
}

func (d *Decoder) branch(n *yamldoc.Node, s *Shape, label string) any {
	chosen := s.branchFor(n)
	if chosen == nil {
		d.mismatch(n, s, label)
		return nil
	}
	if numeric := s.branchFor(&yamldoc.Node{Kind: yamldoc.Number}); chosen.enum != nil && numeric.allows("integer") && d.expandsToNumber(n) {
		chosen = numeric
	}
	value := d.Decode(n, chosen, label)
	if _, isMap := value.(object); s.short != "" && !isMap {
		value = object{s.short: value}
	}
	if _, isList := value.([]any); s.list && !isList {
		value = []any{value}
	}
	return value
}

// branchFor picks the alternative for a node by its kind, so that no error has to list alternatives.
func (s *Shape) branchFor(n *yamldoc.Node) *Shape {
	var fallback *Shape
	for _, b := range s.branches {
		switch b.ready(); {
		case b.allows(jsonTypes[n.Kind]) || n.Kind == yamldoc.Number && b.allows("integer") || b.branchFor(n) != nil:
			return b
		case fallback == nil && n.Kind != yamldoc.Map && n.Kind != yamldoc.List && b.takesScalar():
			fallback = b
		}
	}
	return fallback
}

var jsonTypes = map[yamldoc.Kind]string{
	yamldoc.Null: "null", yamldoc.String: "string", yamldoc.Number: "number",
	yamldoc.Bool: "boolean", yamldoc.List: "array", yamldoc.Map: "object",
}

func (s *Shape) takesScalar() bool {
	return s.allows("string") || s.allows("number") || s.allows("integer") || s.allows("boolean")
}

func (d *Decoder) object(n *yamldoc.Node, s *Shape, label string, wanted func(string) bool) any {
	family := s
	if s.cases != nil {
		if s = d.pickCase(n, s); s == nil {
			return nil
		}
	}
	result := make(object, len(n.Keys))
	understood := true
	for i, key := range n.Keys {
		name, shape := key.Text, s.properties[key.Text]
		refusal, refused := d.Refused[name]
		switch {
		case shape != nil && refused:
			d.fail(key, refusal[0], refusal[1])
			understood = false
		case shape == nil && s.closed && strings.HasPrefix(name, "x-"):
		case shape == nil && s.closed:
			d.unknownKey(key, s, family, label)
			understood = false
		case wanted != nil && !wanted(name):
			result[name] = n.Items[i].Text
		case shape != nil:
			result[name] = d.Decode(n.Items[i], shape, name)
		default:
			if s.names != nil {
				d.enforce(key, s.names.ready(), fmt.Sprintf("%q", name), name)
			}
			result[name] = d.Decode(n.Items[i], s.extra, name)
		}
	}
	// A misspelt key is often the one that a rule would miss.
	if understood && d.checkDependentKeys(n, s) {
		d.enforce(n, s, label, result)
	}
	for name := range result {
		if wanted != nil && !wanted(name) {
			delete(result, name)
		}
	}
	return result
}

// checkDependentKeys checks the keys that only mean something beside another.
func (d *Decoder) checkDependentKeys(n *yamldoc.Node, s *Shape) bool {
	complete := true
	for _, key := range n.Keys {
		for _, other := range s.needs[key.Text] {
			if n.Get(other) == nil && (s.excused[key.Text] == nil || n.Get(s.excuse) == nil) {
				complete = false
				description, _ := s.Key(other).raw["description"].(string)
				d.fail(key, fmt.Sprintf("%s needs %s beside it", key.Text, other), "add "+other+": "+firstSentence(description))
			}
		}
	}
	return complete
}

func (d *Decoder) report(n *yamldoc.Node, problem diag.Diagnostic) {
	if n.Mended() || len(d.Problems) > maxProblems {
		return
	}
	if len(d.Problems) == maxProblems {
		problem = n.Problem(fmt.Sprintf("checking stopped here, at the limit of %d problems", maxProblems), "mend the others first")
	}
	d.Problems = append(d.Problems, problem)
}

func (d *Decoder) fail(n *yamldoc.Node, message, fix string) { d.report(n, n.Problem(message, fix)) }

func (d *Decoder) warn(n *yamldoc.Node, message, fix string) {
	if len(d.Problems) < maxProblems/2 {
		problem := n.Problem(message, fix)
		problem.Warning = true
		d.report(n, problem)
	}
}
