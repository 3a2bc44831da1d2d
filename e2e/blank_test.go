package e2e

import (
	"testing"

	"github.com/flowctl/flowctl/browser"
)

// One worker runs these in turn, so each gets the tab that the one before has left.
const blankFlows = `
flow: visits
steps: [{ do: nav, url: "/_/reply?header=Content-Security-Policy:script-src 'none'" }]
---
flow: has-no-origin
fail_on: [page_error, request_failed, doubt]
steps:
  - { do: init_script, code: "localStorage.early = 'yes'" }
  - { do: clock, set: "2030-01-31T09:00:00Z" }
  - expect: { js: "origin === 'null' && !document.referrer && history.length === 1 && new Date().getFullYear() === 2030" }
  - { do: eval, code: "new Function('')()" }
  - { do: nav, url: /_/reply, expect: { js: "localStorage.early === 'yes'" } }
---
flow: leaves-something
steps: [{ do: eval, code: "window.left = window.name = 'left'" }]
---
flow: finds-nothing-left
steps: [{ expect: { js: "!window.left && !window.name" } }]
`

func TestTheBlankPageKeepsNothingOfOtherFlows(t *testing.T) {
	s := newStage(t, startSite(t), browser.Options{})
	s.mustPass(t, blankFlows, 0)
}
