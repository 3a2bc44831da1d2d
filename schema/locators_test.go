package schema

import (
	"fmt"
	"strings"
	"testing"
)

func TestNamedLocatorsThatDoubleAreRefused(t *testing.T) {
	source := "steps: [{do: click, use: l40}]\nlocators:\n  l0: a\n"
	for i := range 40 {
		source += fmt.Sprintf("  l%d: {role: row, has: {use: l%d}, within: {use: l%[2]d}}\n", i+1, i)
	}
	if flows, problems := Parse("f.yaml", []byte(source), LoadOptions{}); len(flows) > 0 || !strings.Contains(problems.Render(), "limit of 1,000") {
		t.Errorf("got %d flows and %s", len(flows), problems.Render())
	}
}

func TestAKeyOfANamedLocatorHasThePlaceOfItsDefinition(t *testing.T) {
	flows, problems := Parse("f.yaml", []byte("locators:\n  save: {role: button, name: Save}\nsteps: [{do: click, use: save, nth: 0}]\n"), LoadOptions{})
	if problems.HasErrors() {
		t.Fatal(problems.Render())
	}
	step := flows[0].Steps[0]
	if got := fmt.Sprint(step.Position("target", "name"), step.Position("target", "nth")); got != "f.yaml:2:24 f.yaml:3:32" {
		t.Errorf("got %s", got)
	}
}

func TestNamesAreKnownOnlyWhereALoopOrAnEarlierStepGivesThem(t *testing.T) {
	flows, _ := Parse("f.yaml", []byte(`steps:
  - {for_each: [a], steps: [{do: compute, expr: "vars.item + string(vars.index) + (vars.maybe ?? '')", save_as: made}]}
  - expect: {that: "vars.made == vars.item && run.idd != ''", request: {save_as: heard}}
  - expect: {that: vars.late.status == vars.heard.status, request: {save_as: late}}
`), LoadOptions{})
	var got []string
	for _, problem := range flows[0].Undefined(nil) {
		got = append(got, fmt.Sprint(problem.Position, " ", problem.Message))
	}
	if want := "f.yaml:3:34 vars.item is not defined, f.yaml:3:47 run.idd is not defined"; strings.Join(got, ", ") != want {
		t.Errorf("got %q, want %s", got, want)
	}
}
