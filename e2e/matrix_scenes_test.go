package e2e

import (
	"cmp"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/flowctl/flowctl/browser"
	"github.com/flowctl/flowctl/runner"
)

// A scene is one column of the matrix: a page in some state.
type scene struct {
	name, page string
	// scope is added to every locator.
	scope string
	// total is the var that equals compares. The default is 50.
	total string
	// visit opens the page, if a plain nav does not, and ready waits for what the page sets off.
	visit, ready []cell
	// held says that a document arrives only in part, or with silent not at all. Its rest is the placed order.
	held, silent bool
	// why is in the error of every check that cannot see.
	why   string
	rules []rule
	// inFirefox follows the rules there.
	inFirefox []rule
}

const (
	inFrame = "frame: iframe"

	draft = `<div id="draft"><title>Basket</title>
<div id="swatch" style="width: 40px; height: 20px; background: navy"></div>
<p id="total" style="position: fixed; top: 2000px">Total 0</p><b id="badge" hidden>Paid</b><ul><li class="hot">Tea</li>so far</ul>
<input id="buyer" readonly><input id="agree" type="checkbox"><button id="pay" disabled>Pay</button></div>`

	placed = `<script>document.getElementById('draft')?.remove()</script><title>Order placed</title>
<div id="swatch" style="width: 40px; height: 20px; background: teal"></div>
<p id="total" class="paid" lang="en">Total 50</p><b id="badge">Paid</b><ul><li class="hot">Tea<li class="cold">Milk</ul>
<input id="buyer" value="Ada" style="outline: 0"><input id="agree" type="checkbox" checked><button id="pay">Pay</button>
<script>
history.replaceState(null, '', '?placed');
window.paid = true;
alert('Thank you');
buyer.focus();
console.log('order saved');
fetch('order.json');
new WebSocket('/_/chat').onopen = ({ target }) => target.send('order placed');
Object.assign(document.createElement('a'), { href: URL.createObjectURL(new Blob(['Total 50'])), download: 'receipt.txt' }).click();
</script>`

	// The mutations go on for as long as the page is open.
	flood = `<div id="noise" hidden></div><script>
for (let i = 0; i < 1000; i++) console.log('line', i);
for (let i = 0; i < 1000; i++) reportError(new Error('fault ' + i));
for (let i = 0; i < 1000; i++) fetch(i % 10 ? 'data:,' + i : 'noise.json?' + i);
setInterval(() => { for (let i = 0; i < 100; i++) noise.replaceChildren(document.createElement('i')) }, 20);
</script>`
)

var (
	orderPlaced  = []cell{{step: `expect: { download: { name: receipt.txt }, request: { url: "**/order.json", status: 200 }, websocket: { sent: order placed } }`, want: "pass"}}
	restArrived  = cell{step: `expect: { console: order saved }`, want: "pass"}
	visitPage    = []cell{{step: `do: nav, url: page`, want: "pass"}}
	visit5xx     = []cell{{step: `do: nav, url: "page?status=500"`, want: "pass server_error"}}
	visitDropped = slices.Concat(visitPage, orderPlaced, []cell{{step: `do: nav, url: /drop`, want: "fail"}})
)

func frame(src string) string {
	return `<iframe width="360" height="260" src="` + src + `"></iframe>`
}

// heldFrame hands the page's gate on to the frame.
func heldFrame(src string) string {
	return `<script>document.write('` + frame(src+`' + location.search.replace('frame_', '') + '`) + `')</script>`
}

// gates hold documents back, each under a name. One that is never opened holds until the browser hangs up.
type gates struct{ byName sync.Map }

func (g *gates) gate(name string) chan struct{} {
	gate, _ := g.byName.LoadOrStore(name, make(chan struct{}))
	return gate.(chan struct{})
}

// startGatedSite serves a page with ?gate=NAME at once, and the rest once that gate is open: then=HTML, or the placed order.
func startGatedSite(t *testing.T, g *gates) *site {
	s := &site{}
	mux := http.NewServeMux()
	mux.HandleFunc("/drop", endpoints()["drop"])
	mux.HandleFunc("/_/chat", endpoints()["chat"])
	mux.HandleFunc("/own/", func(w http.ResponseWriter, r *http.Request) {
		s.serveOwn(w, r)
		if !r.URL.Query().Has("gate") {
			return
		}
		if path.Base(r.URL.Path) != "unanswered" {
			_ = http.NewResponseController(w).Flush()
		}
		select {
		case <-g.gate(r.URL.Query().Get("gate")):
			_, _ = io.WriteString(w, cmp.Or(r.URL.Query().Get("then"), placed))
		case <-r.Context().Done():
		}
	})
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	s.url, s.otherURL = server.URL, strings.Replace(server.URL, "127.0.0.1", "localhost", 1)
	return s
}

