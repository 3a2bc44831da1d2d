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
	type place struct {
		flow *schema.Flow
		line int
	}
	flows, stepsOn := map[*schema.Step]*schema.Flow{}, map[place]int{}
	for _, each := range flow.WithSubflows() {
		for _, step := range each.AllSteps() {
			flows[step] = each
			stepsOn[place{each, step.Line}]++
		}
	}
	var add func(records []*stepRecord)
	add = func(records []*stepRecord) {
		for _, record := range records {
			if owner := flows[record.step]; owner != nil && stepsOn[place{owner, record.Line}] == 1 {
				if lines := record.step.Lines(maxSourceLines); len(lines) > 0 && canMask(record, lines, secrets) {
					record.Source = &Source{File: owner.File, Lines: lines}
				}
			}
			add(record.steps)
		}
	}
	add(records)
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
