package dsl

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/onsi/gomega"
	"github.com/onsi/gomega/types"

	"github.com/flowctl/flowctl/runner"
	"github.com/flowctl/flowctl/schema"
)

// nothing is a text that no page has. An element "does not have it" exactly when it is there to be read.
const nothing = "\uFDD0"

// ofElement makes a matcher that refuses a page.
func ofElement(name string, claimOn func(subject) (claim, error)) types.GomegaMatcher {
	return newMatcher(name, func(s subject) (claim, error) {
		if s.element == nil {
			return claim{}, errors.New("it is for a locator, not a page")
		}
		return claimOn(s)
	})
}

func state(name, key string, want bool) types.GomegaMatcher {
	return ofElement(name+"()", func(s subject) (claim, error) {
		return claim{yes: s.has(keys{key: want}), no: s.has(keys{key: !want})}, nil
	})
}

// spell names a matcher in messages.
func spell(name string, args ...any) string {
	words := make([]string, len(args))
	for i, arg := range args {
		switch arg.(type) {
		case types.GomegaMatcher:
			words[i] = "..."
		case string, []string, *regexp.Regexp:
			words[i] = fmt.Sprintf("%q", arg)
		default:
			words[i] = fmt.Sprintf("%+v", arg)
		}
	}
	return name + "(" + strings.Join(words, ", ") + ")"
}

func wrongType(want any, kinds string) (claim, error) {
	return claim{}, fmt.Errorf("it takes %s or a Gomega matcher, not a %T", kinds, want)
}

// textOrMatcher has the page judge a check if want is a string, and otherwise has want judge what is read.
func textOrMatcher(want any, check keys, what string, read func() (any, error)) (claim, error) {
	switch want := want.(type) {
	case string:
		return judged(check), nil
	case types.GomegaMatcher:
		return claim{what: what, inner: want, read: read}, nil
	}
	return wrongType(want, "a string")
}

// readOne reads the subject's one match, visible or not, once the page agrees that it has the key to read.
func (s subject) readOne(key string, args keys) (any, error) {
	if err := s.page.require(keys{"not": s.has(keys{key: nothing})}); err != nil {
		return nil, err
	}
	return s.read(args)
}

func (s subject) read(args keys) (any, error) {
	got, err := s.page.probe(s.readStep(), stepKeys(args))
	return got.value, err
}

func (s subject) readStep() keys {
	return keys{"do": "read", "target": s.element.spelled(), "force": true, "auto_wait_ms": 0}
}

// BeVisible holds when some match is visible and not fully transparent. Its negation holds when there is no match, too.
func BeVisible() types.GomegaMatcher { return state("BeVisible", "visible", true) }

// BeHidden holds when no match is visible, or there is none.
func BeHidden() types.GomegaMatcher { return state("BeHidden", "visible", false) }

// Exist holds when there is a match, visible or not.
func Exist() types.GomegaMatcher {
	return ofElement("Exist()", func(s subject) (claim, error) {
		none := s.has(keys{"count": 0})
		return claim{yes: keys{"not": none}, no: none}, nil
	})
}

// BeEnabled holds when the element is enabled. A disabled fieldset or aria-disabled around it counts.
func BeEnabled() types.GomegaMatcher { return state("BeEnabled", "enabled", true) }

// BeDisabled holds when the element is there and is not enabled.
func BeDisabled() types.GomegaMatcher { return state("BeDisabled", "enabled", false) }

// BeEditable holds when the field is enabled and not read-only.
func BeEditable() types.GomegaMatcher { return state("BeEditable", "editable", true) }

// BeChecked holds when the checkbox, radio button or switch is on.
func BeChecked() types.GomegaMatcher { return state("BeChecked", "checked", true) }

// BeFocused holds when the element has the focus.
func BeFocused() types.GomegaMatcher { return state("BeFocused", "focused", true) }

// BeInViewport holds when the element is in the viewport.
func BeInViewport() types.GomegaMatcher { return state("BeInViewport", "in_viewport", true) }

// HaveCount takes the number of matches, hidden ones included, as an int or a matcher. With no match
// it holds if it accepts 0, and is an error otherwise: for absence use HaveCount(0) or ShouldNot(Exist()).
func HaveCount(want any) types.GomegaMatcher {
	return ofElement(spell("HaveCount", want), func(s subject) (claim, error) {
		switch want := want.(type) {
		case int:
			return judged(s.has(keys{"count": want})), nil
		case types.GomegaMatcher:
			return claim{what: "the count", inner: want, read: func() (any, error) { return s.count(want) }}, nil
		}
		return wrongType(want, "an int")
	})
}

func (s subject) count(inner types.GomegaMatcher) (any, error) {
	if err := s.page.requireLoaded(); err != nil {
		return nil, err
	}
	// An attribute is cheaper to read than a text.
	value, err := s.read(keys{"all": true, "attr": "id"})
	all, _ := value.([]any)
	if err != nil || len(all) > 0 {
		return len(all), err
	}
	if accepted, err := inner.Match(0); err != nil {
		return 0, err
	} else if !accepted {
		return nil, fmt.Errorf("nothing matches %s", s)
	}
	// Only a check can doubt that the absence means anything.
	_, err = s.decides(s.has(keys{"count": 0}))
	return 0, err
}

