package dsl

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/flowctl/flowctl/internal/wire/doubt"
	"github.com/flowctl/flowctl/runner"
)

// doubtLog gives doubts to the running test's report.
type doubtLog struct {
	mu sync.Mutex
	// looks holds the doubts of each matcher's latest look. Those of earlier looks decided nothing.
	looks []look
	// specs holds the specs that have had a doubt since the last count.
	specs map[string]bool
}

type look struct {
	matcher *matcher
	lines   []string
}

func doubtLines(what string, step runner.StepResult) []string {
	var lines []string
	for _, warning := range step.Warnings {
		if doubt.Is(warning) {
			lines = append(lines, what+": "+inGo(warning))
		}
	}
	return lines
}

// noteLook replaces the doubts of a matcher's earlier look.
func (d *doubtLog) noteLook(m *matcher, lines []string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.looks = slices.DeleteFunc(d.looks, func(earlier look) bool { return earlier.matcher == m })
	if len(lines) > 0 {
		d.looks = append(d.looks, look{m, lines})
	}
}

// reportLooks is for when no matcher will look again.
func (d *doubtLog) reportLooks(h host) {
	d.mu.Lock()
	looks := d.looks
	d.looks = nil
	d.mu.Unlock()
	for _, last := range looks {
		d.report(h, last.lines)
	}
}

func (d *doubtLog) report(h host, lines []string) {
	if len(lines) == 0 {
		return
	}
	h.note("Doubt", printable(strings.Join(lines, "\n")), true)
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.specs == nil {
		d.specs = map[string]bool{}
	}
	d.specs[h.name()] = true
}

// reportCount stands in for a part of Ginkgo's summary, which cannot be added to.
func (d *doubtLog) reportCount(h host) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if len(d.specs) > 0 {
		h.note("Specs with doubts", fmt.Sprint(len(d.specs)), true)
	}
	d.specs = nil
}
