// Package diag describes problems at a place in a file, suggests spellings, and makes text safe to print.
package diag

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// Position is a place in a file. Line and Col count from 1, Col in characters; 0 means unknown.
type Position struct {
	File      string
	Line, Col int
	// Source is the text of the line, or empty when it must not or cannot be shown.
	Source string
}

// After returns the line and column that follow the start of a text.
func After(start string) Position {
	return Position{
		Line: strings.Count(start, "\n") + 1,
		Col:  utf8.RuneCountInString(start[strings.LastIndexByte(start, '\n')+1:]) + 1,
	}
}

// String returns file:line:col, without the parts that are unknown.
func (p Position) String() string {
	switch {
	case p.Line == 0:
		return p.File
	case p.Col == 0:
		return fmt.Sprintf("%s:%d", p.File, p.Line)
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Col)
}

// Diagnostic is one problem.
type Diagnostic struct {
	Position
	// Warning marks a problem that does not stop a run.
	Warning bool
	Message string
	// Fix says what to do about it, and may be empty.
	Fix string
}

// At returns a problem at a byte offset in a text, without the source line.
func At(text string, offset int, message, fix string) *Diagnostic {
	return &Diagnostic{Position: After(text[:max(0, min(offset, len(text)))]), Message: message, Fix: fix}
}

// Error returns the place, the message and the fix on one line.
func (d Diagnostic) Error() string {
	if d.Fix == "" {
		return d.headline()
	}
	return d.headline() + "; " + harmlessLine(d.Fix)
}

func (d Diagnostic) headline() string {
	text := d.Message
	if d.Warning {
		text = "warning: " + text
	}
	if d.File != "" {
		text = d.String() + ": " + text
	}
	return harmlessLine(text)
}

// Render returns the place and message, the source line, a caret and the fix, ending in a newline.
func (d Diagnostic) Render() string {
	text := d.headline() + "\n" + d.Excerpt()
	if d.Fix != "" {
		text += "  fix: " + harmlessLine(d.Fix) + "\n"
	}
	return text
}

// List holds the problems of any number of files.
type List []Diagnostic

// HasErrors reports whether the list holds more than warnings.
func (l List) HasErrors() bool {
	return slices.ContainsFunc(l, func(d Diagnostic) bool { return !d.Warning })
}

// Err returns the list as an error, or nil if it holds only warnings.
func (l List) Err() error {
	if l.HasErrors() {
		return l
	}
	return nil
}

// Error returns what Render does, without the last newline.
func (l List) Error() string { return strings.TrimSuffix(l.Render(), "\n") }

// Render renders every problem, with blank lines between them.
func (l List) Render() string {
	parts := make([]string, len(l))
	for i, d := range l {
		parts[i] = d.Render()
	}
	return strings.Join(parts, "\n")
}

// Sorted returns the problems without repeats, by place, with the files in order of first mention.
func (l List) Sorted() List {
	var unique List
	seen := map[Diagnostic]bool{}
	rank := map[string]int{}
	for _, d := range l {
		if _, ok := rank[d.File]; !ok {
			rank[d.File] = len(rank)
		}
		if !seen[d] {
			seen[d] = true
			unique = append(unique, d)
		}
	}
	slices.SortStableFunc(unique, func(a, b Diagnostic) int {
		return cmp.Or(rank[a.File]-rank[b.File], a.Line-b.Line, a.Col-b.Col)
	})
	return unique
}

// FirstError returns the first problem that is not a warning, or nil.
func FirstError(problems List) error {
	for _, problem := range problems {
		if !problem.Warning {
			return problem
		}
	}
	return nil
}
