package reporters_test

import (
	"bytes"
	"compress/gzip"
	"flag"
	"fmt"
	"image"
	"image/png"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/flowctl/flowctl/internal/results"
	"github.com/flowctl/flowctl/reporters"
	"github.com/flowctl/flowctl/runner"
)

var tracedResult = flag.String("traced", "", "the JSON result of a run with --trace on, whose last snapshots are compared with its pictures")

// otherSite returns the address of a second site, whose frames run in another process.
func otherSite(t *testing.T, handler http.HandlerFunc) string {
	t.Helper()
	site := httptest.NewServer(handler)
	t.Cleanup(site.Close)
	return strings.Replace(site.URL, "127.0.0.1", "localhost", 1)
}

func livelyPages(t *testing.T) map[string]string {
	t.Helper()
	other := otherSite(t, func(w http.ResponseWriter, _ *http.Request) {
		w.Write([]byte(`<!doctype html><body style="background: yellow"><button onclick="document.body.style.background = 'brown'">Far</button>`))
	})
	read := func(name string) string {
		content, err := os.ReadFile("testdata/lively/" + name)
		if err != nil {
			t.Fatal(err)
		}
		return strings.ReplaceAll(string(content), "{{other}}", other)
	}
	return map[string]string{
		"/": read("index.html"), "/linked.css": read("linked.css"), "/imported.css": ".imported { background: wheat }",
		"/dot.svg": `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1" fill="red"/></svg>`,
	}
}

func decode(t *testing.T, picture *runner.Picture) image.Image {
	t.Helper()
	content, err := picture.PNG()
	if err != nil {
		t.Fatal(err)
	}
	decoded, err := png.Decode(bytes.NewReader(content))
	if err != nil {
		t.Fatal(err)
	}
	return decoded
}

// unlikeness returns the percentage of pixels that differ by more than a JPEG's noise.
func unlikeness(a, b image.Image) float64 {
	const noise = 0x5000
	differing := 0
	for y := range a.Bounds().Dy() {
		for x := range a.Bounds().Dx() {
			ar, ag, ab, _ := a.At(x, y).RGBA()
			br, bg, bb, _ := b.At(x, y).RGBA()
			if max(ar, br)-min(ar, br) > noise || max(ag, bg)-min(ag, bg) > noise || max(ab, bb)-min(ab, bb) > noise {
				differing++
			}
		}
	}
	return 100 * float64(differing) / float64(a.Bounds().Dx()*a.Bounds().Dy())
}

// snapshotOf returns a picture of what the report shows as the page after a step.
func snapshotOf(t *testing.T, flow runner.FlowResult, index int) *runner.Picture {
	t.Helper()
	report := render(t, "report.html", &runner.Result{Flows: []runner.FlowResult{flow}})
	shown := play(t, map[string]string{"/": report}, fmt.Sprintf(`
emulate: { viewport: { width: 1600, height: 1000 }, color_scheme: dark }
steps:
  - { do: nav, url: / }
  - { do: click, selector: .steps > button, nth: %d }
  - { do: click, role: button, name: After }
  - { do: click, role: button, name: Enlarge, expect: { element: ".snapshot:not([aria-busy])" } }
  - { do: eval, code: "document.querySelector('.marks').remove()" }
  - { do: screenshot, selector: .stage }
`, index), runner.Options{})
	if !shown.OK {
		t.Fatal(render(t, "console.txt", shown))
	}
	return shown.Flows[0].Steps[5].Picture
}

func compare(t *testing.T, name string, page, snapshot *runner.Picture, limit float64) {
	t.Helper()
	differing := unlikeness(decode(t, page), decode(t, snapshot))
	t.Logf("%s: %.3f%% of the pixels differ", name, differing)
	if differing <= limit {
		return
	}
	t.Errorf("%s differs in more than %v%%; with -artifacts, both pictures are kept", name, limit)
	for kind, picture := range map[string]*runner.Picture{"page": page, "snapshot": snapshot} {
		content, _ := picture.PNG()
		_ = os.WriteFile(fmt.Sprintf("%s/%s-%s.png", t.ArtifactDir(), strings.ReplaceAll(name, "/", "-"), kind), content, 0o600)
	}
}

