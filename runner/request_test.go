package runner

import (
	"testing"

	"github.com/flowctl/flowctl/internal/wire"
)

func TestCredentialsInARequestCheckAreMasked(t *testing.T) {
	b := &fakeBrowser{answer: func(_ *fakeSession, c wire.Command) (*wire.Reply, error) {
		if c.Action != "expect" {
			return nil, nil
		}
		headers := keys{"authorization": "Bearer first-token", "cookie": "id=long-session", "x-api-key": "third-key", "x-shelf": "top-shelf"}
		return &wire.Reply{Data: data(keys{"saved": keys{"got": keys{"status": 200, "request": keys{"headers": headers}}}})}, nil
	}}
	steps := play(t, b, load(t, `
steps:
  - expect: {request: {headers: {X-CSRF-Token: wanted-token}, save_as: got}}
  - {do: log, text: "first-token long-session third-key wanted-token top-shelf"}
`), Options{}).Flows[0].Steps
	contains(t, steps[0].Params, "***")
	equal(t, steps[1].Params, `text="*** *** *** *** top-shelf"`)
}
