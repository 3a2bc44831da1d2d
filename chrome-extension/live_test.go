package extension_test

import (
	"fmt"
	"strings"
	"testing"
)

var formPages = map[string]string{
	"/": `<title>Form</title><h1>Sign <b>in</b></h1>
		<label>Email <input name=email value=ada></label><label>Password <input type=password value=hunter2></label>
		<input type=checkbox aria-label=Stay checked><select aria-label=Size><option>S<option selected>M</select>
		<button id=save type=submit onclick="this.textContent='Saved'">Save</button><button hidden>Hidden</button><button disabled>Off</button>
		<div style="cursor:pointer"><span>Card</span></div><p id=host></p>
		<iframe title=Pay src="http://pay.localhost:PORT/frame"></iframe>
		<script>host.attachShadow({mode: 'closed'}).innerHTML = '<a href=/next>Next</a>'</script>`,
	"/frame": `<button onclick="this.textContent='Paid'">Pay now</button><input type=password aria-label=PIN>`,
	"/next":  strings.Repeat("<button>Other</button>", 20),
}

func TestPingAnswersOnABlankTabAndOnAPage(t *testing.T) {
	p := managedPage(t, "")
	has(t, p.do("ping", nil, nil), `"pong":true`, `"url":"about:blank"`, `"eval_mode":"debugger"`)
	p.do("nav", nil, object{"url": serve(t, formPages).url("app", "/")})
	has(t, p.do("ping", nil, nil), `"title":"Form"`, `"width":1280`)
}

func TestSnapshotListsWhatCanBeOperated(t *testing.T) {
	p := managedPage(t, serve(t, formPages).url("app", "/"))
	before := p.eval("document.documentElement.outerHTML")
	got := p.snapshot(nil)
	same(t, got.Elements, `[1] <input name=email value=ada> Email
[2] <input type=password value=***> Password
[3] <input type=checkbox checked> Stay
[4] <select value=M options="S|M"> Size
[5] <button #save type=submit> Save
[6] <button disabled> Off
[7] <div> Card
[8] <a href=/next> Next
[9] <iframe> Pay
[10] <button> Pay now
[11] <input type=password> PIN`)
	has(t, got.Text, "Sign in\nEmail", "Save Off\nCard\nNext", "[in frame 9]\nPay now")
	lacks(t, got.Text, "Hidden", "hunter2", "attachShadow")
	same(t, p.snapshot(nil), got)
	same(t, p.eval("document.documentElement.outerHTML"), before)
}

func TestSnapshotSaysWhatItCutAndKeepsWhatIsInView(t *testing.T) {
	p := managedPage(t, serve(t, map[string]string{
		"/": `<div style="height:2000px"></div>` + strings.Repeat("<p><a href=#>Link</a>", 1200) + `<button style="position:fixed;top:0">Accept</button>`,
	}).url("app", "/"))
	got := p.snapshot(object{"max": 2, "text_max": 7})
	same(t, got.Elements, "[1] <a> Link\n[2] <button> Accept\n… 1199 more elements were cut: raise max, or scroll to them")
	same(t, got.Text, "Link\nLi\n… the text was cut: raise text_max")
	has(t, p.snapshot(object{"max": 5000}).Elements, "… 201 more")
	lacks(t, p.do("snapshot", nil, object{"max": 1, "text_max": 0}), `"text"`)
	p.refuses("max must be a whole number", "snapshot", nil, object{"max": "many"})
}

func TestBidsReachFramesAndGoStale(t *testing.T) {
	app := serve(t, formPages)
	p := managedPage(t, app.url("app", "/"))
	first := p.snapshot(nil)
	save, pay := first.bid(t, "Save"), first.bid(t, "Pay now")
	lasting := func(target object) string { return fmt.Sprint(decode[object](t, p.do("lasting", target, nil))) }
	same(t, lasting(save), "map[locator:map[name:Save role:button] password:false]")
	same(t, lasting(first.bid(t, "PIN")), "map[locator:map[frame:[map[title:Pay]] label:PIN] password:true]")
	p.do("click", pay, nil)
	p.expect(object{"element": pay, "text_is": "Paid"})
	has(t, p.do("dom", nil, pay), `"content":"button Paid"`)

	p.eval("save.replaceWith(save.cloneNode(true))")
	p.refuses("is stale", "click", save, nil)
	p.do("nav", nil, object{"url": app.url("app", "/next")})
	p.snapshot(nil)
	for _, old := range []object{first.bid(t, "Email"), save, pay} {
		p.refuses("is stale", "click", old, nil)
		p.refuses("is stale", "expect", nil, claiming(object{"element": old, "visible": true}))
	}
}

type tree struct {
	Nodes, Chars int
	Truncated    bool
	Content      string
}

