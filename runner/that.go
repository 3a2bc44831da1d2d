package runner

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/flowctl/flowctl/internal/interpolate/expression"
	"github.com/flowctl/flowctl/internal/jsonvalue"
	"github.com/flowctl/flowctl/internal/wire"
	"github.com/flowctl/flowctl/internal/wire/doubt"
)

// facts is what the page tells of the visible matches of a that's element.
type facts struct {
	// ID is the index of the check that asked.
	ID     int
	Values map[string]any
	// Lacks says why a name has no value.
	Lacks    map[string]string
	Password bool

	// told is the page's own spelling of all this.
	told string
}

func (f *facts) get(name string) (any, *expression.Error) {
	if why, lacks := f.Lacks[name]; lacks {
		return nil, &expression.Error{Message: name + " has no value: " + why}
	}
	return f.Values[name], nil
}

// elementThat is a that which reads its element. The page gives the facts, along with its verdict on the other claims.
type elementThat struct {
	ownCheck
	// want is that of its claim. With unlike the page waits for other facts, and with like it fails on them.
	want  keys
	facts *facts
}

// takeThat reports whether the expression reads the element.
func (e *expectation) takeThat(check ownCheck, index int) bool {
	var names []string
	if compiled, err := expression.Compile(check.fields.text("that")); err == nil {
		names = slices.DeleteFunc(slices.Clone(expression.ElementNames), func(name string) bool { return !compiled.Uses(name) })
	}
	if len(names) == 0 {
		e.thats = append(e.thats, check)
		return false
	}
	want := keys{"id": len(e.elementThats), "names": names}
	e.elementThats = append(e.elementThats, &elementThat{ownCheck: check, want: want})
	e.page = append(e.page, wire.Claim{Key: "that", Want: want, Check: index, Locator: check.fields.child("element")})
	return true
}

// hearFacts reports whether a text was the facts of an element.
func (e *expectation) hearFacts(told string) bool {
	heard := &facts{told: told}
	if jsonvalue.Unmarshal([]byte(told), heard) != nil || heard.Values == nil || heard.ID >= len(e.elementThats) {
		return false
	}
	e.elementThats[heard.ID].facts = heard
	return true
}

// judgeThat takes the facts of the check's element, or nil.
func (s *stepRun) judgeThat(e *expectation, check ownCheck, element *facts) *failure {
	source := check.fields.text("that")
	if element != nil && check.negated && !e.isCondition() && jsonvalue.Text(element.Values["count"]) == "0" {
		return unmet("not that needs its element, which has no visible match", "", "").at(check.path...)
	}
	result, f := s.evaluate(source, element, check.path...)
	if f != nil {
		return f
	}
	holds, isFlag := result.Value.(bool)
	switch {
	case !isFlag:
		f = failf("that must be true or false, but it is %s", expression.KindOf(result.Value))
		f.Details = []string{"fix: compare it with something"}
	case holds == check.negated:
		f = unmet(fmt.Sprintf("that is %t", holds), source, "")
		if f.Details = result.operands(); check.negated {
			f.Expected = "not " + source
		}
	case result.Doubt != "" && !e.isCondition():
		s.doubt(doubt.Doubt{Code: doubt.EmptyValue, Text: result.Doubt}, check.path...)
	}
	return f.at(check.path...)
}

// judgeElementThats returns the first that is not true of its latest facts.
func (s *stepRun) judgeElementThats(e *expectation) (*elementThat, *failure) {
	for _, that := range e.elementThats {
		if that.facts == nil {
			return that, failf("the browser told nothing of the element").at(that.path...)
		}
		if f := s.judgeThat(e, that.ownCheck, that.facts); f != nil {
			return that, f
		}
	}
	return nil, nil
}

// awaitThats asks the page until its claims hold at a moment whose facts make every that true.
func (s *stepRun) awaitThats(ctx context.Context, e *expectation, maxMS int64) *failure {
	deadline, doubts := time.Now().Add(millis(maxMS)), len(s.doubts)
	var last *failure
	for {
		s.doubts = s.doubts[:doubts]
		f := s.askOnce(ctx, e, msUntil(deadline), 0)
		for _, that := range e.elementThats {
			delete(that.want, "unlike")
		}
		if f != nil && (last == nil || f.Key != "that" || !e.hearFacts(f.Seen)) {
			return f
		} else if f != nil {
			break
		}
		var untrue *elementThat
		if untrue, last = s.judgeElementThats(e); last == nil || e.isCondition() || untrue.facts == nil {
			return last
		} else if msUntil(deadline) == 0 {
			break
		}
		untrue.want["unlike"] = untrue.facts.told
	}
	if last.unmet {
		last.Message = fmt.Sprintf("%s after %d ms", last.Message, maxMS)
	}
	return last
}

// holdThats watches the page's claims, and judges the facts anew whenever they change.
func (s *stepRun) holdThats(ctx context.Context, e *expectation, holdMS int64) *failure {
	for end := time.Now().Add(millis(holdMS)); msUntil(end) > 0; {
		for _, that := range e.elementThats {
			that.want["like"] = that.facts.told
		}
		f := s.askOnce(ctx, e, 0, msUntil(end))
		for _, that := range e.elementThats {
			delete(that.want, "like")
		}
		if f == nil || f.Key != "that" || !e.hearFacts(f.Seen) {
			return f
		}
		if _, f = s.judgeElementThats(e); f != nil {
			f.Message += fmt.Sprintf(", having held for only %d of %d ms", holdMS-msUntil(end), holdMS)
			return f
		}
	}
	return nil
}
