package fix

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/flowctl/flowctl/internal/yamldoc"
)

// maxEnds bounds the search for where a value ends.
const maxEnds = 300

var (
	// mayEnd matches what can follow a value.
	mayEnd = regexp.MustCompile(`[ \t]*[,}\]]|[ \t]+#|[ \t]*(?:\r|\n|$)`)
	// restOfLine starts at a #.
	restOfLine = regexp.MustCompile(`^[ \t]*#[^\r\n]*`)

	errUnusual = errors.New("that part of the file is laid out in a way that cannot be changed safely; edit it by hand")
)

// source is a flow file as text and as a tree. The parser does not say where a node ends, so each change is read back.
type source struct {
	data []byte
	text string
	tree *yamldoc.Node
}

func parseSource(data []byte) (*source, bool) {
	documents, problems := yamldoc.Parse("", "", data)
	return &source{data, decode(data), &yamldoc.Node{Kind: yamldoc.List, Items: documents}}, !problems.HasErrors()
}

// lineStart returns the offset of a node's line.
func (s *source) lineStart(node *yamldoc.Node) int {
	if ends := lineEnd.FindAllStringIndex(s.text, node.Line-1); len(ends) > 0 {
		return ends[len(ends)-1][1]
	}
	return len(s.text) - len(strings.TrimLeft(s.text, "\ufeff"))
}

func (s *source) offsetOf(node *yamldoc.Node) int {
	start, col := s.lineStart(node), node.Col
	for i := range s.text[start:] {
		if col--; col == 0 {
			return start + i
		}
	}
	return len(s.text)
}

// newline is the file's own.
func (s *source) newline() string {
	if strings.Contains(s.text, "\r\n") {
		return "\r\n"
	}
	return "\n"
}

// changed replaces a part of the text, if the file then reads as the wanted tree.
func (s *source) changed(start, end int, text string, wanted *yamldoc.Node) *source {
	next, ok := parseSource(splice(s.data, s.text, start, end, strings.ReplaceAll(text, "\n", s.newline())))
	if !ok || !sameBut(next.tree, wanted, nil, "") {
		return nil
	}
	return next
}

// changedFrom is changed for the shortest part that will do, of those that end after from. It returns that end too.
func (s *source) changedFrom(start, from int, text string, wanted *yamldoc.Node) (*source, int) {
	for _, bounds := range mayEnd.FindAllStringIndex(s.text[from:], maxEnds) {
		end := from + bounds[0]
		if next := s.changed(start, end, text, wanted); next != nil && (!restOfLine.MatchString(s.text[end:]) || s.commentAt(end) != "") {
			return next, end
		}
	}
	return nil, 0
}

// commentAt returns "" for a # inside a value.
func (s *source) commentAt(start int) string {
	if text := restOfLine.FindString(s.text[start:]); text != "" && s.changed(start, start+len(text), "", s.tree) != nil {
		return text
	}
	return ""
}

func (s *source) commentsIn(start, end int) (comments []string) {
	for i := start; i < end; i++ {
		if s.text[i] != '#' {
			continue
		}
		if text := s.commentAt(i); text != "" {
			comments, i = append(comments, text), i+len(text)
		}
	}
	return comments
}

// replaced returns a copy of a tree with another node in one's place.
func replaced(tree, old, node *yamldoc.Node) *yamldoc.Node {
	if tree == old {
		return node
	}
	copied := *tree
	copied.Items = slices.Clone(tree.Items)
	for i, item := range copied.Items {
		copied.Items[i] = replaced(item, old, node)
	}
	return &copied
}

// find returns the first node below a tree that passes a test, and the node that holds it.
func find(tree *yamldoc.Node, test func(parent *yamldoc.Node, i int) bool) (parent, node *yamldoc.Node) {
	for i, item := range tree.Items {
		if test(tree, i) {
			return tree, item
		}
		if parent, node = find(item, test); node != nil {
			return parent, node
		}
	}
	return nil, nil
}
