package runner

import (
	"fmt"
	"slices"
	"strings"

	"github.com/flowctl/flowctl/internal/wire/doubt"
)

const (
	// shownPasses is how many of a loop's first passes reports show in full.
	shownPasses = 5
	// maxFoldedWarnings bounds the plain warnings of folded passes, and their doubts.
	maxFoldedWarnings = 20
)

// passList holds the records of a loop. Later passes that went well are folded into one, but for the last.
type passList struct {
	records []*stepRecord
	count   int
	// fold is the record that takes the next pass to be folded, and from the number of its first.
	fold *stepRecord
	from int
}

func (p *passList) add(record *stepRecord) {
	if p.count > shownPasses {
		p.foldLast()
	}
	p.records = append(p.records, record)
	p.count++
}

func (p *passList) foldLast() {
	last := p.records[len(p.records)-1]
	if !last.OK || keepsFiles(last) {
		p.fold = nil
		return
	}
	p.records = p.records[:len(p.records)-1]
	if p.fold == nil {
		p.fold, p.from = &stepRecord{StepResult: last.StepResult}, p.count
		p.fold.Do, p.fold.MS = "passes", 0
		p.records = append(p.records, p.fold)
	}
	block := last.ID[:strings.LastIndexByte(last.ID, '#')]
	p.fold.ID, p.fold.args = fmt.Sprintf("%s#%d-%d", block, p.from, p.count), keys{"passed": p.count - p.from + 1}
	p.fold.MS, p.fold.URL = p.fold.MS+last.MS, last.URL
	p.fold.takeWarnings(last)
}

func keepsFiles(record *stepRecord) bool {
	return record.Picture != nil || len(record.Attachments) > 0 || slices.ContainsFunc(record.steps, keepsFiles)
}

func (r *stepRecord) takeWarnings(from *stepRecord) {
	for _, warning := range from.Warnings {
		alike := slices.DeleteFunc(slices.Clone(r.Warnings), func(other string) bool { return doubt.Is(other) != doubt.Is(warning) })
		if len(alike) < maxFoldedWarnings {
			r.warn(warning)
			r.keepSecrets(from.shortSecrets)
		}
	}
	for _, step := range from.steps {
		r.takeWarnings(step)
	}
}
