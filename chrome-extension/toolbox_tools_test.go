package extension_test

import (
	"encoding/csv"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"testing"
)

func TestInfoTools(t *testing.T) {
	p, s := toolbox(t, `<meta name=generator content="Hugo 0.1"><div ng-version=19.2.0 class=ant-card></div>
		<script src="http://cdn.localhost:PORT/lib.js"></script><script src=/lib.js?own></script>
		<script>jQuery = {fn: {jquery: '3.7.1'}}; calls = Promise.all(['/users/1', '/users/22', '/api/echo'].map((url) => fetch(url))); nowhere()</script>`)
	p.eval("calls.then(() => 1)")
	for tool, parts := range map[string][]string{
		"stack":       {"Angular\n19.2.0", "jQuery\n3.7.1", "Ant Design", "Hugo 0.1"},
		"environment": {"Local: this machine", "app.localhost"},
		"health":      {"Errors since the page loaded", "nowhere is not defined", "Elements\n8", "Deepest nesting\n3"},
		"api-list":    {"GET /users/:id\n×2 · 404", "GET /api/echo\n×1 · 200"},
		"third-party": {"Scripts: 1", "cdn.localhost:" + s.port + "\n/lib.js"},
	} {
		p.run(tool, func(_ *testing.T, p panel) {
			p.use("info", tool)
			p.shows(parts...)
		})
	}
	p.chrome.set(object{"domains": []string{"example.co.uk"}})
	for host, verdict := range map[string]string{"shop-staging": "Staging", "contest": "Production"} {
		p.visit("http://" + host + ".example.co.uk:" + s.port + "/next")
		p.use("info", "environment")
		p.shows(verdict)
	}
}

const findPage = `<button id=buy><b>Buy "it's"</b></button> <p id=vue>Vue</p> <x-card id=card></x-card>
<div style="position: relative"><button id=under>Pay</button><div id=veil style="position: absolute; inset: 0; z-index: 7"></div></div>
<table><tr><th>Name<th colspan=2>Note<tr><td rowspan=2>=cmd|' /C calc'!A0<td>a "b", c<td>-1.5<tr><td>x;@SUM(1)<td>+1+1</table>
<script type=application/json id=boot>{"coupon": "needle-json"}</script>
<script>
	buy.__reactProps$a = {onClick: function addToCart() {}};
	buy.__reactFiber$a = {type: 'button', return: {type: function BuyButton() {}, memoizedProps: {sku: 1}, return: {type: function Shop() {}}}};
	vue.__vueParentComponent = {type: {__name: 'Greeting'}, props: {}};
	vue[Symbol('_vei')] = {onClick: Object.assign(() => {}, {value: function greet() {}})};
	inner = card.attachShadow({mode: 'closed'}); inner.innerHTML = '<i>Deep</i>';
	state = {cart: [{code: 'needle-variable'}]}; localStorage.saved = 'needle-storage'; document.cookie = 'crumb=needle-cookie';
	addEventListener('click', ({target}) => target.localName !== 'flowctl-ui' && (window.clicked = true), true);
</script>`

func TestFindTools(t *testing.T) {
	p, _ := toolbox(t, findPage)
	p.run("picker", func(t *testing.T, p panel) {
		p.use("find", "picker")
		p.pick("buy")
		same(t, p.card("Flow locator"), `{ role: button, name: "Buy \"it's\"" }`)
		same(t, p.eval("document.querySelector("+literal(p.card("CSS"))+") === buy"), "true")
		same(t, p.eval("document.evaluate("+literal(p.card("XPath"))+", document).iterateNext() === buy"), "true")
		same(t, p.card("Playwright"), `page.getByRole('button', { name: 'Buy "it\'s"', exact: true })`)
		p.shows("page.locator('#buy')", "function addToCart")
		p.press("Copy")
		p.shows("Copied")
		same(t, p.clipboard(), p.card("Flow locator"))
		p.press("Pick")
		p.pick("vue")
		p.shows("function greet")
		p.press("Pick")
		p.pick("inner.firstChild")
		p.shows("#card >>>> i", "XPath cannot enter")
		same(t, p.text("window.clicked"), "undefined")
	})
	p.run("component", func(_ *testing.T, p panel) {
		p.use("find", "component")
		p.pick("buy")
		p.shows("React", "Shop › BuyButton", "sku")
		p.press("Pick")
		p.pick("vue")
		p.shows("Greeting")
	})
	p.run("table", func(t *testing.T, p panel) {
		p.use("find", "table")
		rows, err := csv.NewReader(strings.NewReader(p.card("CSV"))).ReadAll()
		must(t, err)
		same(t, fmt.Sprintf("%q", rows), `[["Name" "Note" "Note 3"] ["'=cmd|' /C calc'!A0" "a \"b\", c" "-1.5"] ["'=cmd|' /C calc'!A0" "x;'@SUM(1)" "'+1+1"]]`)
		folder := t.TempDir()
		p.chrome.call("", "Browser.setDownloadBehavior", object{"behavior": "allow", "downloadPath": folder})
		p.press("Save")
		eventually(t, "the file is saved", func() bool {
			saved, _ := fs.ReadFile(os.DirFS(folder), "table.csv")
			return string(saved) == "\ufeff"+p.card("CSV")
		})
		same(t, decode[[]map[string]string](t, p.card("JSON"))[1]["Note 3"], "+1+1")
	})
	p.run("search", func(_ *testing.T, p panel) {
		p.use("find", "search")
		p.write("NEEDLE")
		p.key("Enter", 0)
		p.shows("window.state.cart[0].code", "localStorage saved", "cookie crumb", "script #boot")
	})
	p.run("shadow", func(t *testing.T, p panel) {
		p.use("find", "shadow")
		p.shows("Shadow roots: 1", "#card · closed")
		p.click("summary")
		same(t, p.card("<x-card>"), "x-card#card\n  i Deep")
	})
	p.run("covers", func(_ *testing.T, p panel) {
		p.use("find", "covers")
		p.pick("under")
		p.shows(`<div id="veil"> covers <button id="under"> "Pay"`, "z-index 7")
	})
}

