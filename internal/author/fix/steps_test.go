package fix

import (
	"slices"
	"strings"
	"testing"

	"github.com/flowctl/flowctl/internal/diag"
)

// marked returns a text without its marks, and their places: » before the step and ‹ before what has failed.
func marked(text string) (string, diag.Position, diag.Position) {
	place := func(mark, other string) diag.Position {
		before, _, _ := strings.Cut(strings.ReplaceAll(text, other, ""), mark)
		return diag.Position{Line: strings.Count(before, "\n") + 1, Col: len([]rune(before[strings.LastIndex(before, "\n")+1:])) + 1}
	}
	return strings.NewReplacer("»", "", "‹", "").Replace(text), place("»", "‹"), place("‹", "»")
}

func TestAStepIsChangedInJustItsPlace(t *testing.T) {
	const miss = `{ role: button, name: "Thé, #1" }`
	for _, c := range []struct{ name, change, text, file, want string }{
		{"insert above its comments", "insert", "do: back", "steps:\n  - a: |\n      # text\n  # why\n  - »do: x # own\n", "steps:\n  - a: |\n      # text\n  - { do: back }\n  # why\n  - do: x # own\n"},
		{"insert several lines", "insert", "- do: type\n  text: é", "steps:\n- »{ do: x }", "steps:\n- do: type\n  text: é\n- { do: x }"},
		{"insert into a list on one line", "insert", "{ do: back }", "steps: [{ do: é }, »{ do: y }]\n", "steps: [{ do: é }, { do: back }, { do: y }]\n"},
		{"replace", "replace", "do: back", "steps:\n  - »{ do: x, in: { a: '}' } } # own\n  - do: y\n", "steps:\n  - { do: back } # own\n  - do: y\n"},
		{"a lone check", "replace", "expect: { text: B }", "steps:\n  - »expect: { text: A }\n", "steps:\n  - expect: { text: B }\n"},
		{"replace and keep comments", "replace", "do: back", "steps:\n  - »do: x # one\n    # two\n    text: 'a # b' # three\n\n  # next\n  - do: y\n", "steps:\n  # one\n  # two\n  - { do: back } # three\n\n  # next\n  - do: y\n"},
		{"own keys", "locator", miss, "steps:\n  - »{ do: click, text: Old, force: true, nth: 1 }\n", "steps:\n  - { do: click, role: button, name: \"Thé, #1\", force: true }\n"},
		{"own keys on lines", "locator", miss, "steps:\n  - »selector: a # one\n    do: click\n    nth: 1 # two\n", "steps:\n  - role: button\n    name: \"Thé, #1\" # one\n    do: click # two\n"},
		{"what is typed stays", "locator", "{ text: New }", "steps:\n  - »{ do: type, selector: a, text: words }\n", "steps:\n  - { do: type, target: { text: New }, text: words }\n"},
		{"target", "locator", miss, "steps:\n  - »do: click\n    target:\n      text: Old\n    force: true\n", "steps:\n  - do: click\n    target:\n      " + miss + "\n    force: true\n"},
		{"a check", "locator", miss, "steps:\n  - »{ do: click, text: A, expect: [{ element: b }, { element: c, ‹count: 1 }] }\n", "steps:\n  - { do: click, text: A, expect: [{ element: b }, { element: " + miss + ", count: 1 }] }\n"},
		{"a check with no locator", "locator", miss, "steps:\n  - »{ do: click, text: A, expect: { ‹text: B } }\n", "that check has no locator to replace"},
		{"an alias", "replace", "do: back", "steps:\n  - »&a { do: x }\n  - *a\n", "other places share the step through a YAML alias"},
		{"two steps", "insert", "a: 1\n---\nb: 2", "steps:\n  - »{ do: x }\n", "write one step, such as { do: click, role: button, name: Save }"},
	} {
		for _, newline := range []string{"\n", "\r\n"} {
			file, at, failed := marked(c.file)
			var got []byte
			step, err := StepAt([]byte(strings.ReplaceAll(file, "\n", newline)), at)
			switch {
			case err != nil:
			case c.change == "insert":
				got, _, err = step.Insert(c.text)
			case c.change == "replace":
				got, err = step.Replace(c.text)
			default:
				got, err = step.SetLocator(failed, c.text, func(key string) bool { return slices.Contains([]string{"text", "selector", "nth"}, key) })
			}
			if err != nil {
				got = []byte(err.Error())
			}
			if want := strings.ReplaceAll(c.want, "\n", newline); string(got) != want {
				t.Errorf("%s gave %q, want %q", c.name, got, want)
			}
		}
	}
}
