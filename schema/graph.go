package schema

import (
	"maps"
	"slices"
)

// WithSubflows returns a flow and, once each, those that it calls at any depth.
func (f *Flow) WithSubflows() []*Flow { return reach(f, subflows) }

// WithAll is WithSubflows with the login flows too.
func (f *Flow) WithAll() []*Flow {
	return reach(f, func(each *Flow) []*Flow { return append(each.Logins(), subflows(each)...) })
}

// Logins returns the login flows of a flow and its users.
func (f *Flow) Logins() []*Flow {
	logins := []*Flow{f.Auth}
	for _, user := range slices.Sorted(maps.Keys(f.Users)) {
		logins = append(logins, f.Users[user])
	}
	return slices.DeleteFunc(logins, func(login *Flow) bool { return login == nil })
}

func subflows(flow *Flow) []*Flow {
	var called []*Flow
	for _, step := range flow.AllSteps() {
		if step.Subflow != nil {
			called = append(called, step.Subflow)
		}
	}
	return called
}

func reach(flow *Flow, next func(*Flow) []*Flow) []*Flow {
	flows := []*Flow{flow}
	for i := 0; i < len(flows); i++ {
		for _, other := range next(flows[i]) {
			if !slices.Contains(flows, other) {
				flows = append(flows, other)
			}
		}
	}
	return flows
}
