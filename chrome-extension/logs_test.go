package extension_test

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/flowctl/flowctl/internal/wire"
)

var noisyPages = map[string]string{
	"/": `<meta http-equiv=Content-Security-Policy content="object-src 'none'; script-src 'unsafe-inline'">
<script>
console.log('first %s', 'line', {n: 1}); console.warn('mail ada@example.com');
document.cookie = 'sid=cookie-value';
function fail() { throw new TypeError('broken') }
Promise.reject(new Error('refused'));
window.done = fetch('/api/echo?api_key=key-value&page=2', {
  method: 'POST', headers: {Authorization: 'Bearer header-value'}, body: '{"id":12345678901234567890,"user":{"password":"body-value"}}',
}).then((response) => response.text()).then(() => new Promise((resolve) => {
  const xhr = new XMLHttpRequest();
  xhr.open('GET', '/api/missing'); xhr.onloadend = resolve; xhr.send();
}));
fail();
</script><img src=/gone.png><script src=/blocked.js></script>`,
	"/quiet": "<p>Quiet",
}

type logs struct {
	Doc       string
	Cursor    int
	Navigated bool
	Counts    map[string]int
	Items     []struct {
		Kind, Level, Text, At string
		Stack                 []string
	}
}

func TestLogsOfAManagedPage(t *testing.T) {
	app := serve(t, noisyPages)
	p := managedPage(t, app.url("app", "/"))
	checkNetlog(t, p)
	checkPlog(t, p, app.url("app", "/quiet"))
}

func checkPlog(t *testing.T, p page, quietURL string) {
	t.Helper()
	plog := func(args object) logs { return decode[logs](t, p.do("plog", nil, args)) }
	for kind, want := range map[string]string{"exception": "TypeError: broken", "rejection": "Error: refused", "resource": "/gone.png", "csp": "/blocked.js"} {
		has(t, p.do("plog", nil, object{"kinds": kind, "q": want, "since": 0, "wait_ms": 20000}), `"kind":"`+kind+`"`, want)
	}
	thrown := plog(object{"kinds": []string{"exception"}}).Items[0]
	has(t, thrown.At, "/:5:")
	has(t, thrown.Stack[0], "fail (http://")
	lines := plog(object{"kinds": "console", "levels": "log, warn"})
	same(t, len(lines.Items), 2)
	has(t, lines.Items[0].Text, "first line {", "1}")
	has(t, lines.Items[0].At, "/:3:")
	same(t, lines.Items[1].Text, "mail [email]")
	same(t, plog(object{"levels": "warn", "redact": false, "text_max": 9}).Items[0].Text, "mail ada…")
	p.refuses(`kinds takes console`, "plog", nil, object{"kinds": "noise"})

	const step = "[flow:shop] s03 click → OK 340ms"
	p.run(wire.Command{Action: "flush", Trace: []string{step}})
	same(t, plog(object{"since": lines.Cursor, "doc": lines.Doc, "q": "[flow:"}).Items[0].Text, step)

	p.do("nav", nil, object{"url": quietURL})
	p.eval("console.info('next'); setTimeout(() => console.error('late'), 200)")
	next := plog(object{"since": lines.Cursor, "doc": lines.Doc, "wait_ms": 20000, "clear": true})
	if !next.Navigated || len(next.Items) != 2 || next.Items[1].Text != "late" || next.Counts["error"] != 1 {
		t.Errorf("after a navigation: %+v", next)
	}
	same(t, len(plog(nil).Items), 0)
	same(t, p.do("netlog", nil, nil), `{"total":0,"items":[]}`)
}

func checkNetlog(t *testing.T, p page) {
	t.Helper()
	p.eval("await done; 0")
	eventually(t, "both calls have ended", func() bool { return strings.Contains(p.do("netlog", nil, nil), `"status":404`) })
	list := p.do("netlog", nil, nil)
	has(t, list, `"total":2`, `"type":"fetch","method":"POST"`, `"type":"xhr"`, "api_key=[redacted]&page=2")
	has(t, p.do("netlog", nil, object{"q": "MISSING"}), `"total":1`)
	details := p.do("netlog", nil, object{"op": "get", "id": 1})
	has(t, details, `"authorization":"[redacted]"`, `"content-type":"application/json"`)
	same(t, strings.Count(details, `{\"id\":12345678901234567890,\"user\":{\"password\":\"[redacted]\"}}`), 2)
	lacks(t, list+details+p.do("netlog", nil, object{"op": "curl", "id": 1}), "key-value", "header-value", "body-value", "cookie-value")
	has(t, p.do("netlog", nil, object{"op": "get", "id": 1, "redact": false, "max": 5}), "header-value", `"body":"{\"id\"","truncated":true`)
	p.refuses("has the id 9", "netlog", nil, object{"op": "get", "id": 9})

	p.eval(`(await fetch('/api/echo?quoted', {method: 'PUT', headers: {'x-note': "it's $HOME"}, body: "@a'b $(echo c)\n\u001b\\é"})).text()`)
	line := decode[struct{ Curl string }](t, p.do("netlog", nil, object{"op": "curl", "q": "quoted"})).Curl
	lacks(t, line, "\n", "\x1b")
	words, err := exec.CommandContext(t.Context(), "bash", "-c", `curl() { printf '<%s>' "$@"; }; `+line).Output()
	must(t, err)
	has(t, string(words), "<-X><PUT>", "<-H><x-note: it's $HOME>", "<--data-raw><@a'b $(echo c)\n\x1b\\é>")

	same(t, p.do("netlog", nil, object{"op": "clear"}), `{"cleared":3}`)
	has(t, p.do("netlog", nil, nil), `"total":0`)
}
