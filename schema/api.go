package schema

import (
	"errors"

	"github.com/flowctl/flowctl/internal/yamldoc"
)

var errPending = errors.New("schema: the loader is not written yet")

// Lookup returns the value of a root name: "vars.x", "env.X" or "run.worker". Paths into a
// value, as in ${vars.x.a.0}, are followed by this package through map[string]any and []any.
type Lookup func(name string) (any, bool)

// Expand replaces every ${vars.x}, ${env.X} and ${run.x} in text. An undefined name is an error.
func Expand(text string, lookup Lookup) (string, error) { return "", errPending }

// Defaults holds the flow keys that a config file gives to every flow. The zero value holds none.
type Defaults = yamldoc.Fragment

// LoadOptions adjusts Load and Parse.
type LoadOptions struct {
	// Defaults apply under each flow's own keys, later ones over earlier ones.
	Defaults []Defaults
	// AllowFile, if set, is asked about the absolute path of every file that a flow names.
	AllowFile func(path string) error
}

// Load reads flow files and what they refer to. It returns the flows without errors in input order,
// library flows included, and every problem found. A file that is some flow's data_file is passed over.
func Load(paths []string, options LoadOptions) ([]*Flow, Diagnostics) {
	return nil, Diagnostics{{Message: errPending.Error()}}
}

// Parse is Load for source that stands in for the file called name.
func Parse(name string, source []byte, options LoadOptions) ([]*Flow, Diagnostics) {
	return nil, Diagnostics{{Message: errPending.Error()}}
}

// JSON returns the flow JSON Schema.
func JSON() []byte { return nil }

// Vars returns the flow's vars with overrides (fixtures, --var, a row, a call's vars) on top. A
// var's ${vars.x} sees the overrides, then the vars before it, then lookup.
func (f *Flow) Vars(overrides map[string]any, lookup Lookup) (map[string]any, error) {
	return nil, errPending
}

// Row returns Rows[index], expanded if it is written in the flow. Cells of a data file never expand.
func (f *Flow) Row(index int, lookup Lookup) (map[string]any, error) { return nil, errPending }

// Settings expands the flow's settings.
func (f *Flow) Settings(lookup Lookup) (Settings, error) { return Settings{}, errPending }

// Position returns the place of a flow key, or of the flow if it has no such key.
func (f *Flow) Position(path ...string) Position { return f.node.Position() }

// Undefined returns an error for each ${...} of the flow, its subflows and its login flows that
// nothing defines by then. known answers for what comes from outside, as "vars.x" or "env.X".
func (f *Flow) Undefined(known func(name string) bool) Diagnostics { return nil }

// Saves returns the names that the flow and its subflows store with save_as.
func (f *Flow) Saves() []string { return nil }

// EnvNames returns the environment variables that the flow, its subflows and its login flows use.
func (f *Flow) EnvNames() []string { return nil }

// Step is one step of a flow.
type Step struct {
	ID string
	// Do is the action, or "expect" for an assertion.
	Do   string
	Desc string
	Line int
	// Subflow is the flow that a flow step calls.
	Subflow *Flow
	// DirectTarget reports that the locator keys stand in the step itself, not under target.
	DirectTarget bool

	node *yamldoc.Node
}

// NewStep checks a step given as Go values. Nothing in it expands, and it may use bid.
func NewStep(keys map[string]any) (*Step, error) { return nil, errPending }

// Args returns every key but do, id, desc, expect and if. Defaults are not filled in.
//
// The step's locator is one map under "target". Every locator is a map. frame, not, files,
// modifiers, mask and select's value are lists. dialog is a map with accept. Paths of files
// to read are absolute, and the files exist.
func (s *Step) Args(lookup Lookup) (map[string]any, error) { return nil, errPending }

// Expect returns the step's expectations, nil if it has none.
func (s *Step) Expect(lookup Lookup) ([]map[string]any, error) { return nil, errPending }

// If returns the step's conditions, nil if it has none.
func (s *Step) If(lookup Lookup) ([]map[string]any, error) { return nil, errPending }

// Has reports whether the step has a key, such as "expect".
func (s *Step) Has(key string) bool { return s.node.Get(key) != nil }

// Position returns the place of a key in the step, such as ("expect", "0", "text") or ("target"),
// or of the nearest thing around it. With no path it is the place of the step.
func (s *Step) Position(path ...string) Position { return s.node.Position() }
