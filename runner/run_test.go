package runner

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/flowctl/flowctl/internal/jsonvalue"
	"github.com/flowctl/flowctl/internal/wire"
)

func TestRowsRunInParallelAndReportInOrder(t *testing.T) {
	flows := load(t, `
data: [{ms: 3000, what: a}, {ms: 2000, what: MISSING}, {ms: 1000, what: c}]
steps: [{do: wait, ms: "${vars.ms}"}, {do: click, text: "${vars.what}"}]
---
skip: not today
steps: [{do: back}]
`)
	synctest.Test(t, func(t *testing.T) {
		b, starts, ends := &fakeBrowser{}, 0, 0
		result := play(t, b, flows, Options{Workers: 3, OnTestStart: func(Test) { starts++ }, OnFlowEnd: func(FlowResult) { ends++ }})
		equal(t, outline(result), "failed s01 s02 s01 s02! s01 s02, skipped")
		flow := result.Flows[0]
		equal(t, fmt.Sprint(flow.Rows), "[{1  true passed  3000 []} {2  false failed  2000 []} {3  true passed  1000 []}]")
		equal(t, fmt.Sprint(flow.Total, flow.Passed, flow.Failed, flow.Steps[3].Row), "6 5 1 2")
		equal(t, fmt.Sprint(result.MS, len(b.sessions), starts, ends), "3000 3 3 2")
		equal(t, result.Flows[1].Reason, "not today")
	})
}

func TestALockLeavesNoWorkerIdle(t *testing.T) {
	const steps = "steps: [{do: wait, ms: 1000}]\n"
	flows := load(t, "flow: a\nlock: db\n"+steps+"---\nflow: b\nsteps: [{do: flow, file: part.yaml}]\n---\nflow: c\n"+steps, "part.yaml", "lock: db\n"+steps)
	for workers, want := range map[int]string{1: "[a0s b1s c2s]", 2: "[a0s b1s c0s]"} {
		synctest.Test(t, func(t *testing.T) {
			var starts []string
			began := time.Now()
			play(t, &fakeBrowser{}, flows, Options{Workers: workers, OnTestStart: func(test Test) {
				starts = append(starts, test.Flow+time.Since(began).String())
			}})
			slices.Sort(starts)
			equal(t, fmt.Sprint(starts), want)
		})
	}
}

func TestQueueRunsEveryTestOnceAndKeepsLocks(t *testing.T) {
	for seed := range uint64(50) {
		synctest.Test(t, func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 0))
			var mu sync.Mutex
			held, ran, total := map[string]bool{}, map[[2]int]int{}, 0
			jobs := make([]*job, 12)
			for i := range jobs {
				j, duration := &job{tests: 1 + random.IntN(3)}, time.Duration(1+random.IntN(5))
				for _, lock := range random.Perm(4)[:random.IntN(3)] {
					j.locks = append(j.locks, fmt.Sprint(lock))
				}
				hold := func(want bool) {
					for _, lock := range j.locks {
						if held[lock] == want {
							t.Errorf("seed %d: lock %s is shared", seed, lock)
						}
						held[lock] = want
					}
				}
				j.run = func(test, _ int, _ func()) {
					mu.Lock()
					ran[[2]int{i, test}]++
					hold(true)
					mu.Unlock()
					time.Sleep(duration)
					mu.Lock()
					hold(false)
					mu.Unlock()
				}
				jobs[i], total = j, total+j.tests
			}
			runJobs(jobs, crew{1 + random.IntN(5), random.IntN(9), idleFor(new(atomic.Bool))})
			equal(t, len(ran), total)
			for _, times := range ran {
				equal(t, times, 1)
			}
		})
	}
}

const signedInFlows = `
auth: login.yaml
data: [{n: 1}, {n: 2}, {n: 3}]
steps: [{do: wait, ms: 1000}]
---
users: {admin: {auth: login.yaml, emulate: {locale: fr-FR}}}
steps: [{do: back}, {as: admin, do: reload}]
---
flow: free
steps: [{do: wait, ms: 1000}]
`

func count(b *fakeBrowser, action string) (n int) {
	for _, s := range b.sessions {
		n += len(s.all(action))
	}
	return n
}

