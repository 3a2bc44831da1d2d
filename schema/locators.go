package schema

import (
	"fmt"
	"slices"
	"strings"

	"github.com/flowctl/flowctl/internal/diag"
	"github.com/flowctl/flowctl/internal/yamldoc"
	"github.com/flowctl/flowctl/internal/yamldoc/shape"
)

// maxLocatorKeys bounds a named locator written out, since each name may repeat those before it.
const maxLocatorKeys = 1000

// namer writes named locators out where they are used. Their keys keep their places, so an error,
// and what --fix changes, is in the definition.
type namer struct {
	*loader
	definitions *yamldoc.Node
	resolved    map[string]*yamldoc.Node
	// open holds the names that are being resolved.
	open []string
}

func (l *loader) namer(definitions *yamldoc.Node) *namer {
	return &namer{loader: l, definitions: definitions, resolved: map[string]*yamldoc.Node{}}
}

func (l *loader) withNamedLocators(flow *yamldoc.Node) *yamldoc.Node {
	n := l.namer(flow.Get("locators"))
	if n.definitions != nil {
		for _, name := range n.definitions.Keys {
			n.definition(name)
		}
	}
	return mapKeys(mapKeys(flow, n.locator, "dismiss"), n.step, "steps", "teardown")
}

// mapKeys changes the values of some keys, or each item of those that are lists. It copies only what changes.
func mapKeys(node *yamldoc.Node, change func(*yamldoc.Node) *yamldoc.Node, keys ...string) *yamldoc.Node {
	replace := func(holder *yamldoc.Node, i int, value *yamldoc.Node) *yamldoc.Node {
		if holder.Items[i] == value {
			return holder
		}
		changed := *holder
		changed.Items = slices.Clone(holder.Items)
		changed.Items[i] = value
		return &changed
	}
	for i, key := range node.Keys {
		value := node.Items[i]
		switch {
		case !slices.Contains(keys, key.Text):
		case value.Kind != yamldoc.List:
			node = replace(node, i, change(value))
		default:
			list := *value
			list.Items = make([]*yamldoc.Node, len(value.Items))
			for j, item := range value.Items {
				list.Items[j] = change(item)
			}
			if !slices.Equal(list.Items, value.Items) {
				node = replace(node, i, &list)
			}
		}
	}
	return node
}

var nestedLocators = []string{"within", "has", "has_not", "and", "frame"}

func (n *namer) step(node *yamldoc.Node) *yamldoc.Node {
	if use, _ := node.Entry("use"); use != nil {
		node = underTarget(node, use)
	}
	node = mapKeys(node, n.locator, append([]string{"target", "to", "until"}, nestedLocators...)...)
	node = mapKeys(node, n.check, append([]string{"for_each"}, checkKeys...)...)
	return mapKeys(node, n.step, "steps", "else")
}

// underTarget moves a step's own locator keys, where a definition's text could be taken for the text to type.
func underTarget(node, use *yamldoc.Node) *yamldoc.Node {
	step, rest, target := newStep(node, "", nil), *node, *node
	if !step.isLocatorKey("use") || step.Has("target") {
		return node // The schema has reported it.
	}
	rest.Keys, rest.Items, target.Keys, target.Items = nil, nil, nil, nil
	for i, key := range node.Keys {
		into := &rest
		if step.isLocatorKey(key.Text) {
			into = &target
		}
		into.Keys, into.Items = append(into.Keys, key), append(into.Items, node.Items[i])
	}
	return rest.With(keyAt(use, "target"), &target)
}

func keyAt(place *yamldoc.Node, name string) *yamldoc.Node {
	return &yamldoc.Node{Kind: yamldoc.String, Text: name, File: place.File, Line: place.Line, Col: place.Col}
}

func (n *namer) check(node *yamldoc.Node) *yamldoc.Node {
	return mapKeys(mapKeys(node, n.locator, "element", "mask"), n.check, "not")
}

func (n *namer) locator(node *yamldoc.Node) *yamldoc.Node {
	node = mapKeys(node, n.locator, nestedLocators...)
	use, name := node.Entry("use")
	if name.Scalar() == "" {
		return node
	}
	base := n.definition(name)
	if base == nil {
		return node
	}
	narrowed := narrow(base, node.Without("use"), use)
	// Only now can it be told whether a name has its role.
	var d shape.Decoder
	if d.Decode(narrowed, definition("locator"), "use"); d.Problems.HasErrors() {
		n.report(d.Problems...)
	}
	return narrowed
}

// definition returns a name's locator as a map, or nil after reporting why not.
func (n *namer) definition(name *yamldoc.Node) *yamldoc.Node {
	if known, seen := n.resolved[name.Text]; seen {
		return known
	}
	node := n.definitions.Get(name.Text)
	if node == nil {
		var names []string
		for other := range n.definitions.All() {
			names = append(names, other)
		}
		n.report(name.Problem(fmt.Sprintf("there is no locator named %q", name.Text), diag.Suggest(name.Text, names, "add it under locators, in this flow or in the config's defaults")))
		return nil
	}
	if start := slices.Index(n.open, name.Text); start >= 0 {
		n.report(name.Problem("these locators form a cycle: "+strings.Join(slices.Concat(n.open[start:], []string{name.Text}), " -> "), "write one of them out"))
		return nil
	}
	n.open = append(n.open, name.Text)
	node = n.locator(asMap(node))
	n.open = n.open[:len(n.open)-1]
	if countKeys(node) > maxLocatorKeys {
		n.report(node.Problem(fmt.Sprintf("written out, the locator %s has more keys than the limit of 1,000", name.Text), "let fewer locators repeat one another"))
		node = nil
	}
	n.resolved[name.Text] = node
	return node
}

func asMap(locator *yamldoc.Node) *yamldoc.Node {
	if locator.Kind == yamldoc.Map {
		return locator
	}
	return (&yamldoc.Node{Kind: yamldoc.Map, File: locator.File, Line: locator.Line, Col: locator.Col}).With(keyAt(locator, "selector"), locator)
}

func countKeys(node *yamldoc.Node) int {
	count := len(node.Keys)
	for _, item := range node.Items {
		count += countKeys(item)
	}
	return count
}

// narrow returns a locator for what both match. Where one of own's keys would replace one of base's, or filter
// before its nth has picked, base stays whole under and.
func narrow(base, own, at *yamldoc.Node) *yamldoc.Node {
	both, clash := own, false
	for i, key := range base.Keys {
		if own.Get(key.Text) != nil || key.Text == "nth" && len(own.Without("within").Without("frame").Keys) > 0 {
			clash = true
		} else {
			both = both.With(key, base.Items[i])
		}
	}
	if !clash {
		return both
	}
	if other := own.Get("and"); other != nil {
		base = narrow(base, asMap(other), at)
	}
	return both.With(keyAt(at, "and"), base)
}
