package extension_test

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"strings"
	"testing"
)

// panel is a person at the toolbox of a tab: all that it does is real input.
type panel struct{ tab }

// toolbox opens a page of a new site, which is allowed, and waits for the round button.
func toolbox(t *testing.T, html string) (panel, site) {
	t.Helper()
	s := serve(t, map[string]string{"/": html, "/next": "<h1>Next</h1>", "/lib.js": ""})
	return own(t, "app.localhost").panelAt(s.url("app", "/")), s
}

func (c *ownChrome) panelAt(url string) panel {
	c.t.Helper()
	p := panel{c.open(url)}
	p.await(`root.querySelector('.launcher')`)
	return p
}

// run is a subtest in the same tab.
func (p panel) run(name string, test func(t *testing.T, p panel)) {
	outer := p.t
	defer func() { p.chrome.t = outer }()
	outer.Run(name, func(t *testing.T) {
		p.t, p.chrome.t = t, t
		test(t, p)
	})
}

// inside evaluates with the closed shadow root as `root`, which only the debugger can give out. It is "" while there is none.
func (p panel) inside(expression string) string {
	p.t.Helper()
	return p.insideOf("flowctl-ui[toolbox]", expression)
}

func (p panel) insideOf(selector, expression string) string {
	p.t.Helper()
	type handle struct{ ObjectID string }
	host := decode[struct{ Result handle }](p.t, p.chrome.call(p.session, "Runtime.evaluate", object{"expression": `document.querySelector('` + selector + `')`}))
	described, err := p.chrome.tryCall(p.session, "DOM.describeNode", object{"objectId": host.Result.ObjectID})
	if err != nil {
		return ""
	}
	node := decode[struct {
		Node struct{ ShadowRoots []struct{ BackendNodeID int } }
	}](p.t, described).Node
	resolved, err := p.chrome.tryCall(p.session, "DOM.resolveNode", object{"backendNodeId": node.ShadowRoots[0].BackendNodeID})
	if err != nil {
		return ""
	}
	result, err := p.chrome.tryCall(p.session, "Runtime.callFunctionOn", object{
		"objectId": decode[struct{ Object handle }](p.t, resolved).Object.ObjectID, "returnByValue": true,
		"functionDeclaration": "function () { const root = this; return root.isConnected && (" + expression + ") || '' }",
	})
	if err != nil {
		return ""
	}
	value := decode[struct {
		Result struct{ Value json.RawMessage }
	}](p.t, result).Result.Value
	var text string
	if json.Unmarshal(value, &text) == nil {
		return text
	}
	return string(value)
}

func (p panel) await(expression string) (value string) {
	p.t.Helper()
	defer func() {
		if value == "" {
			p.t.Log("the panel shows: " + p.inside(`root.querySelector('.panel')?.innerText`))
		}
	}()
	eventually(p.t, expression, func() bool {
		value = p.inside(expression)
		return value != ""
	})
	return value
}

// shows waits for all the parts, and returns the panel's text.
func (p panel) shows(parts ...string) string {
	p.t.Helper()
	return p.await(fmt.Sprintf(`[root.querySelector('.panel')?.innerText ?? ''].find((text) => %s.every((part) => text.includes(part)))`, literal(parts)))
}

// card returns the text of the result with that title.
func (p panel) card(title string) string {
	p.t.Helper()
	return p.await(`[...root.querySelectorAll('.card')].find((card) => card.querySelector('h3').textContent === ` + literal(title) + `)?.querySelector('pre').textContent`)
}

func (p panel) picture() image.Image {
	p.t.Helper()
	return decodePNG(p.t, strings.TrimPrefix(p.await(`root.querySelector('canvas')?.toDataURL()`), "data:image/png;base64,"))
}

func decodePNG(t testing.TB, encoded string) image.Image {
	t.Helper()
	data, err := base64.StdEncoding.DecodeString(encoded)
	must(t, err)
	picture, err := png.Decode(bytes.NewReader(data))
	must(t, err)
	return picture
}

func literal(value any) string {
	encoded, _ := json.Marshal(value) // Tests pass only strings and lists of them.
	return string(encoded)
}

type point struct{ X, Y float64 }

const centre = `((element) => {
	if (!element) return '';
	element.scrollIntoView({ block: 'nearest' });
	const { x, y, width, height } = element.getBoundingClientRect();
	return width && { x: x + width / 2, y: y + height / 2 };
})`

func (p panel) mouse(kind, button string, at point) {
	p.t.Helper()
	p.chrome.call(p.session, "Input.dispatchMouseEvent", object{"type": kind, "x": at.X, "y": at.Y, "button": button, "clickCount": 1})
}

func (p panel) clickAt(at point) {
	p.t.Helper()
	p.mouse("mousePressed", "left", at)
	p.mouse("mouseReleased", "left", at)
}

func (p panel) placeOf(selector string) point {
	p.t.Helper()
	return decode[point](p.t, p.await(centre+`(root.querySelector(`+literal(selector)+`))`))
}

func (p panel) click(selector string) {
	p.t.Helper()
	p.clickAt(p.placeOf(selector))
}

// press clicks the button whose label starts so.
func (p panel) press(label string) {
	p.t.Helper()
	p.clickAt(decode[point](p.t, p.await(centre+`([...root.querySelectorAll('button:not([aria-busy])')].find((each) => each.textContent.startsWith(`+literal(label)+`)))`)))
}

const (
	alt   = 1
	ctrl  = 2
	shift = 8
)

func (p panel) key(code string, modifiers int) {
	p.t.Helper()
	for _, kind := range []string{"rawKeyDown", "keyUp"} {
		p.chrome.call(p.session, "Input.dispatchKeyEvent", object{"type": kind, "code": code, "key": code, "modifiers": modifiers})
	}
}

func (p panel) write(text string) {
	p.t.Helper()
	p.click("input, textarea")
	p.chrome.call(p.session, "Input.insertText", object{"text": text})
}

// home shows the lists of tools.
func (p panel) home() {
	p.t.Helper()
	if p.inside(`!!root.querySelector('.back')`) != "" {
		p.click(".back")
	} else if p.inside(`!!root.querySelector('.panel')`) == "" {
		p.click(".launcher")
	}
}

func (p panel) use(group, tool string) {
	p.t.Helper()
	p.home()
	p.click(".tab[name=" + group + "]")
	p.click(".entry[name=" + tool + "]")
}

// pick clicks the page's element that the expression gives, once the picker is up.
func (p panel) pick(element string) {
	p.t.Helper()
	p.await(`root.querySelector('.sheet')`)
	p.clickAt(decode[point](p.t, p.eval(centre+"("+element+")")))
}

func (p panel) clipboard() string {
	p.t.Helper()
	p.chrome.call("", "Browser.grantPermissions", object{"permissions": []string{"clipboardReadWrite", "clipboardSanitizedWrite"}, "origin": p.text("origin")})
	return decode[string](p.t, p.eval("navigator.clipboard.readText()"))
}

// text evaluates to a string in the page.
func (p panel) text(expression string) string {
	p.t.Helper()
	return decode[string](p.t, p.eval("String("+expression+")"))
}
