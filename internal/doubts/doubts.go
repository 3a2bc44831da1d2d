// Package doubts finds, in a result, the warnings that say that a step passed but probably checked nothing.
package doubts

import (
	"regexp"

	"github.com/flowctl/flowctl/runner"
)

var opening = regexp.MustCompile(`^doubt\(\w+\): `)

// Is reports whether a step's warning is a doubt.
func Is(warning string) bool { return opening.MatchString(warning) }

// Doubt is one such warning.
type Doubt struct {
	// Step is the step's id, after those of the steps that called its flow: "login/s02".
	Step string
	// Line and Row are those of the outermost of these steps.
	Line, Row int
	Warning   string
}

func (d Doubt) String() string { return d.Step + ": " + d.Warning }

// In returns the doubts of some steps and of their subflows, in order.
func In(steps ...runner.StepResult) []Doubt {
	var found []Doubt
	for _, step := range steps {
		for _, warning := range step.Warnings {
			if Is(warning) {
				found = append(found, Doubt{step.ID, step.Line, step.Row, warning})
			}
		}
		for _, inner := range In(step.Steps...) {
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
		for _, doubt := range In(flow.Steps...) {
			rows[doubt.Row] = true
		}
		count += len(rows)
	}
	return count
}
