package e2e

import (
	"testing"

	"github.com/flowctl/flowctl/browser"
	"github.com/flowctl/flowctl/runner"
	"github.com/flowctl/flowctl/schema"
)

// The long rows keep asking while the contexts of others end.
const challengedFlows = `
flow: short
data: [{ n: 1 }, { n: 2 }]
steps: [{ do: nav, url: /_/reply }]
---
flow: long
data: [{ n: 1 }, { n: 2 }, { n: 3 }, { n: 4 }, { n: 5 }, { n: 6 }]
steps:
  - { do: nav, url: /_/reply }
  - { expect: { js: "(await fetch('/_/private')).status === 401" }, hold_ms: 400 }
`

func TestAChallengeIsRefusedAfterAnotherContextHasEnded(t *testing.T) {
	s := newStage(t, startSite(t), browser.Options{Isolation: browser.IsolateByContext})
	flows, problems := schema.Parse("challenged.yaml", []byte(challengedFlows), schema.LoadOptions{})
	if problems.HasErrors() {
		t.Fatal(problems.Render())
	}
	result, err := runner.Run(t.Context(), s.browser, flows, runner.Options{BaseURL: s.site.url, Workers: 3})
	if err != nil {
		t.Fatal(err)
	}
	for _, flow := range result.Flows {
		if !flow.OK {
			t.Errorf("%s: %s %+v", flow.Flow, flow.Reason, flow)
		}
	}
}
