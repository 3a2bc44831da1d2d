package datafile

import (
	"slices"
	"strings"

	"github.com/flowctl/flowctl/internal/diag"
)

// encoding/csv does not tell which cells were quoted, and that decides what is
// padding and what is a blank row.

type cell struct {
	text   string
	offset int
	quoted bool
}

func (c cell) blank() bool { return strings.TrimFunc(c.text, isPadding) == "" }

type record struct {
	cells []cell
	end   int
}

func (r record) start() int { return r.cells[0].offset }

func (r record) filled() int {
	n := 0
	for _, c := range r.cells {
		if !c.blank() {
			n++
		}
	}
	return n
}

// blank reports whether the record is an empty row. Quotes make it deliberate.
func (r record) blank() bool {
	return !slices.ContainsFunc(r.cells, func(c cell) bool { return c.quoted || !c.blank() })
}

// maxColumns is the width of an Excel sheet.
const maxColumns = 16_384

// A scanner splits delimited text into records.
type scanner struct {
	text      string
	pos       int
	separator byte
}

func (s *scanner) done() bool { return s.pos >= len(s.text) }

func (s *scanner) next() (record, *diag.Diagnostic) {
	var r record
	for {
		c, err := s.cell()
		if err != nil {
			return r, err
		}
		if len(r.cells) == maxColumns {
			return r, diag.At(s.text, c.offset, "the line has more columns than the limit of 16,384", "put each row on its own line")
		}
		r.cells, r.end = append(r.cells, c), s.pos
		last := s.done() || s.text[s.pos] == '\n'
		s.pos++
		if last {
			return r, nil
		}
	}
}

func (s *scanner) cell() (cell, *diag.Diagnostic) {
	start := s.pos
	s.skipSpaces()
	if !s.done() && s.text[s.pos] == '"' {
		return s.quotedCell()
	}
	for !s.atCellEnd() {
		s.pos++
	}
	return cell{text: s.text[start:s.pos], offset: start}, nil
}

func (s *scanner) quotedCell() (cell, *diag.Diagnostic) {
	const fix = `put the whole value in quotes and double each quote inside it: "a ""b"" c"`
	open := s.pos
	for {
		s.pos++
		i := strings.IndexByte(s.text[s.pos:], '"')
		if i < 0 {
			return cell{}, diag.At(s.text, open, "this quote is never closed", fix)
		}
		s.pos += i + 1
		if s.done() || s.text[s.pos] != '"' {
			break
		}
	}
	text := strings.ReplaceAll(s.text[open+1:s.pos-1], `""`, `"`)
	s.skipSpaces()
	if !s.atCellEnd() {
		return cell{}, diag.At(s.text, open, "this quoted value has text after its closing quote", fix)
	}
	return cell{text: text, offset: open, quoted: true}, nil
}

func (s *scanner) skipSpaces() {
	for !s.done() && s.text[s.pos] == ' ' {
		s.pos++
	}
}

func (s *scanner) atCellEnd() bool {
	return s.done() || s.text[s.pos] == s.separator || s.text[s.pos] == '\n'
}
