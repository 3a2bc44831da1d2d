package project

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/flowctl/flowctl/internal/wire"
	"github.com/flowctl/flowctl/runner"
)

// fakeBrowser fails the steps that log "bad".
type fakeBrowser struct{}

func (b fakeBrowser) Open(context.Context) (wire.Session, error)  { return b, nil }
func (fakeBrowser) Version() string                               { return "Fake/1" }
func (fakeBrowser) Downloads() ([]wire.Download, <-chan struct{}) { return nil, nil }
func (fakeBrowser) Release(bool)                                  {}
func (fakeBrowser) Close() error                                  { return nil }

func (fakeBrowser) Do(_ context.Context, c wire.Command) (reply wire.Reply, _ error) {
	if c.Args["text"] == "bad" {
		reply.Failure = &wire.Failure{Message: "it is bad"}
	}
	return reply, nil
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

// folderWith returns a project's folder, which is not the working directory.
func folderWith(t *testing.T, config string) string {
	dir := t.TempDir()
	must(t, os.Mkdir(filepath.Join(dir, "flows"), 0o777))
	for name, text := range map[string]string{
		"flowctl.yaml": config,
		".env":         "API_TOKEN=sesame-1234",
		"seed.yaml":    "steps: [{ do: log, text: seed }]",
		"flows/a.yaml": "tags: [smoke]\nsteps: [{ do: log, text: good }]",
		"flows/b.yaml": "data: [{ x: good }, { x: bad }]\nsteps: [{ do: log, text: '${vars.x}' }]",
	} {
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
	}
	return dir
}

func planIn(t *testing.T, dir string, overrides Config) *Plan {
	t.Helper()
	p, err := Load(dir, Overrides{Config: overrides})
	must(t, err)
	plan, err := p.Plan()
	must(t, err)
	return plan
}

func outline(plan *Plan) string {
	var entries []string
	for _, entry := range plan.Entries() {
		entries = append(entries, fmt.Sprint(entry.Name.Flow, entry.Rows))
	}
	return strings.Join(entries, " ")
}

func TestOverridesBeatTheFile(t *testing.T) {
	dir := folderWith(t, "retries: 2\nfail_fast: true\nworkers: 3\nserve: flows\nvars: { a: file }")
	p, err := Load(filepath.Join(dir, "flowctl.yaml"), Overrides{
		Config: Config{Workers: 5, BaseURL: "http://app.test", Vars: map[string]any{"b": "given"}}, Explicit: []string{"fail_fast"}, Var: []string{"c=d=e"},
	})
	must(t, err)
	equal(t, fmt.Sprint(p.Retries, p.FailFast, p.Workers, p.Written.Workers), "2 false 5 3")
	baseURL, err := new(Services).BaseURL(p)
	must(t, err)
	options := p.RunnerOptions(baseURL)
	equal(t, options.BaseURL, "http://app.test")
	equal(t, fmt.Sprint(options.DefaultVars, options.Vars), "map[a:file] map[b:given c:d=e]")
}

func TestOnlyAutoLetsWorkersBeAdded(t *testing.T) {
	for _, test := range []struct {
		written string
		given   int
		auto    bool
	}{{"", 0, false}, {"workers: auto", 0, true}, {"workers: auto", 1, false}, {"workers: 1", AutoWorkers, true}} {
		options, err := planIn(t, folderWith(t, test.written), Config{Workers: test.given}).Options(new(Services))
		must(t, err)
		equal(t, options.MaxWorkers > options.Workers && options.Workers > 0, test.auto)
	}
}

func TestAProjectThatDoesNotLoadStillSaysWhereToReport(t *testing.T) {
	dir := folderWith(t, "retrys: 2")
	p, err := Load(dir, Overrides{Config: Config{JUnit: "out.xml"}})
	equal(t, err != nil, true)
	equal(t, p.JUnit, "out.xml")
	equal(t, p.ConfigPath, filepath.Join(dir, "flowctl.yaml"))
}

func TestAFolderNeedsNoConfig(t *testing.T) {
	dir := folderWith(t, "")
	must(t, os.Remove(filepath.Join(dir, "flowctl.yaml")))
	equal(t, outline(planIn(t, dir, Config{})), "a[0] b[1 2]")
}

func TestMaskHidesTheConfigsSecrets(t *testing.T) {
	p, err := Load(folderWith(t, "env_file: .env\nvars: { key: '${env.API_TOKEN}' }"), Overrides{Config: Config{Secrets: []string{"given-5678"}}})
	must(t, err)
	equal(t, p.Mask("sesame-1234 and given-5678"), "*** and ***")
}

func TestFilters(t *testing.T) {
	dir := folderWith(t, "setup: seed.yaml")
	equal(t, outline(planIn(t, dir, Config{Tag: []string{"smoke"}, Repeat: 2})), "seed[0] a[0] a[0]")
	equal(t, outline(planIn(t, dir, Config{Grep: "^b$"})), "seed[0] b[1 2]")
	equal(t, outline(planIn(t, dir, Config{Shard: "4/4"})), "")
	plan := planIn(t, dir, Config{})
	plan.Keep(func(test runner.Test) bool { return test.Row == 2 })
	equal(t, outline(plan), "seed[0] b[2]")
}

func TestLastFailedChoosesWhatARunRecorded(t *testing.T) {
	dir := folderWith(t, "setup: seed.yaml")
	plan, services := planIn(t, dir, Config{}), &Services{Browser: fakeBrowser{}}
	options, err := plan.Options(services)
	must(t, errors.Join(err, plan.Check(options)))
	result, err := services.Run(t.Context(), options, nil)
	must(t, errors.Join(err, plan.Finish(result)))
	equal(t, result.OK, false)
	equal(t, outline(planIn(t, dir, Config{LastFailed: true})), "seed[0] b[2]")
}

func TestRunWithoutABrowser(t *testing.T) {
	dir := folderWith(t, "")
	result, err := planIn(t, dir, Config{Browser: filepath.Join(dir, "missing")}).Run(t.Context(), nil)
	equal(t, errors.As(err, new(EnvironmentError)), true)
	equal(t, fmt.Sprint(result.OK, len(result.Errors)), "false 1")

	// An empty shard needs none.
	result, err = planIn(t, dir, Config{Shard: "4/4"}).Run(t.Context(), nil)
	must(t, err)
	equal(t, fmt.Sprint(result.OK, result.Shard.Tests), "true 3")
}
