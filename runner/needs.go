package runner

import (
	"slices"

	"github.com/flowctl/flowctl/schema"
)

var allFaults = []string{"console_error", "http_5xx", "page_error", "request_failed"}

// clipboardLock keeps apart the flows that use the clipboard, which all the tabs of a browser share.
const clipboardLock = "clipboard"

// needs is what must be known of a flow and its subflows before it starts.
type needs struct {
	// steps is those that will run, for the capabilities that they need.
	steps []*schema.Step
	locks []string
	// faults, requests and console say what a session has to watch.
	faults            []string
	requests, console bool
	// logs is set if a step reads the logs of requests or the console.
	logs bool
}

// needsOf asks for too much rather than too little where only the run can tell.
func needsOf(flow *schema.Flow) needs {
	placeholder := func(string) (any, bool) { return "1", true }
	n := needs{steps: slices.Concat(flow.Steps, flow.Teardown)}
	for _, f := range flow.WithSubflows() {
		for _, name := range f.Locks {
			n.locks = append(n.locks, "lock "+name)
		}
		settings, err := f.Settings(placeholder)
		if err != nil {
			settings.FailOn = allFaults
		}
		n.faults = append(n.faults, faultKinds(settings.FailOn)...)
		for _, step := range f.AllSteps() {
			if step.Do == "clipboard" {
				n.locks = append(n.locks, clipboardLock)
			}
			// A shared worker that starts unwatched is out of a later route's reach.
			n.requests = n.requests || step.Do == "route"
			n.logs = n.logs || step.Do == "netlog" || step.Do == "plog"
			for _, checksOf := range []func(schema.Lookup) ([]map[string]any, error){step.Expect, step.If, step.While} {
				checks, err := checksOf(placeholder)
				n.requests = n.requests || err != nil || usesKey(checks, "request") || usesKey(checks, "websocket")
				n.console = n.console || err != nil || usesKey(checks, "console")
			}
		}
	}
	slices.Sort(n.faults)
	n.faults = slices.Compact(n.faults)
	return n
}

// usesKey reports whether one of some checks has a key. It looks under not too.
func usesKey(checks []map[string]any, name string) bool {
	return slices.ContainsFunc(checks, func(check map[string]any) bool {
		return keys(check).has(name) || usesKey(keys(check).children("not"), name)
	})
}
