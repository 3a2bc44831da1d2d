package schema

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
)

// doubling returns 60 entries after v0, in each of which PREV stands for the name of the one before.
func doubling(first, next string) string {
	text := "  v0: " + first + "\n"
	for i := range 60 {
		text += fmt.Sprintf("  v%d: %s\n", i+1, strings.ReplaceAll(next, "PREV", fmt.Sprint("v", i)))
	}
	return text
}

var mebibyte = strings.Repeat("x", 1<<20)

func TestAliasesAreLimitedInBytes(t *testing.T) {
	aliases := func(count int) []byte {
		return []byte(oneStep + "x-long: &long " + mebibyte + "\nx-all:\n" + strings.Repeat("  - *long\n", count))
	}
	if _, problems := Parse("a.yaml", aliases(64), LoadOptions{}); problems.HasErrors() {
		t.Errorf("64 MiB is refused: %v", problems.Err())
	}
	_, problems := Parse("a.yaml", aliases(65), LoadOptions{})
	mentions(t, problems.Err(), "a.yaml:68:5: with its aliases written out, the file passes the limit of 64 MiB")

	nested := "x-a: &a " + mebibyte + "\nx-b: &b [*a, *a, *a, *a, *a, *a, *a, *a]\nx-c: [*b, *b, *b, *b, *b, *b, *b, *b]\n"
	_, problems = Parse("a.yaml", []byte(nested+oneStep), LoadOptions{})
	mentions(t, problems.Err(), "a.yaml:3:35: with its aliases written out, the file passes the limit of 64 MiB")
}

func TestExpansionIsLimitedInBytes(t *testing.T) {
	for _, test := range []struct{ flow, place string }{
		{"vars:\n" + doubling(mebibyte, `"${vars.PREV}${vars.PREV}"`), "8:7"},
		{"vars:\n" + doubling(mebibyte, `["${vars.PREV}", "${vars.PREV}"]`), "8:8"},
		{"vars:\n" + doubling(`""`, `{a: "${vars.PREV}", b: "${vars.PREV}"}`), "21:30"},
		{"vars:\n  a: " + mebibyte + "\n  b: " + strings.Repeat("${vars.a}", 5000) + "\n", "3:6"},
		{"fixtures:\n" + doubling(mebibyte, `{template: "${vars.PREV}${vars.PREV}"}`), "8:3"},
		{"fixtures:\n" + doubling(mebibyte+mebibyte, `{ref: PREV}`), "34:3"},
	} {
		flow := mustParse(t, test.flow+oneStep)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := flow.Vars(nil, nil)
		if err == nil {
			_, _, err = flow.Fixtures(1, 0, nil, nil)
		}
		runtime.ReadMemStats(&after)
		mentions(t, err, ":"+test.place+": the values expand past the limit of 64 MiB")
		if used := (after.TotalAlloc - before.TotalAlloc) >> 20; used > 70 {
			t.Errorf("the refusal at %s took %d MiB", test.place, used)
		}
	}
}
