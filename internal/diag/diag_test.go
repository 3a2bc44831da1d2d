package diag

import (
	"strings"
	"testing"
)

func TestExcerpt(t *testing.T) {
	long := strings.Repeat("a", 200)
	for _, test := range []struct {
		source string
		col    int
		shown  string
		indent int
	}{
		{"a: X", 4, "a: X", 3},
		{"\ta: X", 5, "    a: X", 7},
		{"名前: X", 5, "名前: X", 6},
		{"e\u0301 X", 4, "e\u0301 X", 2},
		{"\x1b\u202eX", 3, `\x1b\u202eX`, 10},
		{"ab", 9, "ab", 2},
		{long + "X" + long, 201, "..." + long[:60] + "X" + long[:59] + "...", 63},
	} {
		want := "  12 | " + test.shown + "\n     | " + strings.Repeat(" ", test.indent) + "^\n"
		if got := (Position{Line: 12, Col: test.col, Source: test.source}).Excerpt(); got != want {
			t.Errorf("got\n%swant\n%s", got, want)
		}
	}
}

func TestListOrderAndSeverity(t *testing.T) {
	at := func(file string, line int) Diagnostic {
		return Diagnostic{Position: Position{File: file, Line: line}, Warning: true, Message: "m"}
	}
	list := List{at("b", 2), at("a", 0), at("b", 1), at("b", 2)}.Sorted()
	if got, want := list.Render(), "b:1: warning: m\n\nb:2: warning: m\n\na: warning: m\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if list.Err() != nil || append(list, Diagnostic{}).Err() == nil {
		t.Error("only errors should make an error")
	}
}
