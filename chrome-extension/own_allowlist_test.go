package extension_test

import (
	"bytes"
	"fmt"
	"image/png"
	"testing"
)

const (
	isCaptured  = `Symbol.for('flowctl.capture') in window`
	privatePage = `<title>Private title</title><body style="margin:0;background:#f00"><input style="width:100%;height:100px;opacity:0">Private text
		<script>window.events = 0; for (const type of ['mousedown', 'keydown', 'input', 'wheel']) addEventListener(type, () => events++);
		console.error('private log'); window.fetched = fetch('/private-call').then((response) => response.status);
		onmessage = async () => top.postMessage([events, window.early ?? 0, await fetched, ` + isCaptured + `], '*')</script>`
)

func TestAllowlistRules(t *testing.T) {
	c := own(t)
	for _, each := range []struct {
		domain, pattern, url string
		want                 bool
	}{
		{"example.com", "", "https://a.b.example.com:8443/x", true},
		{"example.com", "", "https://EXAMPLE.com./", true},
		{"example.com", "", "https://notexample.com/", false},
		{"example.com", "", "https://example.com.evil.test/", false},
		{"example.com", "", "https://example.com@evil.test/", false},
		{"example.com", "", "ftp://example.com/", false},
		{"app.example.com", "", "https://example.com/", false},
		{"bbc.co.uk", "", "https://www.bbc.co.uk/", true},
		{"bbc.co.uk", "", "https://itv.co.uk/", false},
		{"co.uk", "", "https://bbc.co.uk/", false},
		{"com", "", "https://example.com/", false},
		{"user.github.io", "", "https://user.github.io/", true},
		{"user.github.io", "", "https://other.github.io/", false},
		{"github.io", "", "https://user.github.io/", false},
		{"amazonaws.com", "", "https://bucket.s3.amazonaws.com/", false},
		{"localhost", "", "http://localhost:3000/", true},
		{"intranet", "", "http://intranet/", true},
		{"127.0.0.1", "", "http://127.0.0.1:3000/", true},
		{"0.1", "", "http://127.0.0.1/", false},
		{"::1", "", "http://[::1]:3000/", true},
		{"bücher.de", "", "https://xn--bcher-kva.de/", true},
		{"", `^https://example\.com/admin/`, "https://example.com/admin/x?y#z", true},
		{"", `^https://example\.com/admin/`, "https://example.com/", false},
		{"", `^https://example\.com`, "https://example.com@evil.test/", false},
		{"", `.*`, "chrome://settings/", false},
		{"", `.*`, c.extensionURL("options"), false},
		{"", `(`, "https://example.com/(", false},
		{"", "", "https://example.com/", false},
	} {
		got := c.options.eval(fmt.Sprintf(`import('../allowlist.js').then(({Allowlist}) => new Allowlist({domains: [%q], patterns: [%q]}).allows(%q))`,
			each.domain, each.pattern, each.url))
		if got != fmt.Sprint(each.want) {
			t.Errorf("%+v: got %s", each, got)
		}
	}
}

