// Package results reads a result for those who show it.
package results

import (
	"github.com/flowctl/flowctl/internal/wire/doubt"
	"github.com/flowctl/flowctl/runner"
)

// Doubt is a step's warning that is one.
type Doubt struct {
	// Step is the step's id, after those of the steps that called its flow: "login/s02".
	Step string
	// Line and Row are those of the outermost of these steps.
	Line, Row int
	Warning   string
}

func (d Doubt) String() string { return d.Step + ": " + d.Warning }

// Doubts returns the doubts of some steps and of their subflows, in order.
func Doubts(steps ...runner.StepResult) []Doubt {
	var found []Doubt
	for _, step := range steps {
		for _, warning := range step.Warnings {
			if doubt.Is(warning) {
				found = append(found, Doubt{step.ID, step.Line, step.Row, warning})
			}
		}
		for _, inner := range Doubts(step.Steps...) {
			found = append(found, Doubt{step.ID + "/" + inner.Step, step.Line, step.Row, inner.Warning})
		}
	}
	return found
}

// Tests counts the flows and data rows whose last attempt has a doubt.
func Tests(flows ...runner.FlowResult) int {
	count := 0
	for _, flow := range flows {
		rows := map[int]bool{}
		for _, found := range Doubts(flow.Steps...) {
			rows[found.Row] = true
		}
		count += len(rows)
	}
	return count
}
