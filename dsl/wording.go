package dsl

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/flowctl/flowctl/internal/jsonvalue"
)

// The engine's messages speak of flows and flags. These put Go's names in their place.
var (
	settingWords = strings.NewReplacer(
		"pass --base-url or --serve, or set base_url in the flow or in flowctl.yaml", "give the browser the setting BaseURL",
		"run with --update-snapshots", "run with the setting UpdateSnapshots(true)",
		"write one, or let `flowctl run --update-snapshots` fill it in", "write one",
		"--ignore-https-errors", "the setting IgnoreHTTPSErrors()",
		"pass --browser-arg=--no-sandbox", `give the setting BrowserArgs("--no-sandbox")`,
		"pass --browser shell", `give the setting BrowserPath("shell")`,
		"--browser shell", `BrowserPath("shell")`,
		"with --browser", "with the setting BrowserPath",
		"--headed and record need", "Headed() needs",
		"--headed", "Headed()",
		"try fewer --workers", "run fewer tests at once",
	)
	callWords = strings.NewReplacer(
		"open one with a nav step first", "open one with Nav first",
		"add dialog: accept to accept it", "add AcceptDialog() to accept it",
		"add force: true", "add Force()",
		"add keys: true", "add KeyByKey(0)",
		"add visible: true to the locator", "add OnlyVisible() to the locator",
		"add visible: true to wait until it shows, or visible: false", "add BeVisible() to wait until it shows, or BeHidden()",
		"use a select step", "use Select",
		"use count: 0", "use HaveCount(0)",
		"call it with eval", "call it with Eval",
		"use delay_ms for that", "use the mock's Delay for that",
		"; use value", "; use HaveInputValue",
		"; use text", "; use HaveText",
		"list it under skip_rules", "list it in SkipRules",
		"cover what moves with mask", "cover what moves with Mask",
		"same_site: none needs secure: true", `SameSite "None" needs Secure`,
		"nothing matches its within,", "nothing matches its parent,",
		"and nth counts from 0", "and Nth counts from 0",
		"fail_on makes this a failure; ignore", "FailOn makes this a failure; Ignore",
		"fail_on makes a doubt a failure; ignore", "FailOn makes a doubt a failure; Ignore",
		"fail_on could not", "FailOn could not",
		"a route step needs url", "the url is empty",
		"not text_is", "the negated HaveText",
		"not text_matches", "the negated HaveText",
		"not text_contains", "the negated ContainText",
		"text_is", "HaveText",
		"text_contains", "ContainText",
		"text_matches has", "the regexp has",
	)
	optionNames = map[string]string{
		"hold_ms": "Hold", "force": "Force", "secret": "Secret", "wait_until": "WaitUntil", "button": "MouseButton", "count": "Clicks",
		"modifiers": "Modifiers", "position": "Position", "to_position": "ToPosition", "dx": "Delta", "dy": "Delta", "clear": "Append",
		"keys": "KeyByKey", "delay_ms": "KeyByKey", "phase": "KeyDown or KeyUp", "full_page": "FullPage", "active": "InBackground",
		"area": "SessionStorage", "raw": "RawText", "auto_wait_ms": "Timeout", "max_wait_ms": "Timeout", "dialog": "a dialog's answer",
		"query": "QueryParams", "form": "FormBody", "multipart": "MultipartBody", "basic": "BasicAuth", "redirects": "NoRedirects",
	}
)

const quotedText = `"(?:[^"\\\n]|\\.)*"`

var (
	quoted = regexp.MustCompile(quotedText)
	// A flow's locator starts at a brace, or is the frame of a hint.
	quotedOrLocator = regexp.MustCompile(quotedText + `|add frame: [{\[]|\{ `)
	quotedOrBracket = regexp.MustCompile(quotedText + `|[{}\[\]]`)
	keyInMessage    = regexp.MustCompile(`"?(\w+)"?`)
	misplacedKey    = regexp.MustCompile(`unknown key|has no key|not apply|not go with|needs expect`)
)

// outsideQuotes leaves a page's text as it is.
func outsideQuotes(text string, words *strings.Replacer) string {
	var out strings.Builder
	end := 0
	for _, span := range quoted.FindAllStringIndex(text, -1) {
		out.WriteString(words.Replace(text[end:span[0]]) + text[span[0]:span[1]])
		end = span[1]
	}
	return out.String() + words.Replace(text[end:])
}

// withSettings is for a message that is not about a Go call, such as a flow's.
func withSettings(text string) string { return outsideQuotes(text, settingWords) }

// withOptions names the option whose key a step refused.
func withOptions(text string, given keys) string {
	first, _, _ := strings.Cut(text, "\n")
	for _, span := range keyInMessage.FindAllStringSubmatchIndex(first, -1) {
		key := first[span[2]:span[3]]
		switch name := optionNames[key]; {
		case name == "" || given[key] == nil:
		case misplacedKey.MatchString(first):
			return name + " does not apply to this call"
		default:
			return text[:span[0]] + name + text[span[1]:]
		}
	}
	return inGo(text)
}

