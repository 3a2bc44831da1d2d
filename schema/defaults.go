package schema

import (
	"slices"

	"github.com/flowctl/flowctl/internal/yamldoc"
)

// role is the part that a flow plays, which decides the defaults that it takes.
type role int

const (
	asTest role = iota
	asLogin
	asSubflow
)

// notForLogins holds the defaults that would make a login wait for itself, or undo it.
var notForLogins = []string{"auth", "users", "lock", "teardown", "skip"}

// withDefaults returns a flow's keys on top of the defaults for its role.
func (l *loader) withDefaults(flow *yamldoc.Node, r role) *yamldoc.Node {
	if flow.Kind != yamldoc.Map {
		return flow
	}
	for _, defaults := range slices.Backward(l.defaults) {
		for i, key := range defaults.Keys {
			if r == asLogin && slices.Contains(notForLogins, key.Text) || r == asSubflow && key.Text != "locators" {
				continue
			}
			if ownKey, own := flow.Entry(key.Text); own == nil {
				flow = flow.With(key, defaults.Items[i])
			} else {
				flow = flow.With(ownKey, combined(key.Text, defaults.Items[i], own))
			}
		}
	}
	return flow
}

// combined returns the value of a key that both a flow and its defaults have.
func combined(key string, base, own *yamldoc.Node) *yamldoc.Node {
	both := *own
	switch key {
	case "secrets":
		both.Kind, both.Keys, both.Items = yamldoc.List, nil, slices.Concat(base.Elements(), own.Elements())
	case "vars", "fixtures", "users", "emulate", "locators":
		both.Keys, both.Items = nil, nil
		for i, name := range base.Keys {
			// A flow that names a device means that device's screen.
			replaced := key == "emulate" && own.Get("device") != nil && (name.Text == "viewport" || name.Text == "user_agent")
			if own.Get(name.Text) == nil && !replaced {
				both.Keys, both.Items = append(both.Keys, name), append(both.Items, base.Items[i])
			}
		}
		both.Keys, both.Items = append(both.Keys, own.Keys...), append(both.Items, own.Items...)
	}
	return &both
}
