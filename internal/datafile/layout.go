package datafile

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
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
	matched   int  // header cells that name a var of the flow
	regular   bool // every sampled row fits the header
	err       *Error
}

// rank orders layouts by how well they explain the file.
func (l layout) rank() []int {
	rank := []int{l.matched, min(l.header.filled(), 2), 0}
	if l.regular {
		rank[2] = 1
	}
	return rank
}

// findLayout tries each separator, starting with the one the extension implies.
func findLayout(text string, usual byte, names varNames) (layout, *Error) {
	if m := separatorLine.FindStringSubmatch(text); m != nil {
		l := tryLayout(scanner{text, len(m[0]), m[1][0]}, names)
		return l, l.err
	}
	best := tryLayout(scanner{text, 0, usual}, names)
	var rival byte
	for _, separator := range []byte(",;\t|") {
		if separator == usual {
			continue
		}
		l := tryLayout(scanner{text, 0, separator}, names)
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
		return best, errorAt(text, best.header.start(),
			fmt.Sprintf("both %q and %q could separate the columns", best.separator, rival),
			fmt.Sprintf("add a first line that names the separator, such as sep=%c", best.separator))
	}
	return best, best.err
}

func tryLayout(s scanner, names varNames) layout {
	l := layout{separator: s.separator}
	var sample []record
	var err *Error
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
	at := findHeader(sample, names)
	l.header, l.matched = sample[at], countVars(sample[at], names)
	width := usedWidth(l.header)
	l.regular = err == nil && !slices.ContainsFunc(sample[at+1:], func(r record) bool {
		return len(r.cells) < width || usedWidth(r) > width
	})
	return l
}

// findHeader returns the index of the header. It is the first record, unless
// there is good evidence that a title stands above it.
func findHeader(sample []record, names varNames) int {
	widestAbove := 0
	for i, r := range sample[:min(len(sample), maxTitleLines+1)] {
		vars, filled := countVars(r, names), r.filled()
		// A title can be a var's name by chance; then the header names more.
		isTitle := i == 0 && filled == 1 && len(sample) > 1 && countVars(sample[1], names) > 1
		if vars > 0 && !isTitle && (filled > widestAbove || vars > 1 || vars == filled) {
			return i
		}
		widestAbove = max(widestAbove, filled)
	}
	for i, r := range sample[:min(len(sample), maxTitleLines+1)] {
		if r.filled() == 1 {
			continue
		}
		if i > 0 && looksLikeHeader(r) && looksLikeTitle(sample[0], sample[i-1], r) {
			return i
		}
		break
	}
	return 0
}

// looksLikeTitle tells a title from the header of a one-column file whose values
// contain the separator: a title is as wide as the table or set off from it.
func looksLikeTitle(first, last, header record) bool {
	return len(first.cells) >= usedWidth(header) || header.start() > last.end+1 ||
		strings.HasPrefix(first.cells[0].text, "#") || len(strings.Fields(first.cells[0].text)) > 2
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
