// Package flowtext writes flows as the short YAML that a careful person would.
//
// Values are those of encoding/json, or anything with a JSON form. A string is literal text: it reads
// back the same, whatever it holds. Only a [Ref], alone or in a [Text], expands when the flow runs.
package flowtext

import (
	"maps"
	"slices"
	"strings"

	"github.com/flowctl/flowctl/internal/jsonvalue"
)

// Map holds the keys of a flow, a step, a locator or an expectation.
type Map = map[string]any

// Ref names a value: Ref("env.APP_PASSWORD") is written as ${env.APP_PASSWORD}.
type Ref string

// Password stands for a password, whose value does not belong in a flow.
const Password Ref = "env.APP_PASSWORD"

// Text is one value made of strings and Refs.
type Text []any

// Flow is one document of a flow file.
type Flow struct {
	Comment string
	// Keys holds every key but steps, such as flow, base_url and vars.
	Keys  Map
	Steps []Step
}

// Step is one step, with a comment above it. With no keys it is only the comment.
type Step struct {
	Comment string
	// Keys is shaped as for schema.NewStep. A locator under target moves into the step if it can.
	Keys Map
}

// Marshal returns a file that holds the flows. It does not check them: schema.Parse does.
func Marshal(flows ...Flow) []byte {
	documents := make([]string, len(flows))
	for i, flow := range flows {
		documents[i] = document(flow)
	}
	return []byte(strings.Join(documents, "---\n"))
}

func document(flow Flow) string {
	var values converter
	var steps strings.Builder
	for _, step := range flow.Steps {
		steps.WriteString(comment(step.Comment, "  "))
		if len(step.Keys) > 0 {
			steps.WriteString(item(values.step(step.Keys), "  "))
		}
	}
	head := values.mapping(flow.Keys, flowOrder, staticFlowKeys)
	if values.needsDollar {
		own, _ := plain(flow.Keys["vars"]).(Map)
		keys := jsonvalue.Merged(flow.Keys, Map{"vars": jsonvalue.Merged(Map{dollarVar: "$"}, own)})
		head = values.mapping(keys, flowOrder, staticFlowKeys)
	}
	return comment(flow.Comment, "") + block(head, "") + "steps:\n" + steps.String()
}

func (c *converter) step(keys Map) mapping {
	keys = withDirectTarget(keys)
	order, static := stepOrder, staticStepKeys
	switch keys["do"] {
	case "expect":
		delete(keys, "do")
	case "type":
		order = typeStepOrder
	case "flow":
		static = append([]string{"name", "file"}, static...)
	}
	return c.mapping(keys, order, static)
}

// withDirectTarget returns a copy of a step with its locator's keys in the step itself, unless one
// would mean something else there.
func withDirectTarget(step Map) Map {
	step = maps.Clone(step)
	target, isMap := plain(step["target"]).(Map)
	if css, isCSS := step["target"].(string); isCSS {
		target, isMap = Map{"selector": css}, true
	}
	if !isMap || len(target) == 0 {
		return step
	}
	// In the step itself, selector and text together turn on the text fallback.
	if target["text"] != nil && (step["do"] == "type" || target["selector"] != nil) {
		return step
	}
	for key := range target {
		if _, clashes := step[key]; clashes || !slices.Contains(locatorOrder, key) {
			return step
		}
	}
	delete(step, "target")
	maps.Copy(step, target)
	return step
}