// open returns the steps that set the scene. In a held scene the last one opens the named gate, if there is a name.
func (sc scene) open(gate string) []cell {
	if !sc.held {
		if sc.visit == nil {
			return slices.Concat(visitPage, sc.ready)
		}
		return slices.Concat(sc.visit, sc.ready)
	}
	query, arrived := "gate", `element: { selector: "#pay"@ }`
	if sc.scope == inFrame {
		query = "frame_gate"
	}
	if sc.silent {
		arrived = "selector: iframe"
	}
	return []cell{
		{step: fmt.Sprintf(`do: nav, url: "page?%s=%s", wait_until: commit`, query, gate), want: "pass"},
		{step: "expect: { " + sc.scoped(arrived) + " }", want: "pass", opens: gate},
	}
}

func (sc scene) scoped(check string) string {
	if sc.scope == "" {
		return strings.ReplaceAll(check, "@", "")
	}
	return strings.ReplaceAll(check, "@", ", "+sc.scope)
}

func (sc scene) cells() []cell {
	cells, verdicts := sc.open(""), sc.verdicts()
	var afterRelease []cell
	for _, c := range checks {
		v := verdicts[c.name]
		for i, step := range fourWays(sc.scoped(c.yaml)) {
			if v[i] == "" {
				continue
			}
			next := cell{step: step, want: v[i]}
			if v[i] == "fail" || v[i] == "error" {
				next.step += ", max_wait_ms: 0"
			}
			if v == unseen {
				next.why = sc.why
			}
			if sc.held && next.isCondition() && v != holds {
				// An if uses the held document up, so each has its own. Chromium may crash if it is left as its alert opens.
				afterRelease = slices.Concat(afterRelease, sc.open(sc.gateName(len(afterRelease))), []cell{next, restArrived})
			} else {
				cells = append(cells, next)
			}
		}
	}
	return append(cells, afterRelease...)
}

func (sc scene) gateName(n int) string {
	return strings.ReplaceAll(sc.name, " ", "-") + strconv.Itoa(n)
}

func (sc scene) play(t *testing.T, s stage, folder string, g *gates, cells []cell) {
	t.Helper()
	// An if gives no sign that it has begun to wait. The head start lets one that does not wait go wrong;
	// one that does wait ends the same way whenever the gate opens.
	const headStart = 30 * time.Millisecond
	ended := 0
	s.options.OnStepEnd = func(runner.StepResult) {
		if name := cells[ended].opens; name != "" {
			time.AfterFunc(headStart, func() { close(g.gate(name)) })
		}
		ended++
	}
	s.options.Vars = map[string]any{"total": cmp.Or(sc.total, "50")}
	files := map[string]string{"page": sc.page, "placed": placed, "draft": draft, "unanswered": "", "order.json": "{}", "noise.json": "{}"}
	for i, step := range runCells(t, &s, folder, files, cells) {
		c := cells[i]
		if got := c.outcome(step); got != c.want || !strings.Contains(step.Error, c.why) {
			t.Errorf("{ %s }\ngot %q, want %q %s\n%s", c.step, got, c.want, c.why, step.Error)
		}
	}
}

func TestMatrix(t *testing.T) {
	g, folder := &gates{}, t.TempDir()
	s := *newStage(t, startGatedSite(t, g), browser.Options{})
	s.options.Axe = "../node_modules/axe-core"

	recorder := s
	recorder.options.UpdateSnapshots = true
	scene{page: placed}.play(t, recorder, folder, g, slices.Concat(visitPage, orderPlaced, []cell{
		{step: `expect: { screenshot: page }`, want: "pass wrote the baseline"},
		{step: `expect: { screenshot: swatch, element: "#swatch" }`, want: "pass wrote the baseline"},
	}))

	// Held scenes mostly wait, so they do not take turns with the others.
	var playing sync.WaitGroup
	turns := make(chan struct{}, 2)
	for _, sc := range scenes {
		if s.browser.Engine() == "firefox" {
			sc.rules = with(sc.rules, sc.inFirefox...)
		}
		playing.Go(func() {
			if !sc.held {
				turns <- struct{}{}
				defer func() { <-turns }()
			}
			t.Run(sc.name, func(t *testing.T) { sc.play(t, s, folder, g, sc.cells()) })
		})
	}
	playing.Wait()

	t.Run("frame that arrives during the wait", func(t *testing.T) {
		rest := url.QueryEscape(`<iframe srcdoc="<b>Paid</b>"></iframe>`)
		scene{page: draft}.play(t, s, folder, g, []cell{
			{step: `do: nav, url: "page?gate=late&then=` + rest + `", wait_until: commit`, want: "pass"},
			{step: `expect: { element: "#pay" }`, want: "pass", opens: "late"},
			{step: `expect: { element: { selector: b, frame: iframe }, count: 0 }, max_wait_ms: 400`, want: "fail"},
		})
	})
}
