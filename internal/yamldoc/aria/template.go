// Package aria reads and writes ARIA templates, which have the syntax of Playwright's ARIA snapshots.
package aria

import (
	"fmt"
	"strings"

	"github.com/flowctl/flowctl/internal/diag"
	"github.com/flowctl/flowctl/internal/yamldoc"
)

const (
	maxBytes = 1 << 20
	maxNodes = 10_000
)

// Node is one line of a template, for the page to match. The root has no role, and a text has the role "text".
type Node struct {
	Role string `json:"role,omitempty"`
	// Name is a text's own words.
	Name        *Text          `json:"name,omitempty"`
	URL         *Text          `json:"url,omitempty"`
	Placeholder *Text          `json:"placeholder,omitempty"`
	States      map[string]any `json:"states,omitempty"`
	Children    []*Node        `json:"children,omitempty"`
	// Exact allows no children but these.
	Exact bool `json:"exact,omitempty"`
}

// Text is wanted as it stands, or as a regex. A value between slashes has both, and either will do.
type Text struct {
	Is      *string `json:"is,omitempty"`
	Matches string  `json:"matches,omitempty"`
}

// Expand fills in the vars of one name, text or attribute, so that no value can change the template's structure.
// Each value goes through escape. It reports false for what is not known yet.
type Expand func(text string, escape func(string) string) (string, bool)

// Literal is the Expand of a template that has no vars.
func Literal(text string, _ func(string) string) (string, bool) { return text, true }

func verbatim(text string) string { return text }

// EmptyMessage is that of the problem with a template that is yet to be filled in.
const EmptyMessage = "the aria template is empty"

// IsEmpty reports whether a template is yet to be filled in.
func IsEmpty(template string) bool { return strings.TrimSpace(template) == "" }

// Parse returns a template's root, or its first problem, whose line and column are those in the template.
func Parse(template string, expand Expand) (*Node, *diag.Diagnostic) {
	if len(template) > maxBytes {
		return nil, diag.At(template, 0, "the template is larger than the limit of 1 MiB", "check its parts one by one, with element")
	}
	documents, problems := yamldoc.Parse("", "", []byte(template))
	if len(problems) > 0 {
		problems[0].Fix = "end a line that has children with a colon, and put single quotes around a line or a text that holds \": \" or \" #\""
		return nil, &problems[0]
	}
	p, root := &parser{expand: expand}, &Node{}
	if len(documents) > 1 {
		p.fail(documents[1], 0, "a template is one YAML document", "remove the ---")
	} else if len(documents) == 1 {
		p.list(root, documents[0], false)
	}
	if p.problem == nil && len(root.Children) == 0 {
		p.problem = diag.At(template, 0, "the template names nothing, so it would always pass", `add a line such as - heading "Orders"`)
	}
	if p.problem != nil {
		return nil, p.problem
	}
	return root, nil
}

type parser struct {
	expand  Expand
	nodes   int
	problem *diag.Diagnostic
}

// fail keeps the first problem. offset counts the characters of the node's text that come before it.
func (p *parser) fail(at *yamldoc.Node, offset int, message, fix string) {
	if p.problem != nil {
		return
	}
	p.problem = new(at.Problem(message, fix))
	if offset > 0 && !at.Plain {
		offset++
	}
	p.problem.Col += offset
}

// list reads a node's children and properties. With deep, an ancestor has asked for deep-equal.
func (p *parser) list(parent *Node, list *yamldoc.Node, deep bool) {
	if list.Kind != yamldoc.List {
		p.fail(list, 0, "a template is a list of nodes", `start each line with "- "`)
		return
	}
	parent.Exact = deep
	for _, item := range list.Items {
		if value := item.Get("/children"); value != nil {
			if value.Text != "contain" && value.Text != "equal" && value.Text != "deep-equal" {
				p.fail(value, 0, fmt.Sprintf("/children cannot be %q", value.Text), "write contain, equal or deep-equal")
			}
			parent.Exact, deep = value.Text != "contain", value.Text == "deep-equal"
		}
	}
	for _, item := range list.Items {
		switch {
		case p.problem != nil:
		case item.Kind == yamldoc.List || item.Kind == yamldoc.Map && len(item.Keys) == 0:
			p.fail(item, 0, "this is no node", `write a role, as in - button "Save"`)
		case item.Kind != yamldoc.Map:
			p.entry(parent, item, nil, deep)
		default:
			for i, key := range item.Keys {
				p.entry(parent, key, item.Items[i], deep)
			}
		}
	}
}

// entry reads one line. value is nil if it has no colon.
func (p *parser) entry(parent *Node, key, value *yamldoc.Node, deep bool) {
	if p.nodes++; p.nodes > maxNodes {
		p.fail(key, 0, "the template has more lines than the limit of 10,000", "check its parts one by one, with element")
		return
	}
	switch {
	case key.Text == "/children" && value != nil:
	case key.Text == "text":
		text := p.value(key, value)
		if text.isBlank() {
			p.fail(key, 0, "this text is empty", "give it words, or remove the line")
		}
		parent.Children = append(parent.Children, &Node{Role: "text", Name: text})
	case strings.HasPrefix(key.Text, "/"):
		p.property(parent, key, value)
	default:
		node := p.head(key)
		node.Exact = deep
		parent.Children = append(parent.Children, node)
		p.content(node, key, value, deep)
	}
}

func (p *parser) content(node *Node, key, value *yamldoc.Node, deep bool) {
	switch {
	case value == nil:
	case value.Kind == yamldoc.List || value.Kind == yamldoc.Map:
		p.list(node, value, deep)
	default:
		if text := p.value(key, value); text.isBlank() {
			node.Exact = true
		} else {
			node.Children = []*Node{{Role: "text", Name: text}}
		}
	}
}

func (p *parser) property(parent *Node, key, value *yamldoc.Node) {
	field := map[string]**Text{"/url": &parent.URL, "/placeholder": &parent.Placeholder, "/children": new(*Text)}[key.Text]
	switch {
	case field == nil:
		p.fail(key, 0, fmt.Sprintf("unknown property %q", key.Text), "write /url, /placeholder or /children")
	case parent.Role == "" && value != nil:
		p.fail(key, 0, key.Text+" belongs to no node", "indent it under its link or text box")
	case *field != nil:
		p.fail(key, 0, key.Text+" is given twice", "remove one")
	default:
		*field = p.value(key, value)
	}
}

// value reads what follows a colon. It returns nil after a problem.
func (p *parser) value(key, value *yamldoc.Node) *Text {
	if value == nil || value.Text == "" && value.Kind != yamldoc.String {
		p.fail(key, 0, key.Text+" has no value", "write one after a colon, in quotes if it starts with # [ or {")
		return nil
	}
	whole, _ := p.expand(value.Text, verbatim)
	text := &Text{Is: &whole}
	if source := strings.TrimSpace(value.Text); len(source) > 2 && source[0] == '/' && source[len(source)-1] == '/' {
		// A path such as /a(b/ is no regex, and no mistake either.
		text.Matches, _ = p.regex(source[1 : len(source)-1])
	}
	return text
}

func (t *Text) isBlank() bool { return t != nil && strings.TrimSpace(*t.Is) == "" }
