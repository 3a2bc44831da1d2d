// Package reference makes docs/reference.md and the MCP help from the flow and config schemas.
package reference

import (
	_ "embed"
	"fmt"
	"path"
	"slices"
	"strings"
	"text/template"

	"github.com/flowctl/flowctl/internal/yamldoc"
	"github.com/flowctl/flowctl/project"
	"github.com/flowctl/flowctl/schema"
)

//go:embed page.tmpl
var layout string

// Page returns the reference as Markdown.
func Page() (string, error) { return render(layout) }

func newWriter() (writer, error) {
	w := writer{definitions: map[string]*yamldoc.Node{}}
	// JSON is YAML, and read as YAML it keeps the order of its keys.
	for name, source := range map[string][]byte{"flow": schema.JSON(), "config": project.ConfigSchema()} {
		documents, problems := yamldoc.Parse(name, "", source)
		if err := problems.Err(); err != nil {
			return w, err
		}
		w.definitions[name] = documents[0]
		for key, definition := range documents[0].Get("$defs").All() {
			w.definitions[key] = definition
		}
	}
	return w, nil
}

func render(layout string) (string, error) {
	w, err := newWriter()
	if err != nil {
		return "", err
	}
	functions := template.FuncMap{"keys": w.keys, "actions": w.actions, "names": w.names, "actionLines": w.actionLines}
	page, err := template.New("").Funcs(functions).Parse(layout)
	if err != nil {
		return "", err
	}
	var b strings.Builder
	err = page.Execute(&b, nil)
	return b.String(), err
}

type writer struct {
	definitions map[string]*yamldoc.Node
}

// target returns the name of the definition that a schema refers to, or ".".
func target(s *yamldoc.Node) string { return path.Base(s.Get("$ref").Scalar()) }

// keys returns one table for the keys of the named definitions.
func (w writer) keys(names ...string) string {
	table := "| Key | Takes | Meaning |\n|---|---|---|"
	for _, name := range names {
		table += w.rows(w.definitions[name], "")
	}
	return table
}

func (w writer) rows(s *yamldoc.Node, prefix string) string {
	var rows string
	for name, key := range s.Get("properties").All() {
		meaning := key.Get("description").Scalar()
		if slices.ContainsFunc(s.Get("required").Elements(), func(n *yamldoc.Node) bool { return n.Text == name }) {
			meaning += " Required."
		}
		if value := key.Get("default"); value != nil {
			meaning += " Default: `" + value.Text + "`."
		}
		rows += fmt.Sprintf("\n| `%s%s` | %s | %s |", prefix, name, w.takes(key), meaning)
		rows += w.rows(key, prefix+name+".") + w.rows(key.Get("items"), prefix+name+".")
	}
	// Keys of a map that is one of the forms of a value.
	for _, part := range slices.Concat(s.Get("anyOf").Elements(), s.Get("additionalProperties").Elements()) {
		switch {
		case target(part) == "uploaded":
			rows += w.rows(w.definitions["upload"], prefix)
		case target(part) == "part":
			rows += w.rows(w.definitions["part"], prefix)
		case part == s.Get("additionalProperties"):
			rows += w.rows(part, prefix+"NAME.")
		default:
			rows += w.rows(part, prefix)
		}
	}
	return rows
}

var typeNames = map[string]string{
	"string": "text", "number": "number", "integer": "whole number", "boolean": "boolean", "array": "list", "object": "map",
	"locator": "[locator](#locators)", "expectation": "[expectation](#expectations)", "steps": "list of [steps](#step-keys)",
	"expression": "[expression](#expressions)", "regex": "regex", "css": "CSS", "file": "path", "wait": "ms", "point": "`{x, y}`", "value": "any", "json": "any",
}

// takes says in a few words what values a schema accepts.
func (w writer) takes(s *yamldoc.Node) string {
	var forms []string
	for _, value := range s.Get("enum").Elements() {
		forms = append(forms, "`"+value.Text+"`")
	}
	switch {
	case forms != nil:
		return strings.Join(forms, ", ")
	case typeNames[target(s)] != "":
		return typeNames[target(s)]
	case s.Get("$ref") != nil:
		return w.takes(w.definitions[target(s)])
	case s.Get("type") != nil:
		return typeNames[s.Get("type").Elements()[0].Text]
	}
	for _, branch := range s.Get("anyOf").Elements() {
		if target(branch) != "variable" {
			forms = append(forms, w.takes(branch))
		}
	}
	return strings.Join(slices.Compact(forms), " or ")
}

// actions returns a section for each action.
func (w writer) actions() string {
	var links, sections []string
	for _, name := range w.actionNames() {
		action := w.definitions["do_"+name]
		links = append(links, fmt.Sprintf("[%s](#%[1]s)", name))
		section := "### " + name + "\n\n" + action.Get("description").Text
		var tables []string
		for _, part := range action.Get("allOf").Items {
			switch target(part) {
			case "needsTarget":
				section += " Needs a [locator](#locators)."
			case "mayTarget", "targetKeys":
				section += " May have a [locator](#locators)."
			case "emulation":
				tables = append(tables, "emulation")
			}
		}
		if action.Get("properties") != nil || tables != nil {
			section += "\n\n" + w.keys(append(tables, "do_"+name)...)
		}
		sections = append(sections, section)
	}
	return strings.Join(links, ", ") + "\n\n" + strings.Join(sections, "\n\n")
}
