package runner

import (
	"strings"
	"testing"

	"github.com/flowctl/flowctl/internal/jsonvalue"
	"github.com/flowctl/flowctl/internal/wire"
	"github.com/flowctl/flowctl/internal/wire/doubt"
)

// doubtingBrowser answers a nav to /500 with a server error, and the first expectation of FAULT with a fault.
func doubtingBrowser() *fakeBrowser {
	faulted := false
	return &fakeBrowser{answer: func(_ *fakeSession, c wire.Command) (*wire.Reply, error) {
		switch text := jsonvalue.Literal(c.Args); {
		case strings.Contains(text, "/500"):
			return &wire.Reply{Doubts: []doubt.Doubt{{Code: doubt.ServerError, Status: 500, Text: "it answered 500"}}}, nil
		case strings.Contains(text, "FAULT") && !faulted:
			faulted = true
			return &wire.Reply{Faults: []wire.Fault{{Kind: "page_error", Text: "boom"}}}, nil
		}
		return nil, nil
	}}
}

func codesIn(steps []StepResult) (codes []string) {
	for _, step := range steps {
		for _, warning := range step.Warnings {
			if d, ok := doubt.Parse(warning); ok {
				codes = append(codes, d.Code)
			}
		}
		codes = append(codes, codesIn(step.Steps)...)
	}
	return codes
}

func TestDoubtsWarnAndUnderFailOnFail(t *testing.T) {
	const subflows = "\n---\n{flow: greet, library: true, vars: {user: ada}, steps: [{do: log, text: '${vars.user}'}]}" +
		"\n---\n{flow: gone, library: true, skip: true, steps: [{do: back}]}"
	saving := func(value string) string { return "{do: eval, code: '" + value + "', save_as: v}, " }
	for source, want := range map[string]string{
		"steps: [{expect: {no_selector: Access denied}}]":                                        doubt.ProseSelector,
		"vars: {s: Sold out}\nsteps: [{expect: {element: '${vars.s}', count: 0}}]":               doubt.ProseSelector,
		"steps: [{do: back, if: {selector: MISSING banner}}]":                                    doubt.ProseSelector,
		"steps: [{expect: {no_selector: 'my-toast .a > b, [title=\"Sold out\"]'}}]":              "",
		"steps: [{expect: {element: h1, text: Total}}]":                                          doubt.WrongSubject,
		"steps: [{expect: [{element: h1}, {text: Total}]}]":                                      "",
		"steps: [{expect: {element: dialog, visible: false, text: Saved}}]":                      "",
		"steps: [" + saving(`{"a":null}`) + "{expect: {not: {equals: ['${vars.v.a}', x]}}}]":     doubt.EmptyValue,
		"steps: [" + saving("[]") + "{expect: {equals: ['${vars.v}', '${vars.v}']}}]":            doubt.EmptyValue,
		"steps: [" + saving("[]") + "{expect: {equals: ['${vars.v}', '[]']}}]":                   "",
		`steps: [{expect: {equals: ["a\nb", "a b"]}}]`:                                           doubt.FoldedText,
		`steps: [{expect: {equals: [" a", "a"]}}]`:                                               doubt.FoldedText,
		`steps: [{expect: {equals: ["a\u00a0 b\r\nc", "a b\nc"]}}]`:                              "",
		"data: [{user: grace}]\nsteps: [{do: flow, name: greet}]":                                doubt.ShadowedVar,
		"fixtures: {user: {gen: uuid}}\nsteps: [{do: flow, name: greet}]":                        doubt.ShadowedVar,
		`steps: [{do: eval, code: '"grace"', save_as: user}, {do: flow, name: greet}]`:           doubt.ShadowedVar,
		"data: [{user: ada}]\nsteps: [{do: flow, name: greet}]":                                  "",
		"vars: {user: grace}\nsteps: [{do: flow, name: greet}]":                                  "",
		"data: [{user: grace}]\nsteps: [{do: flow, name: greet, vars: {user: '${vars.user}'}}]":  "",
		"users: {bob: {}}\nsteps: [{do: back, as: Bob}]":                                         doubt.UnknownUser,
		"users: {bob: {}}\nsteps: [{do: back, as: bob}]":                                         "",
		"steps: [{do: flow, name: gone}]":                                                        doubt.SkippedSubflow,
		"steps: [{do: flow, name: gone, expect: {text: a}}]":                                     doubt.SkippedSubflow,
		"steps: [{do: flow, name: gone, if: {text: MISSING}}]":                                   "",
		"steps: [{do: nav, url: /500, expect: {no_text: a}}]":                                    doubt.ServerError,
		"steps: [{do: nav, url: /500}, {do: back, expect: {request: {status: 500}}}]":            doubt.ServerError,
		"steps: [{do: nav, url: /500}, {do: screenshot}, {expect: {request: {status: 500}}}]":    "",
		"steps: [{do: nav, url: /500, expect: {title_contains: Error 500}}]":                     "",
		"steps: [{do: nav, url: /500, save_as: page}, {expect: {js: vars.page.status === 500}}]": "",
	} {
		t.Run(source, func(t *testing.T) {
			run := func(settings string) FlowResult {
				return play(t, doubtingBrowser(), load(t, settings+source+subflows), Options{}).Flows[0]
			}
			plain := run("")
			equal(t, plain.Status, Passed)
			equal(t, strings.Join(codesIn(plain.Steps), " "), want)
			equal(t, strings.Contains(strings.Join(plain.Diagnostics, ""), "doubt("), false)

			strict := run("fail_on: doubt\nignore: ['.*e.*', other_code]\n")
			if equal(t, strict.OK, want == ""); want != "" {
				contains(t, jsonvalue.Literal(strict.Steps), "doubt("+want+"): ")
				equal(t, run("fail_on: doubt\nignore: "+want+"\n").Status, Passed)
			}
		})
	}
}