// inGo rewords the message of a step that a Go call made.
func inGo(text string) string {
	var out strings.Builder
	for {
		span := quotedOrLocator.FindStringIndex(text)
		if span == nil {
			break
		}
		found, end := text[span[0]:span[1]], span[1]
		if found[0] != '"' {
			start := span[0] + strings.IndexAny(found, "{[")
			if words, length := locatorAt(text[start:], start > span[0]); length > 0 {
				found, end = words, start+length
			}
		}
		out.WriteString(text[:span[0]] + found)
		text = text[end:]
	}
	return withSettings(outsideQuotes(out.String()+text, callWords))
}

// locatorAt returns the Go for the YAML that a text starts with, and the length of that YAML: 0 if it is no locator.
func locatorAt(text string, isFrame bool) (string, int) {
	depth := 0
	for _, span := range quotedOrBracket.FindAllStringIndex(text, -1) {
		switch text[span[0]] {
		case '{', '[':
			depth++
		case '}', ']':
			depth--
		}
		if depth > 0 {
			continue
		}
		var value any
		if yaml.Unmarshal([]byte(text[:span[1]]), &value) != nil {
			break
		}
		if _, isList := value.([]any); isFrame {
			if !isList {
				value = []any{value}
			}
			return "start from " + strings.TrimSuffix(goFrames(value), "."), span[1]
		}
		if own, _ := value.(keys); slices.ContainsFunc(finders, func(f method) bool { return own[f.key] != nil }) || own["text_matches"] != nil {
			return goLocator(own), span[1]
		}
		break
	}
	return "", 0
}

type method struct{ key, name string }

var (
	finders = []method{
		{"use", "Use"}, {"role", "Role"}, {"label", "Label"}, {"placeholder", "Placeholder"}, {"testid", "TestID"}, {"alt", "Alt"},
		{"title", "Title"}, {"selector", "CSS"}, {"xpath", "XPath"}, {"bid", "BID"}, {"text", "Text"},
	}
	filters = []method{
		{"name_matches", "NameMatches"}, {"text_matches", "TextMatches"}, {"description", "Described"},
		{"has", "Has"}, {"has_not", "HasNot"}, {"and", "And"},
	}
)

func goFrames(frames any) (text string) {
	for _, frame := range jsonvalue.List[keys](frames) {
		text += goLocator(frame) + ".Frame()."
	}
	return text
}

// goLocator returns the calls that make a locator.
func goLocator(own keys) string {
	text := goFrames(own["frame"])
	if outer, ok := own["within"].(keys); ok {
		text += goLocator(outer) + "."
	}
	text += goFinders(own)
	for _, filter := range filters {
		if value, ok := own[filter.key]; ok {
			text += "." + filter.name + "(" + goArgument(value) + ")"
		}
	}
	states, _ := own["state"].(keys)
	for _, name := range slices.Sorted(maps.Keys(states)) {
		text += strings.Replace(fmt.Sprintf(".%s%s(%v)", strings.ToUpper(name[:1]), name[1:], states[name]), "Checked(mixed)", "PartlyChecked()", 1)
	}
	if visible, ok := own["visible"].(bool); ok {
		text += map[bool]string{true: ".OnlyVisible()", false: ".OnlyHidden()"}[visible]
	}
	if own["exact"] == true {
		text += ".Exact()"
	}
	if own["x"] != nil {
		text += fmt.Sprintf(".Near(%v, %v)", own["x"], own["y"])
	}
	if own["nth"] != nil {
		text += fmt.Sprintf(".Nth(%v)", own["nth"])
	}
	return text
}

func goFinders(own keys) (text string) {
	for _, finder := range finders {
		value, ok := own[finder.key]
		if !ok {
			continue
		}
		arguments := goArgument(value)
		if finder.key == "role" && own["name"] != nil {
			arguments += ", " + goArgument(own["name"])
		}
		switch call := finder.name + "(" + arguments + ")"; {
		case text == "":
			text = call
		case finder.key == "text":
			text += ".Has" + call
		default:
			text += ".And(" + unbound(call) + ")"
		}
	}
	if text == "" {
		return `CSS("*")`
	}
	return text
}

// unbound names the function that makes a locator on no page.
func unbound(calls string) string {
	if strings.HasPrefix(calls, "Label(") {
		return "By" + calls
	}
	return calls
}

func goArgument(value any) string {
	switch value := value.(type) {
	case keys:
		return unbound(goLocator(value))
	case string:
		return strconv.Quote(value)
	}
	return fmt.Sprint(value)
}
