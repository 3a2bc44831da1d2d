package runner

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/flowctl/flowctl/internal/jsonvalue"
	"github.com/flowctl/flowctl/schema"
)

// tree is the ids of steps with those inside them: "!" marks a failed one and "?" a skipped one.
func tree(steps []StepResult) string {
	var words []string
	for _, step := range steps {
		word := step.ID + map[[2]bool]string{{false, false}: "!", {true, true}: "?"}[[2]bool{step.OK, step.Skipped}]
		if len(step.Steps) > 0 {
			word += "(" + tree(step.Steps) + ")"
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

func TestALoopsVarsEndWithItsPassAndWhatItSavesStays(t *testing.T) {
	b := &fakeBrowser{}
	result := play(t, b, load(t, `
vars: {item: outer, teas: [{name: green}, {name: black}]}
steps:
  - for_each: "${vars.teas}"
    steps:
      - for_each: [a, b]
        item: size
        steps:
          - {do: log, text: "${vars.item.name} ${vars.size} ${vars.index}"}
          - {do: compute, expr: "(vars.sum ?? 0) + 1", save_as: sum}
  - {do: log, text: "${vars.item} ${vars.sum}"}
`), Options{})
	equal(t, result.OK, true)
	equal(t, b.sessions[0].texts(), "green a 0|green b 1|black a 0|black b 1|outer 4")
}

func TestBlocksBranchRepeatAndRetry(t *testing.T) {
	result := play(t, &fakeBrowser{}, load(t, `
stop_on_fail: false
vars: {none: [], word: tea}
steps:
  - {do: compute, expr: "0", save_as: n}
  - {while: {that: vars.n < 2}, max: 2, steps: [{do: compute, expr: vars.n + 1, save_as: n}]}
  - {while: {that: vars.n < 2}, steps: [{do: click, text: MISSING}]}
  - {if: {text: MISSING}, steps: [{do: click, text: MISSING}], else: [{do: log, text: else}]}
  - {if: {text: MISSING}, steps: [{do: click, text: MISSING}]}
  - {retry: 2, retry_wait_ms: 0, steps: [{do: compute, expr: vars.n + 1, save_as: n}, {expect: {that: vars.n == 5}}]}
  - {for_each: "${vars.none}", steps: [{do: log, text: never}]}
  - {for_each: "${vars.word}", steps: [{do: log, text: never}]}
  - {if: {text: MISSING}, for_each: "${vars.word}", steps: [{do: log, text: never}], else: [{do: log, text: never}]}
`), Options{})
	steps := result.Flows[0].Steps
	equal(t, tree(steps), "s01 s02(s02#1(s02.01) s02#2(s02.01)) s03? s04(s04.e01) s05? s06(s06.01 s06.02) s07! s08! s09!")
	contains(t, steps[6].Error, "for_each has no items", "allow_empty")
	contains(t, steps[7].Error, "is not a list")
}

func TestAFailureNamesItsPassAndEndsTheFlowUnlessItsStepCarriesOn(t *testing.T) {
	result := play(t, &fakeBrowser{}, load(t, `
steps:
  - {for_each: [a, MISSING, c], steps: [{do: click, text: "${vars.item}", on_fail: continue}]}
  - {for_each: [a, MISSING, c], steps: [{do: click, text: "${vars.item}"}]}
  - {do: log, text: never}
`), Options{})
	steps := result.Flows[0].Steps
	equal(t, tree(steps), "s01!(s01#1(s01.01) s01#2!(s01.01!) s01#3(s01.01)) s02!(s02#1(s02.01) s02#2!(s02.01!))")
	contains(t, steps[1].Error, "main.yaml:3:5: pass 2 (item=MISSING) failed at step s02.01: nothing matches")
}

func TestALongLoopFoldsItsPassesButKeepsTheirDoubts(t *testing.T) {
	result := play(t, &fakeBrowser{}, load(t, `
steps:
  - {do: compute, expr: 1..1000, save_as: all}
  - for_each: "${vars.all}"
    steps:
      - expect: {that: "all(vars.item == 500 ? [] : [1], # == 1)"}
`), Options{})
	passes := result.Flows[0].Steps[1].Steps
	equal(t, tree(passes[4:]), "s02#5(s02.01) s02#6-999 s02#1000(s02.01)")
	equal(t, passes[5].Params, "passed=994")
	contains(t, fmt.Sprint(passes[5].Warnings), "doubt(empty_value)")
}

func TestABlockGivesItsStepsTheirUserAndWaits(t *testing.T) {
	b := &fakeBrowser{}
	play(t, b, load(t, `
users: {bob: {}}
steps:
  - {as: bob, auto_wait_ms: 7, within: form, steps: [{do: flow, file: inner.yaml}, {do: click, text: B, frame: iframe, auto_wait_ms: 9}]}
  - {do: click, text: C}
`, "inner.yaml", "steps: [{do: click, text: A, within: li}]"), Options{})
	var got []string
	for _, session := range b.sessions {
		for _, click := range session.all("click") {
			got = append(got, fmt.Sprint(click.WaitMS, jsonvalue.Literal(click.Target)))
		}
	}
	equal(t, strings.Join(got, "\n"), `5000{"text":"C"}
7{"text":"A","within":{"selector":"li","within":{"selector":"form"}}}
9{"frame":[{"selector":"iframe","within":{"selector":"form"}}],"text":"B"}`)
}

func TestDeferredStepsRunLatestFirstWithTheVarsAndUserOfTheirMoment(t *testing.T) {
	b := &fakeBrowser{}
	result := play(t, b, load(t, `
users: {bob: {}}
steps:
  - {do: compute, expr: "'first'", save_as: name}
  - {do: defer, steps: [{do: log, text: "${vars.name}"}]}
  - {do: compute, expr: "'second'", save_as: name}
  - {do: flow, file: inner.yaml}
  - {as: bob, steps: [{do: defer, steps: [{do: click, text: MISSING}, {do: log, text: bob}]}]}
  - {do: log, text: end}
  - {do: click, text: MISSING}
  - {do: defer, steps: [{do: log, text: never}]}
teardown:
  - {do: defer, steps: [{do: log, text: last}]}
  - {do: log, text: "teardown ${vars.name}"}
`, "inner.yaml", "steps: [{do: defer, steps: [{do: log, text: inner}]}]"), Options{})
	equal(t, b.sessions[0].texts(), "end|inner|first|teardown second|last")
	equal(t, b.sessions[1].texts(), "bob")
	equal(t, outline(result), "failed s01 s02 s03 s04 s05 s06 s07! s05.01! s01 s02 t01 t02 t01")
}

func TestAFailedDeferredStepFailsTheTest(t *testing.T) {
	equal(t, outline(play(t, &fakeBrowser{}, load(t, "steps: [{do: defer, steps: [{do: click, text: MISSING}]}]"), Options{})), "failed s01 s01!")
}

func TestDeferredStepsRunAfterAnInterruption(t *testing.T) {
	flows := load(t, "steps: [{do: defer, steps: [{do: log, text: cleaned}]}, {do: click, text: HANG}]")
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		b := &fakeBrowser{}
		result, _ := Run(ctx, b, flows, Options{})
		equal(t, outline(result), "interrupted s01 s02! s01")
		equal(t, b.sessions[0].texts(), "cleaned")
	})
}

func TestWhatIsComputedFromASecretIsSecret(t *testing.T) {
	result := play(t, &fakeBrowser{}, load(t, `
stop_on_fail: false
secrets: [pin]
vars: {token: "${env.API_TOKEN}", pin: "42", plain: kettle, copy: {deep: ["x ${env.API_TOKEN}"]}}
steps:
  - steps:
      - {do: compute, expr: upper(vars.token), save_as: loud}
      - {do: compute, expr: int(vars.pin) + 735, save_as: next}
      - {do: compute, expr: "upper(vars.copy.deep[0][4:])", save_as: part}
      - {do: compute, expr: upper(vars.plain), save_as: open}
  - {do: log, text: "${vars.loud} ${vars.next} ${vars.part} ${vars.open}"}
  - expect: {that: "upper(vars.token[2:]) + '!' == 'x'"}
  - {do: compute, expr: "int(repeat(upper(vars.token[3:]), 2))"}
  - {for_each: ["${vars.pin}"], steps: [{do: click, text: "MISSING ${vars.item}"}]}
`), Options{Env: envOf(map[string]string{"API_TOKEN": "swordfish"})})
	steps := result.Flows[0].Steps
	equal(t, steps[1].Params, `text="*** *** *** KETTLE"`)
	for _, leak := range []string{"DFISH", "777", "MISSING 42", "item=42"} {
		if all := jsonvalue.Literal(steps); strings.Contains(all, leak) {
			t.Errorf("%s is in %s", leak, all)
		}
	}
}

func TestAFalseThatShowsItsOperandsAndAnErrorPointsIntoIt(t *testing.T) {
	steps := play(t, &fakeBrowser{}, load(t, `
stop_on_fail: false
vars: {order: {qty: 2}}
steps:
  - expect: {that: "int(vars.order.qty) * 2 > 5"}
  - expect: {not: {that: "vars.order.qtty == '1'"}}
  - {if: {that: vars.order.qty == 2}, do: log, text: never}
`), Options{}).Flows[0].Steps
	contains(t, steps[0].Error, "that is false", "int(vars.order.qty) * 2 is 4")
	contains(t, steps[1].Error, `main.yaml:5:38: that: vars.order has no key "qtty"`, `did you mean "qty"?`)
	contains(t, steps[2].Error, "a string is compared with a number", "int(...)")
}

func TestRowsAreNamed(t *testing.T) {
	rows := play(t, &fakeBrowser{}, load(t, `
row_name: "${vars.sku} ${vars.pin}"
secrets: [pin]
data: [{sku: A-1, pin: 12}, {sku: B-2, pin: 3456}]
steps: [{do: log, text: x}]
`), Options{}).Flows[0].Rows
	equal(t, rows[0].Name+", "+rows[1].Name, "A-1 ***, B-2 ***")
}

func BenchmarkLoop(b *testing.B) {
	for _, passes := range []int{100, 1000} {
		b.Run(fmt.Sprint(passes), func(b *testing.B) {
			flows, _ := schema.Parse("loop.yaml", fmt.Appendf(nil, `steps:
  - {do: compute, expr: "map(1..%d, {id: #})", save_as: all}
  - {for_each: "${vars.all}", steps: [{do: click, text: "${vars.item.id}", expect: {that: vars.item.id == vars.index + 1}}]}`, passes), schema.LoadOptions{})
			for b.Loop() {
				if result, _ := Run(b.Context(), &fakeBrowser{}, flows, Options{}); !result.OK {
					b.Fatal(result)
				}
			}
		})
	}
}