// HaveText takes an element's whole text as a string, a *regexp.Regexp or a matcher, or the texts of all
// matches as a []string. A matcher for lists, such as ConsistOf, is given [Locator.Texts]. On a page, as in a flow, a string need only be part of what the page shows.
func HaveText(want any) types.GomegaMatcher {
	return newMatcher(spell("HaveText", want), func(s subject) (claim, error) {
		if s.element == nil {
			if text, ok := want.(string); ok {
				return shows(text), nil
			}
			s.element = s.page.CSS(":root")
		}
		switch want := want.(type) {
		case string:
			return judged(s.has(keys{"text_is": want})), nil
		case []string:
			return judged(s.has(keys{"text_is": append([]string{}, want...)})), nil
		case *regexp.Regexp:
			return judged(s.has(keys{"text_matches": want})), nil
		case types.GomegaMatcher:
			if isForLists(want) {
				return claim{what: "the texts", inner: want, read: s.texts}, nil
			}
			return claim{what: "the text", inner: want, read: s.text}, nil
		}
		return wrongType(want, "a string, a []string, a *regexp.Regexp")
	})
}

// texts refuses an empty list, of which any "does not contain" is true.
func (s subject) texts() (any, error) {
	var texts []string
	err := s.element.ask("texts", &texts)
	if err == nil && len(texts) == 0 {
		err = fmt.Errorf("nothing visible matches %s", s)
	}
	return texts, err
}

// text refuses a select, of which a read gives the value.
func (s subject) text() (any, error) {
	text, err := s.readOne("text_is", nil)
	if err != nil {
		return nil, err
	}
	if isText, err := s.decides(s.has(keys{"text_is": text})); isText || err != nil {
		return text, err
	}
	// Other elements have no value, or their text has changed meanwhile.
	if isValue, _ := s.page.holds(s.has(keys{"value": text})); isValue {
		return nil, fmt.Errorf("a matcher cannot be given the text of %s; use ContainText, or HaveInputValue for its value", s)
	}
	return text, nil
}

func shows(text string) claim { return claim{yes: keys{"text": text}, no: keys{"no_text": text}} }

// ContainText holds when the text of an element, or of a page, contains this, case included.
func ContainText(part string) types.GomegaMatcher {
	return newMatcher(spell("ContainText", part), func(s subject) (claim, error) {
		if s.element == nil {
			return shows(part), nil
		}
		return judged(s.has(keys{"text_contains": part})), nil
	})
}

// ContainTexts holds when some of the matches contain these texts, one each and in order.
func ContainTexts(parts ...string) types.GomegaMatcher {
	return ofElement(spell("ContainTexts", parts), func(s subject) (claim, error) {
		return judged(s.has(keys{"text_contains": append([]string{}, parts...)})), nil
	})
}

// HaveInputValue takes a control's value as a string or a matcher. Gomega owns the name HaveValue.
func HaveInputValue(want any) types.GomegaMatcher {
	return ofElement(spell("HaveInputValue", want), func(s subject) (claim, error) {
		return textOrMatcher(want, s.has(keys{"value": want}), "the value", func() (any, error) { return s.readOne("value", nil) })
	})
}

// HaveAttr takes an attribute's value as a string or a matcher. With neither, any value will do.
// It does not hold for an element that lacks the attribute.
func HaveAttr(name string, want ...any) types.GomegaMatcher {
	return ofElement(spell("HaveAttr", append([]any{name}, want...)...), func(s subject) (claim, error) {
		var value any = gomega.BeAssignableToTypeOf("")
		if len(want) > 1 {
			return claim{}, errors.New("it takes at most one value")
		} else if len(want) == 1 {
			value = want[0]
		}
		return textOrMatcher(value, s.has(keys{"attr": keys{name: value}}), "the attribute "+name, func() (any, error) {
			got, err := s.readOne("class", keys{"attr": name})
			if got == nil {
				got = absent{}
			}
			return got, err
		})
	})
}

// HaveClass takes a class that the element has, a matcher for the []string of all its classes, or a []string
// with a class of every match in order.
func HaveClass(want any) types.GomegaMatcher {
	return ofElement(spell("HaveClass", want), func(s subject) (claim, error) {
		if each, isList := want.([]string); isList {
			return judged(s.has(keys{"class": append([]string{}, each...)})), nil
		}
		return textOrMatcher(want, s.has(keys{"class": want}), "the classes", func() (any, error) {
			got, err := s.readOne("class", keys{"attr": "class"})
			classes, _ := got.(string)
			return strings.Fields(classes), err
		})
	})
}

// HaveCSS takes a computed style as a string, such as "rgb(255, 0, 0)", or a matcher.
func HaveCSS(property string, want any) types.GomegaMatcher {
	return ofElement(spell("HaveCSS", property, want), func(s subject) (claim, error) {
		return textOrMatcher(want, s.has(keys{"css": keys{property: want}}), "the "+property, func() (any, error) { return s.style(property) })
	})
}

var capital = regexp.MustCompile(`[A-Z]`)

// style reads a computed style. Like the css expectation, it takes fontSize for font-size.
func (s subject) style(property string) (any, error) {
	if err := s.page.require(keys{"not": s.has(keys{"css": keys{property: nothing}})}); err != nil {
		return nil, err
	}
	if !strings.HasPrefix(property, "--") {
		property = strings.ToLower(capital.ReplaceAllString(property, "-$0"))
	}
	got, err := s.page.probeWith(func(tab *runner.Tab, ctx context.Context, step *schema.Step) (runner.StepResult, any) {
		return tab.ProbeStyle(ctx, step, property)
	}, s.readStep(), nil)
	value, _ := got.value.(string)
	return strings.TrimSpace(value), err
}