const stylePage = `<style>body { overflow: hidden; user-select: none } @keyframes spin { to { rotate: 1turn } }</style>
<main style="height: 3000px"><p id=ad>Advert</p><p id=wheel style="animation: spin 9s infinite; width: 20px">x</p>
<input id=code maxlength=2 disabled> <input id=word type=password value=hunter22></main>
<div id=banner style="position: fixed; bottom: 0px; left: 0px">Cookies</div>
<script>document.oncontextmenu = () => false</script>`

func TestStyleTools(t *testing.T) {
	p, _ := toolbox(t, stylePage)
	const markup = "document.body.outerHTML.replace(/ style=\"[^\"]*\"/g, (style) => style.replace(/[ ;]/g, ''))"
	before := p.text(markup)
	for tool, changed := range map[string]string{
		"hide":       "!ad.checkVisibility()",
		"overlays":   "!banner.checkVisibility() && ad.checkVisibility()",
		"scrolling":  "getComputedStyle(document.body).overflowY === 'auto'",
		"animations": "!document.getAnimations().some(({playState}) => playState === 'running')",
		"limits":     "!code.disabled && code.maxLength < 0",
		"passwords":  "word.type === 'text'",
		"selection":  "getComputedStyle(ad).userSelect === 'text' && ad.dispatchEvent(new Event('contextmenu', {bubbles: true, cancelable: true}))",
		"outline":    "getComputedStyle(ad).outlineStyle === 'solid'",
	} {
		p.run(tool, func(t *testing.T, p panel) {
			same(t, p.eval(changed), "false")
			p.use("style", tool)
			if tool == "hide" {
				p.pick("ad")
			}
			p.until(changed)
			if tool == "passwords" {
				p.use("llm", "dom")
				lacks(t, p.shows("input#word"), "hunter22")
			}
			p.press("Undo all")
			same(t, p.eval(changed), "false")
			same(t, p.text(markup), before)
		})
	}
	p.run("flash", func(t *testing.T, p panel) {
		p.use("style", "flash")
		p.await(`(ad.textContent += '!', root.querySelector('.flash')?.offsetTop === ad.offsetTop)`)
		p.click(".entry[name=flash]")
		p.await(`!root.querySelector('.flash')`)
		p.eval(`ad.textContent = 'Still'`)
		same(t, p.inside(`!!root.querySelector('.flash')`), "")
	})
}

func TestLLMTools(t *testing.T) {
	p, s := toolbox(t, `<title>Account</title><h1>Me</h1><h3 style="color: #bbb">Faint</h3><p id=mail>Write to ann@example.com</p><img src=/x width=9 height=9><input id=bare><label>Named <input></label>`)
	p.run("dom", func(_ *testing.T, p panel) {
		p.use("llm", "dom")
		p.shows("p#mail Write to [email]")
	})
	p.run("redact", func(t *testing.T, p panel) {
		p.use("llm", "redact")
		p.write("call 13812345678, token=abc")
		p.press("Redact")
		same(t, p.card("Redacted"), "call [phone], token=[redacted]")
	})
	p.run("ask", func(t *testing.T, p panel) {
		p.use("llm", "ask")
		p.pick("mail")
		p.write("Why so small?")
		lacks(t, p.shows("Why so small?\n", "p#mail Write to [email]", `"font-size": "16px"`), "ann@")
	})
	p.run("store-context", func(t *testing.T, p panel) {
		p.use("llm", "store-context")
		has(t, p.text(`localStorage['ba:ctx']`), `"title":"Account"`, "Write to [email]")
	})
	p.run("store-element", func(t *testing.T, p panel) {
		p.use("llm", "store-element")
		p.pick("mail")
		p.until(`JSON.parse(localStorage['ba:el']).selector === '#mail'`)
		p.press("Undo all")
		same(t, p.eval("localStorage.length"), "0")
	})
	p.run("mark", func(t *testing.T, p panel) {
		p.use("llm", "mark")
		has(t, p.card("Prompt"), `page: "`+p.chrome.registered(s.url("app", "/")).Mark+`"`, "page_snapshot")
	})
	p.run("accessibility", func(t *testing.T, p panel) {
		p.use("llm", "accessibility")
		prompt := p.card("Prompt")
		has(t, prompt, "lang attribute (1)", "decorates (1)", "a label (1)\n  #bare", "heading level (1)", "if large (1)")
		lacks(t, prompt, "a title")
	})
}

func TestTableToolReadsShadowRoots(t *testing.T) {
	p, _ := toolbox(t, `<div role=table><template shadowrootmode=open>
		<div role=row><div role=columnheader>File</div><div role=columnheader>Changed</div></div><slot></slot></template>
		<div role=row><div role=cell>a.txt<span hidden>old</span></div>
			<div role=cell><time-ago>2020-01-01<template shadowrootmode=closed><style>b { color: red }</style><b>2 days</b> ago</template></time-ago></div></div></div>`)
	p.use("find", "table")
	same(t, p.card("CSV"), `"File","Changed"`+"\r\n"+`"a.txt","2 days ago"`+"\r\n")
}
