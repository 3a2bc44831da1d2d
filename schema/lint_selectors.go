package schema

import (
	"fmt"
	"slices"
	"strings"

	"github.com/flowctl/flowctl/internal/yamldoc"
)

const lastingLocator = "use role with name, label or testid"

var narrowingKeys = strings.Fields("name name_matches label placeholder alt title testid xpath within has has_not and state text_matches description")

var (
	namelessTag     = lazyRegexp(`^(?:div|span|svg|path|i)$`)
	namelessControl = lazyRegexp(`^(?:button|combobox|textbox|menu|img)$`)
	positionalCSS   = lazyRegexp(`:nth-(?:last-)?(?:child|of-type)\(\s*\d+\s*\)|(?:>\s*(?:div|span)\s*){3}`)
	positionalXPath = lazyRegexp(`\[\d+\]|^/html/`)
	// generatedName matches the ids and classes that frameworks and bundlers make up.
	generatedName = lazyRegexp(`[#.'"=\[](` + strings.Join([]string{
		`(?:css|svelte|jsx|astro|data-v)-[a-z]*\d[a-z\d]{4,}`,
		`css-[a-z]{4,}\d[a-z\d]*`,
		`sc-[a-z]+[A-Z][a-zA-Z]{2,}`,
		`(?:jss|ember|ext-gen|mui-|el-id-|rc_select_|react-select-|mat-[a-z-]+|cdk-[a-z-]+|headlessui-[a-z-]+)\d+`,
		`(?:radix-)?(?:\\?:r[\da-z]{1,3}\\?:|_r_[\da-z]+_|«r[\da-z]+»)`,
		`(?:_[a-zA-Z][\w-]*[_-]|__BVID__|tippy-|ui-id-|downshift-|pv_id_|yui_|[\w-]*(?:dropdown|listbox|tooltip|popover)[\w-]*[_-](?:item|option|menu)[_-])\d+`,
		`_ng(?:content|host)-[\w-]+`,
		`[A-Za-z][\w-]*_[a-zA-Z]+__[a-z_-]*[A-Z\d][\w-]{2,}`,
		`[\w-]*[\da-f]{8}-[\da-f]{4}-[\da-f]{4}-[\da-f]{4}-[\da-f]{12}`,
	}, "|") + `)`)
)

// selectors checks every locator of a step. In an expectation a position may be the very thing checked.
func (l *linter) selectors(step *Step) {
	l.locator(step.node, true)
	var check func(node *yamldoc.Node)
	check = func(node *yamldoc.Node) {
		for _, fields := range node.Elements() {
			l.locator(fields, false)
			l.locator(fields.Get("no_selector"), false)
			check(fields.Get("not"))
		}
	}
	for _, key := range checkKeys {
		check(step.node.Get(key))
	}
}

// locator takes CSS, a list of locators, or a map that has locator keys.
func (l *linter) locator(node *yamldoc.Node, acts bool) {
	switch {
	case node == nil:
	case node.Kind == yamldoc.List:
		for _, item := range node.Items {
			l.locator(item, acts)
		}
	case node.Kind == yamldoc.Map:
		for name, value := range node.All() {
			switch name {
			case "nth":
				if acts && countsMatches(node) {
					l.warn(value.Position(), "nth goes by position, and finds another element when the page gains or loses one", lastingLocator+", narrowed by within")
				}
			case "xpath":
				l.selector(value, acts && positionalXPath().MatchString(value.Text))
			case "selector", "target", "element", "within", "has", "has_not", "and", "frame", "to", "until", "mask":
				l.locator(value, acts)
			}
		}
	default:
		l.selector(node, acts && positionalCSS().MatchString(node.Text))
	}
}

// countsMatches lets pass the first or last of a kind that the locator names, such as a list's first result.
func countsMatches(locator *yamldoc.Node) bool {
	if nth := locator.Get("nth").Scalar(); nth != "0" && nth != "-1" {
		return !strings.Contains(nth, "${")
	}
	for name := range locator.All() {
		if slices.Contains(narrowingKeys, name) || name == "text" && locator.Get("do").Scalar() != "type" {
			return false
		}
	}
	if selector := locator.Get("selector"); selector != nil {
		return namelessTag().MatchString(selector.Scalar())
	}
	return namelessControl().MatchString(locator.Get("role").Scalar())
}

func (l *linter) selector(node *yamldoc.Node, positional bool) {
	if match := generatedName().FindStringSubmatch(node.Text); match != nil {
		l.warn(node.Position(), fmt.Sprintf("%s looks generated, and may change with the next build", match[1]), lastingLocator)
	} else if positional {
		l.warn(node.Position(), "this selector goes by position, and finds another element when the layout changes", lastingLocator+", narrowed by within")
	}
}
