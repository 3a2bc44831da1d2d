package dsl

import (
	"strings"

	"github.com/onsi/gomega/types"
)

// MatchAria holds when the accessibility tree of a page or an element matches an ARIA template, which has the
// syntax of Playwright's ARIA snapshots. Tabs may indent it, as they do in a Go source.
func MatchAria(template string) types.GomegaMatcher {
	var spaced strings.Builder
	for line := range strings.Lines(template) {
		rest := strings.TrimLeft(line, "\t ")
		spaced.WriteString(strings.ReplaceAll(strings.TrimSuffix(line, rest), "\t", "    ") + rest)
	}
	return newMatcher("MatchAria(...)", func(s subject) (claim, error) {
		return judged(s.has(keys{"aria": spaced.String()})), nil
	})
}

// AxeOption is an argument of [BeAccessible].
type AxeOption struct {
	key   string
	value any
}

// AxeTags runs only the rules with one of these tags, such as "wcag2aa".
func AxeTags(tags ...string) AxeOption { return AxeOption{"tags", append([]string{}, tags...)} }

// SkipRules leaves out rules, such as "color-contrast".
func SkipRules(rules ...string) AxeOption {
	return AxeOption{"skip_rules", append([]string{}, rules...)}
}

// Impact is the least that fails: "minor", "moderate", "serious", which is the default, or "critical".
func Impact(least string) AxeOption { return AxeOption{"impact", least} }

// BeAccessible holds when axe-core finds no violation in a page or an element. See [AxePath].
func BeAccessible(options ...AxeOption) types.GomegaMatcher {
	return newMatcher("BeAccessible()", func(s subject) (claim, error) {
		chosen := keys{}
		for _, option := range options {
			chosen[option.key] = option.value
		}
		return judged(s.has(keys{"accessible": chosen})), nil
	})
}

// AxePath names the script or the folder of axe-core. The default is the nearest node_modules, or else what `flowctl install axe` got.
func AxePath(path string) Setting { return setting(func(s *settings) { s.runner.Axe = path }) }
