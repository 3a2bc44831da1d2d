package shape

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/flowctl/flowctl/internal/diag"
	"github.com/flowctl/flowctl/internal/yamldoc"
)

// noun is what messages call a map of this shape.
func (s *Shape) noun(label string) string { return cmp.Or(s.title, label) }

// intendedName returns the name that a word is an alias or a misspelling of, or "".
func intendedName(word string, shapes map[string]*Shape) string {
	names := slices.Sorted(maps.Keys(shapes))
	for _, name := range names {
		if slices.ContainsFunc(shapes[name].ready().aliases, func(alias string) bool { return strings.EqualFold(alias, word) }) {
			return name
		}
	}
	return diag.Nearest(word, names)
}

// pickCase returns the shape that a map's deciding key selects, or reports why there is none.
func (d *Decoder) pickCase(n *yamldoc.Node, s *Shape) *Shape {
	value := n.Get(s.caseKey)
	if value == nil {
		return d.withoutCase(n, s)
	}
	if chosen := s.cases[value.Text]; chosen != nil && value.Text != "" {
		return chosen.ready()
	}
	if value.Text == "" {
		d.fail(value, s.caseKey+" must name an action", "write one such as "+s.caseKey+": click, with its keys beside it")
		return nil
	}
	fix := "use " + diag.Choices(slices.Sorted(maps.Keys(s.cases))[1:])
	if near := intendedName(value.Text, s.cases); near != "" {
		fix = fmt.Sprintf("did you mean %q?", near)
	}
	d.fail(value, fmt.Sprintf("unknown action %q", value.Text), fix)
	// What every case has in common can still be checked.
	for i, key := range n.Keys {
		if shared := s.cases[""].Key(key.Text); shared != nil && key.Text != s.caseKey {
			d.Decode(n.Items[i], shared, key.Text)
		}
	}
	return nil
}

func (d *Decoder) withoutCase(n *yamldoc.Node, s *Shape) *Shape {
	if n.Get(s.groupKey) != nil {
		return s.group.ready()
	}
	plain := s.cases[""].ready()
	for _, key := range n.Keys {
		if plain.properties[key.Text] != nil {
			continue
		}
		if s.group != nil && s.group.Key(key.Text) != nil && s.owners(key.Text) == nil {
			d.fail(key, fmt.Sprintf("%s needs %s beside it", key.Text, s.groupKey), fmt.Sprintf("put what it applies to in a list under %s", s.groupKey))
			return nil
		}
		if intendedName(key.Text, s.properties) == s.caseKey {
			d.fail(key, fmt.Sprintf("unknown key %q in a step", key.Text), fmt.Sprintf("did you mean %q?", s.caseKey))
			return nil
		}
		if action := intendedName(key.Text, s.cases); action != "" && (action == key.Text || s.owners(key.Text) == nil && intendedName(key.Text, plain.properties) == "") {
			d.fail(key, fmt.Sprintf("an action is not a key, but the value of %s", s.caseKey), fmt.Sprintf("write %s: %s, with its keys beside it", s.caseKey, action))
			return nil
		}
	}
	return plain
}

func (d *Decoder) unknownKey(key *yamldoc.Node, s, family *Shape, label string) {
	name := key.Text
	message := fmt.Sprintf("unknown key %q in %s", name, s.noun(label))
	if strings.TrimLeft(name, "\u00a0\u3000") != name {
		d.fail(key, "this line is indented with no-break or full-width spaces", "replace them with ordinary spaces")
		return
	}
	owners := family.owners(name)
	if len(owners) > 0 {
		message = fmt.Sprintf("%s does not apply to %s", name, s.noun(label))
	}
	near, parent := intendedName(name, s.properties), s.parentOf(name)
	switch keys := s.Keys(); {
	case family.group != nil && family.group.Key(name) != nil && len(owners) == 0:
		d.fail(key, fmt.Sprintf("%s does not apply to %s", name, s.noun(label)),
			fmt.Sprintf("it belongs to %s, which has %s and no %s", family.group.title, family.groupKey, family.caseKey))
	case near != "":
		d.fail(key, message, fmt.Sprintf("did you mean %q?", near))
	case parent != "" && len(owners) > 6:
		d.fail(key, message, "remove it, or move it under "+parent)
	case parent != "":
		d.fail(key, message, "move it under "+parent)
	case len(owners) > 0 && s == family.cases[""]:
		d.fail(key, message, "add the action with "+family.caseKey)
	case len(owners) > 0 && len(owners) <= 6:
		d.fail(key, message, "remove it: it belongs to "+diag.Choices(owners))
	case len(keys) <= 8:
		d.fail(key, message, "use "+diag.Choices(keys))
	default:
		d.fail(key, message, "remove it, or start it with x- to have it ignored")
	}
}

