package runner

import (
	"context"
	"errors"
	"fmt"
	"os"
	"testing"
	"testing/synctest"
	"time"

	"github.com/flowctl/flowctl/internal/jsonvalue"
	"github.com/flowctl/flowctl/internal/wire"
)

func TestControlFlow(t *testing.T) {
	const ok, bad = "{do: click, text: Go}", "{do: click, text: MISSING}"
	for _, c := range []struct {
		name, source  string
		options       Options
		want, actions string
	}{
		{"a failure stops the flow", "steps: [" + bad + ", " + ok + "]", Options{}, "failed s01!", "click evidence"},
		{"on_fail", "steps: [{do: click, text: MISSING, on_fail: continue}, " + ok + "]", Options{}, "failed s01! s02", "click evidence click"},
		{"stop_on_fail", "stop_on_fail: false\nsteps: [" + bad + ", " + ok + "]", Options{}, "failed s01! s02", "click evidence click"},
		{"keep going", "steps: [" + bad + ", {do: click, text: MISSING, on_fail: abort}, " + ok + "]", Options{KeepGoing: true}, "failed s01! s02!", "click evidence click evidence"},
		{"a lost session stops even so", "steps: [{do: click, text: CRASH, retry: 2}, " + ok + "]", Options{KeepGoing: true}, "failed s01!", "click"},
		{"if", "steps: [{do: click, text: a, if: {text: MISSING}}, {do: click, text: b, if: {text: here}}]", Options{}, "passed s01? s02", "condition condition click"},
		{"if guards a name never saved", `steps: [{do: read, text: a, save_as: x, if: {equals: [1, 2]}}, {do: log, text: "${vars.x}", if: {text: MISSING}}]`, Options{}, "passed s01? s02?", "condition"},
		{"retry repeats action and expect", "steps: [{do: click, text: a, retry: 2, expect: {text: MISSING}}]", Options{}, "failed s01!", "click expect click expect click expect evidence"},
		{"all of a teardown runs", "steps: [" + bad + ", " + ok + "]\nteardown: [" + bad + ", " + ok + "]", Options{}, "failed s01! t01! t02", "click evidence click evidence click"},
		{"a teardown fails the flow", "steps: [" + ok + "]\nteardown: [" + bad + "]", Options{}, "failed s01 t01!", "click click evidence"},
		{"from a step", "steps: [" + bad + ", {id: here, do: hover, text: a}]", Options{FromStep: "here"}, "passed here", "hover"},
	} {
		t.Run(c.name, func(t *testing.T) {
			flows := load(t, c.source)
			synctest.Test(t, func(t *testing.T) {
				b := &fakeBrowser{}
				result := play(t, b, flows, c.options)
				equal(t, outline(result), c.want)
				equal(t, b.sessions[0].actions(), c.actions)
				equal(t, b.sessions[0].released[0], result.OK)
			})
		})
	}
}

func TestRetryStopsAtTheFirstSuccess(t *testing.T) {
	flows := load(t, "steps: [{do: click, text: a, retry: 5}]")
	synctest.Test(t, func(t *testing.T) {
		b := &fakeBrowser{answer: func(s *fakeSession, c wire.Command) (*wire.Reply, error) {
			if c.Action == "click" && len(s.all("click")) < 3 {
				return &wire.Reply{Failure: &wire.Failure{Message: "covered"}}, nil
			}
			return nil, nil
		}}
		step := play(t, b, flows, Options{}).Flows[0].Steps[0]
		equal(t, fmt.Sprint(step.OK, step.MS, step.Warnings), "true 2000 [attempt 1 failed: covered attempt 2 failed: covered]")
	})
}

func TestErrorPointsAtTheKeyThatFailed(t *testing.T) {
	flows := load(t, `
steps:
  - expect:
      - equals: [a, a]
      - { title: Shop, text: Total 50 }
`)
	b := &fakeBrowser{answer: func(_ *fakeSession, c wire.Command) (*wire.Reply, error) {
		if c.Action != "expect" {
			return nil, nil
		}
		return &wire.Reply{Failure: &wire.Failure{
			Message: "the text is not there", Expected: "Total 50", Seen: "Total 40\nVAT 8", Details: []string{"a hint"}, Key: "text",
		}}, nil
	}}
	step := play(t, b, flows, Options{Artifacts: "out"}).Flows[0].Steps[0]
	equal(t, step.Error, `main.yaml:4:24: the text is not there
  4 |       - { title: Shop, text: Total 50 }
    |                        ^
  expected: Total 50
  last seen: Total 40
             VAT 8
  a hint`)
	saved, _ := os.ReadFile(step.Attachments[0])
	equal(t, string(saved), "evidence")
	equal(t, len(step.Picture.png), 0)

	again := play(t, b, flows, Options{Artifacts: "out"}).Flows[0].Steps[0]
	if again.Attachments[0] == step.Attachments[0] {
		t.Errorf("two runs share %s", step.Attachments[0])
	}
}

func TestAPictureSurvivesAnUnwritableFolder(t *testing.T) {
	step := play(t, &fakeBrowser{}, load(t, "steps: [{do: screenshot, tag: ../up}]"), Options{Artifacts: "main.yaml"}).Flows[0].Steps[0]
	png, _ := step.Picture.PNG()
	equal(t, string(png), "picture")
	contains(t, step.Warnings[0], "not saved")
}