func TestOnlyAllowlistedPagesRegisterAndChangesApplyAtOnce(t *testing.T) {
	app, c := serve(t, map[string]string{"/": "<title>App</title>", "/private": privatePage}), own(t, "app.localhost")
	privateURL := app.url("other", "/private")
	private := c.open(privateURL)
	_, p := c.drive(app.url("app", "/"))
	badge := func(want string) {
		t.Helper()
		c.options.until(fmt.Sprintf(`await chrome.action.getBadgeText({tabId: (await chrome.tabs.query({})).find(({url}) => url === %q).id}) === %q`, privateURL, want))
	}
	lacks(t, p.do("tab_list", nil, nil)+c.announcements(), "other.localhost", "Private")
	same(t, private.eval(isCaptured), "false")
	badge("")
	tabID := c.options.eval(`chrome.tabs.query({title: 'Private title'}).then(([{id}]) => id)`)
	p.refuses("no allowlisted tab", "tab_activate", nil, object{"tabId": tabID})
	p.refuses("no allowlisted tab", "tab_close", nil, object{"url_contains": "private"})
	p.refuses("not on the allowlist", "tab_open", nil, object{"url": privateURL})
	for _, url := range []string{privateURL, "chrome://version", "javascript:1", "about:blank"} {
		p.refuses("not on the allowlist", "nav", nil, object{"url": url})
	}

	private.eval("window.unloaded = false")
	c.set(object{"patterns": []string{"/private$"}})
	second := c.page(privateURL)
	same(t, second.eval("unloaded"), "false")
	badge("W")
	private.eval("history.pushState(0, '', '/elsewhere'); console.log('while away')")
	c.awaitPages(1)
	second.refuses("no longer on the allowlist", "snapshot", nil, nil)
	private.eval("history.pushState(0, '', '/private')")
	lacks(t, c.page(privateURL).do("plog", nil, nil)+c.announcements(), "while away", "elsewhere")

	c.set(object{"patterns": []string{}})
	c.awaitPages(1)
	second.refuses("no longer on the allowlist", "snapshot", nil, nil)
	badge("")
	c.set(object{"enabled": false})
	c.awaitPages(0)
	badge("OFF")
	c.set(object{"enabled": true})
	c.awaitPages(1)
}

func TestNothingIsReachedAfterANavigationAway(t *testing.T) {
	app := serve(t, map[string]string{"/": `<a href="http://other.localhost:PORT/private">Away</a>`, "/private": privatePage})
	c := own(t, "app.localhost")
	home, away := app.url("app", "/"), app.url("other", "/private")
	person, p := c.drive(home)
	id := c.registered(home).ID
	for _, leave := range []func() string{
		func() string { return fmt.Sprint(p.try("click", object{"text": "Away"}, nil).Failure) },
		func() string {
			reply := p.try("nav", nil, object{"url": app.url("app", "/redirect?to="+away)})
			return fmt.Sprint(reply.Failure, reply.URL, string(reply.Data))
		},
	} {
		p.do("init_script", nil, object{"code": "window.early = 1"})
		p.do("route", nil, object{"url": "private", "response": object{"status": 201}})
		outcome := leave()
		has(t, outcome, "not on the allowlist")
		lacks(t, outcome, "other.localhost")
		c.awaitPages(0)
		for _, action := range []string{"ping", "snapshot", "screenshot", "plog", "evidence", "back"} {
			p.refuses("no longer on the allowlist", action, nil, nil)
		}
		person.until("window.fetched")
		same(t, person.eval(`fetched.then((status) => [window.early ?? 0, status, `+isCaptured+`])`), "[0,404,false]")
		person.visit(home)
		same(t, c.registered(home).ID, id)
		p.refuses("history is not on the allowlist", "back", nil, nil)
	}
	lacks(t, c.announcements(), "other.localhost", "Private")
	p.refuses("does not parse", "init_script", nil, object{"code": "} window.early = 1; {"})
}

func TestNothingIsReachedInsideAForeignFrame(t *testing.T) {
	const place = `style="position:absolute;left:0;top:0;width:200px;height:200px;border:0"`
	for name, frame := range map[string]string{
		"of another site":         `<iframe ` + place + ` src="http://other.test:PORT/private"></iframe>`,
		"of the same site":        `<iframe ` + place + ` src="http://other.shop.test:PORT/private"></iframe>`,
		"inside an allowed frame": `<iframe ` + place + ` src="http://pay.test:PORT/outer"></iframe>`,
	} {
		t.Run(name, func(t *testing.T) {
			app := serve(t, map[string]string{
				"/": frame + `<button style="margin-top:220px" onclick="this.textContent='Done'">Own</button>
					<script>const ask = () => new Promise((resolve) => { onmessage = ({data}) => resolve(data); (frames[0].length ? frames[0][0] : frames[0]).postMessage(0, '*') })</script>`,
				"/outer":   `<iframe ` + place + ` src="http://other.test:PORT/private"></iframe>`,
				"/private": privatePage,
			})
			c := own(t, "app.shop.test", "pay.test")
			person, p := c.drive("http://app.shop.test:" + app.port + "/")
			path := []object{{"selector": "iframe"}}
			if name == "inside an allowed frame" {
				path = append(path, path[0])
			}
			for _, reload := range []bool{false, true} {
				if reload {
					p.do("configure", nil, object{"faults": []string{"console_error"}})
					p.do("init_script", nil, object{"code": "window.early = 1"})
					p.do("clock", nil, object{"set_ms": 1e12})
					p.do("route", nil, object{"url": "private", "response": object{"status": 201}})
					lacks(t, fmt.Sprint(p.try("reload", nil, nil).Faults), "private")
				}
				checkForeignFrame(t, p, path)
				same(t, person.eval("ask()"), "[0,0,404,false]")
			}
			eventually(t, "the person sees the frame again", func() bool {
				return showsRedFrame(t, decode[struct{ Data []byte }](t, c.call(person.session, "Page.captureScreenshot", nil)).Data)
			})
			p.do("click", object{"text": "Own"}, nil)
			p.expect(object{"text": "Done"})
			person.eval("(frames[0].length ? frames[0][0] : frames[0]).focus()")
			p.refuses("not on the allowlist", "press", nil, object{"key": "a"})
			same(t, person.eval("ask()"), "[0,0,404,false]")
		})
	}
}

