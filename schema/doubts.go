package schema

import (
	"fmt"
	"slices"
	"strings"

	"github.com/flowctl/flowctl/internal/interpolate"
	"github.com/flowctl/flowctl/internal/interpolate/expression"
	"github.com/flowctl/flowctl/internal/wire/doubt"
	"github.com/flowctl/flowctl/internal/yamldoc"
)

// Doubts returns a warning for each reason, to be told from the step as it is written, why its pass may
// check nothing. test is the flow that is run, or nil. Without a lookup, what holds ${...} is passed over.
//
// Deprecated: It is only for flowctl itself, and may change.
func (s *Step) Doubts(test *Flow, lookup Lookup) Diagnostics {
	d := &doubter{step: s, lookup: lookup}
	if user, known := d.text(s.node.Get("as")); known && test != nil {
		if _, declared := test.Users[user]; !declared {
			d.add(s.Position("as"), doubt.UnknownUser, fmt.Sprintf("the flow's users has no %q, so that user is signed in as nobody", user),
				fmt.Sprintf("mend the name, or add %s: {} under users", yamldoc.Quote(user)))
		}
	}
	if s.Subflow != nil && s.Subflow.Skip {
		d.add(s.Position("do"), doubt.SkippedSubflow, fmt.Sprintf("the subflow %q is skipped, so this flow passes without it", s.Subflow.Name),
			"skip this flow too, or remove the step")
	}
	for _, check := range slices.Concat(s.node.Get("if").Elements(), s.node.Get("while").Elements()) {
		d.condition(check)
	}
	if d.is(s.node.Get("allow_empty"), "true") {
		d.locator(s.node.Get("for_each").Get("element"), true)
	}
	d.checks(s.node.Get("expect"), false)
	return d.found
}

type doubter struct {
	step   *Step
	lookup Lookup
	found  Diagnostics
}

func (d *doubter) add(place Position, code, what, fix string) {
	d.found = append(d.found, Diagnostic{Position: place, Warning: true, Message: doubt.Doubt{Code: code, Text: what}.String(), Fix: fix})
}

// text returns a scalar's text, if it is known.
func (d *doubter) text(node *yamldoc.Node) (string, bool) {
	if node.Scalar() == "" || d.step.literal {
		return node.Scalar(), node.Scalar() != ""
	}
	text, err := new(interpolate.Budget).Expand(node.Text, d.lookup)
	return text, err == nil
}

func (d *doubter) is(node *yamldoc.Node, value string) bool {
	text, known := d.text(node)
	return known && strings.EqualFold(text, value)
}

func (d *doubter) checks(list *yamldoc.Node, negated bool) {
	for _, check := range list.Elements() {
		// Under not an element must exist, so only a selector key can hold on CSS that matches nothing.
		absent := !negated && d.expectsNoElement(check)
		if negated {
			d.prose(check.Get("selector"))
		} else {
			d.prose(check.Get("no_selector"))
		}
		d.locator(check.Get("element"), absent || !negated && readsCount(check.Get("that")))
		d.subject(check, negated, absent)
		d.outsideArea(check, negated)
		d.emptyVars(check, negated)
		d.checks(check.Get("not"), !negated)
	}
}

func (d *doubter) expectsNoElement(check *yamldoc.Node) bool {
	list := check.Get("text_is")
	return d.is(check.Get("visible"), "false") || d.is(check.Get("count"), "0") || list != nil && list.Kind == yamldoc.List && len(list.Items) == 0
}

// readsCount reports whether a that may hold with no match.
func readsCount(that *yamldoc.Node) bool {
	return that != nil && slices.ContainsFunc(readsOf(that), func(read expression.Read) bool { return read.Name == "count" })
}

// condition takes all its CSS, since what matches nothing decides it whichever way it is put.
func (d *doubter) condition(check *yamldoc.Node) {
	d.prose(check.Get("selector"))
	d.prose(check.Get("no_selector"))
	d.locator(check.Get("element"), true)
	for _, inner := range check.Get("not").Elements() {
		d.condition(inner)
	}
}

func (d *doubter) locator(node *yamldoc.Node, mayBeAbsent bool) {
	if node == nil {
		return
	}
	if node.Kind != yamldoc.Map {
		if mayBeAbsent {
			d.prose(node)
		}
		return
	}
	for _, key := range []string{"selector", "within", "has", "and"} {
		d.locator(node.Get(key), mayBeAbsent)
	}
	d.locator(node.Get("has_not"), true)
}

func (d *doubter) prose(selector *yamldoc.Node) {
	css, known := d.text(selector)
	if tag := unknownTag(css); known && tag != "" {
		d.add(selector.Position(), doubt.ProseSelector, fmt.Sprintf("%q is read as CSS, and no element is called <%s>", css, tag),
			fmt.Sprintf("for words on the page, write no_text: %[1]s or the locator { text: %[1]s }", yamldoc.Quote(css)))
	}
}

