package fix

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/flowctl/flowctl/internal/diag"
)

// emptyTemplates writes a file, and returns the place of each aria key in it.
func emptyTemplates(t *testing.T, source string) (path string, places []diag.Position) {
	t.Helper()
	path = filepath.Join(t.TempDir(), "flow.yaml")
	if err := os.WriteFile(path, []byte(source), 0o644); err != nil {
		t.Fatal(err)
	}
	for i := range source {
		if strings.HasPrefix(source[i:], "aria:") {
			places = append(places, diag.After(source[:i]))
			places[len(places)-1].File = path
		}
	}
	return path, places
}

func TestFillKeepsTheRestOfTheFile(t *testing.T) {
	const quoted = `"- list:\n  - img\n"`
	for source, want := range map[string]string{
		"- expect:\n    aria: \"\"  # menu\n    text:   a\n": "- expect:\n    aria: |  # menu\n      - list:\n        - img\n    text:   a\n",
		"- expect:\r\n  - aria: ''\r\n\r\n  - aria: |\r\n":   "- expect:\r\n  - aria: |\r\n      - list:\r\n        - img\r\n\r\n  - aria: |\r\n      - list:\r\n        - img\r\n",
		"expect:\n  aria: ''":                                "expect:\n  aria: |\n    - list:\n      - img",
		"expect: [{ text: é, aria: '' }, { aria: '' }]\n":    "expect: [{ text: é, aria: " + quoted + " }, { aria: " + quoted + " }]\n",
		"expect:\n  aria: ''\n      # deep\n":                "expect:\n  aria: " + quoted + "\n      # deep\n",
	} {
		path, places := emptyTemplates(t, source)
		var templates Templates
		for _, place := range places {
			for _, template := range []string{"- list:\n  - img\n", "- later\n"} {
				if kept, err := templates.Fill(place, template); kept != "- list:\n  - img\n" {
					t.Errorf("%q gave %q and %v", source, kept, err)
				}
			}
		}
		if got, _ := os.ReadFile(path); string(got) != want {
			t.Errorf("got\n%q, want\n%q", got, want)
		}
	}
}

func TestFillRefuses(t *testing.T) {
	for source, want := range map[string]string{
		"- expect: &a { aria: '' }\n- expect: *a\n": "alias",
		"expect: { aria: '- img' }\n":               "edited",
	} {
		_, places := emptyTemplates(t, source)
		if _, err := new(Templates).Fill(places[0], "- list\n"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v", source, err)
		}
	}

	path, places := emptyTemplates(t, "expect:\n- aria: ''\n- aria: ''\n")
	var templates Templates
	if _, err := templates.Fill(places[0], "- list\n"); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte("mine"), 0o644); err != nil {
		t.Fatal(err)
	}
	_, err := templates.Fill(places[1], "- list\n")
	if got, _ := os.ReadFile(path); err == nil || string(got) != "mine" {
		t.Errorf("an edit became %q, with the error %v", got, err)
	}
}
