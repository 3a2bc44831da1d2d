package datafile

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/flowctl/flowctl/internal/diag"
)

const (
	// maxTitleLines is how many lines with text may stand above the header.
	maxTitleLines = 10
	// sampleRecords is how many records decide the separator.
	sampleRecords = 50
)

// Excel reads and some exporters write a first line such as "sep=;".
var separatorLine = regexp.MustCompile(`^"?(?i:sep)=([,;|:\t^~])"?[,;\t]*\n`)

// A layout is one way to read a table: its separator and where its header is.
type layout struct {
	separator byte
	header    record
	skipped   int  // records above the header
	matched   int  // header cells that name a var of the flow
	regular   bool // every sampled row fits the header
	titled    bool // a lone value, then a table of several columns
	err       *diag.Diagnostic
}

// rank orders layouts by how well they explain the file. Skipping lines counts
// against one before ragged rows do, so that a ragged file is refused rather
// than read from further down.
func (l layout) rank() []int {
	if l.header.cells == nil {
		return nil
	}
	regular := 0
	if l.regular {
		regular = 1
	}
	return []int{l.matched, min(l.header.filled(), 2), -l.skipped, regular}
}

// findLayout tries each separator, starting with the one the extension implies.
func findLayout(text string, usual byte, names varNames) (layout, *diag.Diagnostic) {
	if m := separatorLine.FindStringSubmatch(text); m != nil {
		l := tryLayout(scanner{text, len(m[0]), m[1][0]}, names)
		return l, l.err
	}
	best := tryLayout(scanner{text, 0, usual}, names)
	var rival, hidden byte
	for _, separator := range []byte(",;\t|") {
		if separator == usual {
			continue
		}
		l := tryLayout(scanner{text, 0, separator}, names)
		if l.titled {
			hidden = separator
		}
		if l.header.filled() == 0 || len(l.header.cells) < 2 {
			continue
		}
		order := slices.Compare(l.rank(), best.rank())
		switch {
		case order > 0, order == 0 && len(best.header.cells) < 2:
			best, rival = l, 0
		case order == 0 && l.regular && best.separator != '\t':
			rival = separator
		}
	}
	if rival != 0 {
		return best, diag.At(text, best.header.start(),
			fmt.Sprintf("both %q and %q could separate the columns", best.separator, rival),
			fmt.Sprintf("add a first line that names the separator, such as sep=%c", best.separator))
	}
	if hidden != 0 && best.matched == 0 && len(best.header.cells) == 1 {
		return best, diag.At(text, best.header.start(),
			fmt.Sprintf("this line could be the header of one column, or a title above columns separated by %q", hidden),
			"remove the title, or put quotes around the values")
	}
	return best, best.err
}

func tryLayout(s scanner, names varNames) layout {
	l := layout{separator: s.separator}
	var sample []record
	var err *diag.Diagnostic
	for !s.done() && len(sample) < sampleRecords {
		var r record
		if r, err = s.next(); err != nil {
			break
		}
		if r.filled() > 0 {
			sample = append(sample, r)
		}
	}
	if len(sample) == 0 {
		l.err = err
		return l
	}
	at, sure := findHeader(sample, names)
	if !sure {
		l.err = diag.At(s.text, sample[at].start(), "the header could be this line or the first one",
			"remove the title above the header, or put an empty line after it")
	}
	l.header, l.skipped, l.matched = sample[at], at, countVars(sample[at], names)
	width := usedWidth(l.header)
	l.regular = err == nil && !slices.ContainsFunc(sample[at+1:], func(r record) bool {
		return len(r.cells) < width || usedWidth(r) > width
	})
	l.titled = err == nil && len(sample) > 2 && len(sample[0].cells) == 1 && len(sample[1].cells) > 1 &&
		!slices.ContainsFunc(sample[2:], func(r record) bool { return len(r.cells) != len(sample[1].cells) })
	return l
}

// findHeader returns the index of the header. It is the first record, unless
// there is good evidence that a title stands above it. With sure unset, the
// first record could be the header as well.
func findHeader(sample []record, names varNames) (index int, sure bool) {
	candidates := sample[:min(len(sample), maxTitleLines+1)]
	widestAbove := 0
	for i, r := range candidates {
		vars, filled := countVars(r, names), r.filled()
		switch {
		case vars == 0:
		case i == 0 && filled == 1 && len(sample) > 1 && sample[1].filled() > 1 && countVars(sample[1], names) > 0:
			// The title is a var's name by chance.
		case filled > widestAbove:
			return i, true
		case vars > 1 || vars == filled:
			return i, !looksLikeHeader(sample[0]) || isSetOff(sample[0], sample[i-1], r)
		}
		widestAbove = max(widestAbove, filled)
	}
	// With no var to go by, a line with one value is a title, unless it may be
	// the header of a single column whose values contain the separator.
	i := slices.IndexFunc(candidates, func(r record) bool { return r.filled() > 1 })
	if i > 0 && looksLikeHeader(sample[i]) &&
		(len(sample[0].cells) >= usedWidth(sample[i]) || isSetOff(sample[0], sample[i-1], sample[i])) {
		return i, true
	}
	return 0, true
}

// isSetOff reports whether the lines from first to last read as a sentence or a
// comment, or have an empty line between them and the header.
func isSetOff(first, last, header record) bool {
	text := first.cells[0].text
	return header.start() > last.end+1 || strings.HasPrefix(text, "#") || len(strings.Fields(text)) > 2
}

func looksLikeHeader(r record) bool {
	return !slices.ContainsFunc(r.cells, func(c cell) bool {
		return !c.blank() && !strings.ContainsFunc(c.text, unicode.IsLetter)
	})
}

func countVars(r record, names varNames) int {
	n := 0
	for _, c := range r.cells {
		if _, used := names.match(c.text); used {
			n++
		}
	}
	return n
}

// usedWidth is the number of cells without the empty ones at the end.
func usedWidth(r record) int {
	n := len(r.cells)
	for n > 0 && r.cells[n-1].blank() {
		n--
	}
	return n
}
