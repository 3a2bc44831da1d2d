package datafile

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/flowctl/flowctl/internal/diag"
)

// valueLike matches numbers, dates, e-mail addresses and URLs.
var valueLike = regexp.MustCompile(`^[-+]?\d[-\d.,:/ ]*$|\S@\S|://`)

// A table turns the records below a header into rows.
type table struct {
	layout
	text    string
	columns []string // "" where the header is empty
	padded  bool
}

func readTable(text string, usual byte, names varNames) ([]map[string]any, *diag.Diagnostic) {
	l, err := findLayout(text, usual, names)
	if err != nil || l.header.cells == nil {
		return nil, err
	}
	t := table{layout: l, text: text, padded: isPadded(l.header)}
	if err := t.nameColumns(names); err != nil {
		return nil, err
	}
	var rows []map[string]any
	for s := (scanner{text, l.header.end + 1, l.separator}); !s.done(); {
		r, err := s.next()
		if err != nil {
			return nil, err
		}
		if r.blank() {
			continue
		}
		if len(rows) == MaxRows {
			return nil, diag.At(text, r.start(), tooManyRows, tooManyRowsFix)
		}
		row, err := t.row(r)
		if err != nil {
			return nil, err
		}
		rows = append(rows, row)
	}
	if len(rows) == 0 {
		return nil, diag.At(text, l.header.start(), "the file has a header but no rows", "add a row below the header")
	}
	return rows, nil
}

func (t *table) nameColumns(names varNames) *diag.Diagnostic {
	seen := map[string]int{}
	for i, c := range t.header.cells[:usedWidth(t.header)] {
		name, _ := names.match(c.text)
		if t.matched == 0 && valueLike.MatchString(name) {
			return diag.At(t.text, c.offset, "this looks like a value, so the header is missing", "add a first line that names each column after its var")
		}
		if first, ok := seen[name]; ok && name != "" {
			return diag.At(t.text, c.offset, fmt.Sprintf("columns %d and %d are both named %q", first+1, i+1, name), duplicateFix)
		}
		seen[name] = i
		t.columns = append(t.columns, name)
	}
	return nil
}

// Messages never quote a value: it may be a secret.
func (t *table) row(r record) (map[string]any, *diag.Diagnostic) {
	if len(r.cells) < len(t.columns) {
		return nil, diag.At(t.text, r.end, t.ragged(len(r.cells)),
			fmt.Sprintf("add a %q for each empty value, or remove the line if it is not a row", t.separator))
	}
	if t.repeatsHeader(r) {
		return nil, diag.At(t.text, r.start(), "this line repeats the header", "remove it, or quote its values if it is a row")
	}
	row := make(map[string]any, len(t.columns))
	for i, c := range r.cells {
		switch {
		case i < len(t.columns) && t.columns[i] != "":
			if t.padded && !c.quoted {
				c.text = strings.TrimSpace(c.text)
			}
			row[t.columns[i]] = c.text
		case c.blank():
		case i < len(t.header.cells):
			return nil, diag.At(t.text, c.offset, fmt.Sprintf("column %d has a value but no header", i+1), "name the column or remove it")
		default:
			return nil, diag.At(t.text, c.offset, t.ragged(usedWidth(r)),
				fmt.Sprintf("put quotes around a value that contains %q, and keep the header on the first line", t.separator))
		}
	}
	return row, nil
}

func (t *table) ragged(cells int) string {
	return fmt.Sprintf("this row has %s, but the header on line %d has %s",
		diag.Plural(cells, "value"), diag.After(t.text[:t.header.start()]).Line, diag.Plural(len(t.columns), "column"))
}

// repeatsHeader spots files that were joined, which would add a bogus test.
func (t *table) repeatsHeader(r record) bool {
	n := len(t.columns)
	return n > 1 && slices.EqualFunc(r.cells[:n], t.header.cells[:n], func(a, b cell) bool {
		return a.quoted == b.quoted && strings.TrimPrefix(a.text, "\ufeff") == b.text
	})
}

// isPadded reports whether the header has a space beside every separator, as in
// a table typed by hand. Only then are spaces around values layout, not data.
func isPadded(header record) bool {
	cells := header.cells[:usedWidth(header)]
	for i := 1; i < len(cells); i++ {
		left, right := cells[i-1], cells[i]
		spaceBefore := !left.quoted && strings.HasSuffix(left.text, " ")
		spaceAfter := !right.quoted && strings.HasPrefix(right.text, " ")
		if !spaceAfter && (!spaceBefore || len(cells) == 2) {
			return false
		}
	}
	return len(cells) > 1
}
