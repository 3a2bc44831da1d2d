package importer

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/flowctl/flowctl/internal/jsonvalue"
)

// rank orders locators from the one that best survives a change of the page.
type rank int

const (
	byTestAttribute rank = iota
	byRole
	byIdentity
	byText
	byGuessedRole
	byStructure
	byPosition
	byGeneratedID
	byGuess
)

var (
	cssName       = regexp.MustCompile(`^[A-Za-z_][\w-]*$`)
	loneID        = regexp.MustCompile(`^[a-z]*#(?:[\w-]|\\[\da-f]+ |\\.)+$`)
	loneAttribute = regexp.MustCompile(`^[a-z]*\[([\w-]+)=(?:"([^"\\]+)"|'([^'\\]+)'|([\w-]+))\]$`)
	testAttribute = regexp.MustCompile(`^data-(?:test|qa|cy)`)
	idInLocator   = regexp.MustCompile(`#(?:[\w-]|\\[\da-f]+ |\\.)+|\bid=["'][^"']*`)
	// generatedID matches the counters, hashes and prefixes of frameworks.
	generatedID = regexp.MustCompile(`\d{3}|[a-f]\d[a-f\d]{4}|(?::|«|_)[rR]_?[\da-z]{1,3}\\?(?::|»|_)|\b(?:ember|ext-gen|mui-|radix-|headlessui-|react-select-|mat-[a-z-]+\d|cdk-|rc_|j_idt)`)
	position    = regexp.MustCompile(`:nth-|\[\d+\]`)
)

// rankOf ranks a CSS selector or an XPath.
func rankOf(query string) rank {
	for _, id := range idInLocator.FindAllString(query, -1) {
		if generatedID.MatchString(id) {
			return byGeneratedID
		}
	}
	attribute := loneAttribute.FindStringSubmatch(query)
	switch {
	case attribute != nil && testAttribute.MatchString(attribute[1]):
		return byTestAttribute
	case loneID.MatchString(query), attribute != nil && (attribute[1] == "id" || attribute[1] == "name"):
		return byIdentity
	case position.MatchString(query):
		return byPosition
	}
	return byStructure
}

func cssLocator(css string) keys {
	if m := loneAttribute.FindStringSubmatch(css); m != nil && m[1] == "data-testid" && css[0] == '[' {
		return keys{"testid": m[2] + m[3] + m[4]}
	}
	return keys{"selector": css}
}

func with(m keys, key string, value any) keys { return jsonvalue.Merged(m, keys{key: value}) }

// inFrames puts a locator, or an eval step, inside frames.
func inFrames(m keys, frames []any) keys {
	if len(frames) == 0 {
		return m
	}
	return with(m, "frame", frameKey(frames))
}

func frameKey(frames []any) any {
	if len(frames) == 1 {
		return frames[0]
	}
	return append([]any(nil), frames...)
}

// frameAt counts hidden frames too, as both tools do and nth does not.
func frameAt(index int) keys { return keys{"xpath": fmt.Sprintf("(//iframe | //frame)[%d]", index+1)} }

// short writes a locator that is only CSS as its string.
func short(locator keys) any {
	if css, ok := locator["selector"]; ok && len(locator) == 1 {
		return css
	}
	return locator
}

// present expects a match, visible or not.
func present(locator keys) keys {
	if css, ok := locator["selector"]; ok && len(locator) == 1 {
		return keys{"selector": css}
	}
	return keys{"not": keys{"element": locator, "count": 0}}
}

func absent(locator keys) keys {
	if css, ok := locator["selector"]; ok && len(locator) == 1 {
		return keys{"no_selector": css}
	}
	return keys{"element": locator, "count": 0}
}

func cssString(text string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\a `).Replace(text) + `"`
}

func xpathString(text string) string {
	if !strings.Contains(text, `"`) {
		return `"` + text + `"`
	}
	return `concat("` + strings.ReplaceAll(text, `"`, `", '"', "`) + `")`
}
