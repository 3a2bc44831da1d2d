package importer

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/flowctl/flowctl/internal/jsonvalue"
)

// waitForElement follows the Recorder's own player: it counts the matches, hidden ones too, of the
// first selector that has any, and visible: false turns the whole condition round.
func (r *recording) waitForElement(step *node) {
	e := r.element(step)
	count, operator := 1.0, step.text("operator")
	if step.has("count") {
		count = step.number("count")
	}
	if count == 0 {
		operator = cmp.Or(operator, "==") // At least none would always hold.
	}
	operator = cmp.Or(operator, ">=")
	if !slices.Contains([]string{"==", ">=", "<="}, operator) {
		step.get("operator").reject(`"operator" must be ==, >= or <=`, "")
		return
	}
	inverted := step.has("visible") && !step.flag("visible")
	tests := elementTests(step)
	some, none := operator == ">=" && count == 1, operator != ">=" && count == 0
	if inverted {
		some, none = none, some
	}
	exact, scripted := e.exact(), e.scripted()
	var check any
	switch {
	case len(tests) > 0:
	case some && len(exact) > 0 && step.flag("visible"):
		check = keys{"element": short(e.bestOf(exact))}
	case some && len(exact) > 0:
		check = present(e.bestOf(exact))
	case some && e.text != "" && len(step.list("selectors")) == 1:
		// The locator ignores case, and text_contains does not.
		check = keys{"element": with(e.best(), "nth", 0), "text_contains": e.text}
	case none && len(exact) == len(e.alternatives):
		var checks []any
		for _, a := range exact {
			checks = append(checks, absent(inFrames(a.locator, e.frames)))
		}
		if check = checks; len(checks) == 1 {
			check = checks[0]
		}
	case operator == "==" && count > 0 && !inverted && len(e.alternatives) > 0 && e.alternatives[0].exact:
		check = keys{"element": short(e.bestOf(e.alternatives[:1])), "count": count}
	}
	// A selector that is left out may be the one whose matches break an upper limit.
	onlyLowerLimit := operator == ">=" && count > 0 && !inverted
	switch {
	case check != nil:
		r.act(withWait(keys{"expect": check}, "max_wait_ms", step.number("timeout")))
	case len(scripted) > 0 && (onlyLowerLimit || len(scripted) == len(e.alternatives)):
		condition := countScript(scripted, fmt.Sprintf("%s %v", operator, count), tests)
		if inverted {
			condition = "!(" + condition + ")"
		}
		r.act(scriptCheck(condition, e.frames, step.number("timeout")))
	default:
		r.refuse("waitForElement with these selectors would check less than it did; give it only CSS or XPath")
	}
}

func countScript(alternatives []alternative, comparison string, tests []string) string {
	var lists []string
	for _, a := range alternatives {
		lists = append(lists, a.script)
	}
	matches := lists[0]
	if len(lists) > 1 {
		matches = "([" + strings.Join(lists, ", ") + "].find(list => list.length) ?? [])"
	}
	if len(tests) == 0 {
		return matches + ".length " + comparison
	}
	return fmt.Sprintf("(all => all.length %s && all.every(e => %s))(%s)", comparison, strings.Join(tests, " && "), matches)
}

// elementTests returns JavaScript conditions on an element e.
func elementTests(step *node) []string {
	var tests []string
	attributes := step.get("attributes")
	for _, name := range slices.Sorted(maps.Keys(attributes.fields())) {
		tests = append(tests, fmt.Sprintf("e.getAttribute(%s) === %s", jsonvalue.Literal(name), jsonvalue.Literal(attributes.text(name))))
	}
	if len(step.get("properties").fields()) > 0 {
		tests = append(tests, propertyTests("e", step.get("properties"))...)
	}
	return tests
}

func propertyTests(path string, want *node) []string {
	var tests []string
	switch value := want.value.(type) {
	case map[string]*node:
		for _, name := range slices.Sorted(maps.Keys(value)) {
			tests = append(tests, propertyTests(path+"?.["+jsonvalue.Literal(name)+"]", value[name])...)
		}
	case []*node:
		for i, item := range value {
			tests = append(tests, propertyTests(path+"?.["+strconv.Itoa(i)+"]", item)...)
		}
	case string:
		return []string{path + " === " + jsonvalue.Literal(value)}
	default:
		return []string{path + " === " + jsonvalue.Text(value)}
	}
	if len(tests) == 0 {
		return []string{path + " != null"}
	}
	return tests
}