func TestOneLoginServesAllWorkers(t *testing.T) {
	flows := load(t, signedInFlows, "login.yaml", "library: true\nsteps: [{do: click, text: SLOW}]")
	synctest.Test(t, func(t *testing.T) {
		b, began := &fakeBrowser{}, time.Now()
		result := play(t, b, flows, Options{Workers: 3, OnTestStart: func(test Test) {
			if test.Flow == "free" {
				equal(t, time.Since(began), 0)
			}
		}})
		equal(t, result.OK, true)
		equal(t, fmt.Sprint(count(b, "click"), count(b, "state_save"), count(b, "state_load"), result.MS), "1 1 4 2000")
		equal(t, result.Flows[0].Rows[0].MS, 1000)
		admin := b.sessions[slices.IndexFunc(b.sessions, func(s *fakeSession) bool { return len(s.all("reload")) > 0 })]
		equal(t, admin.actions(), "state_load emulate reload")
		equal(t, jsonvalue.Literal(admin.commands[1].Args), `{"state":{"cookies":"signed in"}}`)
	})
}

func TestAFailedLoginFailsItsDependants(t *testing.T) {
	b := &fakeBrowser{}
	result := play(t, b, load(t, signedInFlows[:strings.LastIndex(signedInFlows, "---")], "login.yaml",
		"library: true\nsteps: [{do: type, label: MISSING, text: hunter22, secret: true}]"), Options{Workers: 4})
	equal(t, outline(result), "failed auth! auth! auth!, failed s01 s02!")
	equal(t, count(b, "type"), 1)
	for _, step := range []StepResult{result.Flows[0].Steps[2], result.Flows[1].Steps[1]} {
		contains(t, step.Error, `the login flow "login" failed at step s01: nothing matches`, "login.yaml:2:", "text: ***")
	}
}

func TestProjects(t *testing.T) {
	flows := load(t, `
auth: login.yaml
steps: [{do: nav, url: "/${run.project}/${vars.a}/${vars.b}/${vars.c}"}]
---
base_url: http://own
steps: [{do: nav, url: /}]
`, "login.yaml", "library: true\nsteps: [{do: nav, url: /login}]")
	b := &fakeBrowser{}
	result := play(t, b, nil, Options{
		DefaultVars: map[string]any{"a": "config", "b": "config", "c": "config"}, Vars: map[string]any{"c": "flag"},
		Projects: []Project{
			{Name: "desk", Flows: flows[:1]},
			{Name: "phone", BaseURL: "http://m", Vars: map[string]any{"b": "project", "c": "project"}, Flows: flows},
		},
	})
	var urls []any
	for _, s := range b.sessions {
		urls = append(urls, s.all("nav")[0].Args["url"])
	}
	equal(t, fmt.Sprint(urls), "[http://app.test/login http://app.test/desk/config/config/flag http://m/login http://m/phone/config/project/flag http://own/]")
	equal(t, result.Flows[0].Project+" "+result.Flows[2].Project, "desk phone")
}

func TestSetupAndTeardown(t *testing.T) {
	flows := load(t, `
steps: [{do: eval, code: "${env.CODE}", save_as: shop}]
---
steps: [{do: log, text: "main ${vars.shop}"}]
---
library: true
steps: [{do: log, text: last}]
`)
	for code, want := range map[string]string{"7": "passed s01, passed s01, passed s01", "MISSING": "failed s01!, skipped, passed s01"} {
		b := &fakeBrowser{}
		result := play(t, b, flows, Options{Setup: flows[:1], Teardown: flows[2:], Workers: 2, Env: envOf(map[string]string{"CODE": code})})
		equal(t, outline(result), want)
		if result.OK {
			equal(t, b.sessions[1].texts(), "main 7")
		} else {
			contains(t, result.Flows[1].Reason, "setup")
		}
	}
}

func TestOpenErrors(t *testing.T) {
	flows := load(t, strings.Repeat("---\nsteps: [{do: back}]\n", 3))
	for cause, want := range map[error]string{
		errors.New("no room"): "passed s01, failed, passed s01",
		wire.ErrBrowserGone:   "passed s01, failed, interrupted",
	} {
		b := &fakeBrowser{open: func(n int) error { return map[int]error{1: cause}[n] }}
		result, err := Run(t.Context(), b, flows, Options{})
		equal(t, outline(result), want)
		contains(t, result.Flows[1].Reason, cause.Error())
		gone := errors.Is(cause, wire.ErrBrowserGone)
		equal(t, errors.Is(err, wire.ErrBrowserGone), gone)
		equal(t, len(result.Errors) == 1, gone)
	}
}
