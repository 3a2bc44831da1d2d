package fix

import (
	"bytes"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"

	"github.com/flowctl/flowctl/internal/diag"
	"github.com/flowctl/flowctl/internal/yamldoc"
)

// nameKey returns the place of the first "name:" in a text.
func nameKey(source string) (line, col int) {
	before, _, _ := strings.Cut(source, "name:")
	return strings.Count(before, "\n") + 1, utf8.RuneCountInString(before[strings.LastIndex(before, "\n")+1:]) + 1
}

func TestQuotingIsKeptWhereItCanBe(t *testing.T) {
	for _, c := range []struct{ source, value, want string }{
		{"a: 1 # x\nname:   Save   # y\n", "Save it", "a: 1 # x\nname:   Save it   # y\n"},
		{`- { text: "é😀", name: Save, b: Save }`, "Keep", `- { text: "é😀", name: Keep, b: Save }`},
		{`{ name: Save }`, "Yes, save", `{ name: "Yes, save" }`},
		{`name: Save`, "Yes, save", `name: Yes, save`},
		{`name: Save`, "Save #1", `name: "Save #1"`},
		{`name: Save`, "null", `name: "null"`},
		{`name: 'It''s' # 'x'`, "That's", `name: 'That''s' # 'x'`},
		{`name: "a \" b" # "x"`, `c\"`, `name: "c\\\"" # "x"`},
		{"name:\n  Save\n---\nb: 1", "Keep", "name:\n  Keep\n---\nb: 1"},
		{"x-a: &a { name: Save }\nsteps: [{ <<: *a }]", "Keep", "x-a: &a { name: Keep }\nsteps: [{ <<: *a }]"},
	} {
		line, col := nameKey(c.source)
		if got, _, err := rewrite([]byte(c.source), line, col, c.value); string(got) != c.want {
			t.Errorf("%q gives %q, %v", c.source, got, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct{ source, value, reason string }{
		{`name: "${vars.a} now"`, "Save", "${...}"},
		{`name: Save`, "${env.A}", "${...}"},
		{`expect: { element: { name: Save } }`, "Keep", "expectation"},
		{"- target: &a { name: Save }\n- expect: { element: *a }", "Keep", "expectation"},
		{"- target: &a { name: Save }\n- target: *a", "Keep", "alias"},
		{"name: >-\n  Save", "Keep", "one line"},
		{"name: Save\n  it", "Keep", "one line"},
		{"name: \"Save\n  it\"", "Keep", "one line"},
		{"name: [Save]", "Keep", "one line"},
		{"# name: Save", "Keep", "edited"},
	} {
		line, col := nameKey(c.source)
		if got, _, err := rewrite([]byte(c.source), line, col, c.value); err == nil || !strings.Contains(err.Error(), c.reason) {
			t.Errorf("%q gives %q, %v", c.source, got, err)
		}
	}
}

func TestEncodingAndLineEndsAreKept(t *testing.T) {
	encodings := []func(string) (string, error){
		func(text string) (string, error) { return text, nil },
		unicode.UTF8BOM.NewEncoder().String,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String,
		unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewEncoder().String,
	}
	for _, source := range []string{"name: Save", "a: é😀 # x\n\nb: { c: 😀, name: Save }\nd: 1\n"} {
		line, col := nameKey(source)
		for _, encode := range encodings {
			for _, end := range []string{"\n", "\r\n", "\r", "\r\r\n"} {
				before, _ := encode(strings.ReplaceAll(source, "\n", end))
				want, _ := encode(strings.NewReplacer("\n", end, "Save", "Größe").Replace(source))
				if got, _, err := rewrite([]byte(before), line, col, "Größe"); string(got) != want {
					t.Errorf("%q gives %q, %v", before, got, err)
				}
			}
		}
	}
}

func TestAnyValueReadsBack(t *testing.T) {
	random, alphabet := rand.New(rand.NewPCG(1, 2)), []rune("ab1 :#,'\"\\{}[]&*!|>-?%@é😀\u00a0\u2028\t\n\x1b")
	for range 500 {
		value := make([]rune, 1+random.IntN(5))
		for i := range value {
			value[i] = alphabet[random.IntN(len(alphabet))]
		}
		old := []string{"a", "'a'", `"a"`}[random.IntN(3)]
		got, _, err := rewrite([]byte("{ name: "+old+", b: c } # d"), 1, 3, string(value))
		documents, _ := yamldoc.Parse("", "", got)
		if err != nil || documents[0].Get("name").Text != string(value) || !bytes.HasSuffix(got, []byte(", b: c } # d")) {
			t.Fatalf("%q gives %q, %v", string(value), got, err)
		}
	}
}

func draftOf(t *testing.T, mode os.FileMode) (draft *Draft, path string) {
	t.Helper()
	path = filepath.Join(t.TempDir(), "a.yaml")
	if err := os.WriteFile(path, []byte("name: a\n"), mode); err != nil {
		t.Fatal(err)
	}
	link := path + ".link"
	if err := os.Symlink(path, link); err != nil {
		t.Fatal(err)
	}
	draft = &Draft{}
	if err := draft.Set(diag.Position{File: link, Line: 1, Col: 1}, "b"); err != nil {
		t.Fatal(err)
	}
	return draft, path
}

func TestSaveFollowsALinkAndKeepsTheMode(t *testing.T) {
	draft, path := draftOf(t, 0o700)
	if err := draft.Save(); err != nil {
		t.Fatal(err)
	}
	data, _ := os.ReadFile(path)
	if info, _ := os.Stat(path); string(data) != "name: b\n" || info.Mode().Perm() != 0o700 {
		t.Errorf("the file holds %q, with mode %v", data, info.Mode())
	}
}

func TestSaveLosesNoEdit(t *testing.T) {
	draft, path := draftOf(t, 0o600)
	if err := os.WriteFile(path, []byte("name: mine\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	err := draft.Save()
	if data, _ := os.ReadFile(path); err == nil || string(data) != "name: mine\n" {
		t.Errorf("the file holds %q, %v", data, err)
	}
	if draft, _ = draftOf(t, 0o400); draft.Save() == nil {
		t.Error("a read-only file was replaced")
	}
}