// subject finds a check of the whole page's text where another text was probably meant.
func (d *doubter) subject(check *yamldoc.Node, negated, absent bool) {
	for _, key := range []string{"text", "no_text"} {
		at, _ := check.Entry(key)
		switch {
		case at == nil:
		case d.step.Do == "http":
			d.add(at.Position(), doubt.WrongSubject, key+" checks the page, not the reply",
				"save the reply with save_as and check that var; to check the page, use a step of its own")
		case key == "text" && !negated && !absent && check.Get("element") != nil:
			d.add(at.Position(), doubt.WrongSubject, "text checks the whole page, not the element beside it",
				"write text_contains or text_is; to check both, put them in a list")
		}
	}
}

// outsideArea finds a check of the whole page in a block that is about one part of it. What an action brings about may well show elsewhere.
func (d *doubter) outsideArea(check *yamldoc.Node, negated bool) {
	around := d.step.around
	for _, key := range []string{"text", "selector", "no_text", "no_selector"} {
		at, value := check.Entry(key)
		denies := strings.HasPrefix(key, "no_") != negated
		if at != nil && (denies && around.frame || !denies && d.step.Do == "expect" && around != area{} && !strings.Contains(value.Text, "${")) {
			d.add(at.Position(), doubt.WrongSubject, key+" checks the whole page, not the part that the block is about",
				fmt.Sprintf("write element: { %s: ... }, which looks there", strings.TrimPrefix(key, "no_")))
		}
	}
	at, _ := check.Entry("aria")
	if at != nil && check.Get("element") == nil && (negated && around.frame || !negated && d.step.Do == "expect" && around != area{}) {
		d.add(at.Position(), doubt.WrongSubject, "aria checks the whole page, not the part that the block is about", "add element, which looks there")
	}
}

// emptyVars finds the vars that a check compares although they hold nothing.
func (d *doubter) emptyVars(check *yamldoc.Node, negated bool) {
	if d.step.literal {
		return
	}
	for key, node := range check.All() {
		meant := key == "equals" && !negated && slices.ContainsFunc(node.Items, func(side *yamldoc.Node) bool { return side.Text == "null" || side.Text == "[]" })
		if key != "not" && key != "js" && key != "that" && !strings.HasPrefix(key, "x-") && !meant {
			d.emptyVarsIn(node)
		}
	}
	template := check.Get("aria")
	for _, reference := range interpolate.Find(template.Scalar()) {
		value, err := reference.Value(d.lookup)
		if text, isText := value.(string); err == nil && isText && strings.TrimSpace(text) == "" {
			d.add(template.PositionOf(reference.String()), doubt.EmptyValue, reference.String()+" is empty", "check that it has a value first")
		}
	}
}

func (d *doubter) emptyVarsIn(node *yamldoc.Node) {
	for _, reference := range interpolate.Find(node.Text) {
		value, err := reference.Value(d.lookup)
		list, isList := value.([]any)
		if err == nil && (value == nil || isList && len(list) == 0) {
			what := "null"
			if isList {
				what = "an empty list"
			}
			d.add(node.PositionOf(reference.String()), doubt.EmptyValue, fmt.Sprintf("%s is %s", reference, what),
				`check that it has a value first; if that is meant, compare it with "null" or "[]" under equals`)
		}
	}
	for _, item := range node.Items {
		d.emptyVarsIn(item)
	}
}

// shadowedVars finds the subflow's defaults that hide what the caller's rows, fixtures or earlier steps give.
func (l *linter) shadowedVars(caller *Flow, step *Step) {
	saved := &usage{defined: nameSet{}, saves: nameSet{}}
	steps := caller.AllSteps()
	for _, earlier := range steps[:slices.Index(steps, step)] {
		saved.save(earlier.node)
	}
	for name, value := range step.Subflow.node.Get("vars").All() {
		if step.node.Get("vars").Get(name) != nil || strings.Contains(value.Text, "${") {
			continue
		}
		var source string
		switch {
		case saved.saves[name]:
			source = "save_as"
		case slices.ContainsFunc(caller.Rows, func(row map[string]any) bool { return row[name] != nil && fmt.Sprint(row[name]) != value.Text }):
			source = "row"
		case caller.node.Get("fixtures").Get(name) != nil && caller.node.Get("fixtures").Get(name).Text != value.Text:
			source = "fixture"
		default:
			continue
		}
		l.warn(step.Position("do"), doubt.Shadowed(step.Subflow.Name, name, source).String(), "")
	}
}
