package main

import (
	"encoding/json"
	"fmt"
)

// A step is one thing a test does, spelled for both tools. The constructors here are the only
// place where the spellings are written, so the tools cannot be given different work.
type step struct {
	flow       string // one item of a flow's steps
	playwright string // one awaited expression
}

type locator struct {
	flow       string // locator keys, without braces
	playwright string
}

// quote makes a string literal that is valid in both YAML and JavaScript.
func quote(text string) string {
	literal, _ := json.Marshal(text)
	return string(literal)
}

func role(role string) locator {
	return locator{"role: " + role, fmt.Sprintf("page.getByRole(%s)", quote(role))}
}

func named(role, name string) locator {
	return locator{
		fmt.Sprintf("role: %s, name: %s", role, quote(name)),
		fmt.Sprintf("page.getByRole(%s, { name: %s })", quote(role), quote(name)),
	}
}

func label(text string) locator {
	return locator{"label: " + quote(text), fmt.Sprintf("page.getByLabel(%s)", quote(text))}
}

func nav(url string) step {
	return step{fmt.Sprintf("{ do: nav, url: %s }", quote(url)), fmt.Sprintf("page.goto(%s)", quote(url))}
}

func click(l locator) step {
	return step{fmt.Sprintf("{ do: click, %s }", l.flow), l.playwright + ".click()"}
}

func check(l locator) step {
	return step{fmt.Sprintf("{ do: check, %s }", l.flow), l.playwright + ".check()"}
}

func fill(l locator, text string) step {
	return step{
		fmt.Sprintf("{ do: type, %s, text: %s }", l.flow, quote(text)),
		fmt.Sprintf("%s.fill(%s)", l.playwright, quote(text)),
	}
}

func press(l locator, key string) step {
	return step{
		fmt.Sprintf("{ do: press, %s, key: %s }", l.flow, quote(key)),
		fmt.Sprintf("%s.press(%s)", l.playwright, quote(key)),
	}
}

func choose(l locator, option string) step {
	return step{
		fmt.Sprintf("{ do: select, %s, value: %s }", l.flow, quote(option)),
		fmt.Sprintf("%s.selectOption(%s)", l.playwright, quote(option)),
	}
}

func expectVisible(l locator) step {
	return step{
		fmt.Sprintf("expect: { element: { %s } }", l.flow),
		fmt.Sprintf("expect(%s).toBeVisible()", l.playwright),
	}
}

func expectText(l locator, text string) step {
	return step{
		fmt.Sprintf("expect: { element: { %s }, text_is: %s }", l.flow, quote(text)),
		fmt.Sprintf("expect(%s).toHaveText(%s)", l.playwright, quote(text)),
	}
}

func expectCount(l locator, count int) step {
	return step{
		fmt.Sprintf("expect: { element: { %s }, count: %d }", l.flow, count),
		fmt.Sprintf("expect(%s).toHaveCount(%d)", l.playwright, count),
	}
}
