package envfile

import (
	"maps"
	"strings"
	"testing"
)

func TestParse(t *testing.T) {
	for source, want := range map[string]Env{
		"# note\n\n export A = two words # note\nB=x#y=z\nC=\nD= # note": {"A": "two words", "B": "x#y=z", "C": "", "D": ""},
		`A='x\n # y' # note`:                     {"A": `x\n # y`},
		`A="x\n\"\\\$ C:\dir ${B}"`:              {"A": "x\n\"\\$ C:\\dir ${B}"},
		"A=\"one\r\ntwo\"\r\nB=1\r\nB=2":         {"A": "one\ntwo", "B": "2"},
		"\ufeffA=#é":                             {"A": "#é"},
		"\xff\xfeA\x00=\x00\xe9\x00":             {"A": "é"},
		"A=`it's \"x\" \\n # y` # note\nB=``":    {"A": `it's "x" \n # y`, "B": ""},
		"A=`one\r\nB=two\r\n\r\n# three`\r\nC=1": {"A": "one\nB=two\n\n# three", "C": "1"},
		"A=`x\nB=`y`z\nC=a`b\nD=`":               {"A": "`x", "B": "`y`z", "C": "a`b", "D": "`"},
		"A=1\n  ":                                {"A": "1"},
	} {
		if got, problems := parse(".env", []byte(source)); !maps.Equal(got, want) {
			t.Errorf("%q: got %q, want %q\n%v", source, got, want, problems)
		}
	}
}

func TestProblemsAreLocatedAndQuoteNoValue(t *testing.T) {
	for source, want := range map[string]string{
		"A='1\n2'\nhunter2":       ".env:3:1: this line has no =",
		"A=`1\n2`\nB=`3\nhunter2": ".env:4:1: this line has no =",
		"A: hunter2=":             ".env:1:1: what stands before the = is not a name",
		"A=\"hunter2\nB=1":        ".env:1:3: the quote before the value of A is never closed",
		"A=\"hunter2\nB=\"1\"":    ".env:1:3: the quotes around the value of A do not pair up",
		"A=“hunter2”":             ".env:1:3: the value of A starts with a curly quote",
		"A=hunter2\xe9":           ".env:1:10: the file is not in UTF-8",
	} {
		env, problems := parse(".env", []byte(source))
		if got := problems.Render(); env != nil || !strings.HasPrefix(got, want) || strings.Contains(got, "hunter2") {
			t.Errorf("%q: got %s, want %s", source, got, want)
		}
	}
}

func TestLookup(t *testing.T) {
	t.Setenv("A", "process")
	t.Setenv("B", "process")
	t.Setenv("PWD", "/folder")
	for name, want := range map[string]string{"A": "file", "B": "process", "PWD": ""} {
		if got, ok := (Env{"A": "file"}).Lookup(name); got != want || ok != (want != "") {
			t.Errorf("%s: got %q, %t", name, got, ok)
		}
	}
}
