package importer

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/flowctl/flowctl/internal/diag"
	"github.com/flowctl/flowctl/internal/fileio"
)

const maxProblems = 50

// node is a JSON value that knows its place. Its getters accept nil, give the zero value for what is
// absent or null, and report a wrong type to the file.
type node struct {
	// value is a string, a float64, a bool, nil, a []*node or a map[string]*node.
	value any
	// place carries no source line, which could hold a password.
	place diag.Position
	file  *jsonFile
}

type jsonFile struct {
	text     string
	problems diag.List
	// place is that of the byte at offset.
	place  diag.Position
	offset int
}

func parseJSON(name string, data []byte) (*node, error) {
	text, problem := fileio.Decode(name, data)
	if problem != nil {
		return nil, diag.List{*problem}
	}
	f := &jsonFile{text: text, place: diag.Position{File: name, Line: 1, Col: 1}}
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text), new(json.RawMessage))); ok {
		return nil, diag.List{f.explain(syntax)}
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	return f.read(decoder), nil
}

func (f *jsonFile) explain(syntax *json.SyntaxError) diag.Diagnostic {
	problem := diag.Diagnostic{Position: f.advance(max(int(syntax.Offset)-1, 0)), Message: "this is not valid JSON: " + syntax.Error()}
	switch start := strings.TrimSpace(f.text); {
	case start == "":
		problem.Message = "the file is empty"
	case start[0] != '{' && start[0] != '[':
		problem.Message = "this is not JSON"
		problem.Fix = "export the recording as JSON, not as a script, or save the Selenium IDE project as a .side file"
	case strings.Contains(syntax.Error(), "unexpected end"):
		problem.Fix = "the file was cut short: export or copy it again"
	default:
		problem.Fix = "look for a missing or extra comma or quote just before this place; JSON has no comments"
	}
	return problem
}

func (f *jsonFile) advance(offset int) diag.Position {
	for _, r := range f.text[f.offset:offset] {
		if f.place.Col++; r == '\n' {
			f.place.Line, f.place.Col = f.place.Line+1, 1
		}
	}
	f.offset = offset
	return f.place
}

// read reads the next value of a text that is known to be valid.
func (f *jsonFile) read(decoder *json.Decoder) *node {
	rest := strings.TrimLeft(f.text[decoder.InputOffset():], " \t\n,:")
	n := &node{place: f.advance(len(f.text) - len(rest)), file: f}
	token, _ := decoder.Token()
	switch token {
	case json.Delim('['):
		items := []*node{}
		for decoder.More() {
			items = append(items, f.read(decoder))
		}
		n.value = items
	case json.Delim('{'):
		fields := map[string]*node{}
		for decoder.More() {
			key := f.read(decoder)
			name := key.asText("a key")
			if fields[name] != nil {
				key.reject(fmt.Sprintf("duplicate key %q", name), "remove one of them")
			}
			fields[name] = f.read(decoder)
		}
		n.value = fields
	default:
		n.value = token
		if number, ok := token.(json.Number); ok {
			var err error
			if n.value, err = number.Float64(); err != nil {
				n.reject("this number is too large", "")
			}
		}
		return n
	}
	_, _ = decoder.Token() // The closing bracket.
	return n
}

func (n *node) reject(message, fix string) {
	if len(n.file.problems) < maxProblems {
		n.file.problems = append(n.file.problems, diag.Diagnostic{Position: n.place, Message: message, Fix: fix})
	}
}

func as[T any](n *node, label, kind string) (value T) {
	if n == nil || n.value == nil {
		return value
	}
	value, ok := n.value.(T)
	if !ok {
		n.reject(label+" must be "+kind, "")
	}
	return value
}

func (n *node) fields() map[string]*node { return as[map[string]*node](n, "this", "an object") }
func (n *node) get(key string) *node     { return n.fields()[key] }
func (n *node) has(key string) bool      { return n.get(key) != nil && n.get(key).value != nil }

func (n *node) asText(label string) string { return as[string](n, label, "text in quotes") }
func (n *node) text(key string) string     { return n.get(key).asText(`"` + key + `"`) }
func (n *node) number(key string) float64  { return as[float64](n.get(key), `"`+key+`"`, "a number") }
func (n *node) flag(key string) bool       { return as[bool](n.get(key), `"`+key+`"`, "true or false") }
func (n *node) list(key string) []*node    { return as[[]*node](n.get(key), `"`+key+`"`, "a list") }

// require reports the keys that an object lacks.
func (n *node) require(what string, names ...string) {
	if n.value != nil && n.fields() == nil {
		return // Reported as not an object.
	}
	for _, name := range names {
		if !n.has(name) {
			n.reject(fmt.Sprintf("%s needs %q", what, name), "")
		}
	}
}

// texts reads a text, or a list of them.
func (n *node) texts(label string) []string {
	items, isList := n.value.([]*node)
	if !isList {
		items = []*node{n}
	}
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = item.asText(label)
	}
	return texts
}
