package schema

import (
	"strings"
	"testing"

	"github.com/flowctl/flowctl/internal/wire/doubt"
)

func TestLintReportsTheDoubtsThatTheFileShows(t *testing.T) {
	const subflows = "\n---\n{flow: greet, library: true, vars: {user: ada}, steps: [{do: log, text: '${vars.user}'}]}" +
		"\n---\n{flow: gone, library: true, skip: true, steps: [{do: back}]}"
	for source, want := range map[string]string{
		"steps: [{expect: {element: Access denied, visible: false}}]":              doubt.ProseSelector,
		"steps: [{expect: {element: Access denied, that: count == 0}}]":            doubt.ProseSelector,
		"steps: [{expect: {not: {selector: Error}}}]":                              doubt.ProseSelector,
		"steps: [{expect: {element: {text: a, within: Basket}, text_is: []}}]":     doubt.ProseSelector,
		"steps: [{expect: {element: {role: row, has_not: Sold out}, count: 2}}]":   doubt.ProseSelector,
		"steps: [{expect: {element: Access denied}}]":                              "",
		"vars: {s: a}\nsteps: [{expect: {no_selector: '${vars.s}'}}]":              "",
		"steps: [{do: http, url: /a, expect: {no_text: error}}]":                   doubt.WrongSubject,
		"steps: [{do: back, as: bob}]":                                             doubt.UnknownUser,
		"library: true\nsteps: [{do: back, as: bob}]":                              "",
		"steps: [{do: flow, name: gone}]":                                          doubt.SkippedSubflow,
		"data: [{user: ada}, {user: grace}]\nsteps: [{do: flow, name: greet}]":     doubt.ShadowedVar,
		"steps: [{do: read, text: a, save_as: user}, {do: flow, name: greet}]":     doubt.ShadowedVar,
		"data: [{user: grace}]\nsteps: [{do: flow, name: greet, vars: {user: b}}]": "",
	} {
		var codes []string
		for _, warning := range lintOf(t, source+subflows) {
			if d, ok := doubt.Parse(warning.Message); ok && warning.Line > 0 {
				codes = append(codes, d.Code)
			}
		}
		if got := strings.Join(codes, " "); got != want {
			t.Errorf("%s: got %q, want %q", source, got, want)
		}
	}
}

func TestUnknownTag(t *testing.T) {
	for selector, want := range map[string]string{
		"Access denied": "Access", ".alert danger": "danger", "li, Fehlermeldung": "Fehlermeldung", "ошибка": "ошибка", "a>nope": "nope",
		"DIV > a[title='no such thing'] ~ b": "", "li:nth-child(odd of .done)": "", "my-toast .error": "", "svg linearGradient, feBlend": "",
		`#a\ b`: "", "p:not(:is(Nope))": "", "*|rect, ::part(some name)": "",
	} {
		if got := unknownTag(selector); got != want {
			t.Errorf("%s: got %q, want %q", selector, got, want)
		}
	}
}
