package dsl

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/onsi/gomega/matchers"
	"github.com/onsi/gomega/types"

	"github.com/flowctl/flowctl/internal/wait"
	"github.com/flowctl/flowctl/runner"
)

const (
	firstPoll = 5 * time.Millisecond
	lastPoll  = 50 * time.Millisecond
)

// Should waits until a matcher holds, as a flow's expect does. See [Timeout] and [Hold].
func (p *Page) Should(matcher types.GomegaMatcher, options ...Option) {
	p.await(p, matcher, true, options)
}

// ShouldNot waits until a matcher does not hold.
func (p *Page) ShouldNot(matcher types.GomegaMatcher, options ...Option) {
	p.await(p, matcher, false, options)
}

// Should waits until a matcher holds, as a flow's expect does. See [Timeout] and [Hold].
// It refuses Gomega's matchers for values, such as ContainSubstring: put those inside [HaveText] and the like.
func (l *Locator) Should(matcher types.GomegaMatcher, options ...Option) {
	if l.isUsable() {
		l.page.await(l, matcher, true, options)
	}
}

// ShouldNot waits until a matcher does not hold. The element must be there, unless the matcher is [Exist] or [BeVisible].
func (l *Locator) ShouldNot(matcher types.GomegaMatcher, options ...Option) {
	if l.isUsable() {
		l.page.await(l, matcher, false, options)
	}
}

func (p *Page) await(actual any, m types.GomegaMatcher, want bool, options []Option) {
	if !p.ok(refuseValueMatchers(actual, m)) {
		return
	}
	if checks := p.checksOf(actual, m, want); checks != nil {
		p.run(keys{"expect": checks}, options)
	} else if p.poll(actual, m, want, options) {
		p.host.doubts().reportLooks(p.host)
		p.checkFaults((*runner.Tab).Step)
	}
}

// checksOf returns a matcher as the expectations of one step, or nil if the page cannot judge all of it.
func (p *Page) checksOf(actual any, m types.GomegaMatcher, want bool) []any {
	switch m := m.(type) {
	case *matcher:
		_, c, err := m.prepare(actual)
		switch {
		case !p.ok(err) || c.inner != nil:
			return nil
		case want:
			return []any{c.yes}
		}
		return []any{c.no}
	case *matchers.NotMatcher:
		return p.checksOf(actual, m.Matcher, !want)
	case *matchers.AndMatcher:
		if want {
			return p.checksOfAll(actual, m.Matchers, true)
		}
	case *matchers.OrMatcher:
		if !want {
			return p.checksOfAll(actual, m.Matchers, false)
		}
	}
	return nil
}

func (p *Page) checksOfAll(actual any, all []types.GomegaMatcher, want bool) []any {
	var checks []any
	for _, m := range all {
		more := p.checksOf(actual, m, want)
		if more == nil {
			return nil
		}
		checks = append(checks, more...)
	}
	return checks
}

// poll reports whether the matcher held.
func (p *Page) poll(actual any, m types.GomegaMatcher, want bool, options []Option) bool {
	limit, hold := p.limitsOf(options)
	look := func() error {
		matched, err := m.Match(actual)
		verdict, _ := errors.AsType[verdictless](err)
		switch {
		case verdict.stuck:
			p.ok(err)
			return err
		case err != nil || matched == want:
			return err
		case want:
			return errors.New(m.FailureMessage(actual))
		}
		return errors.New(m.NegatedFailureMessage(actual))
	}
	deadline := time.Now().Add(limit)
	for pause := firstPoll; !p.givenUp.Load(); pause = min(2*pause, lastPoll) {
		late := !time.Now().Before(deadline)
		err := look()
		if err == nil {
			break
		}
		if late {
			p.fail(fmt.Sprintf("%s: the expectation did not hold within %d ms\n%s", calledMethod(), millis(limit), indent(err)), false)
		}
		p.sleep(min(pause, time.Until(deadline)))
	}
	for began := time.Now(); time.Since(began) < hold && !p.givenUp.Load(); {
		p.sleep(firstPoll)
		if err := look(); err != nil {
			p.fail(fmt.Sprintf("%s: the expectation held for only %d of %d ms\n%s", calledMethod(), time.Since(began).Milliseconds(), millis(hold), indent(err)), false)
		}
	}
	return !p.givenUp.Load()
}

// limitsOf has the options checked and their vars defined as any expectation's are.
func (p *Page) limitsOf(options []Option) (limit, hold time.Duration) {
	step, vars, err := p.build(keys{"expect": keys{"js": "true"}}, options)
	if !p.ok(err) {
		return 0, 0
	}
	args, err := step.Args(nil)
	p.ok(err)
	if len(vars) > 0 {
		p.configure(vars)
	}
	limit = p.wait
	for key, value := range args {
		ms, _ := value.(float64)
		switch key {
		case "max_wait_ms":
			limit = time.Duration(ms) * time.Millisecond
		case "hold_ms":
			hold = time.Duration(ms) * time.Millisecond
		case "auto_wait_ms":
		default:
			p.failf("%s cannot be used with a matcher that is polled; Timeout, Hold and Vars can", cmp.Or(optionNames[key], key))
		}
	}
	return limit, hold
}

func indent(err error) string { return "  " + strings.ReplaceAll(err.Error(), "\n", "\n  ") }

func (p *Page) sleep(span time.Duration) {
	if !wait.Sleep(p.host.context().Done(), span) {
		p.failf("interrupted: the test timed out or was stopped during a wait")
	}
}
