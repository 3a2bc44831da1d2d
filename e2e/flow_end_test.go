package e2e

import (
	"fmt"
	"testing"

	"github.com/flowctl/flowctl/browser"
	"github.com/flowctl/flowctl/runner"
	"github.com/flowctl/flowctl/schema"
)

// The first flow ends with a mock still held, once in a tab that is reset and once in a tab that is closed.
func TestHeldMocksAndPasskeysEndWithTheirFlow(t *testing.T) {
	s := startSite(t)
	stage := newStage(t, s, browser.Options{})
	for _, ending := range []string{"{ do: log, text: reset }", "{ do: tab_open }"} {
		folder := s.publish(map[string]string{"page": ""})
		flows, problems := schema.Parse("ends.yaml", fmt.Appendf(nil, `
flow: leaves
emulate: { passkeys: true }
steps:
  - { do: route, url: /_/tally, gate: never, body: mocked }
  - { do: nav, url: page }
  - do: eval
    code: |
      await navigator.credentials.create({ publicKey: {
        challenge: new Uint8Array(16), rp: { name: 'Shop' }, user: { id: new Uint8Array(1), name: 'ada', displayName: 'Ada' },
        pubKeyCredParams: [], authenticatorSelection: { residentKey: 'required' },
      } });
      fetch('/_/tally?key=%[1]s', { method: 'DELETE', keepalive: true }).catch(() => {});
    expect: { request: { url: /_/tally, count: 1 } }
  - %[2]s
---
flow: finds
emulate: { passkeys: true }
steps:
  - { do: nav, url: "/_/tally?key=%[1]s", expect: { element: body, text_is: "1" } }
  - { do: nav, url: page }
  - { do: eval, code: "navigator.credentials.get({ publicKey: { challenge: new Uint8Array(16) } }).catch(note)", expect: { text: NotAllowedError } }
`, folder, ending), schema.LoadOptions{})
		if problems.HasErrors() {
			t.Fatal(problems.Render())
		}
		for _, flow := range flows {
			result, err := runner.Run(t.Context(), stage.browser, []*schema.Flow{flow}, runner.Options{DefaultBaseURL: s.otherURL + folder})
			if err != nil {
				t.Fatal(err)
			}
			for _, step := range result.Flows[0].Steps {
				if !step.OK {
					t.Errorf("after %s: %s", ending, step.Error)
				}
			}
		}
	}
}
