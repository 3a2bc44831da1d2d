package main

import (
	"encoding/json"
	"fmt"
)

// A step is one thing a test does, spelled for each tool. The constructors here are the only
// place where the spellings are written, so the tools cannot be given different work.
type step struct {
	flow       string // one item of a flow's steps
	playwright string // one awaited expression
	puppeteer  string // one call of those in puppeteer.cjs
}

type locator struct {
	flow       string // locator keys, without braces
	playwright string
	// xpath is a string literal for Puppeteer, whose own role locator takes only whole names and is slower.
	xpath string
}

// quote makes a string literal that is valid in both YAML and JavaScript.
func quote(text string) string {
	literal, _ := json.Marshal(text)
	return string(literal)
}

var elementsOfRole = map[string]string{"button": "button", "heading": "h1", "listitem": "li", "checkbox": "input[@type='checkbox']", "status": "*[@role='status']"}

func role(role string) locator {
	return locator{"role: " + role, fmt.Sprintf("page.getByRole(%s)", quote(role)), quote("//" + elementsOfRole[role])}
}

func named(role, name string) locator {
	return locator{
		fmt.Sprintf("role: %s, name: %s", role, quote(name)),
		fmt.Sprintf("page.getByRole(%s, { name: %s })", quote(role), quote(name)),
		quote(fmt.Sprintf("//%s[contains(., '%[2]s') or @aria-label='%[2]s' or parent::label[contains(., '%[2]s')]]", elementsOfRole[role], name)),
	}
}

func label(text string) locator {
	return locator{
		"label: " + quote(text), fmt.Sprintf("page.getByLabel(%s)", quote(text)),
		quote(fmt.Sprintf("//label[contains(., '%s')]/input | //select[@id=//label[contains(., '%[1]s')]/@for]", text)),
	}
}

func nav(url string) step {
	return step{fmt.Sprintf("{ do: nav, url: %s }", quote(url)), fmt.Sprintf("page.goto(%s)", quote(url)), fmt.Sprintf("nav(%s)", quote(url))}
}

func click(l locator) step {
	return step{fmt.Sprintf("{ do: click, %s }", l.flow), l.playwright + ".click()", fmt.Sprintf("click(%s)", l.xpath)}
}

func check(l locator) step {
	return step{fmt.Sprintf("{ do: check, %s }", l.flow), l.playwright + ".check()", fmt.Sprintf("click(%s)", l.xpath)}
}

func fill(l locator, text string) step {
	return step{
		fmt.Sprintf("{ do: type, %s, text: %s }", l.flow, quote(text)),
		fmt.Sprintf("%s.fill(%s)", l.playwright, quote(text)),
		fmt.Sprintf("fill(%s, %s)", l.xpath, quote(text)),
	}
}

func press(l locator, key string) step {
	return step{
		fmt.Sprintf("{ do: press, %s, key: %s }", l.flow, quote(key)),
		fmt.Sprintf("%s.press(%s)", l.playwright, quote(key)),
		fmt.Sprintf("press(%s, %s)", l.xpath, quote(key)),
	}
}

func choose(l locator, option string) step {
	return step{
		fmt.Sprintf("{ do: select, %s, value: %s }", l.flow, quote(option)),
		fmt.Sprintf("%s.selectOption(%s)", l.playwright, quote(option)),
		fmt.Sprintf("fill(%s, %s)", l.xpath, quote(option)),
	}
}

func expectVisible(l locator) step {
	return step{
		fmt.Sprintf("expect: { element: { %s } }", l.flow),
		fmt.Sprintf("expect(%s).toBeVisible()", l.playwright),
		fmt.Sprintf("visible(%s)", l.xpath),
	}
}

func expectText(l locator, text string) step {
	return step{
		fmt.Sprintf("expect: { element: { %s }, text_is: %s }", l.flow, quote(text)),
		fmt.Sprintf("expect(%s).toHaveText(%s)", l.playwright, quote(text)),
		fmt.Sprintf("text(%s, %s)", l.xpath, quote(text)),
	}
}

func expectCount(l locator, count int) step {
	return step{
		fmt.Sprintf("expect: { element: { %s }, count: %d }", l.flow, count),
		fmt.Sprintf("expect(%s).toHaveCount(%d)", l.playwright, count),
		fmt.Sprintf("count(%s, %d)", l.xpath, count),
	}
}