func checkForeignFrame(t *testing.T, p page, path []object) {
	t.Helper()
	seen := p.do("snapshot", nil, nil)
	has(t, seen, "its content was not read")
	p.refuses("nothing", "click", object{"text": "Private text"}, nil)
	lacks(t, seen+p.do("dom", nil, nil)+p.do("plog", nil, nil)+p.do("netlog", nil, nil)+p.do("evidence", nil, nil), "private log", "private-call", "Private title")
	lacks(t, seen, "Private text")
	p.refuses("not on the allowlist", "read", object{"selector": "body", "frame": path}, nil)
	p.refuses("not on the allowlist", "eval", object{"frame": path}, object{"code": "1"})
	p.refuses("not on the allowlist", "expect", nil, claiming(object{"element": object{"selector": "b", "frame": path}, "visible": false}))
	has(t, fmt.Sprint(p.try("click", path[0], object{"position": object{"x": 50, "y": 50}}).Failure), "not on the allowlist")
	p.refuses("not on the allowlist", "mouse", nil, object{"op": "down", "position": object{"x": 50, "y": 50}})

	same(t, showsRedFrame(t, decode[[]byte](t, p.do("screenshot", nil, nil))), false)
}

func showsRedFrame(t *testing.T, encoded []byte) bool {
	t.Helper()
	picture, err := png.Decode(bytes.NewReader(encoded))
	must(t, err)
	_, green, _, _ := picture.At(150, 150).RGBA()
	return green == 0
}

func TestCookiesReachOnlyTheCurrentSite(t *testing.T) {
	app := serve(t, map[string]string{"/": `<script>document.cookie ||= 'site=' + location.hostname; localStorage.k = 'v'</script>`})
	c := own(t, "localhost")
	otherURL := app.url("other", "/")
	other := c.open(otherURL)
	person, p := c.drive(app.url("app", "/"))
	same(t, p.do("cookies", nil, object{"op": "get"}), `{"site":"app.localhost"}`)
	for _, args := range []object{
		{"op": "get", "domain": "other.localhost"},
		{"op": "get", "path": otherURL},
		{"op": "clear", "domain": "other.localhost"},
		{"op": "set", "name": "site", "value": "x", "domain": "other.localhost"},
	} {
		p.refuses("only the current site", "cookies", nil, args)
	}
	same(t, p.do("jar_get", nil, object{"url": otherURL}), "[]")
	p.try("jar_set", nil, object{"cookies": []object{
		{"url": otherURL, "name": "site", "value": "x"},
		{"url": app.url("app", "/"), "domain": "other.localhost", "name": "site", "value": "x"},
	}})
	p.refuses("your own Chrome", "state_save", nil, nil)
	p.do("cookies", nil, object{"op": "clear"})
	same(t, person.eval("[document.cookie, localStorage.k]"), `["","v"]`)
	same(t, other.eval("document.cookie"), `"site=other.localhost"`)
}
