package schema

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"
)

func TestChecksAfterExpansion(t *testing.T) {
	for _, test := range [][3]string{
		{"{do: wait, ms: '${vars.a}'}", "soon", "a.yaml:1:24: ms, once ${vars.a} is expanded, must be a whole number"},
		{"{do: wait, ms: '${vars.a}'}", "600001", "10 minutes"},
		{"{do: nav, url: /, wait_until: '${vars.a}'}", "never", "use commit, dom, load or idle"},
		{"{do: cookies, op: '${vars.a}'}", "set", "needs name and value"},
		{"{expect: {text: '${vars.a}'}}", " ", "empty text matches anything"},
		{"{expect: {url_matches: 'x${vars.a}'}}", "(", "is not a regex"},
		{"{do: log, text: 'x ${vars.b}'}", "", "a.yaml:1:28: ${vars.b} is not defined"},
	} {
		step := mustParse(t, "steps: ["+test[0]+"]").Steps[0]
		lookup := Lookup(nil).under(map[string]any{"a": test[1]})
		_, argsErr := step.Args(lookup)
		_, expectErr := step.Expect(lookup)
		err := errors.Join(argsErr, expectErr)
		mentions(t, err, test[2])
		if _, ok := errors.AsType[Diagnostic](err); !ok {
			t.Errorf("%v is not a Diagnostic", err)
		}
	}
}

func TestArgsDoNotNeedWhatTheStepSaves(t *testing.T) {
	step := mustParse(t, "steps: [{do: eval, code: 1, save_as: a, hold_ms: 5, expect: {text: '${vars.a}'}}]").Steps[0]
	args, err := step.Args(nil)
	equal(t, []any{args, err}, []any{map[string]any{"code": "1", "save_as": "a", "hold_ms": 5.0}, nil})
}

func TestVarsRowsAndFixtures(t *testing.T) {
	f := mustParse(t, `
vars: { host: a, url: "${vars.host}/${env.P}", unused: "${env.MISSING}" }
data: [{ path: "${env.P}" }]
fixtures: { one: "${vars.host}", two: { template: "${vars.one}$${x}" }, three: { env: P } }
`+oneStep)
	env := func(name string) (any, bool) { return "${env.P}", name == "env.P" }
	given := map[string]any{"host": "b", "unused": "x"}
	vars, err := f.Vars(given, env)
	equal(t, []any{vars["url"], err}, []any{"b/${env.P}", nil})
	row, err := f.Row(0, env)
	equal(t, []any{row["path"], err}, []any{"${env.P}", nil})
	fixtures, _, err := f.Fixtures(1, 0, given, env)
	equal(t, []any{fixtures, err}, []any{map[string]any{"one": "b", "two": "b${x}", "three": "${env.P}"}, nil})
}

func TestUndefined(t *testing.T) {
	f := mustParse(t, `
vars: { colour: red, given: "${env.MOOT}" }
auth: login
data: [{ all: 1, some: 1 }, { all: 2 }]
steps:
  - { do: log, text: "${vars.color} ${vars.all} ${vars.some} ${vars.given} ${run.worker} ${run.wrker}", desc: "${vars.no}" }
  - { do: eval, code: "${vars.late}", save_as: late, expect: { text: "${vars.late.a}" } }
  - { do: flow, name: part, vars: { passed: 1 } }
  - { do: log, text: "${vars.saved} ${vars.own} ${vars.passed}" }
---
flow: part
vars: { own: 1 }
steps:
  - { do: eval, code: "${vars.own} ${vars.passed} ${vars.colour} ${vars.lost} ${env.SET}", save_as: saved }
---
flow: login
steps:
  - { do: log, text: "${vars.colour} ${env.UNSET}" }
`)
	var got []string
	problems := f.Undefined(func(name string) bool { return name == "vars.given" || name == "env.SET" })
	for _, problem := range problems {
		got = append(got, fmt.Sprint(problem.Line, " ", strings.Replace(problem.Message, " is not defined", "", 1)))
	}
	equal(t, got, []string{
		"6 ${vars.color}", "6 ${vars.some} in every row", "6 ${run.wrker}", "7 ${vars.late} yet", "9 ${vars.own}",
		"9 ${vars.passed}", "14 ${vars.lost}", "18 ${vars.colour}", "18 ${env.UNSET}",
	})
	equal(t, problems[0].Fix, `did you mean "colour"?`)
	equal(t, f.Saves(), []string{"late", "saved"})
	equal(t, f.EnvNames(), []string{"MOOT", "SET", "UNSET"})
}

func TestStepPosition(t *testing.T) {
	step := mustParse(t, "steps:\n- do: type\n  text: a\n  label: b\n  expect:\n    title: c\n    not: [{text: d}, {js: e}]\n").Steps[0]
	for path, want := range map[string]string{
		"": "2:3", "target": "4:3", "expect 0 title": "6:5", "expect 0 not 1 js": "7:23", "expect 0 other": "5:3",
	} {
		equal(t, step.Position(strings.Fields(path)...).String(), "a.yaml:"+want)
	}
}

func TestNewStep(t *testing.T) {
	step, err := NewStep(map[string]any{"do": "select", "bid": 3, "value": []string{"${vars.a}", "$${"}})
	if err != nil {
		t.Fatal(err)
	}
	args, err := step.Args(nil)
	equal(t, []any{args, err}, []any{map[string]any{"target": map[string]any{"bid": 3.0}, "value": []any{"${vars.a}", "$${"}}, nil})

	step, _ = NewStep(map[string]any{"do": "http", "url": "/", "json": map[string]any{"n": 1, "s": "1", "none": nil}})
	args, _ = step.Args(nil)
	equal(t, args["json"], map[string]any{"n": 1.0, "s": "1", "none": nil})

	for want, keys := range map[string]map[string]any{
		`did you mean "click"?`: {"do": "clik"},
		"text has no value":     {"do": "type", "text": nil},
		"JSON form":             {"do": "http", "url": "/", "json": func() {}},
		"must be a number":      {"do": "scroll", "dy": math.NaN()},
		"there is no file":      {"do": "flow", "file": "missing.yaml"},
	} {
		_, err := NewStep(keys)
		mentions(t, err, want)
	}
}
