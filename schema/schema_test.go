package schema

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v5"
	"gopkg.in/yaml.v3"
)

// Editors apply the schema as a whole, where the loader applies it node by node.
func TestWholeSchemaAgreesWithLoader(t *testing.T) {
	whole := jsonschema.MustCompileString("flow.schema.json", string(JSON()))
	validate := func(source string) error {
		var value any
		if err := yaml.Unmarshal([]byte(source), &value); err != nil {
			t.Fatal(err)
		}
		encoded, err := json.Marshal(value)
		if err != nil || json.Unmarshal(encoded, &value) != nil {
			t.Fatal(err)
		}
		return whole.Validate(value)
	}
	good, err := os.ReadFile(everything)
	if err != nil {
		t.Fatal(err)
	}
	if err := validate(string(good)); err != nil {
		t.Errorf("%#v", err)
	}
	for _, step := range []string{
		"{do: clik}", "{do: click}", "{do: click, name: a}", "{do: nav, url: /, selector: a}", "{do: wait, ms: 2s}",
		"{do: wait, ms: 600001}", "{expect: {text: ''}}", "{expect: {count: 1}}", "{expect: {}}", "{desc: a}",
		"{do: click, target: {nth: 1}}", "{do: click, target: a, role: b}", "{do: route, url: /, abort: true, body: a}",
	} {
		source := "steps: [" + step + "]"
		if _, problems := Parse("a.yaml", []byte(source), LoadOptions{}); validate(source) == nil || !problems.HasErrors() {
			t.Errorf("%s: the schema says %v, the loader %v", step, validate(source), problems)
		}
	}
}

func TestEveryKeyHasADescription(t *testing.T) {
	var root any
	if err := json.Unmarshal(JSON(), &root); err != nil {
		t.Fatal(err)
	}
	var walk func(path string, value any)
	walk = func(path string, value any) {
		switch value := value.(type) {
		case []any:
			for _, item := range value {
				walk(path, item)
			}
		case map[string]any:
			if value["errorMessage"] != nil && value["type"] == nil {
				return // A rule only mentions keys.
			}
			for key, part := range value {
				if strings.HasSuffix(path, "/properties") && part.(map[string]any)["description"] == nil {
					t.Errorf("%s/%s has no description", path, key)
				}
				if key != "if" || strings.HasSuffix(path, "/properties") {
					walk(path+"/"+key, part)
				}
			}
		}
	}
	walk("", root)
}

func FuzzParse(f *testing.F) {
	for _, path := range append(samples(f, "testdata/bad/*.yaml"), everything) {
		source, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(source)
	}
	for _, step := range []string{"{do: type, text: '${vars.a}'}", "{expect: [{not: {js: a}}]}", "{do: flow, name: a}"} {
		f.Add([]byte("vars: {a: b}\nfixtures: {c: {gen: uuid}}\ndata: [{d: e}]\nusers: {f: {}}\nsteps:\n- " + step))
	}
	options := LoadOptions{AllowFile: func(string) error { return os.ErrPermission }}
	name := f.TempDir() + "/a.yaml"
	lookup := func(string) (any, bool) { return "1", true }
	f.Fuzz(func(t *testing.T, source []byte) {
		flows, problems := Parse(name, source, options)
		if len(flows) == 0 && !problems.HasErrors() {
			t.Fatal("neither flows nor errors")
		}
		if strings.ContainsAny(problems.Render(), "\x1b\r\x00") {
			t.Fatalf("control characters in %q", problems.Render())
		}
		for _, flow := range flows {
			flow.Undefined(nil)
			flow.Lint(true)
			_, _ = flow.Vars(nil, lookup)
			_, _ = flow.Settings(lookup)
			for _, step := range flow.AllSteps() {
				if args, err := step.Args(lookup); args == nil && err == nil {
					t.Fatal("neither arguments nor an error")
				}
				if checks, err := step.Expect(lookup); step.Do == "expect" && len(checks) == 0 && err == nil {
					t.Fatal("an assertion that checks nothing")
				}
			}
		}
	})
}

func BenchmarkParse(b *testing.B) {
	source := []byte("steps:\n" + strings.Repeat("  - { do: click, role: button, name: Save, expect: { text: Saved } }\n", 15))
	for b.Loop() {
		if _, problems := Parse("a.yaml", source, LoadOptions{}); len(problems) > 0 {
			b.Fatal(problems)
		}
	}
}
