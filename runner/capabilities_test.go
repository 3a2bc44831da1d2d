package runner

import (
	"testing"

	"github.com/flowctl/flowctl/internal/wire"
)

func TestAFlowThatNeedsWhatTheBrowserLacksNeverStarts(t *testing.T) {
	for step, want := range map[string]string{
		`{do: route, url: /x, abort: true}`:          "route needs a debugger",
		`{do: nav, url: /, wait_until: idle}`:        "wait_until: idle needs a debugger",
		`{expect: {not: {request: {url: /x}}}}`:      "expecting a request needs a debugger",
		`{do: nav, url: /, wait_until: dom}`:         "",
		`{do: tap, text: Go}`:                        "",
		`{do: route, url: /x, if: {equals: [a, b]}}`: "",
	} {
		t.Run(step, func(t *testing.T) {
			b := &fakeBrowser{answer: func(_ *fakeSession, c wire.Command) (*wire.Reply, error) {
				if c.Action != "configure" {
					return nil, nil
				}
				return &wire.Reply{Data: []byte(`{"lacks":["intercept","requests"],"missing":"a debugger"}`)}, nil
			}}
			flow := play(t, b, load(t, "steps:\n  - {do: click, text: First}\n  - "+step), Options{}).Flows[0]
			equal(t, len(b.sessions[0].all("click")) == 0, want != "")
			equal(t, flow.Status == Passed, want == "")
			if want != "" {
				contains(t, flow.Reason, ":3:", want)
			}
		})
	}
}
