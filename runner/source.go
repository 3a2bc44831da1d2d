package runner

import (
	"regexp"
	"slices"
	"strings"

	"github.com/flowctl/flowctl/internal/jsonvalue"
	"github.com/flowctl/flowctl/schema"
)

const (
	maxSourceLines = 20
	maxSourceLine  = 240
)

// Source is a step as it is written. Only steps that ran have one, since the secrets of others are unknown.
type Source struct {
	File string `json:"file"`
	// Lines begins at the step's Line.
	Lines []string `json:"lines"`
}

func (s *Source) masked(mask func(string) string) *Source {
	if s == nil {
		return nil
	}
	lines := maskAll(s.Lines, func(line string) string { return clip(mask(line), maxSourceLine) })
	return &Source{File: s.File, Lines: lines}
}

// addSources gives the records of a flow's steps, and of its subflows', their lines.
func addSources(flow *schema.Flow, records []*stepRecord, secrets *secrets) {
	steps := slices.Concat(flow.Steps, flow.Teardown)
	for _, record := range records {
		i := slices.IndexFunc(steps, func(step *schema.Step) bool { return step.ID == record.ID && step.Line == record.Line })
		if i < 0 {
			continue
		}
		step := steps[i]
		sharesLine := slices.ContainsFunc(steps, func(other *schema.Step) bool { return other != step && other.Line == step.Line })
		if lines := step.Lines(maxSourceLines); len(lines) > 0 && !sharesLine && canMask(record, lines, secrets) {
			record.Source = &Source{File: flow.File, Lines: lines}
		}
		if step.Subflow != nil {
			addSources(step.Subflow, record.steps, secrets)
		}
	}
}

// canMask reports whether the secrets that a step may hold can be found in its lines.
// They cannot once YAML's escapes or folding have spelt them differently.
func canMask(record *stepRecord, lines []string, secrets *secrets) bool {
	if record.args == nil {
		return false // It never expanded, so nothing in it was marked.
	}
	mask := secrets.maskerFor(record.shortSecrets)
	written := strings.Join(lines, "\n")
	for key, value := range record.args {
		hidden := slices.DeleteFunc(jsonvalue.Leaves(value), func(text string) bool {
			return mask(text) == text || !strings.Contains(text, "\n") && strings.Contains(written, text)
		})
		if len(hidden) > 0 && !isReference(key, written) {
			return false
		}
	}
	return true
}

// isReference reports whether all of a key's value is one ${...}.
func isReference(key, written string) bool {
	return regexp.MustCompile(`\b` + regexp.QuoteMeta(key) + `: *["']?\$\{[^}]+\}["']? *($|[,}\n])`).MatchString(written)
}