func TestASnapshotLooksLikeItsPage(t *testing.T) {
	result := play(t, livelyPages(t), `
steps:
  - { do: nav, url: /, expect: { element: "#blob" } }
  - { do: screenshot }
  - { do: click, frame: "iframe[src]", text: Far }
  - { do: select, label: Size, value: XXL }
  - { do: type, label: Note, text: New words }
  - { do: type, label: Name, text: Ada Lovelace }
  - { do: click, text: Grow }
  - { do: check, label: Gift }
  - { do: hover, text: Menu }
  - { do: screenshot }
  - { do: press, text: Ask, key: Enter }
  - { do: screenshot }
`, runner.Options{Trace: "on"})
	if !result.OK {
		t.Fatal(render(t, "console.txt", result))
	}
	// Through JSON, as the report of several shards is.
	result, err := reporters.ReadJSON(strings.NewReader(render(t, "result.json", result)), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	for i, step := range result.Flows[0].Steps {
		if step.Picture != nil {
			compare(t, step.ID, step.Picture, snapshotOf(t, result.Flows[0], i), 0.05)
		}
	}
}

// make likeness gives it component libraries and Gitea.
func TestTheSnapshotsOfAResultLookLikeItsPictures(t *testing.T) {
	result := play(t, paintShop, "steps: [{ do: nav, url: / }, { do: click, text: Red }]", runner.Options{Trace: "on"})
	if *tracedResult != "" {
		content, err := os.ReadFile(*tracedResult)
		if err == nil {
			result, err = reporters.ReadJSON(bytes.NewReader(content), t.TempDir())
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	compared := 0
	for _, test := range results.Flatten(result.Flows...) {
		flow, index := runner.FlowResult{Flow: test.Flow.Flow, OK: true, Status: runner.Passed, Steps: test.Steps}, 0
		for _, step := range results.Walk(test.Steps) {
			if step.Trace != nil && step.Trace.Picture != nil && step.Trace.DOM != nil {
				compared++
				compare(t, results.Title(test.Name()), step.Trace.Picture, snapshotOf(t, flow, index), 0.5)
			}
			index++
		}
	}
	if compared == 0 {
		t.Error("no step has both a picture and a snapshot")
	}
}

func TestLocatorsArePickedAndTriedInASnapshot(t *testing.T) {
	result := play(t, livelyPages(t), `
steps:
  - { do: nav, url: / }
  - { do: click, text: Ask }
  - { do: click, text: Absent, auto_wait_ms: 0 }
`, runner.Options{Trace: "on"})
	useReport(t, result, `
  - { do: click, selector: .steps > button, nth: 1, expect: [{ element: { role: img, name: The target } }, { element: { role: img, name: The pointer } }] }
  - expect: { element: { frame: iframe, role: dialog }, visible: false }
  - { do: type, label: Locator, exact: true, text: "role: button", expect: { element: { role: status, name: Matches }, text_is: "4 matches: ambiguous" } }
  - expect: { element: .marks .match, count: 4 }
  - { do: type, label: Locator, exact: true, text: "{ text: Far, frame: 'iframe:first-of-type' }", expect: { element: { role: status, name: Matches }, text_is: 1 match } }
  - { do: type, label: Locator, exact: true, text: "{ rol: button }", expect: { element: { role: status, name: Matches }, text_is: rol is no key of a locator } }
  - { do: type, label: Locator, exact: true, text: "text: Absent", expect: { element: { role: status, name: Matches }, text_is: No match } }
  - { do: click, role: button, name: Enlarge }
  - { do: hover, frame: iframe, text: Inside, expect: { element: { role: tooltip }, text_is: '{ role: button, name: "Inside" }' } }
  - { do: click, frame: iframe, label: Gift, expect: [{ element: { label: Locator, exact: true }, value: '{ label: "Gift" }' }, { element: { frame: iframe, label: Gift }, checked: false }] }
  - { do: click, role: button, name: After, expect: { element: { frame: iframe, role: dialog }, text_is: "Sure?" } }
`)
}

func TestAHostilePageIsInertInItsSnapshot(t *testing.T) {
	var requests atomic.Int64
	spy := otherSite(t, func(w http.ResponseWriter, _ *http.Request) {
		requests.Add(1)
		w.WriteHeader(http.StatusNotFound)
	})
	page := strings.ReplaceAll(`<!doctype html><base href="SPY/"><meta http-equiv="refresh" content="900;url=SPY/refresh">
		<link rel="stylesheet" href="sheet"><link rel="preload" as="image" href="preload"><link rel="prefetch" href="prefetch"><link rel="icon" href="icon">
		<style>@import "import"; @font-face { font-family: f; src: url(font) } h1 { font-family: f; background: url('css'); cursor: url(cursor), auto }
		p { background: image-set("set" 1x) } a { background: u\72l(escaped) }</style>
		<h1 onmouseover="RAN" style="border-image: url(style) 1">Hostile</h1><p>Text</p><script>RAN</script><script src="script"></script>
		<img src="img" srcset="srcset 2x" onerror="RAN"><picture><source srcset="source"><img></picture><table background="table"><td>Cell</table>
		<video poster="poster" src="video" autoplay><track src="track" default></video><audio src="audio"></audio><input type="image" src="input">
		<object data="object"></object><embed src="embed"><iframe src="frame"></iframe><iframe srcdoc="<img src=inner onerror='RAN'>"></iframe>
		<svg onload="RAN"><script>RAN</script><image href="image"/><use href="use#a"/><a href="svg"><set attributeName="href" to="javascript:RAN"/></a></svg>
		<a href="link" ping="ping" target="_top">Link</a> <a href="javascript:RAN">Code</a><form action="form"><button autofocus onfocus="RAN">Send</button></form>
		<noscript><img src="noscript"></noscript>`, "RAN", "void(top.ran=1)")
	result := play(t, map[string]string{"/": strings.ReplaceAll(page, "SPY", spy)}, "steps: [{ do: nav, url: /, wait_until: idle }]", runner.Options{Trace: "on"})
	if before := requests.Swap(0); before < 10 {
		t.Fatalf("the page itself made only %d requests", before)
	}
	used := play(t, map[string]string{"/": render(t, "report.html", result)}, `
steps:
  - { do: nav, url: / }
  - { do: click, role: button, name: Enlarge, expect: { element: ".snapshot:not([aria-busy])" } }
  - { do: hover, frame: .screen iframe, text: Hostile }
  - { do: click, frame: .screen iframe, text: Link }
  - { do: click, frame: .screen iframe, text: Code }
  - { do: click, frame: .screen iframe, text: Send }
  - { expect: [{ js: "!window.ran" }, { element: { frame: .screen iframe, text: Hostile } }], hold_ms: 300 }
`, runner.Options{})
	if !used.OK || requests.Load() > 0 {
		t.Errorf("%d requests\n%s", requests.Load(), render(t, "console.txt", used))
	}
}

// unpacked returns all that a result's traces hold in blobs.
func unpacked(t *testing.T, steps []runner.StepResult) string {
	t.Helper()
	var all strings.Builder
	for _, step := range results.Walk(steps) {
		if step.Trace == nil {
			continue
		}
		blobs := []*runner.Blob{step.Trace.DOM}
		for _, resource := range step.Trace.Resources {
			blobs = append(blobs, resource.Content)
		}
		for _, blob := range blobs {
			if blob == nil {
				continue
			}
			packed, _ := blob.Gzip()
			reader, err := gzip.NewReader(bytes.NewReader(packed))
			if err == nil {
				_, err = io.Copy(&all, reader)
			}
			if err != nil {
				t.Fatal(err)
			}
		}
	}
	return all.String()
}

func TestATypedSecretIsInNoSnapshotOrBody(t *testing.T) {
	result := play(t, map[string]string{"/ok": "fine", "/": `<meta name="csrf" content="weasel"><input type="hidden" value="weasel"><script>const token = 'weasel'</script>
		<input type="password" aria-label="Key" oninput="setAttribute('value', value); echo.title = echo.textContent = value; type = 'text'">
		<input aria-label="Card" oninput="value = [...value].join('~')"><input aria-label="Pin" oninput="pin.textContent = 'Pin ' + value">
		<input aria-label="City"><p id="echo"></p><p id="pin"></p><input type="password" value="weasel">
		<button onclick="fetch('/ok', { method: 'POST', headers: { Authorization: 'Bearer weasel' }, body: JSON.stringify({ said: echo.title, note: pin.textContent, token }) }).then((reply) => reply.text()).then((text) => (textContent = text))">Send</button>`,
	}, `
steps:
  - { do: nav, url: / }
  - { do: type, label: Key, text: "marmot & <one>" }
  - { do: type, label: Card, text: stoat, secret: true }
  - { do: type, label: Pin, text: Qz, secret: true }
  - { do: type, label: City, text: Oslo }
  - { do: click, text: Send, expect: { text: fine } }
  - { do: http, url: /ok, method: POST, json: { password: ferret, city: Bergen }, save_as: reply }
`, runner.Options{Trace: "on"})
	steps := result.Flows[0].Steps
	if !result.OK || !strings.Contains(unpacked(t, steps), "Oslo") {
		t.Fatal(render(t, "console.txt", result))
	}
	sent, call := steps[5].Trace.Requests[0], steps[6].Trace.Requests[0]
	kept := fmt.Sprint(unpacked(t, steps), *sent.Sent, *sent.Received, *call.Sent, *call.Received, steps[6].Trace.Saved)
	for _, secret := range []string{"marmot", "weasel", "s~t~o", "Qz", "ferret"} {
		if before, _, found := strings.Cut(kept, secret); found {
			t.Errorf("the trace has %s after %s", secret, before[max(len(before)-80, 0):])
		}
	}
	if !strings.Contains(sent.Sent.Body, `"said"`) || sent.Received.Body != "fine" || !strings.Contains(call.Sent.Body, "Bergen") || !strings.Contains(steps[6].Trace.Saved["reply"], "fine") {
		t.Errorf("the bodies are missing from %s", kept[len(kept)-900:])
	}
}

func TestWhatHasNotChangedIsStoredOnce(t *testing.T) {
	pages := map[string]string{
		"/":      `<link rel="stylesheet" href="/a.css"><button onclick="textContent += '!'">Add</button><ul>` + strings.Repeat("<li><b>Unchanged</b> tea</li>", 50) + "</ul>",
		"/a.css": "b { color: teal }",
	}
	const steps = "\nsteps: [{ do: nav, url: / }, { do: click, text: Add }, { do: reload }, { for_each: [1, 2, 3, 4, 5, 6, 7, 8], steps: [{ do: click, text: Add }] }]\n"
	result := play(t, pages, "flow: a"+steps+"---\nflow: b"+steps, runner.Options{Trace: "on"})
	if n := strings.Count(unpacked(t, result.Flows[0].Steps), "Unchanged"); n != 1 {
		t.Errorf("the list is stored %d times", n)
	}
	sheet, _ := result.Flows[1].Steps[0].Trace.Resources[0].Content.MarshalText()
	for _, format := range []string{"result.json", "report.html"} {
		if n := strings.Count(render(t, format, result), string(sheet)); n != 1 {
			t.Errorf("%s has the style sheet %d times", format, n)
		}
	}
	// The passes that a report leaves out take no part with them.
	useReport(t, result, `
  - expect: { element: { frame: iframe, role: button }, text_is: Add!!!!!!! }
  - { do: click, role: button, name: After, expect: { element: { frame: iframe, role: button }, text_is: Add!!!!!!!! } }
`)
}
