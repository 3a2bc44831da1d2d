package runner

import (
	"encoding/base64"
	"errors"
	"net/url"
	"strings"
	"testing"

	"github.com/flowctl/flowctl/internal/jsonvalue"
	"github.com/flowctl/flowctl/internal/wire"
	"github.com/flowctl/flowctl/schema"
)

func TestPrecedence(t *testing.T) {
	b := &fakeBrowser{}
	play(t, b, load(t, `
vars: {a: vars, b: vars, c: vars, d: vars, e: vars, derived: "from ${vars.d}"}
fixtures: {b: fixture, c: fixture, d: fixture, e: fixture}
data: [{d: row, e: "${vars.a}"}]
steps:
  - {do: log, text: "${vars.e}"}
  - {do: eval, code: '"saved"', save_as: e}
  - {do: log, text: "${vars.a} ${vars.b} ${vars.c} ${vars.d} ${vars.e} ${vars.derived} ${env.HOST} ${run.worker}"}
`), Options{Vars: map[string]any{"c": "flag", "d": "flag", "e": "flag"}, Env: envOf(map[string]string{"HOST": "env"})})
	equal(t, b.sessions[0].texts(), "vars|vars fixture flag row saved from row env 0")
}

func TestFixturesFollowTheSeed(t *testing.T) {
	flows := load(t, `
fixtures: {word: {gen: string, length: 12}, mail: {template: "${vars.word}@${vars.host}"}}
vars: {host: a.test}
steps: [{do: log, text: "${vars.mail}"}]
---
seed: 7
fixtures: {word: {gen: string, length: 12}}
steps: [{do: log, text: "${vars.word}"}]
`)
	words := func(seed int64) (string, string, int64) {
		b := &fakeBrowser{}
		result := play(t, b, flows, Options{Seed: seed})
		return b.sessions[0].texts(), b.sessions[1].texts(), result.Seed
	}
	first, firstOwn, seed := words(0)
	again, _, _ := words(seed)
	other, otherOwn, _ := words(seed + 1)
	contains(t, first, "@a.test")
	equal(t, again, first)
	equal(t, other == first, false)
	equal(t, otherOwn, firstOwn)
}

func TestSubflows(t *testing.T) {
	b := &fakeBrowser{}
	result := play(t, b, load(t, `
vars: {a: caller, b: caller, c: caller}
steps:
  - {do: flow, file: part.yaml, vars: {c: call}}
  - {do: log, text: "${vars.b} ${vars.c} ${vars.n}"}
  - {do: flow, file: part.yaml, vars: {c: MISSING}}
`, "part.yaml", `library: true
vars: {b: own, c: own}
steps:
  - {do: eval, code: "7", save_as: n}
  - {do: log, text: "${vars.a} ${vars.b} ${vars.c}"}
teardown: [{do: log, text: tidy}]
`), Options{})
	equal(t, outline(result), "failed s01 s02 s03!")
	equal(t, b.sessions[0].texts(), "caller own call|tidy|caller caller 7|caller own MISSING|tidy")
	call := result.Flows[0].Steps[2]
	equal(t, len(call.Steps), 3)
	contains(t, call.Error, "main.yaml:5:", `subflow "part" failed at step s02: nothing matches`, "\n  part.yaml:5:")
	equal(t, call.Picture != nil && len(b.sessions[0].all("evidence")) == 1, true)
}

func TestSecretsAppearNowhere(t *testing.T) {
	const typed = `p@ss "wörd"/1`
	flows := load(t, `
steps: [{do: log, text: 'early p@ss "wörd"/1'}]
---
vars: {card: "4111 1111"}
secrets: [card, token]
fixtures: {made: {const: made-up, secret: true}}
stop_on_fail: false
steps:
  - {do: type, selector: input, text: 'p@ss "wörd"/1'}
  - {do: type, label: MISSING, text: 'it''s marked', secret: true}
  - {do: type, label: Password MISSING, text: unreached}
  - {do: type, label: Password, text: passed-over, if: {text: MISSING}}
  - {do: eval, code: '"tok-12345"', save_as: token}
  - {do: click, text: "MISSING ${vars.card} ${vars.token} ${env.API_KEY} ${vars.made} ${env.MONKEY}"}
  - {do: screenshot, tag: "${env.API_KEY}"}
`)
	b := &fakeBrowser{answer: func(_ *fakeSession, c wire.Command) (*wire.Reply, error) {
		if c.Target["selector"] != "input" {
			return nil, nil
		}
		return &wire.Reply{Password: true, URL: "http://a/?p=" + url.QueryEscape(typed), Warnings: []string{base64.StdEncoding.EncodeToString([]byte(typed))}}, nil
	}}
	var live FlowResult
	result := play(t, b, flows, Options{
		Artifacts: "out", Env: envOf(map[string]string{"API_KEY": "key12345", "MONKEY": "banana"}), OnFlowEnd: func(f FlowResult) { live = f },
	})
	equal(t, outline(result), "passed s01, failed s01 s02! s03! s04? s05 s06! s07")
	text := jsonvalue.Literal([]any{result, live})
	for _, c := range b.sessions[1].commands {
		text += strings.Join(c.Trace, "\n")
	}
	for _, part := range []string{"p@ss", "p%40ss", "cEBzcy", "marked", "unreached", "passed-over", "4111 1111", "tok-12345", "key12345", "made-up"} {
		if strings.Contains(text, part) {
			t.Errorf("%q is in %s", part, text)
		}
	}
	contains(t, text, "banana", "early ***")
}

