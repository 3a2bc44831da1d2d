package schema

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/flowctl/flowctl/internal/yamldoc"
)

const oneStep = "steps: [{do: back}]\n"

// inTree makes a folder of files the working directory.
func inTree(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range files {
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, []byte(text), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
}

func mustLoad(t *testing.T, options LoadOptions, paths ...string) []*Flow {
	t.Helper()
	flows, problems := Load(paths, options)
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	return flows
}

func mustParse(t *testing.T, source string) *Flow {
	t.Helper()
	flows, problems := Parse("a.yaml", []byte(source), LoadOptions{})
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	return flows[0]
}

func equal(t *testing.T, got, want any) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %#v, want %#v", got, want)
	}
}

func mentions(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %.300v, want an error with %q", err, want)
	}
}

func TestNamesAndOrder(t *testing.T) {
	inTree(t, map[string]string{
		"b.yaml":    "x-a: &a {do: back}\n---\nsteps: [*a]\n---\nskip: broken\n" + oneStep,
		"a.yaml":    "data_file: rows.yaml\nskip: false\n" + oneStep,
		"rows.yaml": "- {zip: 007}\n",
	})
	flows := mustLoad(t, LoadOptions{}, "rows.yaml", "b.yaml", "a.yaml", "./b.yaml")
	var got []string
	for _, f := range flows {
		got = append(got, fmt.Sprintf("%s %s %t %s %v", f.File, f.Name, f.Skip, f.SkipReason, f.Rows))
	}
	equal(t, got, []string{"b.yaml b false  []", "b.yaml b#2 true broken []", "a.yaml a false  [map[zip:007]]"})
}

func TestSubflowByNameIsTheNearest(t *testing.T) {
	named := func(name string) string { return "flow: " + name + "\n" + oneStep }
	inTree(t, map[string]string{
		"f/main.yaml":   "steps: [{do: flow, name: a}, {do: flow, name: b}, {do: flow, name: c}, {do: flow, name: d}]\n---\n" + named("a"),
		"f/beside.yaml": named("a") + "---\n" + named("b"),
		"f/x/below.yml": named("b") + "---\n" + named("c"),
		"f/broken.yaml": "{",
		"other.yaml":    named("c") + "---\n" + named("d"),
		"g/main.yaml":   "steps: [{do: flow, name: a}]",
		"g/1.yaml":      named("a"),
		"g/2.yaml":      named("a"),
	})
	var got []string
	for _, step := range mustLoad(t, LoadOptions{}, "f/main.yaml", "other.yaml")[0].Steps {
		got = append(got, step.Subflow.File)
	}
	equal(t, got, []string{"f/main.yaml", "f/beside.yaml", "f/x/below.yml", "other.yaml"})
	_, problems := Load([]string{"g/main.yaml"}, LoadOptions{})
	mentions(t, problems.Err(), "both g/1.yaml and g/2.yaml")
}

func TestBrokenSubflowWithholdsEveryCaller(t *testing.T) {
	call := "steps: [{do: flow, file: part.yaml}]"
	inTree(t, map[string]string{"a.yaml": call, "b.yaml": call, "c.yaml": oneStep, "part.yaml": "steps: [{do: clik}]"})
	flows, problems := Load([]string{"a.yaml", "b.yaml", "c.yaml", "missing.yaml"}, LoadOptions{})
	equal(t, []any{len(flows), flows[0].Name, len(problems)}, []any{1, "c", 2})
}

func TestDefaults(t *testing.T) {
	inTree(t, map[string]string{
		"flows/a.yaml": "vars: {c: flow}\nsecrets: c\nemulate: {locale: fr}\nsteps: [{do: flow, name: part}]\n---\nflow: part\n" + oneStep,
		"login.yaml":   oneStep,
	})
	dir, _ := os.Getwd()
	documents, _ := yamldoc.Parse("flowctl.yaml", dir, []byte(
		"{auth: login.yaml, lock: db, strict: false, max_wait_ms: 1, secrets: [a], vars: {a: config, b: config}, emulate: {offline: true}}\n---\n"+
			"{max_wait_ms: 2, vars: {b: project, c: project}}"))
	f := mustLoad(t, LoadOptions{Defaults: []Defaults{yamldoc.Wrap(documents[0]), {}, yamldoc.Wrap(documents[1])}}, "flows/a.yaml")[0]

	vars, _ := f.Vars(nil, nil)
	equal(t, vars, map[string]any{"a": "config", "b": "project", "c": "flow"})
	equal(t, f.Secrets, []string{"a", "c"})
	settings, _ := f.Settings(nil)
	equal(t, []any{*settings.Strict, *settings.MaxWaitMS, settings.Emulate}, []any{false, int64(2), map[string]any{"offline": true, "locale": "fr"}})

	login, _ := f.Auth.Settings(nil)
	equal(t, []any{f.Auth.File, f.Auth.Auth == nil, len(f.Auth.Locks), *login.MaxWaitMS}, []any{"login.yaml", true, 0, int64(2)})
	part, _ := f.Steps[0].Subflow.Settings(nil)
	equal(t, part.Strict, (*bool)(nil))
}

