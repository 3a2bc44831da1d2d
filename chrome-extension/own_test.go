package extension_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	extension "github.com/flowctl/flowctl/chrome-extension"
	"github.com/flowctl/flowctl/internal/engine/cdp"
	"github.com/flowctl/flowctl/internal/link"
	"github.com/flowctl/flowctl/internal/wire"
)

func TestWriteOwnKeepsToItsOwnFolder(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "extension")
	must(t, extension.WriteOwn(dir))
	must(t, extension.WriteOwn(dir))
	manifest, err := os.ReadFile(filepath.Join(dir, "manifest.json"))
	must(t, err)
	lacks(t, string(manifest), "content_scripts", "web_accessible_resources", "externally_connectable")
	if _, err := fs.Stat(extension.Files(), "own"); err == nil {
		t.Error("the managed extension carries own/")
	}

	other := t.TempDir()
	must(t, os.WriteFile(filepath.Join(other, "manifest.json"), []byte("mine"), 0o600))
	has(t, fmt.Sprint(extension.WriteOwn(other)), "holds other files")
	kept, err := os.ReadFile(filepath.Join(other, "manifest.json"))
	must(t, err)
	same(t, string(kept), "mine")
}

func TestOwnTabIsDrivenByTheSameActions(t *testing.T) {
	app, c := serve(t, formPages), own(t, "localhost")
	person, p := c.drive(app.url("app", "/"))
	has(t, p.do("ping", nil, nil), `"title":"Form"`, `"eval_mode":"debugger"`)
	seen := p.snapshot(nil)
	has(t, seen.Elements, "<a href=/next> Next")
	p.do("type", object{"label": "Email"}, object{"text": "grace"})
	person.eval(`addEventListener('click', (event) => { window.trusted = event.isTrusted })`)
	p.do("click", seen.bid(t, "Save"), nil)
	same(t, person.eval(`[document.querySelector('input').value, save.textContent, trusted]`), `["grace","Saved",true]`)
	p.do("click", seen.bid(t, "Pay now"), nil)
	p.expect(object{"element": seen.bid(t, "Pay now"), "text_is": "Paid"})
	p.do("click", seen.bid(t, "Next"), nil)
	p.expect(object{"text": "Other"})
	eventually(t, "the load is announced", func() bool {
		return strings.Contains(c.announcements(), `{"type":"load","url":"`+app.url("app", "/next"))
	})
	p.do("configure", nil, object{"requests": true})
	p.eval(`void new Worker(URL.createObjectURL(new Blob(["fetch('" + origin + "/from-worker')"])))`)
	p.expect(object{"request": object{"url": "/from-worker"}})
	checkUndo(t, p)
}

func TestOwnTabHasLogsFromPageLoad(t *testing.T) {
	app, c := serve(t, noisyPages), own(t, "app.localhost", "::1", "127.0.0.1", "not a domain")
	_, p := c.drive(app.url("app", "/"))
	checkNetlog(t, p)
	checkPlog(t, p, app.url("app", "/quiet"))

	pattern := `^http://rx\.localhost:` + app.port + `/`
	c.set(object{"patterns": []string{pattern}})
	c.options.until(`(await chrome.scripting.getRegisteredContentScripts()).length === 4`)
	_, p = c.drive(app.url("rx", "/"))
	has(t, p.do("plog", nil, nil), "first line")
}

func TestMarksAndBidsOutliveTheBrokerAndTheWorker(t *testing.T) {
	app, c := serve(t, formPages), own(t, "localhost")
	person, p := c.drive(app.url("app", "/"))
	first, save := c.registered(app.url("app", "/")), p.snapshot(nil).bid(t, "Save")
	url := app.url("app", "/next")
	person.visit(url)
	sameTab := func() {
		t.Helper()
		now := c.registered(url)
		same(t, now.ID+" "+now.Mark, first.ID+" "+first.Mark)
	}
	sameTab()

	// interrupt cuts off a command that has begun, which must fail and not run again.
	interrupt := func(cut func()) {
		t.Helper()
		person.eval("window.runs = 0")
		p.do("route", nil, object{"url": "/mock", "response": object{"status": 201}})
		old, ended := c.current(), make(chan error, 1)
		go func() {
			_, err := p.send(context.Background(), wire.Command{Action: "eval", Args: object{"code": "runs++; await new Promise(() => {})"}, MaxMS: 60000})
			ended <- err
		}()
		person.until("runs === 1")
		cut()
		if err := <-ended; !errors.Is(err, link.ErrClosed) {
			t.Errorf("the command in flight ended with %v", err)
		}
		eventually(t, "the extension is back", func() bool { return c.current() != old })
		sameTab()
		same(t, p.eval("[runs, (await fetch('/mock')).status]"), "[1,404]")
	}
	interrupt(func() {
		address := c.server.Listener.Addr().String()
		c.stop()
		c.start(t, address)
	})
	person.eval("console.log('before the restart')")
	// An open options page would wake the worker by itself.
	c.options.visit("chrome-extension://" + c.id + "/manifest.json")
	defer c.options.visit(c.extensionURL("options"))
	interrupt(func() {
		c.call(c.options.session, "ServiceWorker.enable", nil)
		c.call(c.options.session, "ServiceWorker.stopAllWorkers", nil)
		c.call(c.options.session, "ServiceWorker.disable", nil)
	})
	has(t, p.do("plog", nil, nil), "before the restart")
	p.snapshot(nil)
	p.refuses("is stale", "click", save, nil)
}

