package view

import (
	"encoding"
	"maps"
	"slices"
	"strings"

	"github.com/flowctl/flowctl/internal/results"
	"github.com/flowctl/flowctl/internal/wire/doubt"
	"github.com/flowctl/flowctl/runner"
)

// Step is a step without its nested ones, which follow it, and with numbers for its files.
type Step struct {
	runner.StepResult
	Depth    int            `json:"depth"`
	Parent   bool           `json:"parent,omitempty"`
	Pictures map[string]int `json:"pictures"`
	// Snapshots and Resources stand for those of the Trace.
	Snapshots int        `json:"snapshots,omitempty"`
	Resources []resource `json:"resources,omitempty"`
	// Doubts are taken out of the Warnings.
	Doubts []string `json:"doubts,omitempty"`
}

type resource struct {
	URLs []string `json:"urls"`
	Type string   `json:"type"`
	File int      `json:"file"`
}

// Files numbers the pictures and blobs of steps, from 1. The zero value has none.
type Files struct {
	List    []encoding.TextMarshaler
	numbers map[any]int
}

// number gives files with one key one number.
func (f *Files) number(key any, file encoding.TextMarshaler) int {
	if f.numbers == nil {
		f.numbers = map[any]int{}
	}
	if f.numbers[key] == 0 {
		f.List = append(f.List, file)
		f.numbers[key] = len(f.List)
	}
	return f.numbers[key]
}

// Steps lists some steps, each followed by those inside it.
func (f *Files) Steps(steps []runner.StepResult) []Step {
	list := []Step{}
	var ids []string
	for depth, step := range results.Walk(steps) {
		// A subflow's ids repeat its caller's.
		ids = append(ids[:depth], step.ID)
		step.ID = strings.Join(ids, "/")
		list = append(list, f.step(step, depth))
	}
	return list
}

func (f *Files) step(step runner.StepResult, depth int) Step {
	shown := Step{StepResult: step, Depth: depth, Parent: len(step.Steps) > 0, Pictures: map[string]int{}}
	shown.Picture, shown.Visual, shown.Steps, shown.Warnings = nil, nil, nil, nil
	for _, warning := range step.Warnings {
		if doubt.Is(warning) {
			shown.Doubts = append(shown.Doubts, warning)
		} else {
			shown.Warnings = append(shown.Warnings, warning)
		}
	}
	pictures := map[string]*runner.Picture{"shot": step.Picture}
	if v := step.Visual; v != nil {
		pictures["expected"], pictures["actual"], pictures["diff"] = v.Expected, v.Actual, v.Diff
	}
	if trace := step.Trace; trace != nil {
		pictures["trace"], shown.Trace = trace.Picture, new(*trace)
		shown.Trace.Picture, shown.Trace.DOM, shown.Trace.Resources = nil, nil, nil
		if trace.DOM != nil {
			shown.Snapshots = f.number(trace.DOM, trace.DOM)
		}
		for _, each := range trace.Resources {
			if each.Content != nil {
				shown.Resources = append(shown.Resources, resource{each.URLs, each.Type, f.number(each.Hash, each.Content)})
			}
		}
	}
	for _, kind := range slices.Sorted(maps.Keys(pictures)) {
		if picture := pictures[kind]; picture != nil {
			shown.Pictures[kind] = f.number(picture, picture)
		}
	}
	return shown
}
