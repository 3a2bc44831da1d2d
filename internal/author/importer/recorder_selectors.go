package importer

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/flowctl/flowctl/internal/jsonvalue"
)

// element is what a step's selectors say about its element.
type element struct {
	// alternatives keep the order of the file.
	alternatives []alternative
	frames       []any
	// tag, role, name and text are empty where no selector tells.
	tag, role, name, text string
	// identity is equal for two steps on one element.
	identity            string
	ids                 []string
	isPassword, isField bool
}

type alternative struct {
	locator keys
	rank    rank
	// exact holds if the locator matches what the selector does, and is no guess.
	exact bool
	// script is JavaScript for the list of matches, if there is a short one.
	script string
}

var (
	ariaSelector = regexp.MustCompile(`(?s)^(.*?)(?:\[role=["']?(\w+)["']?\])?$`)
	lastCSSTag   = regexp.MustCompile(`(?:^|[ >+~])([a-z][a-z\d-]*)(?:[.#:][^ >+~,]*)?$`)
	lastXPathTag = regexp.MustCompile(`/([a-z][a-z\d-]*)(?:\[[^\]]*\])*$`)
	onlyID       = regexp.MustCompile(`^#([\w-]+)$|^//\*\[@id="([\w-]+)"\]$`)
	cssDetail    = regexp.MustCompile(`\[[^\]]*\]|\([^)]*\)|\\[\da-f]+ |\\.`)
	roleOfTag    = map[string]string{"a": "link", "button": "button", "textarea": "textbox", "h1": "heading", "h2": "heading", "h3": "heading"}
	// chromeRoles are in Chrome's accessibility tree, but find nothing by that name in ARIA.
	chromeRoles = regexp.MustCompile(`^(?:generic|none|image|[A-Z].*)$`)
)

func splitSelector(selector string) (kind, query string) {
	if kind, query, found := strings.Cut(selector, "/"); found && slices.Contains([]string{"aria", "text", "xpath", "pierce"}, kind) {
		return kind, query
	}
	return "css", selector
}

func (r *recording) element(step *node) element {
	step.require(step.text("type"), "selectors")
	e := element{frames: r.frames(), isField: step.text("type") == "change"}
	var chains [][]string
	for _, selector := range step.list("selectors") {
		chain := selector.texts("a selector")
		if len(chain) == 0 {
			selector.reject("this selector is empty", "")
			continue
		}
		chains = append(chains, chain)
		e.readSelector(chain[len(chain)-1])
	}
	if len(chains) == 0 && step.has("selectors") {
		step.get("selectors").reject("there is no selector here", "")
	}
	for _, chain := range chains {
		a := e.chain(chain)
		if r.testAttribute != "" && a.rank == byStructure && strings.HasPrefix(chain[len(chain)-1], "["+r.testAttribute+"=") {
			a.rank = byTestAttribute
		}
		// Selectors that give the element two ids cannot both be right.
		if len(e.ids) > 1 && (a.locator["xpath"] != nil || a.rank == byIdentity) {
			a.rank = byGeneratedID
		}
		e.alternatives = append(e.alternatives, a)
	}
	return e
}

func (e *element) readSelector(selector string) {
	kind, query := splitSelector(selector)
	var tag []string
	switch kind {
	case "text":
		e.text = query // For a field, this is its value.
		return
	case "aria":
		m := ariaSelector.FindStringSubmatch(query)
		e.name, e.role = m[1], m[2]
	case "xpath":
		tag = lastXPathTag.FindStringSubmatch(query)
	default:
		tag = lastCSSTag.FindStringSubmatch(cssDetail.ReplaceAllString(query, ""))
	}
	if m := onlyID.FindStringSubmatch(query); m != nil && kind != "aria" && !slices.Contains(e.ids, m[1]+m[2]) {
		e.ids = append(e.ids, m[1]+m[2])
	}
	if tag != nil {
		e.tag = tag[1]
	}
	e.identity += selector + "\n"
	e.isPassword = e.isPassword || saysPassword(query)
}

// chain converts a selector that is preceded by those of its ancestors.
func (e *element) chain(selectors []string) alternative {
	last := len(selectors) - 1
	a := e.part(selectors[last])
	inner := a.locator
	for i := last - 1; i >= 0; i-- {
		ancestor := new(element).part(selectors[i])
		inner["within"], inner = ancestor.locator, ancestor.locator
		a.rank, a.exact, a.script = max(a.rank, ancestor.rank), a.exact && ancestor.exact, ""
	}
	return a
}

func (e *element) part(selector string) alternative {
	switch kind, query := splitSelector(selector); kind {
	case "aria":
		return e.aria(query)
	case "text":
		a := alternative{locator: keys{"text": query}, rank: byGuess}
		mayBeField := e.isField || slices.Contains([]string{"", "input", "textarea", "select"}, e.tag)
		if !mayBeField || !e.isField && e.name == query && e.tag == "" {
			a.rank = byText
		}
		// Only these never nest: beside another tag, the text would match ancestors too.
		if e.tag == "a" || e.tag == "button" {
			a.locator["selector"] = e.tag
		}
		if e.name == query {
			a.locator["exact"] = true
		}
		return a
	case "xpath":
		script := "(r => Array.from({ length: r.snapshotLength }, (_, i) => r.snapshotItem(i)))(document.evaluate(" + jsonvalue.Literal(query) + ", document, null, 7))"
		return alternative{keys{"xpath": query}, max(rankOf(query), byPosition), true, script}
	case "pierce":
		return alternative{cssLocator(query), rankOf(query), true, ""}
	}
	return alternative{cssLocator(selector), rankOf(selector), true, "[...document.querySelectorAll(" + jsonvalue.Literal(selector) + ")]"}
}

// aria converts a name, a role or both. A flow has no locator for a name alone.
func (e *element) aria(query string) alternative {
	m := ariaSelector.FindStringSubmatch(query)
	name, role := m[1], m[2]
	switch {
	case name == "" && chromeRoles.MatchString(role):
		return alternative{locator: keys{"role": role}, rank: byGuess + 1}
	case name == "":
		return alternative{locator: keys{"role": role}, rank: byStructure, exact: true}
	case role != "" && !chromeRoles.MatchString(role):
		return alternative{locator: keys{"role": role, "name": name, "exact": true}, rank: byRole, exact: true}
	case roleOfTag[e.tag] != "":
		return alternative{locator: keys{"role": roleOfTag[e.tag], "name": name, "exact": true}, rank: byGuessedRole}
	case e.isField:
		return alternative{locator: keys{"label": name, "exact": true}, rank: byGuess - 1}
	}
	return alternative{locator: keys{"text": name, "exact": true}, rank: byGuess}
}

// best returns the locator that should last longest.
func (e element) best() keys { return e.bestOf(e.alternatives) }

func (e element) bestOf(alternatives []alternative) keys {
	if len(alternatives) == 0 {
		return keys{} // The file has been rejected.
	}
	return inFrames(slices.MinFunc(alternatives, func(a, b alternative) int { return cmp.Compare(a.rank, b.rank) }).locator, e.frames)
}

func (e element) exact() []alternative {
	return slices.DeleteFunc(slices.Clone(e.alternatives), func(a alternative) bool { return !a.exact })
}

func (e element) scripted() []alternative {
	return slices.DeleteFunc(slices.Clone(e.alternatives), func(a alternative) bool { return a.script == "" })
}