func TestTimeouts(t *testing.T) {
	for _, c := range []struct {
		name, source string
		options      Options
		want, error  string
		took         time.Duration
	}{
		{"flow", "timeout_ms: 2000\nsteps: [{do: click, text: HANG, on_fail: continue}, {do: back}]\nteardown: [{do: back}]", Options{}, "failed s01! t01", "the flow timed out after 2s", 2 * time.Second},
		{"option", "timeout_ms: 2000\nsteps: [{do: wait, ms: 9000}]", Options{Timeout: time.Second}, "failed s01!", "the flow timed out after 1s", time.Second},
		{"teardown", "steps: [{do: back}]\nteardown: [{do: click, text: HANG}]", Options{}, "failed s01 t01!", "the teardown timed out after 30s", 30 * time.Second},
		{"last net", "steps: [{do: click, text: HANG}]", Options{}, "failed s01!", "did not answer within 55s", 55 * time.Second},
	} {
		t.Run(c.name, func(t *testing.T) {
			flows := load(t, c.source)
			synctest.Test(t, func(t *testing.T) {
				b, started := &fakeBrowser{}, time.Now()
				result := play(t, b, flows, c.options)
				equal(t, outline(result), c.want)
				equal(t, time.Since(started), c.took)
				contains(t, jsonvalue.Literal(result), c.error)
				equal(t, len(b.sessions[0].all("evidence")) == 1, c.name != "last net")
			})
		})
	}
}

func TestWaitingForASessionIsNotTheFlowsTime(t *testing.T) {
	flows := load(t, "timeout_ms: 2500\nsteps: [{do: click, text: SLOW}, {as: guest, do: click, text: SLOW}, {do: click, text: SLOW}]")
	synctest.Test(t, func(t *testing.T) {
		b := &fakeBrowser{open: func(int) error { time.Sleep(time.Minute); return nil }}
		result := play(t, b, flows, Options{})
		equal(t, outline(result), "failed s01 s02 s03!")
		equal(t, result.Flows[0].MS, 2500)
	})
}

func TestCancellation(t *testing.T) {
	flows := load(t, `
steps: [{do: click, text: HANG}]
teardown: [{do: click, text: SLOW}]
---
steps: [{do: back}]
---
library: true
steps: [{do: click, text: SLOW}, {do: click, text: HANG}]
`)
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		time.AfterFunc(time.Second, cancel)
		b := &fakeBrowser{}
		result, err := Run(ctx, b, flows, Options{Teardown: flows[2:]})
		equal(t, errors.Is(err, context.Canceled), true)
		equal(t, outline(result), "interrupted s01! t01, interrupted, interrupted s01 s02!")
		equal(t, result.OK, false)
		equal(t, result.MS, 32_000)
		equal(t, b.sessions[0].actions(), "click click")
	})
}

func TestAnyCallThatGetsNoReplyFailsTheFlow(t *testing.T) {
	flows := load(t, `
auth: login.yaml
emulate: {locale: de-DE}
fail_on: [page_error]
steps:
  - {do: nav, url: /, expect: {text: a}}
  - {do: click, text: a, if: {text: b}, as: guest}
  - {do: flow, file: login.yaml}
teardown: [{do: screenshot}]
`, "login.yaml", "library: true\nsteps: [{do: back}]")
	for broken := 1; ; broken++ {
		calls := 0
		b := &fakeBrowser{answer: func(*fakeSession, wire.Command) (*wire.Reply, error) {
			if calls++; calls == broken {
				return nil, fmt.Errorf("pipe closed: %w", wire.ErrBrowserGone)
			}
			return nil, nil
		}}
		result := play(t, b, flows, Options{})
		if calls < broken {
			equal(t, outline(result), "passed s01 s02 s03 t01")
			return
		}
		equal(t, result.Flows[0].Status, Failed)
		contains(t, jsonvalue.Literal(result), "pipe closed")
	}
}

func TestFailOn(t *testing.T) {
	flows := load(t, `
fail_on: [page_error, http_5xx]
ignore: [advert, /metrics$]
steps:
  - {do: click, text: harmless}
  - {do: click, text: broken, expect: {text: fine}}
teardown: [{do: back}]
`)
	b := &fakeBrowser{answer: func(s *fakeSession, c wire.Command) (*wire.Reply, error) {
		switch {
		case c.Action == "click":
			return &wire.Reply{Faults: []wire.Fault{{Kind: "page_error", Text: "an advert"}, {Kind: "http_5xx", Text: "500", URL: "http://a/metrics"}}}, nil
		case c.Action == "drain" && len(s.all("drain")) == 1:
			return &wire.Reply{Faults: []wire.Fault{{Kind: "http_5xx", Text: "503", URL: "http://a/pay"}}}, nil
		}
		return nil, nil
	}}
	result := play(t, b, flows, Options{})
	equal(t, outline(result), "failed s01 s02! t01")
	contains(t, result.Flows[0].Steps[1].Error, "http_5xx: 503 (http://a/pay)")
	equal(t, jsonvalue.Literal(b.sessions[0].commands[0].Args), `{"console":false,"faults":["http_5xx","page_error"],"requests":false,"testid_attribute":"data-testid"}`)
}

func TestTraceRidesOnTheNextCommand(t *testing.T) {
	flows := load(t, "flow: shop\nsteps: [{do: click, role: button, name: SLOW one}, {do: wait, ms: 5}, {do: back}]")
	synctest.Test(t, func(t *testing.T) {
		b := &fakeBrowser{}
		play(t, b, flows, Options{})
		equal(t, b.sessions[0].actions(), "click back")
		equal(t, fmt.Sprint(b.sessions[0].all("back")[0].Trace),
			`[[flow:shop] s01 click role=button name="SLOW one" → OK 1000ms [flow:shop] s02 wait ms=5 → OK 5ms]`)
	})
}
