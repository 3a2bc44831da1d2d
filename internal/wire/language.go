package wire

import (
	"maps"
	"slices"
)

// Actions is a list of the schema's actions.
type Actions []string

// Has takes an action's name, or anything else.
func (a Actions) Has(action any) bool {
	name, _ := action.(string)
	return slices.Contains(a, name)
}

// Need says that an action needs a capability of the browser's driver: always, with a key, or with one value of a key.
type Need struct{ Action, Key, Value, Capability string }

// Claim is one key of an expectation, for the page to judge.
type Claim struct {
	Key  string `json:"key"`
	Want any    `json:"want"`
	// Check is the index of its map in the expectation.
	Check   int     `json:"check"`
	Negated bool    `json:"negated"`
	Locator Locator `json:"locator,omitempty"`
}

// DescribesElement reports whether a key of an expectation is about the element beside it. Without one, aria and accessible are about the page.
func DescribesElement(key string) bool {
	return slices.Contains(ElementKeys, key) || key == "aria" || key == "accessible"
}

// Claims takes one map of an expectation apart, but for its not. An attr or a css gives a claim for each name.
func Claims(fields map[string]any, check int, negated bool) (claims []Claim) {
	element, _ := fields["element"].(map[string]any)
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		claim := Claim{Key: key, Want: fields[key], Check: check, Negated: negated}
		if DescribesElement(key) {
			claim.Locator = element
		}
		if wanted, _ := fields[key].(map[string]any); key == "attr" || key == "css" {
			for _, name := range slices.Sorted(maps.Keys(wanted)) {
				claim.Want = []any{name, wanted[name]}
				claims = append(claims, claim)
			}
		} else if key != "element" && key != "not" {
			claims = append(claims, claim)
		}
	}
	if element != nil && !slices.ContainsFunc(claims, func(claim Claim) bool { return claim.Locator != nil }) {
		claims = append(claims, Claim{Key: "visible", Want: true, Check: check, Negated: negated, Locator: element})
	}
	return claims
}
