package extension_test

import (
	"context"
	"html"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/flowctl/flowctl/internal/serve/bridge"
)

// awkward would end a string, a comment, a template or a line of code.
const awkward = "');pwned=1;//\\ \"`${pwned=1}`*/</script>"

func TestGeneratedCodeKeepsPageTextAsText(t *testing.T) {
	text := html.EscapeString(awkward)
	p, _ := toolbox(t, `<title>`+text+`</title><button>`+text+`</button><textarea aria-label=Note>a`+"\n\u2028"+text+`</textarea><input type=password aria-label=Key value=hunter22>
		<ul style="padding-bottom: 90px" id="`+text+`"><li><a class="a'b" href=/1>Tea</a> <i>3</i><li><a class="a'b" href=/2>Jam</a> <i>4</i></ul>`)
	p.run("playwright", func(t *testing.T, p panel) {
		p.use("build", "playwright")
		for _, tag := range []string{"button", "textarea", "input"} {
			p.pick("document.querySelector('" + tag + "')")
			p.press("Pick")
		}
		p.key("Escape", 0)
		calls := decode[[]any](t, p.eval(`(async () => {
			const calls = [];
			const page = new Proxy({}, {get: (_, name) => name === 'then' ? undefined : (...values) => (calls.push(...values), page)});
			let body;
			new Function('test', 'process', `+literal(p.card("page.spec.js"))+`.replace(/^import.*/, ''))((title, run) => (calls.push(title), body = run), {env: {APP_PASSWORD: 'from env'}});
			await body({page});
			return calls.map((each) => each.name ?? each).filter((each) => typeof each === 'string');
		})()`))
		same(t, literal(calls), literal([]string{awkward, p.text("location"), "button", awkward, "Note", "a\n\u2028" + awkward, "Key", "from env"}))
	})
	p.run("userscript", func(t *testing.T, p panel) {
		p.use("build", "userscript")
		p.press("Pick")
		p.pick("document.querySelector('ul')")
		p.shows("pwned")
		has(t, p.card("page.user.js"), "// @match    http://app.localhost/*\n")
		p.eval(p.card("page.user.js") + "0")
		has(t, p.text("document.querySelector('ul').style.outline"), "orange")
	})
	p.run("scraper", func(t *testing.T, p panel) {
		p.use("build", "scraper")
		p.pick("document.querySelector('a')")
		has(t, p.eval(p.card("scrape.js")), `"a'b":"Tea"`, `"a'b":"Jam"`, `/2"`, `"text":"4"`)
	})
	same(t, p.text("window.pwned"), "undefined")
}

func TestFormsTool(t *testing.T) {
	p, s := toolbox(t, `<form id=f oninput="heard = true"><input name=city><input name=k type=password><input name=card autocomplete=cc-number>
		<input type=checkbox name=news><input type=radio name=size value=s><input type=radio name=size value=m><select name=tea><option>green<option>black</select></form>`)
	const values = "new URLSearchParams(new FormData(f))"
	p.eval(`f.city.value = 'Oslo', f.k.value = 'hunter22', f.card.value = '4111', f.news.checked = true, f.size.value = 'm', f.tea.value = 'black'`)
	p.use("style", "passwords")
	p.use("build", "forms")
	p.press("Save")
	p.shows("Fields saved: 5")
	p.visit(s.url("app", "/?again"))
	p.use("build", "forms")
	p.press("Fill")
	p.shows("5 of 5")
	same(t, p.text(values+" + heard"), "city=Oslo&k=&card=&news=on&size=m&tea=blacktrue")
	p.press("Undo all")
	same(t, p.text(values), "city=&k=&card=&tea=green")
}

// withBroker points the extension at a real broker, and returns its library's folder.
func (p panel) withBroker() string {
	dir := p.t.TempDir()
	options := bridge.Options{FlowsDir: dir, Token: brokerToken}
	options.Runner.Artifacts = p.t.TempDir()
	service := bridge.New(options)
	p.t.Cleanup(func() { must(p.t, service.Close(context.Background())) })
	must(p.t, service.Host(nil))
	_, port, _ := net.SplitHostPort(service.Addr())
	number, _ := strconv.Atoi(port)
	p.chrome.set(object{"port": number})
	eventually(p.t, "the page registers", func() bool { return len(service.List(p.t.Context()).Pages) > 0 })
	return dir
}

func TestRecordTool(t *testing.T) {
	p, _ := toolbox(t, `<button id=buy>Buy</button>`)
	const bar = "flowctl-ui:not([toolbox])"
	pressInBar := func(name string) {
		var place string
		eventually(t, "the bar offers "+name, func() bool {
			place = p.insideOf(bar, centre+"(root.querySelector('[name="+name+"]'))")
			return place != ""
		})
		p.clickAt(decode[point](t, place))
	}
	p.use("build", "record")
	p.await(`!root.querySelector('.panel')`)
	p.clickAt(decode[point](t, p.eval(centre+"(buy)")))
	p.use("find", "picker")
	p.pick("buy")
	p.shows("Flow locator")
	p.key("KeyF", alt|shift)
	p.await(`!root.querySelector('.panel')`)
	pressInBar("stop")
	eventually(t, "the recording stops", func() bool { return p.insideOf(bar, `!!root.querySelector('[name=close]')`) != "" })
	pressInBar("copy")
	eventually(t, "the flow is copied", func() bool { return strings.Contains(p.clipboard(), "steps:") })
	flow := p.clipboard()
	same(t, strings.Count(flow, "do:"), 2)
	has(t, flow, "do: nav", "do: click")
	lacks(t, flow, "press")
	pressInBar("close")
}

func TestRunFlowTool(t *testing.T) {
	p, _ := toolbox(t, `<a href=/next>Onward</a>`)
	library := p.withBroker()
	flow := "flow: onward\nsteps:\n  - do: click\n    role: link\n    expect:\n      - text: Next\n  - do: eval\n    code: window.sawToolbox = " + hasToolbox + "\n"
	must(t, os.WriteFile(filepath.Join(library, "onward.yaml"), []byte(flow), 0o600))
	p.use("build", "run-flow")
	p.press("onward")
	p.shows("Passed · 2/2", "✓ s01 click")
	same(t, p.text("location.pathname + sawToolbox"), "/nextfalse")

	p.eval(`document.body.innerHTML = '<button disabled>Pay</button>'`)
	p.use("style", "limits")
	p.use("build", "run-flow")
	p.write("flow: pasted\nsteps:\n  - do: click\n    text: Pay\n    auto_wait_ms: 0\n")
	p.press("Run")
	p.shows("Failed · 0/1", "✗ s01 click", "disabled")
	paste := func(flow string) {
		p.use("build", "run-flow")
		p.click("textarea")
		p.inside(`root.querySelector('textarea').select()`)
		p.chrome.call(p.session, "Input.insertText", object{"text": flow})
		p.press("Run")
	}
	for _, head := range []string{"flow: broken", "desc: nameless"} {
		paste(head + "\nsteps:\n  - do: clik\n")
		lacks(t, p.shows("line 3: ", "clik"), ".yaml", library)
	}

	// It leaves the document, and has no base URL.
	const moving = "steps:\n  - { do: nav, url: /, expect: { url_is: /, text: Onward } }\n"
	paste(moving)
	lacks(t, p.shows("Passed · 1/1", "Pasted flow"), "inline")
	same(t, p.inside(`root.querySelector('textarea').value`), moving)
}