func TestDebuggerComesWithACommandAndGoesWhenIdle(t *testing.T) {
	app, c := serve(t, formPages), own(t, "localhost")
	c.set(object{"idleSeconds": 0.3})
	person, p := c.drive(app.url("app", "/"))
	// The options page is the same extension, so it can send only while the worker is attached.
	attached := `chrome.debugger.sendCommand({targetId: '` + person.target + `'}, 'Page.enable').then(() => true, () => false)`
	p.do("watch", nil, nil)
	same(t, c.options.eval(attached), "false")
	save := p.snapshot(nil).bid(t, "Save")
	c.options.until("!await " + attached)
	p.do("watch", nil, object{"flow": true})
	p.do("click", save, nil)
	same(t, c.options.eval(attached), "true")
	same(t, person.eval("save.textContent"), `"Saved"`)
	p.do("undo", nil, nil)
	c.options.until("!await " + attached)
}

func TestADialogBetweenCommandsIsLeftToThePerson(t *testing.T) {
	app, c := serve(t, formPages), own(t, "localhost")
	person, p := c.drive(app.url("app", "/next"))
	same(t, p.eval("confirm('Now?')"), "false")
	opened := make(chan struct{}, 1)
	c.process.Conn.OnEvent(func(event cdp.Event) {
		if event.SessionID == person.session && event.Method == "Page.javascriptDialogOpening" && len(opened) == 0 {
			opened <- struct{}{}
		}
	})
	c.call(person.session, "Page.enable", nil)
	// One that follows a command within a second counts as its doing.
	person.eval("setTimeout(() => { window.answer = confirm('Later?') }, 1200)")
	eventually(t, "the dialog opens", func() bool { return len(opened) > 0 })
	c.call(person.session, "Page.handleJavaScriptDialog", object{"accept": true})
	same(t, p.eval("answer"), "true")
}

func TestOnlyAFlowMovesBetweenOwnTabs(t *testing.T) {
	app := serve(t, map[string]string{"/": "<title>Main</title><a href=/popup target=_blank>Open</a>", "/popup": "<title>Popup</title>", "/work": "<title>Work</title>"})
	c := own(t, "localhost")
	_, p := c.drive(app.url("app", "/"))
	opened := decode[struct{ PageID string }](t, p.do("tab_open", nil, object{"url": app.url("app", "/work")}))
	same(t, opened.PageID, c.registered(app.url("app", "/work")).ID)
	same(t, p.eval("document.title"), `"Main"`)

	p.do("watch", nil, object{"flow": true})
	p.refuses("no allowlisted tab matches", "tab_close", nil, object{"index": 1})
	p.do("click", object{"text": "Open"}, nil)
	p.do("tab_activate", nil, object{"index": 1})
	p.expect(object{"title": "Popup"})
	lacks(t, p.do("tab_list", nil, nil), "/work")
	c.page(app.url("app", "/popup")).refuses("is using this tab", "ping", nil, nil)
	p.do("tab_close", nil, nil)
	same(t, p.eval("document.title"), `"Main"`)
	p.do("undo", nil, nil)

	has(t, p.do("tab_list", nil, nil), opened.PageID)
	p.do("tab_close", nil, object{"pageId": opened.PageID})
	c.awaitPages(1)
}

