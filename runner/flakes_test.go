package runner

import (
	"context"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/flowctl/flowctl/internal/jsonvalue"
	"github.com/flowctl/flowctl/internal/wire"
)

// failingAtFirst fails the first commands that say FLAKY.
func failingAtFirst(times int32) *fakeBrowser {
	var seen atomic.Int32
	return &fakeBrowser{answer: func(_ *fakeSession, c wire.Command) (*wire.Reply, error) {
		if strings.Contains(jsonvalue.Literal(c.Args), "FLAKY") && seen.Add(1) <= times {
			return &wire.Reply{Failure: &wire.Failure{Message: "not yet, hunter2-hunter2"}}, nil
		}
		return nil, nil
	}}
}

func TestARetryThatPassesIsFlaky(t *testing.T) {
	b := failingAtFirst(2)
	flows := load(t, `
fixtures: { who: { gen: string, length: 12 } }
steps: [{ do: log, text: "FLAKY ${vars.who}" }]
teardown: [{ do: log, text: bye }]`)
	result := play(t, b, flows, Options{Retries: 5, Secrets: []string{"hunter2-hunter2"}})
	equal(t, outline(result), "flaky s01 t01")
	equal(t, result.OK && result.Flows[0].OK, true)
	equal(t, len(result.Flows[0].Attempts), 2)
	contains(t, result.Flows[0].Attempts[1].Steps[0].Error, "not yet, ***")
	equal(t, len(b.sessions), 3)
	equal(t, b.sessions[0].texts(), b.sessions[2].texts())
}

func TestAFlowsRetriesBeatTheOptionAndRowsRetryAlone(t *testing.T) {
	flows := load(t, `
retries: 0
steps: [{ do: log, text: MISSING }]
---
retries: 1
data: [{ text: fine }, { text: FLAKY }, { text: MISSING }]
steps: [{ do: log, text: "${vars.text}" }]`)
	result := play(t, failingAtFirst(1), flows, Options{Retries: 3})
	equal(t, outline(result), "failed s01!, failed s01 s01 s01!")
	equal(t, len(result.Flows[0].Attempts), 0)
	var rows []string
	for _, row := range result.Flows[1].Rows {
		rows = append(rows, string(row.Status)+jsonvalue.Text(len(row.Attempts)))
	}
	equal(t, strings.Join(rows, " "), "passed0 flaky1 failed1")
}

func TestAFailedLoginRunsAgainOnceForEachRetry(t *testing.T) {
	source := strings.Repeat("---\nauth: login.yaml\nsteps: [{ do: log, text: in }]\n", 3)
	flows := load(t, source, "login.yaml", "steps: [{ do: log, text: FLAKY }]")
	equal(t, outline(play(t, failingAtFirst(1), flows, Options{Retries: 2, Workers: 3})), "flaky s01, passed s01, passed s01")
	b := failingAtFirst(100)
	equal(t, outline(play(t, b, flows, Options{Retries: 2, Workers: 3})), "failed auth!, failed auth!, failed auth!")
	equal(t, len(b.sessions), 3)
}

func TestAnInterruptedRetryLeavesTheFailure(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	b := failingAtFirst(1)
	b.open = func(n int) error {
		if n == 1 {
			cancel()
		}
		return nil
	}
	result, _ := Run(ctx, b, load(t, "steps: [{ do: log, text: FLAKY }]"), Options{Retries: 3})
	equal(t, outline(result), "failed s01!")
}

func TestARepeatsSeedReproducesItsFixturesAndStress(t *testing.T) {
	flows := load(t, `
retries: 2
fixtures: { who: { gen: string, length: 12 } }
steps: [{ do: log, text: "MISSING ${vars.who}" }]`)
	describe := func(s *fakeSession) string { return s.texts() + jsonvalue.Literal(s.all("stress")) }
	many, one := &fakeBrowser{}, &fakeBrowser{}
	result := play(t, many, flows, Options{Seed: 7, Repeat: 3, Stress: true})
	equal(t, len(many.sessions), 3)
	equal(t, result.Flows[2].Repeat, 3)
	play(t, one, flows, Options{Seed: result.Flows[2].Seed, Stress: true})
	contains(t, describe(one.sessions[0]), "max_delay_ms")
	equal(t, describe(one.sessions[0]), describe(many.sessions[2]))
	equal(t, many.sessions[0].texts() == many.sessions[1].texts(), false)
}

func TestFailFastStopsTheRestButNotTeardown(t *testing.T) {
	flows := load(t, `
steps: [{ do: log, text: HANG }]
teardown: [{ do: log, text: bye }]
---
steps: [{ do: log, text: SLOW }, { do: log, text: MISSING }]
---
steps: [{ do: log, text: never }]
---
steps: [{ do: log, text: last }]`)
	synctest.Test(t, func(t *testing.T) {
		result := play(t, &fakeBrowser{}, flows[:3], Options{Workers: 2, FailFast: true, Teardown: flows[3:]})
		equal(t, outline(result), "interrupted s01! t01, failed s01 s02!, interrupted, passed s01")
		equal(t, result.Flows[2].Reason, "not started: another test had failed")
	})
}

func TestAHeldTestGoesOnWithItsVarsAndTearsDownOnRelease(t *testing.T) {
	flows := load(t, `
steps: [{ do: eval, code: '"kept"', save_as: x }, { do: log, text: MISSING }]
teardown: [{ do: log, text: bye }]
---
steps: [{ do: eval, code: '"kept"', save_as: x }, { do: log, text: "${vars.x}" }]
teardown: [{ do: log, text: bye }]
---
steps: [{ do: log, text: MISSING at the end }]`)
	b, hold := &fakeBrowser{}, &Hold{}
	result, _ := Run(t.Context(), b, flows[:1], Options{Hold: hold, Teardown: flows[2:]})
	equal(t, outline(result), "failed s01 s02!")
	_, failedAt, ok := hold.Test()
	equal(t, ok && failedAt == 1, true)
	equal(t, hold.Continue(t.Context(), flows[1], failedAt).Status, Passed)
	equal(t, len(b.sessions[0].released), 0)
	equal(t, outline(&Result{Flows: hold.Release(t.Context())}), "failed s01!")
	equal(t, b.sessions[0].texts(), "MISSING|kept|bye")
	equal(t, slices.Equal(b.sessions[0].released, []bool{false}), true)

	// Beside other tests, one with a teardown is not held.
	equal(t, outline(play(t, &fakeBrowser{}, flows[:2], Options{Hold: hold})), "failed s01 s02! t01, passed s01 s02 t01")
}