func TestAllowFile(t *testing.T) {
	inTree(t, map[string]string{"hidden.yaml": oneStep})
	options := LoadOptions{AllowFile: func(string) error { return errors.New("outside the root") }}
	for source, want := range map[string]string{
		"steps: [{do: flow, file: hidden.yaml}]":              "outside the root",
		"steps: [{do: flow, name: hidden}]":                   "no flow named",
		"steps: [{do: upload, label: a, files: hidden.yaml}]": "outside the root",
		"steps: [{do: route, har: hidden.yaml}]":              "outside the root",
		"auth: hidden.yaml\n" + oneStep:                       "outside the root",
		"data_file: hidden.yaml\n" + oneStep:                  "outside the root",
	} {
		_, problems := Parse("a.yaml", []byte(source), options)
		mentions(t, problems.Err(), want)
	}
	flows, _ := Parse("a.yaml", []byte("steps: [{do: init_script, file: '${vars.a}'}]"), options)
	_, err := flows[0].Steps[0].Args(Lookup(nil).under(map[string]any{"a": "hidden.yaml"}))
	mentions(t, err, "outside the root")
}

func TestLimits(t *testing.T) {
	bomb := "x-0: &a0 [a, a, a, a, a, a, a, a, a, a]\n"
	for i := 1; i < 12; i++ {
		bomb += fmt.Sprintf("x-%d: &a%[1]d [%s]\n", i, strings.Repeat(fmt.Sprintf("*a%d,", i-1), 10))
	}
	chain := func(depth int) string {
		var source string
		for i := range depth {
			source += fmt.Sprintf("flow: f%d\nsteps: [%s]\n---\n", i, strings.Repeat(fmt.Sprintf("{do: flow, name: f%d},", i+1), 20))
		}
		return source + fmt.Sprintf("flow: f%d\n", depth) + oneStep
	}
	for _, test := range [][2]string{
		{oneStep + strings.Repeat("#", 4<<20), "limit of 4 MiB"},
		{"steps:\n" + strings.Repeat("- do: back\n", 10_001), "limit of 10000"},
		{"x-a: " + strings.Repeat("[", 64) + strings.Repeat("]", 64), "limit of 64"},
		{"x-a: " + strings.Repeat("[", 20_000), "limit of 64"},
		{bomb + oneStep, "limit of 1,000,000"},
		{chain(11), "limit of 10"},
		{"steps:\n" + strings.Repeat("- do: bak\n", 600), "limit of 500 problems"},
	} {
		_, problems := Parse("a.yaml", []byte(test[0]), LoadOptions{})
		mentions(t, problems.Err(), test[1])
	}
	// 20^10 paths lead through this one.
	equal(t, len(mustParse(t, chain(10)).Undefined(nil)), 0)
}

func TestASyntaxErrorQuotesNoSecretVar(t *testing.T) {
	for _, declared := range []string{"secrets: [user, pin]", "secrets:\n  - user\n  - pin"} {
		_, problems := Parse("a.yaml", []byte(declared+"\nvars: { pin: hunter2222, x: [}\nsteps: [{ do: reload }]\n"), LoadOptions{})
		if text := problems.Render(); !problems.HasErrors() || strings.Contains(text, "hunter2222") {
			t.Errorf("with %q:\n%s", declared, text)
		}
	}
}

func TestAStrayExpectationIsSentUnderExpect(t *testing.T) {
	_, problems := Parse("a.yaml", []byte("steps: [{ do: expect, text: Saved }]"), LoadOptions{})
	if text := problems.Render(); !strings.Contains(text, "move it under expect") {
		t.Error(text)
	}
}
