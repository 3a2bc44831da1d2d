package demo_test

import (
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"github.com/flowctl/flowctl/browser"
	"github.com/flowctl/flowctl/examples/demo"
	"github.com/flowctl/flowctl/reporters"
	"github.com/flowctl/flowctl/runner"
	"github.com/flowctl/flowctl/schema"
)

// addProduct passes on the sound app.
const addProduct = `
flow: add-product
steps:
  - { do: http, method: POST, url: /api/session, json: { email: ada@example.com, password: correct-horse } }
  - { do: nav, url: /products/new }
  - { id: name, do: type, label: Name, text: Rooibos }
  - { id: sku, do: type, label: SKU, text: TEA-900 }
  - { id: category, do: select, label: Category, value: Tea }
  - { id: save, do: click, role: button, name: Save product }
  - { id: saved, expect: { text: Added Rooibos. } }
`

// A breakage wraps the app.
type breakage func(app http.Handler) http.Handler

// edit replaces text in what the app serves at a path.
func edit(path, old, replacement string) breakage {
	return func(app http.Handler) http.Handler {
		return answer("GET "+path, func(w http.ResponseWriter, r *http.Request) {
			original := httptest.NewRecorder()
			app.ServeHTTP(original, r)
			maps.Copy(w.Header(), original.Header())
			w.Header().Del("Content-Length")
			w.Header().Del("Content-Security-Policy")
			_, _ = io.WriteString(w, strings.Replace(original.Body.String(), old, replacement, 1))
		})(app)
	}
}

// answer replaces one of the app's routes.
func answer(pattern string, handler http.HandlerFunc) breakage {
	return func(app http.Handler) http.Handler {
		mux := http.NewServeMux()
		mux.Handle("/", app)
		mux.Handle(pattern, handler)
		return mux
	}
}

func status(code int) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(code) }
}

func inForm(html string) breakage { return edit("/products/new", "</main>", "</main>"+html) }

func inFrame(app http.Handler) http.Handler {
	return answer("GET /products/new", func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Query().Has("embedded") {
			app.ServeHTTP(w, r)
			return
		}
		_, _ = io.WriteString(w, `<!doctype html><title>Portal</title><iframe title="Product form" src="?embedded" width="900" height="650"></iframe>`)
	})(app)
}

func neverAnswer(_ http.ResponseWriter, r *http.Request) {
	_, _ = io.Copy(io.Discard, r.Body)
	<-r.Context().Done()
}

var breakages = []struct {
	name     string
	breakage breakage
	// step fails, and the console then matches each of says and none of omits.
	step        string
	says, omits []string
}{
	{
		"renamed button", edit("/products/new", "Save product", "Create product"), "save",
		[]string{`nothing matches { role: button, name: "Save product" }`, `near miss: { role: button, name: "Create product" } is <button`},
		[]string{`Sign out`, `heading`, `note:`},
	},
	{
		"overlay", inForm(`<div role="dialog" style="position:fixed;inset:0;background:#0008">We use cookies <button>Accept</button></div>`), "save",
		[]string{`"Save product" is covered by <div role="dialog"> "We use cookies Accept"`}, []string{`near miss`},
	},
	{
		"failing API", answer("POST /api/products", status(http.StatusInternalServerError)), "saved",
		[]string{`request: \S+/api/products answered 500`, `note: the page shows the alert "The server could not answer."`}, []string{`changed nothing`},
	},
	{
		"script error", edit("/assets/new-product.js", "const values =", "form.draft.clear(); const values ="), "saved",
		[]string{`console: uncaught TypeError: .*'clear'.* \(\S+/assets/new-product.js:22:\d+\)`}, nil,
	},
	{
		"slow reply", answer("POST /api/products", neverAnswer), "saved",
		[]string{`request: POST \S+/api/products has not been answered after \d+ ms`}, []string{`alert`, `console:`},
	},
	{
		"moved into a frame", inFrame, "name",
		[]string{`it is inside a frame .*; add frame: { title: "Product form" }`}, []string{`near miss`},
	},
	{
		"dead button", edit("/products/new", `<button class="primary">`, `<button class="primary" type="button">`), "saved",
		[]string{`note: the click on <button class="primary" type="button"> "Save product" changed nothing in the page`}, []string{`did not stay`},
	},
	{
		"field wiped by a late render", inForm(`<script>category.onchange = () => { document.getElementById("name").value = "" }</script>`), "saved",
		[]string{`note: the text typed into the field "Name" did not stay: the page emptied it`, `the field "Name" is invalid: "Enter a name."`},
		[]string{`"SKU"`},
	},
	{
		"lost session", answer("POST /api/session", status(http.StatusNoContent)), "name",
		[]string{`nothing matches { label: "Name" }`, `page: \S+/login "Sign in · Stockroom", after a redirect`}, nil,
	},
	{
		"missing script", answer("GET /assets/new-product.js", status(http.StatusNotFound)), "saved",
		[]string{`request: \S+/assets/new-product.js answered 404`}, nil,
	},
	{
		"disabled button", edit("/products/new", `<button class="primary">`, `<button class="primary" disabled>`), "save",
		[]string{`"Save product" is disabled`}, []string{`near miss`},
	},
	{
		"reworded notice", edit("/assets/new-product.js", "`Added ${product.name}.`", "`${product.name} was added.`"), "saved",
		[]string{`near miss: { text: "Rooibos was added." } is <p id="notice" role="status">`}, []string{`note:`},
	},
}