// Chrome refuses the debugger on a page that has another extension's frame in it, as password managers add.
func TestDomEventsStandInForARefusedDebugger(t *testing.T) {
	c := own(t, "localhost")
	dir := filepath.Join(c.process.Dir, "neighbour")
	must(t, os.MkdirAll(dir, 0o750))
	must(t, os.WriteFile(filepath.Join(dir, "menu.html"), []byte("Menu"), 0o600))
	must(t, os.WriteFile(filepath.Join(dir, "manifest.json"), []byte(`{"manifest_version": 3, "name": "neighbour", "version": "1",
		"web_accessible_resources": [{"resources": ["menu.html"], "matches": ["<all_urls>"]}]}`), 0o600))
	neighbour := decode[struct{ ID string }](t, c.call("", "Extensions.loadUnpacked", object{"path": dir})).ID
	frame := `<iframe src="chrome-extension://` + neighbour + `/menu.html"></iframe>`
	app := serve(t, map[string]string{
		"/": `<form action=/strict><label>Name <input name=who></label><label><input type=checkbox name=ok> Agree</label>
			<select name=size aria-label=Size><option>S<option>M</select><button>Send</button></form>
			<button id=count onclick="this.textContent++">0</button><script>console.log('loaded')</script>` + frame,
		"/plain":  "<p>Plain",
		"/strict": `<meta http-equiv=Content-Security-Policy content="script-src 'none'"><p>Sent</p>` + frame,
	})
	// A frame that arrives in the middle of a flow takes the debugger away, and the flow's mocks with it.
	person, p := c.drive(app.url("app", "/plain"))
	p.do("watch", nil, object{"flow": true})
	p.do("route", nil, object{"url": "/x", "abort": true})
	person.eval("new Promise((loaded) => { document.body.innerHTML = `" + frame + "`; document.body.firstChild.onload = () => loaded() })")
	eventually(t, "the flow is stopped", func() bool {
		return strings.Contains(fmt.Sprint(p.try("ping", nil, nil).Failure), "Chrome took its debugger away")
	})
	p.refuses("Chrome took its debugger away", "ping", nil, nil)
	p.do("undo", nil, nil)

	// With nothing to lose a flow carries on, even from the middle of a step.
	person.visit(app.url("app", "/plain"))
	p.do("watch", nil, object{"flow": true})
	p.do("nav", nil, object{"url": app.url("app", "/plain?again")})
	has(t, p.do("ping", nil, nil), `"eval_mode":"debugger"`)
	has(t, p.do("nav", nil, object{"url": app.url("app", "/")}), `"status":200`)
	reply := p.try("ping", nil, nil)
	has(t, string(reply.Data), `"eval_mode":"fallback"`)
	has(t, strings.Join(reply.Warnings, "\n"), "DOM events stand in")
	p.do("click", p.snapshot(nil).bid(t, "#count"), nil)
	same(t, p.eval("const n = count.textContent; return [n, null]"), `["1",null]`)
	same(t, p.eval("let n = 1\nn\n+ 2 // three; 4"), "3")
	has(t, p.do("plog", nil, nil), "loaded")
	has(t, p.do("screenshot", nil, nil), `"iVBOR`)
	p.refuses("needs the debugger", "route", nil, object{"url": "/x", "abort": true})
	p.refuses("needs the debugger", "expect", nil, claiming(object{"not": []object{{"console": "x"}}}))
	p.refuses("not on the allowlist", "nav", nil, object{"url": "http://other.test:" + app.port})

	p.do("type", object{"label": "Name"}, object{"text": "Ad"})
	p.do("type", object{"label": "Name"}, object{"text": "a", "clear": false, "keys": true})
	p.do("check", object{"label": "Agree"}, nil)
	p.do("select", object{"label": "Size"}, object{"value": []string{"M"}})
	p.do("press", object{"label": "Name"}, object{"key": "Enter"})
	p.expect(object{"url_contains": "/strict?who=Ada&ok=on&size=M", "text": "Sent"})

	strict := app.url("app", "/strict")
	_, p = c.drive(strict)
	has(t, fmt.Sprint(p.try("eval", nil, object{"code": "1"}).Failure), "Allow user scripts", "the risk")
	same(t, c.registered(strict).EvalMode, "fallback")

	extensions := c.open("chrome://extensions")
	allowUserScripts := func(on bool) {
		extensions.eval(fmt.Sprintf(`chrome.developerPrivate.updateExtensionConfiguration({extensionId: %q, userScriptsAccess: %t})`, c.id, on))
	}
	allowUserScripts(true)
	defer allowUserScripts(false)
	_, p = c.drive(strict + "?again")
	has(t, p.do("ping", nil, nil), `"eval_mode":"userscript"`)
	same(t, p.eval("let n = 1\nn\n+ 2 // three; 4"), "3")
	same(t, p.eval("const text = await document.body.innerText; return text.trim()"), `"Sent"`)
	has(t, p.do("nav", nil, object{"url": app.url("app", "/")}), `"status":200`)
	p.expect(object{"text": "Agree"})
}
