package browser

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/flowctl/flowctl/runner"
)

func TestEvidenceIsTrueOrLeftOut(t *testing.T) {
	site := http.NewServeMux()
	site.Handle("/{$}", html(`<label>Email</label><input><label>Email digest <input type="checkbox"></label><script>
		fetch('/held');
		for (const script of ['real.js', 'mocked.js']) new SharedWorker(script).port.onmessage = () => (document.title += '+');
	</script>`))
	site.HandleFunc("/held", func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	const worker = "onconnect = ({ ports }) => ports[0].postMessage(0)"
	site.HandleFunc("/real.js", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/javascript")
		_, _ = fmt.Fprint(w, worker)
	})
	flows := run(t, launch(t), runner.Options{BaseURL: serve(t, site), Artifacts: t.TempDir()}, `
flow: evidence
steps:
  - { do: route, url: /mocked.js, headers: { content-type: text/javascript }, body: "`+worker+`" }
  - { do: nav, url: /, expect: { title: ++ } }
  - { do: type, label: Email, exact: true, text: a, auto_wait_ms: 100 }
`)
	step, err := json.Marshal(flows[0].Steps[2])
	if err != nil {
		t.Fatal(err)
	}
	for text, wanted := range map[string]bool{"labels no field": true, "/held has not": true, ".js has not": false, `label: \"Email digest`: false} {
		if strings.Contains(string(step), text) != wanted {
			t.Errorf("%q: want %v in %s", text, wanted, step)
		}
	}
}
