package yamldoc

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/flowctl/flowctl/internal/jsonvalue"
)

// FromValue returns a Go value as nodes that all have the place of at. It reports false if the value
// has no JSON form or is nested too deeply.
func FromValue(value any, at *Node) (*Node, bool) { return fromValue(value, at, 1) }

func fromValue(value any, at *Node, depth int) (n *Node, ok bool) {
	if depth > maxDepth {
		return nil, false
	}
	n, ok = &Node{File: at.File, Line: at.Line, Col: at.Col}, true
	child := func(value any) *Node {
		var part *Node
		if ok {
			part, ok = fromValue(value, at, depth+1)
		}
		return part
	}
	switch v := jsonvalue.Plain(value).(type) {
	case nil:
		_, err := json.Marshal(value)
		n.Text, ok = "null", err == nil
	case string:
		n.Kind, n.Text = String, v
	case bool:
		n.Kind, n.Text = Bool, jsonvalue.Text(v)
	case []any:
		n.Kind = List
		for _, item := range v {
			n.Items = append(n.Items, child(item))
		}
	case map[string]any:
		n.Kind = Map
		for _, key := range slices.Sorted(maps.Keys(v)) {
			n.Keys, n.Items = append(n.Keys, child(key)), append(n.Items, child(v[key]))
		}
	default:
		n.Kind, n.Text = Number, jsonvalue.Text(v)
	}
	return n, ok
}
