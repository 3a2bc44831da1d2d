package ui

import (
	"slices"

	"github.com/flowctl/flowctl/schema"
)

// breakpoint is the first line of a step.
type breakpoint struct {
	File string `json:"file"`
	Line int    `json:"line"`
	// text finds the step again when lines are added above it.
	text string
}

func (p breakpoint) isAt(at schema.Position) bool { return p.File == at.File && p.Line == at.Line }

// stepsIn returns where the steps of a file start.
func (s *suite) stepsIn(file string) (starts []schema.Position) {
	for _, edition := range s.editions {
		for _, each := range placesIn(edition.Flow) {
			if each.flow.File == file {
				starts = append(starts, each.step.Position())
			}
		}
	}
	return starts
}

func (b *board) toggleBreakpoint(file string, line int) {
	wanted := breakpoint{File: file, Line: line}
	starts := b.suite.stepsIn(file)
	i := slices.IndexFunc(starts, wanted.isAt)
	if i < 0 {
		return
	}
	if old := slices.IndexFunc(b.breakpoints, func(p breakpoint) bool { return p.isAt(starts[i]) }); old >= 0 {
		b.breakpoints = slices.Delete(b.breakpoints, old, old+1)
	} else {
		b.breakpoints = append(b.breakpoints, breakpoint{file, line, starts[i].Source})
	}
}

// moveBreakpoints keeps each with the nearest step that is written the same, or else on its line.
func (b *board) moveBreakpoints() {
	for i, p := range b.breakpoints {
		nearest := -1
		for _, at := range b.suite.stepsIn(p.File) {
			if distance := max(at.Line-p.Line, p.Line-at.Line); at.Source == p.text && (nearest < 0 || distance < nearest) {
				nearest, b.breakpoints[i].Line = distance, at.Line
			}
		}
	}
}