func TestAShortSecretIsMaskedOnlyInItsStep(t *testing.T) {
	steps := play(t, &fakeBrowser{}, load(t, `
steps:
  - {do: log, text: 3}
  - {do: type, text: 3, secret: true, label: MISSING}
`), Options{}).Flows[0].Steps
	equal(t, steps[0].Params+", "+steps[1].Params, "text=3, label=MISSING text=***")
	equal(t, steps[1].Error, `main.yaml:3:39: nothing matches
  3 |   - {do: type, text: ***, secret: true, label: MISSING}
    |                                         ^`)
}

func TestCheck(t *testing.T) {
	for _, c := range []struct {
		source  string
		options Options
		want    string
	}{
		{`steps: [{do: log, text: "${vars.x}"}]`, Options{}, "vars.x"},
		{`steps: [{do: log, text: "${vars.x}"}]`, Options{Vars: map[string]any{"x": "1"}}, ""},
		{`steps: [{do: log, text: "${env.PWD}"}]`, Options{}, "env.PWD"},
		{"skip: true\n" + `steps: [{do: log, text: "${vars.x}"}]`, Options{}, ""},
		{"library: true\n" + `steps: [{do: log, text: "${vars.x}"}]`, Options{}, ""},
		{"steps: [{do: back}, {id: pay, do: back}]", Options{FromStep: "buy"}, "one of s01, pay"},
		{"steps: [{do: nav, url: /a}]", Options{}, "main.yaml:1:19: the URL \"/a\" is relative"},
		{"steps: [{expect: {url_is: /a}}]", Options{}, "no base URL"},
		{"steps: [{do: flow, file: part.yaml}]", Options{}, "part.yaml:1:"},
		{"auth: part.yaml\nsteps: [{do: back}]", Options{}, "part.yaml:1:"},
		{"base_url: http://a\nauth: part.yaml\nsteps: [{do: flow, file: part.yaml}]", Options{}, ""},
		{"vars: {u: /a}\n" + `steps: [{do: read, text: a, save_as: u}, {do: nav, url: "${vars.u}"}]`, Options{}, ""},
		{"steps: [{do: back}]", Options{Proxy: "http://"}, "proxy"},
	} {
		t.Run(c.source, func(t *testing.T) {
			flows := load(t, c.source, "part.yaml", "steps: [{do: nav, url: /a}]")
			problems := Check(flows, c.options)
			equal(t, problems.HasErrors(), c.want != "")
			contains(t, problems.Render(), c.want)
		})
	}
}

func TestRunRefusesWhatCheckDoes(t *testing.T) {
	b := &fakeBrowser{}
	result, err := Run(t.Context(), b, load(t, "steps: [{do: nav, url: /a}]"), Options{})
	_, located := errors.AsType[schema.Diagnostics](err)
	equal(t, located && !result.OK && len(result.Errors) == 1 && b.opens == 0, true)
}

func TestAShortSecretIsFollowedThroughVars(t *testing.T) {
	result := play(t, &fakeBrowser{}, load(t, `
vars: {pin: "${env.PIN_KEY}"}
steps: [{do: flow, file: part.yaml, vars: {code: "${vars.pin}"}}]
`, "part.yaml", `steps: [{do: type, label: Code, text: "${vars.code}"}]`), Options{Env: envOf(map[string]string{"PIN_KEY": "xyz"})})
	call := result.Flows[0].Steps[0]
	equal(t, call.Params+", "+call.Steps[0].Params, `file=part.yaml vars={"code":"***"}, label=Code text=***`)
}

func TestFixturesDifferBetweenFlowsRowsAndCalls(t *testing.T) {
	const flow = "fixtures: {mail: {gen: email}}\n" + `steps: [{do: log, text: "${vars.mail}"}]` + "\n"
	b := &fakeBrowser{}
	play(t, b, load(t, flow+"---\ndata: [{n: 1}, {n: 2}]\n"+flow+"---\nsteps: [{do: flow, file: p.yaml}, {do: flow, file: p.yaml}]", "p.yaml", flow), Options{Seed: 1})
	mails := map[string]bool{}
	for _, s := range b.sessions {
		for mail := range strings.SplitSeq(s.texts(), "|") {
			mails[mail] = true
		}
	}
	equal(t, len(mails), 5)
}
