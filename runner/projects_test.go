package runner

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/flowctl/flowctl/internal/wire"
	"github.com/flowctl/flowctl/schema"
)

// projectFlows returns a setup flow that saves id, a test that uses it, and a teardown flow.
func projectFlows(t *testing.T) (setup, test, teardown []*schema.Flow) {
	flows := load(t, `
flow: seed
steps: [{do: click, text: "${vars.seed}"}, {do: compute, expr: run.project, save_as: id}]
---
flow: test
steps: [{do: log, text: "${vars.id}"}]
---
flow: wipe
steps: [{do: back}]
`)
	return flows[:1], flows[1:2], flows[2:]
}

func statuses(result *Result) string {
	var each []string
	for _, flow := range result.Flows {
		each = append(each, fmt.Sprintf("%s/%s %s", flow.Project, flow.Flow, flow.Status))
	}
	return strings.Join(each, ", ")
}

func TestAFailureStopsOnlyItsProject(t *testing.T) {
	setup, test, teardown := projectFlows(t)
	project := func(name, seed string, flows []*schema.Flow) Project {
		return Project{Name: name, Vars: map[string]any{"seed": seed}, Setup: setup, Flows: flows, Teardown: teardown}
	}
	common, own, dead := &fakeBrowser{}, &fakeBrowser{}, errors.New("no database")
	var started []string
	result, err := Run(t.Context(), common, nil, Options{
		Projects: []Project{project("a", "MISSING", test), project("b", "x", test), project("c", "x", test), project("idle", "x", nil)},
		StartProject: func(_ context.Context, name string) (Browser, error) {
			started = append(started, name)
			return map[string]Browser{"c": own}[name], map[string]error{"b": dead}[name]
		},
	})
	equal(t, errors.Is(err, dead), true)
	equal(t, fmt.Sprint(started, result.OK, result.Errors), `[a b c] false [the project "b" could not start: no database]`)
	equal(t, statuses(result), "a/seed failed, b/seed skipped, c/seed passed, a/test skipped, b/test skipped, c/test passed, a/wipe passed, b/wipe skipped, c/wipe passed")
	equal(t, result.Flows[3].Reason, `the setup flow "seed" failed`)
	equal(t, fmt.Sprint(len(common.sessions), len(own.sessions)), "2 3")
	contains(t, result.Flows[5].Steps[0].Params, "text=c")
}

func TestWhatAProjectSavesIsItsOwn(t *testing.T) {
	setup, test, _ := projectFlows(t)
	options := Options{Vars: map[string]any{"seed": "x"}, Projects: []Project{{Name: "a", Setup: setup, Flows: test}, {Name: "b", Flows: test}}}
	contains(t, Check(nil, options).Render(), "vars.id")

	options.Projects[1].Vars = map[string]any{"id": "given"}
	result := play(t, &fakeBrowser{}, nil, options)
	equal(t, result.Flows[1].Steps[0].Params+" "+result.Flows[2].Steps[0].Params, "text=a text=given")
}

func TestAProjectDoesNotStartAfterTheRunsSetupFailed(t *testing.T) {
	setup, test, teardown := projectFlows(t)
	result := play(t, &fakeBrowser{}, nil, Options{
		Vars: map[string]any{"seed": "MISSING"}, Setup: setup, Projects: []Project{{Name: "a", Flows: test, Teardown: teardown}},
		StartProject: func(context.Context, string) (Browser, error) { return nil, errors.New("it was started") },
	})
	equal(t, statuses(result), "/seed failed, a/test skipped, a/wipe skipped")
}

func TestALostBrowserStopsOnlyItsProject(t *testing.T) {
	_, _, test := projectFlows(t)
	gone := &fakeBrowser{open: func(int) error { return wire.ErrBrowserGone }}
	result, err := Run(t.Context(), &fakeBrowser{}, nil, Options{
		Projects:     []Project{{Name: "a", Flows: test}, {Name: "b", Flows: test}},
		StartProject: func(_ context.Context, name string) (Browser, error) { return map[string]Browser{"a": gone}[name], nil },
	})
	equal(t, errors.Is(err, wire.ErrBrowserGone), true)
	equal(t, statuses(result), "a/wipe failed, b/wipe passed")
}
