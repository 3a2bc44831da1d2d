package datafile

import (
	"fmt"

	"github.com/flowctl/flowctl/internal/diag"
	"github.com/flowctl/flowctl/internal/yamldoc"
)

const yamlShapeFix = "write a list of maps, with a dash before each row: - { user: ann }"

func readYAML(text string, names varNames) ([]map[string]any, *diag.Diagnostic) {
	documents, problem := yamldoc.ParseData(text)
	var rows []map[string]any
	for _, list := range documents {
		if list.Kind != yamldoc.List {
			return nil, new(list.Problem("the file is not a list of rows", yamlShapeFix))
		}
		for _, item := range list.Items {
			if len(rows) == MaxRows {
				return nil, new(item.Problem(tooManyRows, tooManyRowsFix))
			}
			row, ok := valueOf(item).(map[string]any)
			if !ok {
				return nil, new(item.Problem(fmt.Sprintf("row %d is not a map", len(rows)+1), yamlShapeFix))
			}
			rows = append(rows, names.rename(row))
		}
	}
	return rows, problem
}

// valueOf keeps the spelling of scalars.
func valueOf(n *yamldoc.Node) any {
	switch {
	case n.Kind == yamldoc.Map:
		pairs := make(map[string]any, len(n.Keys))
		for name, item := range n.All() {
			pairs[name] = valueOf(item)
		}
		return pairs
	case n.Kind == yamldoc.List:
		list := make([]any, len(n.Items))
		for i, item := range n.Items {
			list[i] = valueOf(item)
		}
		return list
	case n.Kind == yamldoc.String:
	case n.Text == "true", n.Text == "false":
		return n.Text == "true"
	case n.Text == "null", n.Text == "~", n.Text == "":
		return nil
	}
	return n.Text
}
