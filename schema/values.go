package schema

import (
	"errors"
	"maps"
	"slices"

	"github.com/flowctl/flowctl/internal/diag"
	"github.com/flowctl/flowctl/internal/interpolate"
	"github.com/flowctl/flowctl/internal/jsonvalue"
	"github.com/flowctl/flowctl/internal/yamldoc"
	"github.com/flowctl/flowctl/internal/yamldoc/shape"
	"github.com/flowctl/flowctl/schema/internal/fixture"
)

// Vars returns the flow's vars with overrides (fixtures, --var, a row, a call's vars) on top. A
// var's ${vars.x} sees the overrides, then the vars before it, then lookup. Along with an error it
// returns the vars that it could expand.
//
// Deprecated: It is only for flowctl itself, and may change.
func (f *Flow) Vars(overrides map[string]any, lookup Lookup) (map[string]any, error) {
	vars := jsonvalue.Merged(overrides)
	d := shape.Decoder{Lookup: lookup.under(vars)}
	for name, node := range f.node.Get("vars").All() {
		if _, overridden := overrides[name]; overridden {
			continue
		}
		before := len(d.Problems)
		if value := d.Decode(node, definition("value"), name); len(d.Problems) == before {
			vars[name] = value
		}
	}
	return vars, diag.FirstError(d.Problems)
}

// Row returns Rows[index], expanded if it is written in the flow. Cells of a data file never expand.
//
// Deprecated: It is only for flowctl itself, and may change.
func (f *Flow) Row(index int, lookup Lookup) (map[string]any, error) {
	data := f.node.Get("data")
	if data == nil {
		return maps.Clone(f.Rows[index]), nil
	}
	d := shape.Decoder{Lookup: lookup.orNothing()}
	row, _ := d.Decode(data.Items[index], definition("vars"), "a row").(map[string]any)
	return row, diag.FirstError(d.Problems)
}

// RowName expands row_name. It is empty for a flow without one.
func (f *Flow) RowName(lookup Lookup) (string, error) {
	node := f.node.Get("row_name")
	if node == nil {
		return "", nil
	}
	d := shape.Decoder{Lookup: lookup.orNothing()}
	name, _ := d.Decode(node, definition("text"), "row_name").(string)
	return name, diag.FirstError(d.Problems)
}

// Fixtures generates the flow's fixtures for a row, counted from 0, and also returns the texts to
// mask. A fixture's ${vars.x} sees overrides, then the fixtures before it, then lookup.
//
// Deprecated: It is only for flowctl itself, and may change.
func (f *Flow) Fixtures(seed int64, row int, overrides map[string]any, lookup Lookup) (values map[string]any, secrets []string, err error) {
	var budget interpolate.Budget
	values, secrets, err = fixture.Generate(fixturesOf(f.node), fixture.Options{
		Seed: seed, Row: row,
		Env: func(name string) (string, bool) {
			value, _ := lookup.orNothing()("env." + name)
			text, ok := value.(string)
			return text, ok
		},
		Expand: func(template string, soFar map[string]any) (string, error) {
			return budget.Expand(template, lookup.under(overrides, soFar))
		},
	})
	if tooLarge, ok := errors.AsType[fixture.TooLargeError](err); ok {
		return nil, nil, interpolate.TooLarge(f.Position("fixtures", tooLarge.Name))
	}
	if problem, ok := errors.AsType[fixture.Problem](err); ok {
		return nil, nil, Diagnostic{Position: f.Position("fixtures", problem.Name, problem.Key), Message: problem.Error()}
	}
	if err != nil {
		return nil, nil, Diagnostic{Position: f.Position("fixtures"), Message: err.Error()}
	}
	return values, secrets, nil
}

// fixturesOf returns a flow's fixtures as written, since each can only expand once those before it exist.
func fixturesOf(flow *yamldoc.Node) []fixture.Fixture {
	var fixtures []fixture.Fixture
	d := shape.Decoder{Literal: true}
	for name, node := range flow.Get("fixtures").All() {
		fixtures = append(fixtures, fixture.Fixture{Name: name, Spec: d.Decode(node, definition("value"), name)})
	}
	return fixtures
}

var settingKeys = []string{
	"base_url", "strict", "text_fallback", "stop_on_fail", "timeout_ms", "auto_wait_ms", "max_wait_ms",
	"emulate", "animations", "users", "dismiss", "fail_on", "ignore",
}

// Settings expands the flow's settings.
func (f *Flow) Settings(lookup Lookup) (Settings, error) {
	d := shape.Decoder{Lookup: lookup.orNothing()}
	keys, _ := d.DecodeKeys(f.node, flowShape(), "a flow", func(key string) bool {
		return slices.Contains(settingKeys, key)
	}).(map[string]any)
	if err := diag.FirstError(d.Problems); err != nil {
		return Settings{}, err
	}
	flag := func(key string) *bool {
		if value, ok := keys[key].(bool); ok {
			return &value
		}
		return nil
	}
	ms := func(key string) *int64 {
		if value, ok := keys[key].(float64); ok {
			return new(int64(value))
		}
		return nil
	}
	s := Settings{
		Strict: flag("strict"), TextFallback: flag("text_fallback"), StopOnFail: flag("stop_on_fail"),
		TimeoutMS: ms("timeout_ms"), AutoWaitMS: ms("auto_wait_ms"), MaxWaitMS: ms("max_wait_ms"),
		Dismiss: jsonvalue.List[map[string]any](keys["dismiss"]), FailOn: jsonvalue.List[string](keys["fail_on"]), Ignore: jsonvalue.List[string](keys["ignore"]),
		UserEmulate: map[string]map[string]any{},
	}
	s.BaseURL, _ = keys["base_url"].(string)
	s.Emulate, _ = keys["emulate"].(map[string]any)
	normaliseEmulation(s.Emulate)
	if animations, ok := keys["animations"]; ok {
		s.Emulate = jsonvalue.Merged(map[string]any{"animations": animations}, s.Emulate)
	}
	users, _ := keys["users"].(map[string]any)
	for name, user := range users {
		if settings, ok := user.(map[string]any)["emulate"].(map[string]any); ok {
			s.UserEmulate[name] = normaliseEmulation(settings)
		}
	}
	return s, nil
}

// Position returns the place of a flow key, or of the flow if it has no such key.
func (f *Flow) Position(path ...string) Position { return positionIn(f.node, path) }
