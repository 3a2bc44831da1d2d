package dsl

import (
	"context"
	"encoding/json"
	"strings"

	"github.com/flowctl/flowctl/internal/diag"
	"github.com/flowctl/flowctl/schema"
)

// Dismiss names things to click whenever they are visible and a target is blocked, such as a cookie banner's button.
func (p *Page) Dismiss(locators ...*Locator) {
	spelled := make([]keys, len(locators))
	for i, locator := range locators {
		spelled[i] = (&finder{page: p}).second(locator)
	}
	p.adopt("dismiss", spelled)
}

// FailOn makes "page_error", "console_error", "http_5xx", "request_failed" or "doubt" fail the spec from
// now on: at the next action or Should, or else when the page closes. See [Page.Ignore].
func (p *Page) FailOn(kinds ...string) {
	p.adopt("fail_on", kinds)
	p.failsOnFaults.Store(true)
}

// Ignore exempts from [Page.FailOn] what has a text or URL that matches one of these regexes.
func (p *Page) Ignore(patterns ...string) { p.adopt("ignore", patterns) }

// Strict says whether an ambiguous target fails, as it does at first. Otherwise the first of the equal matches is used.
func (p *Page) Strict(strict bool) { p.adopt("strict", strict) }

// adopt checks a flow key in a flow of its own, and applies it to the page's later calls and flows.
func (p *Page) adopt(key string, value any) {
	source, err := json.Marshal(keys{key: value, "steps": []keys{idle()}})
	p.ok(err)
	options := schema.LoadOptions{Defaults: []schema.Defaults{onlyLocators(p.site().defaultsWithout())}}
	flows, problems := schema.Parse("page.yaml", []byte(strings.ReplaceAll(string(source), "${", "$${")), options)
	if problem := diag.FirstError(problems); problem != nil {
		p.failf("%s: %s", calledMethod(), explain(problem))
		return
	}
	settings, err := flows[0].Settings(func(string) (any, bool) { return nil, false })
	if p.ok(err) && p.ok(p.use(func(context.Context) { err = p.tab.Adopt(settings) })) && p.ok(err) {
		p.configure()
	}
}

// idle is a step that does nothing, and does not count as an action.
func idle() keys { return keys{"expect": keys{"equals": []any{"idle", "idle"}}} }

// checkFaults fails the spec over what FailOn names. Steps do so by themselves, but probes do not.
func (p *Page) checkFaults(how player) {
	if !p.failsOnFaults.Load() {
		return
	}
	got, err := p.play(how, idle(), nil)
	if p.ok(err) && !got.OK {
		p.blame(got.StepResult)
		p.fail(inGo(got.Error), false)
	}
}
