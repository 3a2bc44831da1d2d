package schema

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the golden files")

func checkGolden(t *testing.T, path, got string) {
	t.Helper()
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil || got != strings.ReplaceAll(string(want), "\r\n", "\n") {
		t.Errorf("differs from %s (%v); run go test -update if this is right:\n%s", path, err, got)
	}
}

func samples(t testing.TB, pattern string) []string {
	t.Helper()
	paths, err := filepath.Glob(pattern)
	if err != nil || len(paths) == 0 {
		t.Fatalf("nothing matches %s: %v", pattern, err)
	}
	return paths
}

func TestMessages(t *testing.T) {
	t.Chdir("testdata/bad")
	for _, path := range samples(t, "*.yaml") {
		t.Run(path, func(t *testing.T) {
			flows, problems := Load([]string{path}, LoadOptions{})
			if len(flows) > 0 || !problems.HasErrors() {
				t.Errorf("%d flows loaded", len(flows))
			}
			checkGolden(t, strings.TrimSuffix(path, ".yaml")+".golden", problems.Render())
		})
	}
}

// describe returns all that a runner would get from a flow.
func describe(t *testing.T, f *Flow) string {
	t.Helper()
	var b strings.Builder
	show := func(label string, value any, err error) {
		encoded, marshalErr := json.Marshal(value)
		if err != nil || marshalErr != nil {
			t.Fatal(label, err, marshalErr)
		}
		if string(encoded) != "null" {
			fmt.Fprintf(&b, "%s %s\n", label, encoded)
		}
	}
	vars, err := f.Vars(nil, nil)
	show("vars", vars, err)
	lookup := Lookup(nil).under(vars)
	settings, err := f.Settings(lookup)
	show("settings", settings, err)
	for _, step := range f.AllSteps() {
		args, err := step.Args(lookup)
		if files, ok := args["files"].([]any); ok {
			files[0] = filepath.ToSlash(strings.TrimPrefix(files[0].(string), f.Dir))
		}
		show(fmt.Sprintf("%d %s %s direct=%t", step.Line, step.ID, step.Do, step.DirectTarget), args, err)
		checks, err := step.If(lookup)
		show("  if", checks, err)
		checks, err = step.Expect(lookup)
		show("  expect", checks, err)
	}
	return b.String()
}

const everything = "testdata/good/everything.yaml"

func TestValues(t *testing.T) {
	flows, problems := Load([]string{everything}, LoadOptions{})
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	checkGolden(t, "testdata/good/everything.golden", describe(t, flows[0]))
}

func TestEncodingsGiveTheSameFlow(t *testing.T) {
	clean, err := os.ReadFile(everything)
	if err != nil {
		t.Fatal(err)
	}
	text := strings.ReplaceAll(string(clean), "\r\n", "\n")
	wide := func(before, after string) string {
		return before + strings.Join(strings.Split(text, ""), after+before) + after
	}
	for name, source := range map[string]string{
		"BOM": "\ufeff" + text, "CRLF": strings.ReplaceAll(text, "\n", "\r\n"), "CR": strings.ReplaceAll(text, "\n", "\r"),
		"no last newline": strings.TrimSpace(text), "closing marker": text + "---\n",
		"UTF-16LE": "\xff\xfe" + wide("", "\x00"), "UTF-16BE": "\xfe\xff" + wide("\x00", ""), "UTF-16 without BOM": wide("", "\x00"),
	} {
		t.Run(name, func(t *testing.T) {
			flows, problems := Parse(everything, []byte(source), LoadOptions{})
			if len(problems) > 0 || len(flows) != 1 {
				t.Fatal(len(flows), problems)
			}
			if !*update {
				checkGolden(t, "testdata/good/everything.golden", describe(t, flows[0]))
			}
		})
	}
}
