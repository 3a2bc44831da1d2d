package dsl

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/onsi/ginkgo/v2"

	"github.com/flowctl/flowctl/internal/wire/doubt"
	"github.com/flowctl/flowctl/runner"
)

// doubtLog gives doubts to the running spec's report. What a spec writes is shown only if it fails.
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

var doubted doubtLog

func doubtLines(step runner.StepResult) []string {
	var lines []string
	for _, warning := range step.Warnings {
		if doubt.Is(warning) {
			lines = append(lines, strings.TrimSpace(step.Do+" "+step.Params)+": "+warning)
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
func (d *doubtLog) reportLooks() {
	d.mu.Lock()
	looks := d.looks
	d.looks = nil
	d.mu.Unlock()
	for _, last := range looks {
		d.report(last.lines)
	}
}

func (d *doubtLog) report(lines []string) {
	if len(lines) == 0 {
		return
	}
	ginkgo.AddReportEntry("Doubt", printable(strings.Join(lines, "\n")), ginkgo.ReportEntryVisibilityAlways, ginkgo.Offset(framesToCaller()))
	spec := ginkgo.CurrentSpecReport()
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.specs == nil {
		d.specs = map[string]bool{}
	}
	d.specs[spec.LeafNodeLocation.String()+spec.FullText()] = true
}

// reportCount stands in for a part of Ginkgo's summary, which cannot be added to.
func (d *doubtLog) reportCount() {
	d.mu.Lock()
	defer d.mu.Unlock()
	if len(d.specs) > 0 {
		ginkgo.AddReportEntry("Specs with doubts", fmt.Sprint(len(d.specs)), ginkgo.ReportEntryVisibilityAlways)
	}
	d.specs = nil
}