// owners returns the cases that have a key.
func (s *Shape) owners(key string) []string {
	var names []string
	for name, shape := range s.cases {
		if shape.Key(key) != nil {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// parentOf returns the key under which a stray key would be right, or "".
func (s *Shape) parentOf(key string) string {
	names := s.Keys()
	if s.Key("expect") != nil {
		// Of the keys that hold a text or an element, this is the one that people forget.
		names = append([]string{"expect"}, names...)
	}
	for _, name := range names {
		child := s.Key(name)
		if branch := child.branchFor(&yamldoc.Node{Kind: yamldoc.Map}); branch != nil {
			child = branch
		}
		if child.properties[key] != nil {
			return name
		}
	}
	return ""
}

var typeNames = map[string]string{
	"string": "text", "number": "a number", "integer": "a whole number", "boolean": "true or false", "array": "a list", "object": "a map",
}

// kinds names what a shape accepts.
func (s *Shape) kinds() []string {
	var names []string
	for _, b := range s.branches {
		names = append(names, b.ready().kinds()...)
	}
	if len(s.types) > 0 {
		names = append(names, typeNames[s.types[0]])
	}
	return slices.Compact(names)
}

// mismatch reports a node of the wrong kind.
func (d *Decoder) mismatch(n *yamldoc.Node, s *Shape, label string) {
	kinds := s.kinds()
	wanted := diag.Choices(kinds)
	takesText := slices.Contains(kinds, "text") || s.scalars != ""
	if s.cases != nil {
		label = "a step"
	}
	message := fmt.Sprintf("%s must be %s", label, wanted)
	var fix string
	_, fits := typed(n.Text, s)
	switch word := strings.ToLower(n.Text); {
	case n.Kind == yamldoc.Null && n.Text == "" && valueInComment(n) != "":
		lost := valueInComment(n)
		problem := n.Problem(label+" has no value: YAML reads everything from this # on as a comment", "write "+yamldoc.Quote(lost))
		problem.Position = n.PositionOf(lost)
		d.report(n, problem)
		return
	case n.Kind == yamldoc.Null && takesText:
		message, fix = label+" has no value", `give it one, or remove it; empty text is written ""`
	case n.Kind == yamldoc.Null:
		message, fix = label+" has no value", "give it "+wanted+", indented if on the next lines, or remove it"
	case n.Inline && takesText && (n.Kind == yamldoc.List || len(kinds) == 1):
		message += ", but YAML reads a value that starts with a bracket as " + typeNames[jsonTypes[n.Kind]]
		fix = "put the value in quotes"
	case s.cases != nil:
		fix = "write it as { " + s.caseKey + ": ACTION, ... }"
	case n.Kind == yamldoc.List || n.Kind == yamldoc.Map:
		message += ", not " + typeNames[jsonTypes[n.Kind]]
		fix = `check the indentation and the dashes: each item of a list starts with "- ", the keys of a map do not`
	case s.takesScalar() && fits:
		fix = "remove the quotes"
	case s.allows("boolean") && (word == "yes" || word == "on"):
		fix = "write true"
	case s.allows("boolean") && (word == "no" || word == "off"):
		fix = "write false"
	case s.allows("boolean"):
		fix = "write true, false or one whole ${...}"
	case s.takesScalar() && strings.Contains(label, "ms"):
		fix = "write milliseconds without a unit, such as 5000 for 5 s"
	case s.takesScalar():
		fix = "write digits only, or one whole ${...}"
	case slices.Contains(kinds, "a map"):
		fix = "write it as { key: value }, with a space after each colon"
		if asMap := cmp.Or(s.branchFor(&yamldoc.Node{Kind: yamldoc.Map}), s); asMap.Key("text") != nil {
			fix = "say what it is, as in { text: " + yamldoc.Quote(n.Text) + " }"
		} else if keys := asMap.Keys(); len(keys) > 0 && len(keys) <= 8 {
			fix = "write it as { " + strings.Join(keys, ": ..., ") + ": ... }"
		}
	default:
		fix = `put it in [ ], or start each item with "- "`
	}
	d.fail(n, message, fix)
}
