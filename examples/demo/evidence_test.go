package demo_test

import (
	"encoding/json"
	"io"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/flowctl/flowctl/runner"
)

const (
	giveUp = "{expect: {text: Zzzz}, max_wait_ms: 0}"
	rows   = `<table><tr><td>Green tea<td><button>Remove</button><tr><td>Coffee<td><button>Remove</button></table>`
)

func TestEvidence(t *testing.T) {
	chrome := launch(t)
	for _, c := range []struct{ name, page, steps, says, omits string }{
		{"a renamed id", `<button id="save-button">Go</button><i id="logo">x</i>`, `{do: click, selector: "#save-btn"}`, `near miss: { selector: "#save-button" }`, `logo`},
		{"a link for a button", `<a href="#">Pay now</a>`, `{do: click, role: button, name: Pay now}`, `near miss: { role: link, name: "Pay now" }`, ``},
		{"a renamed row", rows, `{do: click, text: Remove, within: {role: row, name: Green teas}}`, `near miss: .*within: { role: row, name: "Green tea Remove" }`, `Coffee`},
		{"a test id", `<p data-testid="cartTotal">3</p>`, `{expect: {element: {testid: cart-total}}, max_wait_ms: 0}`, `near miss: { testid: "cartTotal" }`, ``},
		{"three at most", strings.Repeat(`<button>Add item</button>`, 9), `{do: click, role: button, name: Add items}`, `nth: 2`, `nth: 3`},
		{
			"in a frame", `<iframe title="f" srcdoc="<button>Sign in</button>"></iframe>`, `{do: click, role: button, name: Log in, frame: iframe, auto_wait_ms: 500}`,
			`near miss: { role: button, frame: \[{ selector: iframe }\], name: "Sign in" }`, ``,
		},
		{"hidden text", `<p hidden>Zzzz</p>`, giveUp, `note: the text is in <p hidden>, which is hidden`, ``},
		{"an open dialog", `<dialog open>Session over</dialog>`, giveUp, `dialog: <dialog open> "Session over"`, ``},
		{"bad CSS", `<p role="alert">Oops</p>`, `{do: click, selector: "p:oops"}`, `note: the page shows the alert "Oops"`, ``},
		{"a failure in the runner", `<script>console.error("boom")</script>`, `{expect: {equals: [a, b]}}`, `console: boom`, ``},
		{"a refused form", `<form><label>Age <input required></label><button>Go</button></form>`, `{do: click, text: Go}, ` + giveUp, `"Age" is invalid: value missing`, ``},
		{
			"a replaced field", `<input id="a" aria-label="City" onblur="a.replaceWith(Object.assign(a.cloneNode(), {value: ''}))"><input id="b">`,
			`{do: type, label: City, text: Oslo}, {do: focus, selector: "#b"}, ` + giveUp, `"City" did not stay: the page replaced the field`, ``,
		},
		{
			"a field that Enter clears", `<input onkeydown="if (event.key == 'Enter') value = ''">`,
			`{do: type, selector: input, text: milk}, {do: press, key: Enter}, ` + giveUp, `page: `, `note:`,
		},
		{"a formatted field", `<input onblur="value = '$ 1,200.00'">`, `{do: type, selector: input, text: 1200}, {do: press, key: Tab}, ` + giveUp, `page: `, `note:`},
		{"a click that asks", `<button onclick="confirm('Sure?')">Go</button>`, `{do: click, text: Go}, ` + giveUp, `dialog: .*"Sure\?"`, `changed nothing`},
		{"a double click", `<button onclick="if (!done) done = this.title = 'x'">Go</button><script>var done</script>`, `{do: click, text: Go, count: 2}, ` + giveUp, `page: `, `changed nothing`},
		{"a click on a checkbox", `<input type="checkbox">`, `{do: click, selector: input}, ` + giveUp, `page: `, `changed nothing`},
		{
			"a click in a shadow root", `<p id="h"></p><script>h.attachShadow({mode: "closed"}).innerHTML = '<button onclick="this.append(1)">Go</button>'</script>`,
			`{do: click, text: Go}, ` + giveUp, `Go1`, `changed nothing`,
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			step := lastStep(play(t, chrome, servePage(c.page), flowOf(c.steps)))
			// Any failure soon after a typed text has this hint.
			particular := strings.Replace(step.Error, "note: an earlier text was set without key events", "", 1)
			if !regexp.MustCompile(c.says).MatchString(step.Error) || c.omits != "" && regexp.MustCompile(c.omits).MatchString(particular) {
				t.Errorf("want %s without %s, got\n%s", c.says, c.omits, step.Error)
			}
		})
	}

	t.Run("every near miss can be clicked", func(t *testing.T) {
		t.Parallel()
		misses := evidenceOf(t, play(t, chrome, servePage(rows), flowOf(`{do: click, role: button, name: Remove it}`))).NearMisses
		if len(misses) != 2 {
			t.Fatal(misses)
		}
		steps := "{do: click, target: " + misses[0].Locator + "}, {do: click, target: " + misses[1].Locator + "}"
		if result := play(t, chrome, servePage(rows), flowOf(steps)); !result.OK {
			t.Error(console(t, result))
		}
	})

	t.Run("a huge page gives little, and no field's value", func(t *testing.T) {
		t.Parallel()
		filler := strings.Repeat("<p>"+strings.Repeat("word ", 200), 500)
		page := filler + `<input type="password" value="prefilled"><button disabled>Go</button>` + filler +
			`<script>for (let i = 0; i < 100; i++) console.error(i, "x".repeat(9000))</script>`
		evidence := evidenceOf(t, play(t, chrome, servePage(page), flowOf(`{do: click, selector: button}`)))
		encoded, _ := json.Marshal(evidence)
		if len(encoded) > 16<<10 || !strings.Contains(evidence.DOM, `<input type="password">`) || !regexp.MustCompile(`→ +<button disabled>`).MatchString(evidence.DOM) {
			t.Errorf("%d bytes:\n%s", len(encoded), evidence.DOM)
		}
	})

	t.Run("a request is not cancelled while a step may need it", func(t *testing.T) {
		t.Parallel()
		page := `<script>fetch("/slow").catch(() => { document.title = "cancelled" }); document.title = "waiting"</script>`
		result := play(t, chrome, answer("/slow", neverAnswer)(servePage(page)), flowOf(giveUp)+"\nteardown: [{expect: {title: waiting}, hold_ms: 100}]")
		if !lastStep(result).OK {
			t.Error(console(t, result))
		}
	})
}

func flowOf(steps string) string {
	return "auto_wait_ms: 0\nsteps: [{do: nav, url: /}, " + steps + "]"
}

func servePage(html string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "<!doctype html>"+html) })
}

func evidenceOf(t *testing.T, result *runner.Result) *runner.Evidence {
	t.Helper()
	evidence := lastStep(result).Evidence
	if evidence == nil {
		t.Fatal(console(t, result))
	}
	return evidence
}
