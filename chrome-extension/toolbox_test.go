package extension_test

import (
	"io/fs"
	"strings"
	"testing"

	"github.com/flowctl/flowctl/browser"
	extension "github.com/flowctl/flowctl/chrome-extension"
)

const hasToolbox = `!!document.querySelector('flowctl-ui[toolbox]')`

func TestATestRunDoesNotUnpackTheToolbox(t *testing.T) {
	must(t, fs.WalkDir(extension.Files(), ".", func(name string, _ fs.DirEntry, err error) error {
		lacks(t, name, "toolbox")
		return err
	}))
}

func TestToolboxButtonAndSettings(t *testing.T) {
	p, s := toolbox(t, "<h1>Shop</h1>")
	same(t, p.inside(`root.adoptedStyleSheets.length`), "1") // The panel brings the second.
	t.Cleanup(func() {
		p.chrome.options.eval(`new Promise((done) => indexedDB.open('toolbox').onsuccess = ({target}) => target.result.transaction('values', 'readwrite').objectStore('values').clear().onsuccess = () => done(1))`)
	})

	p.mouse("mousePressed", "left", p.placeOf(".launcher"))
	p.mouse("mouseMoved", "left", point{100, 120})
	p.mouse("mouseReleased", "left", point{100, 120})
	p.key("KeyF", alt|shift)
	p.shows("Info", "Find", "Style", "To an LLM", "Build", "Capture")
	tools := 0
	for _, group := range []string{"info", "find", "style", "llm", "build", "capture"} {
		p.click(".tab[name=" + group + "]")
		tools += decode[int](t, p.inside(`root.querySelectorAll('.entry').length`))
	}
	same(t, tools, 37)

	p.use("info", "environment")
	p.home()
	p.click(".settings")
	p.shows("Environment · Details")
	p.press("Alt+Shift+F")
	p.key("KeyK", 0)
	p.key("KeyK", ctrl|alt)
	p.shows("Ctrl+Alt+K")
	p.press("中文")
	p.shows("快捷键", "运行环境")

	p.visit(s.url("app", "/next"))
	if at := p.placeOf(".launcher"); at.X < 85 || at.X > 115 || at.Y < 105 || at.Y > 135 {
		t.Errorf("the button is at %v, not where it was left", at)
	}
	p.key("KeyK", ctrl|alt)
	p.shows("工具箱", "技术栈")
	p.press("EN")
	p.shows("Technology stack")
}

func TestToolboxFollowsTheAllowlist(t *testing.T) {
	p, s := toolbox(t, "<input id=secret type=password>")
	p.use("style", "passwords")
	same(t, p.text("secret.type"), "text")
	p.chrome.set(object{"domains": []string{"other.localhost"}})
	p.until("!" + hasToolbox + " && secret.type === 'password'")

	p.visit(s.url("app", "/next"))
	same(t, p.eval(hasToolbox), "false")
	p.chrome.set(object{"domains": []string{"app.localhost"}})
	p.use("info", "environment")
	p.shows("Local")
}

func TestToolboxSurvivesHostilePages(t *testing.T) {
	p, _ := toolbox(t, `<meta http-equiv=Content-Security-Policy content="default-src 'none'; require-trusted-types-for 'script'"><h1>Strict</h1>`)
	p.use("capture", "qr")
	p.picture()
	same(t, p.inside(`getComputedStyle(root.querySelector('.panel')).position`), "fixed")

	p.eval(`document.open(), document.close()`)
	p.use("info", "environment")
	p.shows("Local")
	p.key("KeyF", alt|shift)
	p.await(`!root.querySelector('.panel')`)

	p.eval(`document.querySelector('flowctl-ui').remove()`)
	p.eval(`document.body.appendChild(document.createElement('dialog')).showModal()`)
	p.until(`document.querySelector('dialog > flowctl-ui')`)
	p.use("info", "environment")
	p.eval(`document.querySelector('dialog').remove()`)
	p.use("info", "third-party")
	p.shows("Every script")
}

func TestThePageCannotWorkTheToolbox(t *testing.T) {
	p, _ := toolbox(t, "<h1>Shop</h1>")
	same(t, p.eval(`document.querySelector('flowctl-ui').shadowRoot ?? globalThis.flowctlToolbox ?? globalThis.chrome?.runtime ?? 'nothing'`), `"nothing"`)
	p.use("llm", "redact")
	p.write("mine")
	p.eval(`document.execCommand('insertText', false, ' theirs')`)
	p.eval(`dispatchEvent(new KeyboardEvent('keydown', {code: 'KeyF', altKey: true, shiftKey: true}))`)
	p.inside(`root.querySelector('.close').click()`)
	p.press("Redact")
	same(t, p.card("Redacted"), "mine")

	p.press("Copy")
	p.shows("Copied")
	p.eval(`addEventListener('input', () => document.execCommand('insertText', false, ' theirs'), {capture: true, once: true})`)
	p.write("!")
	p.chrome.call(p.session, "Input.dispatchKeyEvent", object{"type": "rawKeyDown", "commands": []string{"paste"}})
	p.press("Redact")
	lacks(t, p.shows("minemine"), "theirs")
}

func TestToolboxIsOutOfThePageWhileItIsDriven(t *testing.T) {
	p, s := toolbox(t, `<button style="position: fixed; inset: 0; width: 100%; background: #0f0; border: 0" onclick="this.id = 'hit'"></button>`)
	p.home()
	p.shows("Technology stack")
	driven := p.chrome.page(s.url("app", "/"))
	seen := driven.snapshot(nil)
	same(t, strings.Count(seen.Elements, "<button"), 1)
	lacks(t, seen.Text+driven.do("dom", nil, object{"selector": "html"}), "flowctl", "Technology")
	picture := decodePNG(t, decode[string](t, driven.do("screenshot", nil, nil)))
	same(t, rowsOf(picture, picture.Bounds().Dx()-100, green), picture.Bounds().Dy())
	driven.do("click", object{"role": "button"}, nil)
	same(t, p.text("hit.id"), "hit")
	p.shows("Technology stack")
}

func TestToolboxInTheRecordingBrowser(t *testing.T) {
	needBrowser(t)
	s := serve(t, map[string]string{"/": `<h1>Shop</h1><script>fetch('/api/echo?page=2'); jQuery = {fn: {jquery: [3, 7, 1].join('.')}}</script>`})
	started, err := browser.Launch(t.Context(), browser.Options{Toolbox: true})
	must(t, err)
	defer started.Close()
	session, err := started.Open(t.Context())
	must(t, err)
	p := page{t, session.Do}
	p.do("watch", nil, nil)
	p.do("nav", nil, object{"url": s.url("app", "/")})
	// Locators do not see into the toolbox, so it is worked by keyboard, and read by the browser's own search.
	until := func(code string) { eventually(t, code, func() bool { return p.eval(code) == "true" }) }
	until(hasToolbox)
	same(t, strings.TrimSpace(p.snapshot(nil).Elements), "")
	p.do("press", nil, object{"key": "Alt+Shift+F"})
	until(`document.activeElement.localName === 'flowctl-ui'`)
	openInfoTool := func(number int) {
		const headerButtons, groups = 3, 6
		for range headerButtons + groups + number {
			p.do("press", nil, object{"key": "Tab"})
		}
		p.do("press", nil, object{"key": "Enter"})
	}
	openInfoTool(4)
	until(`find('GET /api/echo')`)
	p.do("press", nil, object{"key": "Escape"})
	openInfoTool(1)
	until(`(getSelection().empty(), find('3.7.1'))`)
}
