package dsl

import (
	"context"
	"reflect"
	"strings"

	"github.com/flowctl/flowctl/runner"
	"github.com/flowctl/flowctl/schema"
)

// ask looks once at the loaded page.
func (l *Locator) ask(what string, into any) error {
	got, err := l.page.probeWith(func(tab *runner.Tab, ctx context.Context, step *schema.Step) (runner.StepResult, any) {
		return tab.Query(ctx, step, what)
	}, keys{"do": "read", "target": l.spelled()}, nil)
	if err != nil {
		return err
	}
	return convert(got.value, into)
}

func query[T any](l *Locator, what string) (answer T) {
	if !l.isUsable() {
		return answer
	}
	if err := l.ask(what, &answer); err != nil {
		call := l.page.redact(outcome{target: l.spelled()}.call()) + ": "
		l.page.fail(call+strings.TrimPrefix(err.Error(), call), false)
	}
	return answer
}

// Count returns the number of matches, hidden ones included, as [HaveCount] counts them.
//
// Like Visible, All, Texts, Table and Eval it answers at once, also for no match, so Eventually can poll it. Should waits.
func (l *Locator) Count() int { return query[int](l, "count") }

// Visible reports whether some match is visible, as [BeVisible] judges it.
func (l *Locator) Visible() bool { return query[bool](l, "visible") }

// Texts returns the text, or a control's value, of each visible match. Texts()[i] is that of Nth(i).
func (l *Locator) Texts() []string { return append([]string{}, query[[]string](l, "texts")...) }

// All returns Nth(i) for each visible match. They go by place, so after a match has gone the later ones mean others.
func (l *Locator) All() []*Locator {
	all := []*Locator{}
	for i := range l.Texts() {
		all = append(all, l.Nth(i))
	}
	return all
}

// Table returns the texts of the visible cells, row by row, headers included. The locator finds a table, a grid, a part of one, or rows.
func (l *Locator) Table() [][]string { return append([][]string{}, query[[][]string](l, "table")...) }

// Eval is [Page.Eval] with the element as el. With no match it zeroes result, and returns false.
// With a nil result the code is run for its effect, so it waits for the element as an action does.
func (l *Locator) Eval(code string, result any, options ...Option) bool {
	if target := reflect.ValueOf(result); target.Kind() == reflect.Pointer && !target.IsNil() && l.Count() == 0 {
		target.Elem().SetZero()
		return false
	}
	l.owner().store("Eval", "the code gave", result, func() any { return l.do("eval", keys{"code": code}, options).value })
	return true
}