func TestDomCondensesATree(t *testing.T) {
	p := managedPage(t, serve(t, map[string]string{"/": `<main id=app class="a b"><script>1</script>Hello <b>you</b> there
		<ul><li>One<li>Two<li>Three<li>Four</ul><input name=a><input name=b><input name=csrf_token value=abc><input type=password value=hunter2>
		<a href="mailto:ada@example.com" style="color:red">Write</a></main>`}).url("app", "/"))
	dom := func(args object) tree { return decode[tree](t, p.do("dom", nil, args)) }
	want := `body
  main#app.a.b Hello
    b you
    | there
    ul
      li One ×4
    input(name="a")
    input(name="b")
    input(name="csrf_token" value="[redacted]")
    input(type="password" value="***")
    a(href="mailto:[email]") Write`
	same(t, dom(nil), tree{Nodes: 10, Chars: len([]rune(want)), Content: want})
	same(t, dom(object{"selector": "ul", "collapse": 0}).Nodes, 5)
	same(t, dom(object{"depth": 1}), tree{2, 27, true, "body\n  main#app.a.b Hello …"})
	same(t, dom(object{"maxNodes": 1}), tree{1, 4, true, "body"})
	same(t, dom(object{"maxChars": 10}), tree{1, 4, true, "body"})
	plain := dom(object{"redact": false}).Content
	has(t, plain, "ada@example.com")
	lacks(t, plain, "hunter2")
	p.refuses("ambiguous", "dom", nil, object{"selector": "li"})
}

func TestRedaction(t *testing.T) {
	cases := [][2]string{
		{"to a.b+c@mail.example.co.uk.", "to [email]."},
		{"+44 20 7946 0958, (415) 555-0132, 13812345678", "[phone], [phone], [phone]"},
		{"11010119900307123X 078-05-1120 4242 4242 4242 4242", "[id] [id] [id]"},
		{"eyJhbGciOiJub25lIn0.eyJzdWIiOiIxIn0.c2ln", "[redacted]"},
		{"Bearer abc123.def456 " + strings.Repeat("a1", 16), "Bearer [redacted] [redacted]"},
		{"/cb?next=/a?accessToken=x1&page=2", "/cb?next=/a?accessToken=[redacted]&page=2"},
		{`{"password": "a b", "author": "Ada"}`, `{"password": "[redacted]", "author": "Ada"}`},
		{"https://ada:pw@localhost/", "https://ada:[redacted]@localhost/"},
	}
	for _, kept := range []string{"2024-03-09 14:30:00", "1700000000000", "$1,299.00", "logo@2x.png", "Basic information", "192.168.100.200"} {
		cases = append(cases, [2]string{kept, kept})
	}
	p := managedPage(t, serve(t, map[string]string{"/": "<p>"}).url("app", "/"))
	for _, c := range cases {
		p.eval(fmt.Sprintf("document.querySelector('p').textContent = %q", c[0]))
		same(t, decode[tree](t, p.do("dom", nil, object{"selector": "p"})).Content, "p "+c[1])
	}
}

func TestUndoLiftsOverridesAndNothingElse(t *testing.T) {
	p := managedPage(t, serve(t, formPages).url("app", "/next"))
	checkUndo(t, p)
}

func checkUndo(t *testing.T, p page) {
	t.Helper()
	const probe = `[window.early ?? 0, new Date().getFullYear() === 2001, innerWidth === 500, (await fetch('/mock')).status, localStorage.k, document.cookie]`
	p.eval("localStorage.k = 'v'; document.cookie = 'c=1'")
	p.do("init_script", nil, object{"code": "window.early = 1"})
	p.do("clock", nil, object{"set_ms": 1e12})
	p.do("emulate", nil, object{"viewport": object{"width": 500, "height": 400}})
	p.do("route", nil, object{"url": "/mock", "response": object{"status": 201}})
	p.do("reload", nil, nil)
	same(t, p.eval(probe), `[1,true,true,201,"v","c=1"]`)
	p.do("undo", nil, nil)
	p.do("reload", nil, nil)
	same(t, p.eval(probe), `[0,false,false,404,"v","c=1"]`)
	eventually(t, "netlog has the call", func() bool { return strings.Contains(p.do("netlog", nil, nil), `/mock","status":404`) })
}

func BenchmarkSnapshotOf10000Elements(b *testing.B) {
	row := `<tr><td><input type=checkbox aria-label=Pick><td><a href=#>Item</a><td><span>Some words</span><td><button><b>Edit</b></button>`
	p := managedPage(b, serve(b, map[string]string{"/": "<table>" + strings.Repeat(row, 1000)}).url("app", "/"))
	same(b, p.eval("document.querySelectorAll('tr, tr *').length"), "10000")
	for b.Loop() {
		p.do("snapshot", nil, nil)
	}
}

func BenchmarkPing(b *testing.B) {
	p := managedPage(b, serve(b, formPages).url("app", "/next"))
	for b.Loop() {
		p.do("ping", nil, nil)
	}
}

func TestSnapshotTellsLikeControlsApartByTheirRows(t *testing.T) {
	p := managedPage(t, serve(t, map[string]string{
		"/": `<ul><li>Tea <button>Delete</button><li>Jam <button>Delete</button> <button>Edit</button></ul>`,
	}).url("app", "/"))
	same(t, p.snapshot(nil).Elements, "[1] <button> Delete (in \"Tea Delete\")\n[2] <button> Delete (in \"Jam Delete Edit\")\n[3] <button> Edit")
}
