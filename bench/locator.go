package main

import (
	"fmt"
	"strings"
)

type locator struct {
	flow       string // locator keys, without braces
	playwright string
	// xpath is a string literal for Puppeteer, whose own role locator takes only whole names and is slower.
	xpath string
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

// Puppeteer runs no workload that has the locators below.

func title(whole string) locator {
	return locator{flow: "exact: true, title: " + quote(whole), playwright: fmt.Sprintf("page.getByTitle(%s, { exact: true })", quote(whole))}
}

func text(whole string) locator {
	return locator{flow: "exact: true, text: " + quote(whole), playwright: fmt.Sprintf("page.getByText(%s, { exact: true })", quote(whole))}
}

func placeholder(text string) locator {
	return locator{flow: "placeholder: " + quote(text), playwright: fmt.Sprintf("page.getByPlaceholder(%s)", quote(text))}
}

func css(selector string) locator {
	return locator{flow: "selector: " + quote(selector), playwright: fmt.Sprintf("page.locator(%s)", quote(selector))}
}

func (l locator) within(outer locator) locator {
	return locator{flow: fmt.Sprintf("%s, within: { %s }", l.flow, outer.flow), playwright: outer.playwright + strings.TrimPrefix(l.playwright, "page")}
}
