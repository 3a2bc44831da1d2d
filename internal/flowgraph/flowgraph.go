// Package flowgraph follows the references between loaded flows.
package flowgraph

import (
	"maps"
	"slices"

	"github.com/flowctl/flowctl/schema"
)

// WithSubflows returns a flow and, once each, those that it calls at any depth.
func WithSubflows(flow *schema.Flow) []*schema.Flow { return reach(flow, subflows) }

// WithAll is WithSubflows with the login flows too.
func WithAll(flow *schema.Flow) []*schema.Flow {
	return reach(flow, func(f *schema.Flow) []*schema.Flow { return append(Logins(f), subflows(f)...) })
}

// Logins returns the login flows of a flow and its users.
func Logins(flow *schema.Flow) []*schema.Flow {
	logins := []*schema.Flow{flow.Auth}
	for _, user := range slices.Sorted(maps.Keys(flow.Users)) {
		logins = append(logins, flow.Users[user])
	}
	return slices.DeleteFunc(logins, func(login *schema.Flow) bool { return login == nil })
}

func subflows(flow *schema.Flow) []*schema.Flow {
	var called []*schema.Flow
	for _, step := range slices.Concat(flow.Steps, flow.Teardown) {
		if step.Subflow != nil {
			called = append(called, step.Subflow)
		}
	}
	return called
}

func reach(flow *schema.Flow, next func(*schema.Flow) []*schema.Flow) []*schema.Flow {
	flows := []*schema.Flow{flow}
	for i := 0; i < len(flows); i++ {
		for _, other := range next(flows[i]) {
			if !slices.Contains(flows, other) {
				flows = append(flows, other)
			}
		}
	}
	return flows
}
