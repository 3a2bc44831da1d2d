package schema

import (
	"cmp"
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
	narrowed := n.narrow(base, node.Without("use"), use)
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
func (n *namer) narrow(base, own, at *yamldoc.Node) *yamldoc.Node {
	if a, b := framesOf(base), framesOf(own); a != nil && b != nil && !sameValue(a, b) {
		n.report(b.Problem("the named locator is in another frame", "give it no frame, or put the list of nested frames in its definition"))
	}
	own = n.textsApart(base, own, at)
	picks := base.Get("nth") != nil
	both, clash := own, false
	for i, key := range base.Keys {
		switch {
		case own.Get(key.Text) != nil,
			key.Text == "nth" && len(own.Without("within").Without("frame").Keys) > 0,
			// The definition's within would become what :scope stands for.
			key.Text == "within" && strings.Contains(own.Get("selector").Scalar(), ":scope"):
			clash = true
		default:
			both = both.With(key, base.Items[i])
		}
	}
	if !clash {
		return both
	}
	if key, within := own.Entry("within"); picks && key != nil && base.Get("within") == nil {
		base = base.With(key, within)
	}
	return both.With(keyAt(at, "and"), n.conjoin(own.Get("and"), base, at))
}

// exactKeys are those that exact applies to.
var exactKeys = []string{"name", "label", "text", "description", "placeholder", "alt", "title"}

// textsApart moves own's texts under and, where its exact and base's would otherwise spread to each other's keys.
func (n *namer) textsApart(base, own, at *yamldoc.Node) *yamldoc.Node {
	hasText := func(node *yamldoc.Node) bool {
		return slices.ContainsFunc(node.Keys, func(key *yamldoc.Node) bool { return slices.Contains(exactKeys, key.Text) })
	}
	if base.Get("exact").Scalar() == own.Get("exact").Scalar() || !hasText(own) || !hasText(base) && base.Get("exact") == nil {
		return own
	}
	// Beside a role or a selector, a text is a filter.
	texts := asMap(keyAt(at, "*"))
	if role := cmp.Or(own.Get("role"), base.Get("role")); role != nil {
		texts = texts.Without("selector").With(keyAt(at, "role"), role)
	}
	for _, name := range append([]string{"exact"}, exactKeys...) {
		if key, value := own.Entry(name); key != nil {
			texts, own = texts.With(key, value), own.Without(name)
		}
	}
	return own.With(keyAt(at, "and"), n.conjoin(own.Get("and"), texts, at))
}

// conjoin returns a locator for what two match, each read by itself. a may be nil.
func (n *namer) conjoin(a, b, at *yamldoc.Node) *yamldoc.Node {
	if a == nil {
		return b
	}
	// An nth picks after and has filtered.
	if a = asMap(a); a.Get("nth") != nil {
		a, b = asMap(b), a
	}
	if a.Get("nth") != nil {
		n.report(at.Problem("the named locator and the and beside it both have nth", "keep one of them"))
	}
	return a.With(keyAt(at, "and"), n.conjoin(a.Get("and"), b, at))
}

func framesOf(locator *yamldoc.Node) *yamldoc.Node {
	if locator == nil {
		return nil
	}
	return cmp.Or(locator.Get("frame"), framesOf(locator.Get("within")), framesOf(locator.Get("and")))
}

func sameValue(a, b *yamldoc.Node) bool {
	return a.Text == b.Text && slices.EqualFunc(a.Keys, b.Keys, sameValue) && slices.EqualFunc(a.Items, b.Items, sameValue)
}