func TestTheConsoleNamesWhatBroke(t *testing.T) {
	chrome := launch(t)
	t.Run("nothing", func(t *testing.T) {
		if result := play(t, chrome, demo.Handler(), addProduct); !result.OK {
			t.Fatal(console(t, result))
		}
	})
	for _, c := range breakages {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			flow := strings.Replace(addProduct, "id: "+c.step+",", "id: "+c.step+", "+shortWait(c.step)+",", 1)
			result := play(t, chrome, c.breakage(demo.Handler()), flow)
			output := console(t, result)
			t.Log(output)
			if last := lastStep(result); last.OK || last.ID != c.step {
				t.Fatalf("step %s was to fail", c.step)
			}
			for _, pattern := range c.says {
				if !regexp.MustCompile(pattern).MatchString(output) {
					t.Errorf("the console does not say %s", pattern)
				}
			}
			for _, pattern := range c.omits {
				if regexp.MustCompile(pattern).MatchString(output) {
					t.Errorf("the console says %s", pattern)
				}
			}
		})
	}
}

// shortWait leaves an expectation time for the app's reply on a busy machine.
func shortWait(step string) string {
	if step == "saved" {
		return "max_wait_ms: 1500"
	}
	return "auto_wait_ms: 300"
}

func launch(t *testing.T) *browser.Browser {
	t.Helper()
	if testing.Short() {
		t.Skip("needs a browser")
	}
	chrome, err := browser.Launch(t.Context(), browser.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = chrome.Close() })
	return chrome
}

func play(t *testing.T, chrome *browser.Browser, app http.Handler, source string) *runner.Result {
	t.Helper()
	return playWith(t, chrome, app, source, runner.Options{})
}

func playWith(t *testing.T, chrome *browser.Browser, app http.Handler, source string, options runner.Options) *runner.Result {
	t.Helper()
	server := httptest.NewServer(app)
	defer server.Close()
	defer server.CloseClientConnections()
	flows, problems := schema.Parse("flow.yaml", []byte(source), schema.LoadOptions{})
	if problems.HasErrors() {
		t.Fatal(problems)
	}
	options.BaseURL = server.URL
	result, err := runner.Run(t.Context(), chrome, flows, options)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func lastStep(result *runner.Result) runner.StepResult {
	steps := result.Flows[0].Steps
	if len(steps) == 0 {
		return runner.StepResult{}
	}
	return steps[len(steps)-1]
}

func console(t *testing.T, result *runner.Result) string {
	t.Helper()
	var output strings.Builder
	if err := reporters.NewConsole(&output, reporters.ConsoleOptions{}).Finish(result); err != nil {
		t.Fatal(err)
	}
	return output.String()
}
