package browser

import (
	"fmt"
	"testing"

	"github.com/flowctl/flowctl/runner"
)

// The worker takes the browser for a Mac's by its user agent, and names the same editing commands.
func TestMacEditingKeys(t *testing.T) {
	b := launch(t, "--user-agent=Mozilla/5.0 (Macintosh)")
	site := serve(t, html(`<textarea aria-label="Text"></textarea>`))
	for _, c := range []struct{ first, key, leaves string }{
		{"Meta+ArrowRight", "Control+ArrowLeft", "|one two"},
		{"Meta+ArrowLeft", "Control+ArrowRight", "one two|"},
		{"Meta+ArrowRight", "Control+Shift+ArrowLeft", "|"},
		{"Meta+ArrowRight", "Control+Backspace", "one tw|"},
		{"Meta+ArrowLeft", "Shift+Delete", "|ne two"},
		{"Meta+ArrowRight", "Shift+Alt+Backspace", "one |"},
		{"Meta+ArrowLeft", "Shift+Alt+Delete", "| two"},
	} {
		flow := run(t, b, runner.Options{BaseURL: site, Artifacts: t.TempDir()}, fmt.Sprintf(`
steps:
  - { do: nav, url: / }
  - { do: type, label: Text, text: one two }
  - { do: press, key: %q }
  - { do: press, key: %q }
  - { do: press, key: "|", expect: { element: textarea, value: %q } }
`, c.first, c.key, c.leaves))[0]
		if flow.Status != runner.Passed {
			t.Errorf("%s: %s", c.key, failureText(flow))
		}
	}
}