func TestAVarFromTheCommandLineIsNotShadowedInSilence(t *testing.T) {
	flows := load(t, "steps: [{do: flow, name: greet}]\n---\n{flow: greet, library: true, vars: {user: ada}, steps: [{do: log, text: '${vars.user}'}]}")
	result := play(t, &fakeBrowser{}, flows, Options{Vars: map[string]any{"user": "grace"}})
	contains(t, jsonvalue.Literal(result), "doubt(shadowed_var)", "--var")
}

func TestOnlyActionsOpenAnEventWindow(t *testing.T) {
	for step, opens := range map[string]bool{
		"do: read, text: a": false, "do: screenshot": false, "do: log, text: a": false, "do: highlight, text: a": false,
		"do: tab_list": false, "do: snapshot": false, "do: cookies": false, "do: cookies, op: get": false,
		"do: storage, key: k": false, "do: clipboard": false, "do: cookies, op: '${vars.op}'": false,
		"do: cookies, op: clear": true, "do: storage, key: k, value: null": true, "do: clipboard, text: a": true,
		"do: eval, code: '1'": true, "do: hover, text: a": true,
	} {
		b := &fakeBrowser{}
		play(t, b, load(t, "vars: {op: get}\nsteps: [{"+step+"}]"), Options{})
		if got := b.sessions[0].window > 0; got != opens {
			t.Errorf("%s opens a window: %t", step, got)
		}
	}
}

func TestOnlyTheRetryOfAnActionUsesUpAFault(t *testing.T) {
	const looking = "\n---\n{flow: look, library: true, steps: [{expect: {text: FAULT}}]}"
	for step, want := range map[string]Status{
		"expect: {text: FAULT}":                                       Failed,
		"do: read, text: a, expect: {text: FAULT}":                    Failed,
		"do: flow, name: look":                                        Failed,
		"steps: [{do: back, expect: {text: FAULT}}]":                  Failed,
		"for_each: [a], steps: [{do: back}, {expect: {text: FAULT}}]": Failed,
		"do: back, expect: {text: FAULT}":                             Passed,
	} {
		flows := load(t, "fail_on: page_error\nsteps: [{"+step+", retry: 1, retry_wait_ms: 0}]"+looking)
		if got := play(t, doubtingBrowser(), flows, Options{}).Flows[0].Status; got != want {
			t.Errorf("%s: %s, want %s", step, got, want)
		}
	}
}

func TestAStepThatCannotRunKeepsItsOtherKeys(t *testing.T) {
	const skipped = "\n---\n{flow: gone, library: true, skip: true, steps: [{do: back}]}"
	for steps, want := range map[string]string{
		"{do: eval, code: '{}', save_as: v}, {do: click, text: '${vars.v.a}', on_fail: continue}, {do: back}": "failed s01 s02! s03",
		"{do: eval, code: '{}', save_as: v}, {do: click, text: '${vars.v.a}'}, {do: back}":                    "failed s01 s02!",
		"{do: flow, name: gone, expect: {text: MISSING}}":                                                     "failed s01!",
		"{do: flow, name: gone}": "passed s01?",
	} {
		equal(t, outline(play(t, &fakeBrowser{}, load(t, "steps: ["+steps+"]"+skipped), Options{})), want)
	}
}

func TestABlockIsNotRetriedPastAFaultBesideAnotherFailure(t *testing.T) {
	b := &fakeBrowser{answer: func(s *fakeSession, c wire.Command) (*wire.Reply, error) {
		if c.Action == "click" && len(s.all("click")) == 1 {
			return &wire.Reply{Failure: &wire.Failure{Message: "covered"}, Faults: []wire.Fault{{Kind: "page_error", Text: "boom"}}}, nil
		}
		return nil, nil
	}}
	flows := load(t, "fail_on: page_error\nsteps: [{steps: [{do: click, text: a}], retry: 1, retry_wait_ms: 0}]")
	contains(t, play(t, b, flows, Options{}).Flows[0].Steps[0].Error, "boom")
}
