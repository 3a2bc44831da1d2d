package schema

import (
	"slices"
	"strings"

	"github.com/flowctl/flowctl/internal/yamldoc"
)

// Lines returns the step as it is written, from its first line on, at most limit lines of it.
// They are not masked. A step that comes from no file has none.
//
// Deprecated: It is only for flowctl itself, and may change.
func (s *Step) Lines(limit int) []string {
	first := s.node.Position().Source
	if first == "" {
		return nil
	}
	// The steps inside have their own lines, and their own secrets.
	if inside := slices.Concat(s.Steps, s.Else); len(inside) > 0 {
		if limit = min(limit, slices.MinFunc(inside, func(a, b *Step) int { return a.Line - b.Line }).Line-s.Line); limit < 1 {
			return nil
		}
	}
	lines, margin := []string{first}, len(first)-len(strings.TrimLeft(first, " -"))
	for len(lines) < limit {
		line := s.node.File.Position(s.Line+len(lines), 0).Source
		if strings.TrimSpace(line) != "" && len(line)-len(strings.TrimLeft(line, " ")) < max(margin, 1) || s.node.Inline && !s.reaches(s.Line+len(lines)) {
			break
		}
		lines = append(lines, line)
	}
	for strings.TrimSpace(lines[len(lines)-1]) == "" {
		lines = lines[:len(lines)-1]
	}
	return lines
}

// reaches reports whether one of the step's keys stands on or below a line.
func (s *Step) reaches(line int) bool {
	return slices.ContainsFunc(s.node.Keys, func(key *yamldoc.Node) bool { return key.Line >= line })
}
