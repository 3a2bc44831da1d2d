package browser

import (
	"testing"

	"github.com/flowctl/flowctl/runner"
)

func TestAFlowFindsTheClipboardEmpty(t *testing.T) {
	flow := `steps:
  - { do: nav, url: / }
  - { do: clipboard, save_as: found, expect: { equals: ["${vars.found}", ""] } }
  - { do: clipboard, text: left behind }
  - { do: clipboard, save_as: kept, expect: { equals: ["${vars.kept}", left behind] } }`
	for _, result := range run(t, launch(t), runner.Options{BaseURL: serve(t, html("<p>Here</p>")), Workers: 2}, flow, flow) {
		if !result.OK {
			t.Error(failureText(result))
		}
	}
}
