package runner

import (
	"slices"

	"github.com/flowctl/flowctl/schema"
)

var allFaults = []string{"console_error", "http_5xx", "page_error", "request_failed"}

// clipboardLock keeps apart the flows that use the clipboard, which all the tabs of a browser share.
const clipboardLock = "clipboard"

// survey is what must be known of a flow and its subflows before it starts.
type survey struct {
	locks []string
	// faults, requests and console say what a session has to watch.
	faults            []string
	requests, console bool
	// logs is set if a step reads the logs of requests or the console.
	logs bool
}

// surveyOf asks for too much rather than too little where only the run can tell.
func surveyOf(flow *schema.Flow) survey {
	placeholder := func(string) (any, bool) { return "1", true }
	var s survey
	for _, f := range flow.WithSubflows() {
		for _, name := range f.Locks {
			s.locks = append(s.locks, "lock "+name)
		}
		settings, err := f.Settings(placeholder)
		if err != nil {
			settings.FailOn = allFaults
		}
		s.faults = append(s.faults, faultKinds(settings.FailOn)...)
		for _, step := range slices.Concat(f.Steps, f.Teardown) {
			if step.Do == "clipboard" {
				s.locks = append(s.locks, clipboardLock)
			}
			// A shared worker that starts unwatched is out of a later route's reach.
			s.requests = s.requests || step.Do == "route"
			s.logs = s.logs || step.Do == "netlog" || step.Do == "plog"
			for _, checksOf := range []func(schema.Lookup) ([]map[string]any, error){step.Expect, step.If} {
				checks, err := checksOf(placeholder)
				s.requests = s.requests || err != nil || anyUsesKey(checks, "request")
				s.console = s.console || err != nil || anyUsesKey(checks, "console")
			}
		}
	}
	slices.Sort(s.faults)
	s.faults = slices.Compact(s.faults)
	return s
}

func anyUsesKey(checks []map[string]any, name string) bool {
	return slices.ContainsFunc(checks, func(check map[string]any) bool { return usesKey(check, name) })
}

// usesKey looks under not too.
func usesKey(check keys, name string) bool {
	return check.has(name) || slices.ContainsFunc(check.list("not"), func(nested any) bool {
		fields, _ := nested.(map[string]any)
		return usesKey(fields, name)
	})
}
