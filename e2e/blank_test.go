package e2e

import (
	"testing"

	"github.com/flowctl/flowctl/browser"
	"github.com/flowctl/flowctl/runner"
	"github.com/flowctl/flowctl/schema"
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
	flows, problems := schema.Parse("blank.yaml", []byte(blankFlows), schema.LoadOptions{})
	if problems.HasErrors() {
		t.Fatal(problems.Render())
	}
	result, err := runner.Run(t.Context(), s.browser, flows, runner.Options{BaseURL: s.site.url})
	if err != nil {
		t.Fatal(err)
	}
	for _, flow := range result.Flows {
		if !flow.OK {
			t.Errorf("%s: %s %+v", flow.Flow, flow.Reason, flow.Steps)
		}
	}
}
