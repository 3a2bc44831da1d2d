package fix

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/flowctl/flowctl/internal/fileio"
	"github.com/flowctl/flowctl/internal/yamldoc"
)

var (
	// lineEnd is every line end that the loader knows, with the byte order marks that it drops.
	lineEnd = regexp.MustCompile(`(?:\r\r\n|\r\n|\r|\n)\x{feff}?|[\x{85}\x{2028}\x{2029}]`)
	quoted  = regexp.MustCompile(`^(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*')`)

	errLayout = errors.New("the value is not written as plain or quoted text on one line")
	errEdited = errors.New("the file has been edited meanwhile")
)

// rewrite gives the key at a line and column a new value, and leaves every other byte as it is.
func rewrite(data []byte, line, col int, value string) ([]byte, Change, error) {
	documents, problems := yamldoc.Parse("", "", data)
	if problems.HasErrors() {
		return nil, Change{}, errEdited
	}
	key, old, err := entryAt(documents, line, col, false)
	if err != nil {
		return nil, Change{}, err
	}
	if strings.Contains(old.Text, "${") || strings.Contains(value, "${") {
		return nil, Change{}, errors.New("the value holds ${...}")
	}
	text := decode(data)
	start, written := spelling(text, old)
	if written == "" {
		return nil, Change{}, errLayout
	}
	for _, candidate := range spellingsLike(written, value) {
		if changed := splice(data, text, start, start+len(written), candidate); readsAs(changed, documents, old, value) {
			return changed, Change{Line: old.Line, Key: key.Text, Old: written, New: candidate}, nil
		}
	}
	return nil, Change{}, errLayout
}

// decode and splice cannot fail: what is malformed becomes U+FFFD.
func decode(data []byte) string {
	text, _ := fileio.SourceEncoding(data).NewDecoder().String(string(data))
	return text
}

// splice replaces part of the text that data decodes to.
func splice(data []byte, text string, start, end int, replacement string) []byte {
	encode := func(text string) []byte {
		encoded, _ := fileio.SourceEncoding(data).NewEncoder().Bytes([]byte(text))
		return encoded
	}
	return slices.Concat(data[:len(encode(text[:start]))], encode(replacement), data[len(encode(text[:end])):])
}

// readsAs reads a changed file back, which is the only sure test of a spelling.
func readsAs(changed []byte, documents []*yamldoc.Node, old *yamldoc.Node, value string) bool {
	again, problems := yamldoc.Parse("", "", changed)
	return !problems.HasErrors() && slices.EqualFunc(documents, again, func(a, b *yamldoc.Node) bool { return sameBut(a, b, old, value) })
}

// entryAt returns the entry whose key is at a place, if one step alone uses its value. Only with ofCheck may that be in an expectation.
func entryAt(documents []*yamldoc.Node, line, col int, ofCheck bool) (key, value *yamldoc.Node, err error) {
	uses, checked := map[*yamldoc.Node]int{}, map[*yamldoc.Node]bool{}
	var walk func(node *yamldoc.Node, inCheck bool)
	walk = func(node *yamldoc.Node, inCheck bool) {
		uses[node]++
		checked[node] = checked[node] || inCheck
		for i, item := range node.Items {
			name := ""
			if node.Kind == yamldoc.Map {
				name = node.Keys[i].Text
				if node.Keys[i].Line == line && node.Keys[i].Col == col {
					key, value = node.Keys[i], item
				}
			}
			if !strings.HasPrefix(name, "x-") {
				walk(item, inCheck || name == "expect" || name == "if")
			}
		}
	}
	for _, document := range documents {
		walk(document, false)
	}
	switch {
	case value == nil:
		err = errEdited
	case checked[value] && !ofCheck:
		err = errors.New("an expectation uses the value")
	case uses[value] > 1:
		err = errors.New("other places share the value through a YAML alias")
	}
	return key, value, err
}

// spelling returns the offset of a scalar in the text and how it is written there, or "" if it is not on one line.
func spelling(text string, node *yamldoc.Node) (start int, written string) {
	start, end := len(text)-len(strings.TrimLeft(text, "\ufeff")), len(text)
	for i, bounds := range lineEnd.FindAllStringIndex(text, node.Line) {
		if i < node.Line-1 {
			start = bounds[1]
		} else {
			end = bounds[0]
		}
	}
	line := []rune(text[start:end])
	start += len(string(line[:min(node.Col-1, len(line))]))
	if node.Plain && strings.HasPrefix(text[start:end], node.Text) {
		return start, node.Text
	}
	return start, quoted.FindString(text[start:end])
}

// spellingsLike returns ways to write a value, starting with the style of the one that it replaces.
func spellingsLike(written, value string) []string {
	switch written[0] {
	case '"':
		return []string{strconv.Quote(value)}
	case '\'':
		return []string{"'" + strings.ReplaceAll(value, "'", "''") + "'", strconv.Quote(value)}
	}
	return []string{value, strconv.Quote(value)}
}

// sameBut reports whether b is a with the text of one node replaced.
func sameBut(a, b, replaced *yamldoc.Node, text string) bool {
	if a == replaced {
		return b.Kind == yamldoc.String && b.Text == text
	}
	same := func(a, b *yamldoc.Node) bool { return sameBut(a, b, replaced, text) }
	return a.Kind == b.Kind && a.Text == b.Text && slices.EqualFunc(a.Keys, b.Keys, same) && slices.EqualFunc(a.Items, b.Items, same)
}
