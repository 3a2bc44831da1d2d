package config

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/flowctl/flowctl/project/internal/webserver"
	"github.com/flowctl/flowctl/schema"
)

func inTree(t *testing.T, files map[string]string) (dir string) {
	t.Helper()
	dir = t.TempDir()
	t.Chdir(dir)
	for name, text := range files {
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, []byte(text), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestLoad(t *testing.T) {
	dir := inTree(t, map[string]string{"sub/seed.yaml": "", ".env": "PORT=81\nAPI_TOKEN=abcd", "flowctl.yaml": `
env_file: .env
base_url: http://localhost:${env.PORT}
vars: { zip: 007, token: "${env.API_TOKEN}" }
junit: out/junit.xml
tap: "-"
browser: chromium
tag: smoke
workers: ${env.PORT}
timeout: 90s
headed: true
setup: sub/seed.yaml
defaults: { max_wait_ms: "${vars.later}" }
web_server: { command: serve, url: /, env: { N: 1 }, timeout_ms: 500 }
projects:
  phone: { defaults: { emulate: { device: Pixel 8 } }, skip_tag: [wide] }
  desktop: {}
`})
	t.Chdir("sub")
	c, problems := Load(Find("."), "")
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	flows, problems := schema.Parse("a.yaml", []byte("steps: [{do: back}]"), schema.LoadOptions{Defaults: []schema.Defaults{c.Defaults, c.Projects[0].Defaults}})
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	settings, err := flows[0].Settings(func(string) (any, bool) { return "7", true })
	if err != nil || *settings.MaxWaitMS != 7 || settings.Emulate["device"] != "Pixel 8" {
		t.Errorf("the defaults give %+v, %v", settings, err)
	}

	want := &Config{
		File: "../flowctl.yaml", Dir: dir, EnvFile: filepath.Join(dir, ".env"), BaseURL: "http://localhost:81",
		Vars: map[string]any{"zip": "007", "token": "abcd"}, Secrets: []string{"abcd"},
		JUnit: filepath.Join(dir, "out", "junit.xml"), TAP: "-", Browser: "chromium", Tag: []string{"smoke"},
		Workers: 81, Timeout: 90 * time.Second, Headed: true, Setup: []string{filepath.Join(dir, "sub", "seed.yaml")}, Defaults: c.Defaults,
		WebServers: []webserver.Spec{{Command: "serve", URL: "/", Cwd: dir, Env: map[string]string{"N": "1"}, Timeout: time.Second / 2}},
		Projects:   []Project{{Name: "phone", Defaults: c.Projects[0].Defaults, SkipTag: []string{"wide"}}, {Name: "desktop"}},
	}
	if !reflect.DeepEqual(c, want) {
		t.Errorf("got  %+v\nwant %+v", c, want)
	}
}

func TestEmptyConfigIsFine(t *testing.T) {
	inTree(t, map[string]string{"flowctl.yaml": "# nothing yet\n"})
	if c, problems := Load("flowctl.yaml", ""); c == nil || len(problems) > 0 {
		t.Error(problems)
	}
}

func TestProblems(t *testing.T) {
	for source, want := range map[string]string{
		"baseURL: /":                       `1:1: unknown key "baseURL" in the config; did you mean "base_url"?`,
		"strict: false":                    "move it under defaults",
		"workers: 0":                       "1:10: workers is below the limit of 1",
		"timeout: 30":                      "1:10: timeout is not a duration",
		"defaults: {steps: []}":            `1:12: unknown key "steps" in defaults`,
		"web_server: {command: a}":         "1:13: a web server needs url",
		"projects: [{base_url: /}]":        "1:12: a project needs name",
		"projects: [{name: a}, {name: a}]": `1:30: duplicate project "a"`,
		"base_url: ${env.FLOWCTL_UNSET}":   "1:11: ${env.FLOWCTL_UNSET} is not defined",
		"serve: ${vars.a}":                 "can only use ${env.NAME}",
		"env_file: .env":                   "1:11: cannot read .env",
		"setup: seed.yaml":                 "1:8: cannot read seed.yaml",
		"- a":                              "1:1: the config must be a map",
		"tag: a\n---\ntag: b":              "3:1: the config has a second document",
	} {
		inTree(t, map[string]string{"flowctl.yaml": source})
		if c, problems := Load("flowctl.yaml", ""); c != nil || len(problems) != 1 || !strings.Contains(problems[0].Error(), want) {
			t.Errorf("%s: got %v, want %s", source, problems, want)
		}
	}
}

func TestSchemaIsValid(t *testing.T) {
	compiler := jsonschema.NewCompiler()
	err := errors.Join(
		compiler.AddResource("mem:///flow.schema.json", bytes.NewReader(schema.JSON())),
		compiler.AddResource("mem:///config.schema.json", bytes.NewReader(JSON())),
	)
	if _, compileErr := compiler.Compile("mem:///config.schema.json"); err != nil || compileErr != nil {
		t.Error(err, compileErr)
	}
}

func TestExpansionIsLimitedInBytes(t *testing.T) {
	long := strings.Repeat("x", 1<<20)
	t.Setenv("LONG", long)
	for text, want := range map[string]string{
		"vars:\n  a: &a " + long + "\n  b:\n" + strings.Repeat("    - *a\n", 65): "flowctl.yaml:68:7: with its aliases written out",
		"vars:\n  a: " + strings.Repeat("${env.LONG}", 65):                       "flowctl.yaml:2:6: the values expand past",
	} {
		inTree(t, map[string]string{"flowctl.yaml": text})
		if c, problems := Load("flowctl.yaml", ""); c != nil || !strings.Contains(problems.Error(), want) {
			t.Errorf("got %v, want %s", problems.Err(), want)
		}
	}
}
