// Package shape turns YAML nodes into Go values as a JSON Schema directs.
//
// It follows the schema's structure itself, because the schema decides how a scalar is read (007 is
// text for one key and a number for another), and hands each node's constraints to the jsonschema
// library. So every error belongs to one node, and only the parts of a schema in use are compiled.
//
// Beside the standard keywords it reads these annotations:
//
//	errorMessage, x-fix  what to say when the constraints beside them fail
//	x-at                 keys to point at, the first that is present
//	x-aliases            other tools' words for a key or an action, for hints
//	x-format             a check of text: regex, css, expression, file, path (a file or a folder), time, duration, base64 or method
//	x-short              the key that a scalar stands for, where a map is the long form
//	x-list               a single value becomes a list of one
//	x-static             ${...} does not expand here
//	x-looks              the action leaves the page as it is: always, or when each key has its value, for false none
//	x-scalars            in free-form values, "text" keeps scalars as spelt and "typed" as YAML reads them
package shape

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/flowctl/flowctl/internal/jsonvalue"
)

type object = map[string]any

// Set is a group of schema documents that may refer to each other by file name.
type Set struct {
	documents map[string]object
	shapes    sync.Map
}

// NewSet parses schema documents. They are part of the program, so it panics on bad JSON.
func NewSet(documents map[string][]byte) *Set {
	set := &Set{documents: map[string]object{}}
	for name, data := range documents {
		var document object
		if err := json.Unmarshal(data, &document); err != nil {
			panic(name + ": " + err.Error())
		}
		set.documents[name] = document
	}
	return set
}

// Shape returns the schema at a reference such as "flow.schema.json#/$defs/step".
func (s *Set) Shape(ref string) *Shape {
	if known, ok := s.shapes.Load(ref); ok {
		return known.(*Shape).ready()
	}
	name, pointer, _ := strings.Cut(ref, "#")
	raw := s.documents[name]
	for _, part := range strings.Split(pointer, "/")[1:] {
		raw = raw[part].(object)
	}
	known, _ := s.shapes.LoadOrStore(ref, &Shape{set: s, document: name, raw: raw})
	return known.(*Shape).ready()
}

// Shape is one schema, with what it refers to folded in.
type Shape struct {
	set      *Set
	document string
	raw      object
	once     sync.Once
	facts
}

type facts struct {
	title, format, short, scalars string
	types, enum, aliases          []string
	list, static, closed          bool
	looks                         any
	properties                    map[string]*Shape
	extra, items, names           *Shape
	branches                      []*Shape
	needs                         map[string][]string
	// Beside the key excuse, what the keys in excused need may come from elsewhere.
	excuse  string
	excused map[string][]string
	rules   []*rule
	// cases holds the shape for each value of the key caseKey, and under "" for its absence.
	caseKey string
	cases   map[string]*Shape
	// group is the shape of a map that has groupKey in place of caseKey.
	groupKey string
	group    *Shape
}

// Keys returns the keys that a map of this shape may have, sorted.
func (s *Shape) Keys() []string { return slices.Sorted(maps.Keys(s.ready().properties)) }

// Looks returns the x-looks annotation, or nil.
func (s *Shape) Looks() any { return s.ready().looks }

// Key returns the shape of a key, or nil.
func (s *Shape) Key(name string) *Shape { return s.ready().properties[name].ready() }

// Case returns the shape of a map whose deciding key has this value, or nil.
func (s *Shape) Case(value string) *Shape { return s.ready().cases[value].ready() }

func (s *Shape) ready() *Shape {
	if s != nil {
		s.once.Do(s.read)
	}
	return s
}

func (s *Shape) child(raw any) *Shape {
	if o, ok := raw.(object); ok {
		return &Shape{set: s.set, document: s.document, raw: o}
	}
	return nil
}

func (s *Shape) follow(ref string) *Shape {
	if strings.HasPrefix(ref, "#") {
		ref = s.document + ref
	}
	return s.set.Shape(ref)
}

