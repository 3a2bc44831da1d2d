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

type object = map[string]any

// quote makes a literal that is valid in both YAML and JavaScript.
func quote(value any) string {
	literal, _ := json.Marshal(value)
	return string(literal)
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

// Puppeteer runs no workload that has the steps below.

func typeKeys(l locator, text string) step {
	return step{flow: fmt.Sprintf("{ do: type, %s, text: %s, keys: true }", l.flow, quote(text)), playwright: fmt.Sprintf("%s.pressSequentially(%s)", l.playwright, quote(text))}
}

func drag(l, to locator) step {
	return step{flow: fmt.Sprintf("{ do: drag, %s, to: { %s } }", l.flow, to.flow), playwright: fmt.Sprintf("%s.dragTo(%s, { steps: 5 })", l.playwright, to.playwright)}
}

func expectHidden(l locator) step {
	return step{flow: fmt.Sprintf("expect: { element: { %s }, visible: false }", l.flow), playwright: fmt.Sprintf("expect(%s).toBeHidden()", l.playwright)}
}

func expectTexts(l locator, texts ...string) step {
	return step{
		flow:       fmt.Sprintf("expect: { element: { %s }, text_is: %s }", l.flow, quote(texts)),
		playwright: fmt.Sprintf("expect(%s).toHaveText(%s)", l.playwright, quote(texts)),
	}
}

func awaitLoad() step {
	return step{flow: "expect: { loaded: true }", playwright: "page.waitForLoadState()"}
}

func callAPI(method, path string, body object) step {
	url := quote("/api/v1" + path)
	return step{
		flow: fmt.Sprintf(`{ do: http, method: %s, url: %s, json: %s, headers: { Authorization: "${env.%s}" } }`, method, url, quote(body), tokenVariable),
		playwright: fmt.Sprintf("page.request.fetch(%s, { method: %s, data: %s, headers: { Authorization: process.env.%s }, failOnStatusCode: true })",
			url, quote(method), quote(body), tokenVariable),
	}
}

func postForm(url string, fields object) step {
	return step{
		flow:       fmt.Sprintf("{ do: http, method: POST, url: %s, form: %s, redirects: false, status: 303 }", quote(url), quote(fields)),
		playwright: fmt.Sprintf("page.request.post(%s, { form: %s, maxRedirects: 0, failOnStatusCode: true })", quote(url), quote(fields)),
	}
}
