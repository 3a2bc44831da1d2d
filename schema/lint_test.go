package schema

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func lintOf(t *testing.T, source string) Diagnostics {
	t.Helper()
	flows, problems := Parse(filepath.Join(t.TempDir(), "a.yaml"), []byte(source), LoadOptions{})
	if problems.HasErrors() {
		t.Fatal(problems)
	}
	return flows[0].Lint(true)
}

func TestLint(t *testing.T) {
	step := func(keys string) string { return "steps: [{" + keys + "}, {expect: {text: a}}]\n" }
	click := func(selector string) string { return step("do: click, selector: '" + selector + "'") }
	const login = "---\nflow: login\nsteps: [{do: reload}]\n"
	call := func(keys, inner string) string {
		return step("do: flow, name: sub"+keys) + "---\nflow: sub\n" + inner + "\nsteps: [{do: log, text: '${vars.a}'}]\n" + login
	}
	for source, want := range map[string]string{
		click("ul li:nth-child(3) a"):                                             "by position",
		click("#app > div > div > span"):                                          "by position",
		step("do: click, xpath: '//div[2]/a'"):                                    "by position",
		step("do: click, text: a, within: 'tr:nth-of-type(2)'"):                   "by position",
		step("do: click, selector: svg, nth: 3"):                                  "by position",
		step("do: click, selector: div, nth: 0"):                                  "by position",
		step("do: type, role: combobox, nth: 0, text: a"):                         "by position",
		step("do: click, target: {role: button, name: Delete, nth: 2}"):           "by position",
		click("#_aria_dropdown_item_27"):                                          "looks generated",
		click("#ui-id-3"):                                                         "looks generated",
		click(".css-1q2w3e4"):                                                     "css-1q2w3e4 looks generated",
		click("button.sc-bdVaJa"):                                                 "looks generated",
		click("#ember512"):                                                        "looks generated",
		click(`[id=":r1:"]`):                                                      "looks generated",
		click(".Button_primary__x7Kq2"):                                           "looks generated",
		step("expect: {not: {element: '#mui-12'}}"):                               "looks generated",
		step("do: route, url: /a, gate: g"):                                       "once it is released",
		step("do: wait, ms: 500"):                                                 "fixed wait",
		"steps: [{do: click, text: a}]":                                           "asserts nothing",
		step("do: type, label: Password, text: hunter2"):                          "password is written",
		step("do: type, target: '#pwd', text: hunter2"):                           "password is written",
		"vars: {password: hunter2}\n" + step("do: log, text: '${vars.password}'"): "password is written",
		"vars: {a: 1, b: 2}\n" + step("do: eval, code: vars.a"):                   "var b is never used",
		call(", vars: {a: 1, b: 2}", ""):                                          "never uses the var b",
		call("", "auth: login"):                                                   "has auth",
		call("", "users: {bob: {auth: login}}"):                                   "has users",
		call("", "data: [{a: 1}]"):                                                "has data",

		click(".card__title--large > a.col-12"):                         "",
		click("#order-2024 .css-editor .sc-header .mat-button"):         "",
		step("do: click, selector: .result, nth: 0"):                    "",
		step("do: click, role: button, name: Delete, nth: -1"):          "",
		step("expect: {element: {role: row, nth: 2}, text_is: b}"):      "",
		click(".user_card__title"):                                      "",
		click("tr:nth-child(odd)"):                                      "",
		step("expect: {element: 'li:nth-child(2)', text_is: b}"):        "",
		step("do: type, label: Password, text: '${env.APP_PASSWORD}'"):  "",
		step("do: type, label: Password, text: wrong-horse"):            "",
		step("id: forgot-password, do: type, label: Email, text: a@b"):  "",
		"library: true\nsteps: [{do: click, text: a}]":                  "",
		"steps: [{do: http, url: /health}]":                             "",
		"fail_on: [page_error]\nsteps: [{do: nav, url: /}]":             "",
		"vars: {a: 1}\n" + step("do: eval, code: JSON.stringify(vars)"): "",
		"vars: {a: 1}\n" + call("", ""):                                 "",
		"auth: login\n" + call("", "auth: login"):                       "",
	} {
		got := lintOf(t, source)
		if want == "" && len(got) > 0 || want != "" && (len(got) != 1 || !got[0].Warning || !strings.Contains(got[0].Message, want)) {
			t.Errorf("%s\nwant %q, got:\n%s", source, want, got.Render())
		}
	}
}

func TestLintQuotesNoPassword(t *testing.T) {
	warnings := lintOf(t, `
vars: { pin: hunter2, spare: 1 }
secrets: [pin]
steps:
  - { do: type, selector: "p:nth-child(2) #password", text: xyz }
  - do: type
    label: Password
    text: qrs
`)
	if text := warnings.Render(); len(warnings) != 6 || strings.Contains(text, "hunter2") || strings.Contains(text, "xyz") || strings.Contains(text, "qrs") {
		t.Error(text)
	}
}

func TestTheRepositorysFlowsAreClean(t *testing.T) {
	flows, _ := Load(samples(t, "../flows/*.yaml"), LoadOptions{})
	if len(flows) == 0 {
		t.Fatal("no flows")
	}
	for _, flow := range flows {
		if warnings := flow.Lint(true); len(warnings) > 0 {
			t.Error(warnings.Render())
		}
	}
}

// BenchmarkValidate1000Files loads and lints files of 15 steps that share a login.
func BenchmarkValidate1000Files(b *testing.B) {
	dir := b.TempDir()
	write := func(name, source string) string {
		path := filepath.Join(dir, name)
		if err := os.WriteFile(path, []byte(source), 0o600); err != nil {
			b.Fatal(err)
		}
		return path
	}
	paths := []string{write("login.yaml", "library: true\nsteps: [{ do: nav, url: /login }]\n")}
	steps := strings.Repeat(`  - { do: type, label: Name, text: "${vars.name}" }
  - { do: click, role: button, name: Save, within: "form.product" }
  - expect: { element: { testid: summary }, text_is: Saved }
`, 5)
	for i := range 999 {
		paths = append(paths, write(fmt.Sprint(i, ".yaml"), "auth: login.yaml\nvars: { name: Ada }\nsteps:\n"+steps))
	}
	for b.Loop() {
		flows, problems := Load(paths, LoadOptions{})
		for _, flow := range flows {
			problems = append(append(problems, flow.Lint(true)...), flow.Undefined(nil)...)
		}
		if len(flows) != len(paths) || len(problems) > 0 {
			b.Fatal(len(flows), problems)
		}
	}
}
