package dsl

import (
	"errors"
	"fmt"
	"strings"

	"github.com/onsi/gomega/types"

	"github.com/flowctl/flowctl/internal/jsonvalue"
)

// subject is what a matcher is about: a page, or the matches of a locator on it.
type subject struct {
	page    *Page
	element *Locator
	// doubts collects those of the checks that decide a Match.
	doubts *[]string
}

func subjectOf(actual any) (subject, error) {
	switch actual := actual.(type) {
	case *Page:
		return subject{page: actual, doubts: new([]string)}, nil
	case *Locator:
		if err := actual.usable(); err != nil {
			return subject{}, err
		}
		return subject{actual.page, actual, new([]string)}, nil
	}
	return subject{}, fmt.Errorf("it is for a *dsl.Page or a *dsl.Locator, not a %T", actual)
}

// has returns the expectation that the subject has these keys.
func (s subject) has(fields keys) keys {
	if s.element == nil {
		return fields
	}
	return jsonvalue.Merged(keys{"element": s.element.spelled()}, fields)
}

// decides is [Page.holds] for a check on which the verdict rests.
func (s subject) decides(check keys) (bool, error) {
	got, holds, err := s.page.ifStep(check)
	if holds {
		*s.doubts = append(*s.doubts, doubtLines(s.page.redact(s.String()), got.StepResult)...)
	}
	return holds, err
}

func (s subject) String() string {
	if s.element == nil {
		return "the page"
	}
	return s.element.GomegaString()
}

// A claim is what a matcher says about one subject. Either the page judges it, or a Gomega matcher does.
type claim struct {
	// yes and no are the expectations under which it is true and false. Neither holds for a missing
	// element, unless the claim is about absence.
	yes, no keys

	// what names the value that read returns for inner to judge.
	what  string
	read  func() (any, error)
	inner types.GomegaMatcher
}

func judged(yes keys) claim { return claim{yes: yes, no: keys{"not": yes}} }

// matcher is every matcher of this package.
type matcher struct {
	name    string
	claimOn func(subject) (claim, error)
	// why and whyNot explain the latest Match, to a caller that wanted true or false.
	why, whyNot string
}

func newMatcher(name string, claimOn func(subject) (claim, error)) types.GomegaMatcher {
	return &matcher{name: name, claimOn: claimOn}
}

func (m *matcher) prepare(actual any) (subject, claim, error) {
	s, err := subjectOf(actual)
	var c claim
	if err == nil {
		c, err = m.claimOn(s)
	}
	if err != nil {
		err = hopeless{fmt.Errorf("%s: %w", m.name, err)}
	}
	return s, c, err
}

// Match looks once. What is neither true nor false, such as the text of a missing element, is an
// error, which Gomega lets neither a matcher nor its negation pass with.
func (m *matcher) Match(actual any) (bool, error) {
	s, c, err := m.prepare(actual)
	matched := false
	switch {
	case err != nil:
	case c.inner == nil:
		matched, err = m.ask(s, c)
	default:
		matched, err = m.compare(s, c)
	}
	if err == nil {
		s.page.host.doubts().noteLook(m, *s.doubts)
		return matched, nil
	}
	if s.page != nil && s.page.host != nil {
		s.page.host.doubts().noteLook(m, nil)
	}
	_, stuck := errors.AsType[hopeless](err)
	return false, verdictless{text: printable(s.page.redact(err.Error())), stuck: stuck}
}

func (m *matcher) ask(s subject, c claim) (bool, error) {
	m.whyNot = s.page.redact(fmt.Sprintf("expected %s not to satisfy %s, but it does", s, m.name))
	if holds, err := s.decides(c.yes); holds || err != nil {
		return holds, err
	}
	got, unmet := s.page.probe(keys{"expect": c.yes, "max_wait_ms": 0})
	if unmet == nil {
		*s.doubts = doubtLines(s.page.redact(s.String()), got.StepResult)
		return true, nil
	}
	m.why = printable(s.page.redact(fmt.Sprintf("%s of %s: ", m.name, s)) + strings.Replace(unmet.Error(), " within 0 ms", "", 1))
	if holds, err := s.decides(c.no); holds || err != nil {
		return false, err
	}
	// It may have come true between the two looks.
	if holds, err := s.decides(c.yes); holds || err != nil {
		return holds, err
	}
	return false, errors.New(m.why)
}

func (m *matcher) compare(s subject, c claim) (bool, error) {
	value, err := c.read()
	if err != nil {
		return false, err
	}
	heading := fmt.Sprintf("%s of %s: ", c.what, s)
	if _, isAbsent := value.(absent); isAbsent {
		m.why = heading + "there is none"
		return false, nil
	}
	if err := refuseOtherTypes(value, c.inner); err != nil {
		return false, hopeless{fmt.Errorf("%s%w", heading, err)}
	}
	matched, err := c.inner.Match(value)
	switch {
	case err != nil:
		return false, fmt.Errorf("%s%w", heading, err)
	case matched:
		m.whyNot = printable(s.page.redact(heading + c.inner.NegatedFailureMessage(value)))
	default:
		m.why = printable(s.page.redact(heading + c.inner.FailureMessage(value)))
	}
	return matched, nil
}

// absent is read from an element that is there but lacks the value.
type absent struct{}

func (m *matcher) FailureMessage(any) string        { return m.why }
func (m *matcher) NegatedFailureMessage(any) string { return m.whyNot }

// verdictless is the error of a Match.
type verdictless struct {
	text string
	// stuck marks an error that waiting cannot cure.
	stuck bool
}

func (v verdictless) Error() string { return v.text }

// FormattedGomegaError makes Eventually and Consistently print the text as it is.
func (v verdictless) FormattedGomegaError() string { return v.text }

// holds checks an expectation once, on the loaded page.
func (p *Page) holds(check keys) (bool, error) {
	_, holds, err := p.ifStep(check)
	return holds, err
}

func (p *Page) ifStep(check keys) (got outcome, holds bool, err error) {
	got, err = p.probe(keys{"do": "wait", "ms": 0, "if": check})
	if err != nil && got.Error != "" {
		err = errors.New(inGo(got.Error))
	}
	return got, err == nil && !got.Skipped, err
}

// require is holds for what a read depends on. Its error says what is amiss.
func (p *Page) require(check keys) error {
	if holds, err := p.holds(check); holds || err != nil {
		return err
	}
	got, err := p.probe(keys{"expect": check, "max_wait_ms": 0})
	if seen, ok := lastSeen(got.Error); ok {
		return errors.New(inGo(seen))
	}
	return err
}

// lastSeen returns a failed expectation's error from what it saw onwards.
func lastSeen(failure string) (string, bool) {
	_, seen, ok := strings.Cut(failure, "\n  last seen: ")
	return seen, ok
}

// requireLoaded refuses a document that is being left, is half parsed or is the browser's error page.
func (p *Page) requireLoaded() error { return p.require(keys{"js": "true"}) }

func (p *Page) evaluate(code string) (any, error) {
	got, err := p.probe(keys{"do": "eval", "code": code})
	return got.value, err
}
