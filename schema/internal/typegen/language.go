package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
)

var knownTraits = []string{"agent", "inspects", "local", "navigates", "repeatable", "visits"}

type node = map[string]any

type language struct {
	defs                      node
	Actions                   []action
	Locator, Emulation        []field
	Needs                     []need
	Capabilities, ElementKeys []string
	// Traits lists the actions that have each.
	Traits map[string][]string
}

type action struct {
	Name   string
	Local  bool
	Fields []field
}

type field struct {
	Key, TS, Go string
	Required    bool
}

type need struct{ Action, Key, Value, Capability string }

func at[T any](n node, keys ...string) T {
	for _, key := range keys[:len(keys)-1] {
		n, _ = n[key].(node)
	}
	value, _ := n[keys[len(keys)-1]].(T)
	return value
}

func sortedKeys(n node) []string { return slices.Sorted(maps.Keys(n)) }

func readLanguage(file string) (*language, error) {
	text, err := os.ReadFile(file)
	var schema node
	if err == nil {
		err = json.Unmarshal(text, &schema)
	}
	l := &language{defs: at[node](schema, "$defs"), Traits: map[string][]string{}}
	for _, branch := range at[[]any](l.defs, "step", "allOf") {
		name, def := at[string](branch.(node), "if", "properties", "do", "const"), l.follow(at[node](branch.(node), "then"))
		if name == "" {
			continue
		}
		traits := at[[]any](def, "x-traits")
		for _, trait := range traits {
			if !slices.Contains(knownTraits, fmt.Sprint(trait)) {
				return nil, fmt.Errorf("%s has the trait %v, which is not one of %v", name, trait, knownTraits)
			}
			l.Traits[fmt.Sprint(trait)] = append(l.Traits[fmt.Sprint(trait)], name)
		}
		l.Actions = append(l.Actions, action{Name: name, Local: slices.Contains(traits, "local"), Fields: l.fields(def)})
		l.noteNeeds(name, def)
	}
	l.noteNeeds("expect", at[node](l.defs, "expectation"))
	l.Locator, l.Emulation = l.fields(at[node](l.defs, "locatorKeys")), l.fields(at[node](l.defs, "emulation"))
	for key, required := range at[node](l.defs, "expectation", "dependentRequired") {
		if slices.Contains(required.([]any), "element") {
			l.ElementKeys = append(l.ElementKeys, key)
		}
	}
	slices.Sort(l.ElementKeys)
	l.Capabilities = slices.Compact(slices.Sorted(slices.Values(l.Capabilities)))
	return l, err
}

func (l *language) follow(n node) node { return at[node](l.defs, path.Base(at[string](n, "$ref"))) }

// noteNeeds reads x-needs: a capability on an action or a key, or a map of them by a key's value.
func (l *language) noteNeeds(action string, def node) {
	add := func(key, value string, capability any) {
		if name, ok := capability.(string); ok {
			l.Needs, l.Capabilities = append(l.Needs, need{action, key, value, name}), append(l.Capabilities, name)
		}
	}
	add("", "", def["x-needs"])
	for _, key := range sortedKeys(at[node](def, "properties")) {
		add(key, "", at[any](def, "properties", key, "x-needs"))
		for _, value := range sortedKeys(at[node](def, "properties", key, "x-needs")) {
			add(key, value, at[any](def, "properties", key, "x-needs", value))
		}
	}
}

// fields leaves out the keys that steer the runner, and the target, which travels by itself.
func (l *language) fields(def node) (fields []field) {
	for _, part := range at[[]any](def, "allOf") {
		if name := path.Base(at[string](part.(node), "$ref")); !slices.Contains([]string{".", "actionKeys", "commonKeys", "locatorKeys"}, name) {
			fields = append(fields, l.fields(l.follow(part.(node)))...)
		}
	}
	for _, key := range sortedKeys(at[node](def, "properties")) {
		if key != "target" && key != "do" {
			ts, goType := l.typeOf(at[node](def, "properties", key))
			fields = append(fields, field{Key: key, TS: ts, Go: goType, Required: slices.Contains(at[[]any](def, "required"), any(key))})
		}
	}
	return fields
}

// typeOf returns the types of a value once it is expanded.
func (l *language) typeOf(n node) (ts, goType string) {
	switch name := path.Base(at[string](n, "$ref")); {
	case name == "text":
		return "string", "string"
	case name == "steps":
		return "unknown[]", "[]any"
	case name == "locator":
		return "Locator", "map[string]any"
	case name != ".":
		return l.typeOf(l.follow(n))
	}
	if branches := slices.DeleteFunc(slices.Clone(at[[]any](n, "anyOf")), func(b any) bool { return at[string](b.(node), "$ref") == "#/$defs/variable" }); len(branches) > 0 {
		first, goType := l.typeOf(branches[0].(node))
		if n["x-list"] == true {
			return "(" + first + ")[]", "[]any"
		}
		for _, branch := range branches[1:] {
			other, _ := l.typeOf(branch.(node))
			first, goType = first+" | "+other, "any"
		}
		return first, goType
	}
	switch n["type"] {
	case "string":
		if values := at[[]any](n, "enum"); values != nil {
			list, _ := json.Marshal(values)
			return strings.ReplaceAll(strings.Trim(string(list), "[]"), `","`, `" | "`), "string"
		}
		return "string", "string"
	case "boolean":
		return "boolean", "bool"
	case "integer", "number":
		return "number", "float64"
	case "array":
		item, _ := l.typeOf(at[node](n, "items"))
		return "(" + item + ")[]", "[]any"
	case "object":
		if values := at[node](n, "additionalProperties"); values != nil {
			value, _ := l.typeOf(values)
			return "Record<string, " + value + ">", "map[string]any"
		}
		for _, f := range l.fields(n) {
			ts += f.Declaration() + " "
		}
		return "{ " + ts + "}", "map[string]any"
	}
	return "unknown", "any"
}

func (f field) Declaration() string {
	if f.Required {
		return f.Key + ": " + f.TS + ";"
	}
	return f.Key + "?: " + f.TS + ";"
}
