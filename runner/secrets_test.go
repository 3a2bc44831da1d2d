package runner

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/flowctl/flowctl/internal/wire"
)

// playWithLoginAPI returns the steps of a flow whose every request gets the same reply.
func playWithLoginAPI(t *testing.T, flow string, files ...string) []StepResult {
	t.Helper()
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = fmt.Fprint(w, `{"id":1,"ok":true,"role":"admin","pin":"xyz","name":"Ann Smith","token":"tok-12345"}`)
	}))
	defer api.Close()
	b := &fakeBrowser{answer: func(_ *fakeSession, c wire.Command) (*wire.Reply, error) {
		if c.Action != "expect" {
			return nil, nil
		}
		heard := keys{"status": 200, "body": `{"token": "heard-token", "name": "Bob Jones"}`}
		return &wire.Reply{Data: data(keys{"saved": keys{"heard": heard}})}, nil
	}}
	return play(t, b, load(t, flow, files...), Options{BaseURL: api.URL}).Flows[0].Steps
}

func paramsOf(steps []StepResult) string {
	var lines []string
	for _, step := range steps {
		lines = append(lines, step.Params)
	}
	return strings.Join(lines, "\n")
}

func TestASecretPathMasksOnlyItsValue(t *testing.T) {
	steps := playWithLoginAPI(t, `
secrets: [login.json.token, login.json.pin, heard.json.token, user.keys.1, made.word, row.word, a.b]
vars: {user: {keys: [first-key, second-key]}}
fixtures: {made: {const: {word: made-word, other: made-other}}}
data: [{row: {word: row-word, other: row-other}, a.b: dotted}]
steps:
  - {do: http, url: /, save_as: login, expect: {request: {url: /, save_as: heard}}}
  - {do: log, text: "tok-12345 Ann Smith heard-token Bob Jones first-key second-key made-word made-other row-word row-other dotted"}
  - {do: log, text: "${vars.login.json.pin}"}
  - {do: log, text: "${vars.login.json.role} xyz"}
`)
	equal(t, paramsOf(steps[1:]), `text="*** Ann Smith *** Bob Jones first-key *** *** made-other *** row-other ***"
text=***
text="admin xyz"`)
}

func TestASecretReplyMasksItsLongValues(t *testing.T) {
	for _, flow := range []string{
		"secrets: [login]\nsteps:\n  - {do: http, url: /1, save_as: login}",
		"secrets: [login.json]\nsteps:\n  - {do: http, url: /1, save_as: login}",
		"steps:\n  - {do: http, url: /1, save_as: login, secret: true}",
	} {
		steps := playWithLoginAPI(t, flow+`
  - {do: log, text: "${vars.login.json.token} Ann Smith admin ${vars.login.json.id} ${vars.login.json.ok} 200"}`)
		equal(t, paramsOf(steps), "url=/1\n"+`text="*** *** admin 1 true 200"`)
	}
}

func TestAShortPartOfASecretReplyIsMaskedWhereItIsUsed(t *testing.T) {
	steps := playWithLoginAPI(t, `
secrets: login
steps:
  - {do: http, url: /, save_as: login}
  - {do: flow, file: part.yaml}
  - {do: log, text: "admin xyz"}
`, "part.yaml", `steps: [{do: log, text: "${vars.login.json.role} ${vars.login.json.pin} 1"}]`)
	equal(t, paramsOf(steps[1].Steps)+", "+steps[2].Params, `text="*** *** 1", text="admin xyz"`)
}

func TestAReplyThatFailsItsStepIsMaskedToo(t *testing.T) {
	steps := playWithLoginAPI(t, "secrets: login.json.token\nsteps: [{do: http, url: /, status: 201, save_as: login}]")
	contains(t, steps[0].Error, `Ann Smith\",\"token\":\"***\"`)
}

func TestASecretPathThatLeadsNowhereWarns(t *testing.T) {
	steps := playWithLoginAPI(t, "secrets: [login.json.tokn, later.json]\nsteps: [{do: http, url: /, save_as: login}]")
	equal(t, strings.Join(steps[0].Warnings, "\n"),
		`secrets names login.json.tokn, which masks nothing: ${vars.login.json.tokn} is not defined: vars.login.json has no key "tokn" (it has "token")`)
}

func TestCredentialsAreAlwaysMasked(t *testing.T) {
	flows := load(t, `
base_url: http://ann:base-word@app.test
emulate: {headers: {authorization: Bearer flow-word}}
users: {bob: {emulate: {headers: {Cookie: theme=dark; sid=user-word}}}}
stop_on_fail: false
vars: {a: {}}
steps:
  - {do: emulate, headers: {Proxy-Authorization: Token step-word, Accept: plain-word}}
  - {do: nav, url: "http://ann:nav-word@app.test"}
  - {do: nav, url: "http://ann:pw@app.test"}
  - {do: log, text: "base-word flow-word user-word step-word nav-word proxy-word ${env.PGPASSWORD} plain-word dark pw"}
  - {do: http, url: "${vars.a.b}", headers: {Authorization: Bearer unsent-word}}
`)
	steps := play(t, &fakeBrowser{}, flows, Options{
		Proxy: "ann:proxy-word@127.0.0.1:1", Env: envOf(map[string]string{"PGPASSWORD": "env-word"}),
	}).Flows[0].Steps
	equal(t, paramsOf(steps[:4]), `headers={"Accept":"plain-word","Proxy-Authorization":"***"}
url=http://ann:***@app.test
url=http://ann:***@app.test
text="*** *** *** *** *** *** *** plain-word dark pw"`)
	contains(t, steps[4].Error, `vars.a has no key "b"`, "{Authorization: ***   ")
}

func TestAKeyMadeFromASecretIsHidden(t *testing.T) {
	steps := play(t, &fakeBrowser{}, load(t, `
vars: {pw: hunter2-word}
secrets: [pw]
stop_on_fail: false
steps:
  - {do: compute, expr: "{a: 1}[upper(vars.pw)]"}
  - {do: compute, expr: "let l = fromJSON('[]'); l[upper(vars.pw)]"}
  - {do: compute, expr: "[{(vars.pw[1:]): true, plain: true}]", save_as: made}
  - {do: log, text: "${vars.made}"}
`), Options{}).Flows[0].Steps
	contains(t, steps[0].Error, "a value that is secret")
	contains(t, steps[1].Error, "a value that is secret")
	contains(t, steps[3].Params, "plain", "***")
	equal(t, strings.Contains(steps[3].Params, "unter2"), false)
}
