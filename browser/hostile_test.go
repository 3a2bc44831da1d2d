package browser

import (
	"flag"
	"fmt"
	"net/http"
	"regexp"
	"testing"

	"github.com/flowctl/flowctl/runner"
)

var floodMB = flag.Int("flood-mb", 5, "how much a page writes to its console")

const longestFailure = 8000

func TestHostilePagesFailPlainly(t *testing.T) {
	site := http.NewServeMux()
	site.Handle("/calm", html("<p>Calm</p>"))
	site.Handle("/frozen", html(`<button onclick="setTimeout(() => { for (;;); })">Go</button>`))
	site.Handle("/dialogs", html(`<button onclick="for (;;) alert('again')">Go</button>`))
	site.Handle("/flood", html(fmt.Sprintf(`<button onclick="for (let i = 0; i < %d; i++) console.error(i + 'x'.repeat(50000))">Go</button>`, *floodMB*20)))
	site.Handle("/reloads", html(`<script>location.reload()</script>`))
	site.Handle("/redirects", http.RedirectHandler("/redirects", http.StatusFound))
	site.HandleFunc("/silent", func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	site.HandleFunc("/endless", func(w http.ResponseWriter, r *http.Request) {
		html(fmt.Sprintf("<p>%2000s</p>", "Beginning"))(w, r)
		_ = http.NewResponseController(w).Flush()
		<-r.Context().Done()
	})
	b, options := launch(t), runner.Options{BaseURL: serve(t, site)}

	click := ", { do: click, text: Go, expect: { text: Done }, max_wait_ms: 200 }"
	for _, hostile := range []struct{ page, rest, cause string }{
		{"frozen", " }" + click, "not responding"},
		{"dialogs", " }" + click, "dialogs without end"},
		{"flood", " }" + click, "text did not hold"},
		{"redirects", " }", "redirects without end"},
		{"reloads", ", max_wait_ms: 1000 }", "keeps navigating|did not (answer|finish)"},
		{"silent", ", max_wait_ms: 500 }", "did not answer within 500 ms"},
		{"endless", ", max_wait_ms: 2000 }", "did not finish loading"},
	} {
		t.Run(hostile.page, func(t *testing.T) {
			t.Parallel()
			flows := run(t, b, options,
				"steps: [{ do: nav, url: /"+hostile.page+hostile.rest+"]",
				"steps: [{ do: nav, url: /calm, expect: { text: Calm } }]")
			text := failureText(flows[0])
			if flows[0].OK || len(text) > longestFailure || !regexp.MustCompile(hostile.cause).MatchString(text) {
				t.Errorf("the flow is %s, and its %d bytes of error should say %q:\n%.2000s", flows[0].Status, len(text), hostile.cause, text)
			}
			if !flows[1].OK {
				t.Errorf("the next flow failed:\n%s", failureText(flows[1]))
			}
		})
	}
}
