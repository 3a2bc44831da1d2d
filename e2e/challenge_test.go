package e2e

import (
	"testing"

	"github.com/flowctl/flowctl/browser"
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
	s.mustPass(t, challengedFlows, 3)
}
