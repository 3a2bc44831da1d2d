package interpolate

import (
	"strings"
	"testing"
)

func TestExpand(t *testing.T) {
	names := map[string]any{
		"vars.a": "${vars.a}", "vars.first name": "Ada", "vars.e.g": "dotted", "vars.名": "字", "run.worker": 0, "env.A": "env",
		"vars.saved": map[string]any{"rows": []any{map[string]any{"id": 12345678901.0}}, "tag": []string{"<b>"}, "none": nil},
	}
	lookup := func(name string) (any, bool) { value, ok := names[name]; return value, ok }
	for text, want := range map[string]string{
		"${vars.a}${env.A}${run.worker}":                 "${vars.a}env0",
		"${vars.first name} ${vars.e.g} ${vars.名}":       "Ada dotted 字",
		"${vars.saved.rows.0.id} ${vars.saved.tag}":      `12345678901 ["<b>"]`,
		"${vars.saved.none} ${vars.saved.rows.length}":   "null 1",
		"$${env.A} $${x} $$ ${env.A":                     "${env.A} ${x} $$ ${env.A",
		"${n + 1} ${vars.a - 1} ${vars.a.trim()} ${env}": "${n + 1} ${vars.a - 1} ${vars.a.trim()} ${env}",
		"${vars.b}":            "${vars.b} is not defined",
		"${vars.saved.row}":    `${vars.saved.row} is not defined: vars.saved has no key "row" (it has "rows")`,
		"${vars.saved.rows.1}": "${vars.saved.rows.1} is not defined: vars.saved.rows is a list of 1, counted from 0",
	} {
		got, err := new(Budget).Expand(text, lookup)
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func FuzzExpand(f *testing.F) {
	for _, seed := range []string{"${vars.a}", "$$${env.A}${", "${vars.${vars.a}}", "${run..}"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if got, err := new(Budget).Expand(strings.ReplaceAll(text, "${", "$${"), nil); got != text || err != nil {
			t.Errorf("escaped, it gives %q, %v", got, err)
		}
		if got, err := new(Budget).Expand("${vars.a}", func(string) (any, bool) { return text, true }); got != text || err != nil {
			t.Errorf("as a value, it gives %q, %v", got, err)
		}
		for _, r := range Find(text) {
			if text[r.Start:r.End] != r.String() {
				t.Errorf("%s is not at %d", r, r.Start)
			}
		}
	})
}