func (s *Shape) read() {
	if ref, ok := s.raw["$ref"].(string); ok {
		s.facts = s.follow(ref).facts
		s.rules = slices.Clip(s.rules)
	}
	for key, field := range map[string]*string{"title": &s.title, "x-format": &s.format, "x-short": &s.short, "x-scalars": &s.scalars} {
		if text, ok := s.raw[key].(string); ok {
			*field = text
		}
	}
	for key, field := range map[string]*[]string{"type": &s.types, "enum": &s.enum, "x-aliases": &s.aliases} {
		if value, ok := s.raw[key]; ok {
			*field = texts(value)
		}
	}
	for key, field := range map[string]**Shape{"additionalProperties": &s.extra, "items": &s.items, "propertyNames": &s.names} {
		if child := s.child(s.raw[key]); child != nil {
			*field = child
		}
	}
	if looks, ok := s.raw["x-looks"]; ok {
		s.looks = looks
	}
	s.list = s.list || s.raw["x-list"] == true
	s.static = s.static || s.raw["x-static"] == true
	s.closed = s.closed || s.raw["additionalProperties"] == false || s.raw["unevaluatedProperties"] == false
	for _, branch := range jsonvalue.List[object](s.raw["anyOf"]) {
		// Editors need this branch; here any scalar may be a variable.
		if ref, _ := branch["$ref"].(string); !strings.HasSuffix(ref, "/variable") {
			s.branches = append(slices.Clip(s.branches), s.child(branch))
		}
	}
	if own := s.ownRule(); own != nil {
		s.rules = append(s.rules, own)
	}
	for _, part := range jsonvalue.List[object](s.raw["allOf"]) {
		s.include(part)
	}
	own := facts{properties: map[string]*Shape{}, needs: map[string][]string{}}
	properties, _ := s.raw["properties"].(object)
	for key, raw := range properties {
		own.properties[key] = s.child(raw)
	}
	needs, _ := s.raw["dependentRequired"].(object)
	for key, others := range needs {
		own.needs[key] = texts(others)
	}
	if otherwise, ok := s.raw["else"].(object); ok && s.raw["errorMessage"] == nil {
		own.excuse, own.excused = texts(s.raw["if"].(object)["required"])[0], s.child(otherwise).ready().needs
		maps.Copy(own.needs, own.excused)
	}
	s.merge(own)
}

// include reads one part of an allOf: a rule with its own message, a case, or more keys.
func (s *Shape) include(part object) {
	if ref, ok := part["$ref"].(string); ok {
		if target := s.follow(ref); target.raw["errorMessage"] == nil {
			s.merge(target.facts)
		} else {
			s.rules = append(s.rules, newRule(target, target.raw))
		}
		return
	}
	if part["errorMessage"] != nil {
		s.rules = append(s.rules, newRule(s, part))
		return
	}
	if s.cases == nil {
		s.cases = map[string]*Shape{}
	}
	condition, _ := part["if"].(object)["properties"].(object)
	for key, test := range condition {
		s.caseKey = key
		s.cases[test.(object)["const"].(string)] = s.child(part["then"])
	}
	if required := texts(part["if"].(object)["required"]); condition == nil && len(required) > 0 {
		s.groupKey, s.group = required[0], s.child(part["then"])
	} else if condition == nil {
		s.cases[""] = s.child(part["then"])
	}
}

func (s *Shape) merge(other facts) {
	s.properties, s.needs = jsonvalue.Merged(s.properties, other.properties), jsonvalue.Merged(s.needs, other.needs)
	s.rules = append(s.rules, other.rules...)
	if other.excuse != "" {
		s.excuse, s.excused = other.excuse, other.excused
	}
}

func (s *Shape) allows(jsonType string) bool { return slices.Contains(s.types, jsonType) }

// texts returns a JSON scalar, or a list of them, as text.
func texts(raw any) []string {
	list, ok := raw.([]any)
	if !ok && raw != nil {
		list = []any{raw}
	}
	result := make([]string, len(list))
	for i, item := range list {
		result[i] = jsonvalue.Text(item)
	}
	return result
}
