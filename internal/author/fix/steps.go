package fix

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/flowctl/flowctl/internal/diag"
	"github.com/flowctl/flowctl/internal/yamldoc"
)

// Step is one step of a flow file. Its methods return the file with that one place changed.
type Step struct {
	*source
	list, node *yamldoc.Node
}

// StepAt finds the step that starts at a place.
func StepAt(data []byte, at diag.Position) (*Step, error) {
	s, ok := parseSource(data)
	list, node := find(s.tree, func(parent *yamldoc.Node, i int) bool {
		item := parent.Items[i]
		return parent != s.tree && parent.Kind == yamldoc.List && item.Kind == yamldoc.Map && item.Line == at.Line && item.Col == at.Col
	})
	if !ok || node == nil {
		return nil, errUnusual
	}
	uses := 0
	find(s.tree, func(parent *yamldoc.Node, i int) bool {
		if parent.Items[i] == node {
			uses++
		}
		return false
	})
	if uses > 1 {
		return nil, errors.New("other places share the step through a YAML alias")
	}
	return &Step{s, list, node}, nil
}

// Text returns the step as it is written, without its indent, or "" if its end cannot be found.
func (s *Step) Text() string {
	start := s.offsetOf(s.node)
	_, end := s.changedFrom(start, start, "{}", replaced(s.tree, s.node, &yamldoc.Node{Kind: yamldoc.Map}))
	return strings.ReplaceAll(s.text[start:max(start, end)], s.newline()+s.margin(), "\n")
}

func (s *Step) margin() string { return strings.Repeat(" ", s.node.Col-1) }

// parseStep reads a step as a person types it: with or without its dash and its braces.
func parseStep(text string) (string, *yamldoc.Node, error) {
	text = strings.ReplaceAll(strings.TrimSpace(text), "\r\n", "\n")
	if rest, dashed := strings.CutPrefix(text, "- "); dashed {
		text = strings.ReplaceAll(rest, "\n  ", "\n")
	}
	// A lone check reads as it is.
	if _, problems := yamldoc.Parse("", "", []byte(text)); !strings.Contains(text, "\n") && !strings.HasPrefix(text, "{") && (!strings.HasPrefix(text, "expect: ") || problems.HasErrors()) {
		text = "{ " + text + " }"
	}
	documents, problems := yamldoc.Parse("the step", "", []byte(text))
	if problems.HasErrors() {
		return "", nil, problems
	}
	if len(documents) != 1 || documents[0].Kind != yamldoc.Map || len(documents[0].Keys) == 0 {
		return "", nil, errors.New("write one step, such as { do: click, role: button, name: Save }")
	}
	return text, documents[0], nil
}

// Insert puts a new step before this one, and above the comments that lead up to this. It also returns the new step's line.
func (s *Step) Insert(text string) ([]byte, int, error) {
	text, node, err := parseStep(text)
	if err != nil {
		return nil, 0, err
	}
	list := *s.list
	list.Items = slices.Insert(slices.Clone(list.Items), slices.Index(list.Items, s.node), node)
	text = strings.ReplaceAll(text, "\n", "\n"+s.margin())
	at, line := s.offsetOf(s.node), s.node.Line
	if s.list.Inline {
		text += ", "
	} else {
		text = s.text[s.lineStart(s.node):at] + text + "\n"
		for at = s.lineStart(s.node); line > 1 && isCommentAt(s.node.File.Position(line-1, 1).Source, s.node.Col); line-- {
			at = s.lineStart(&yamldoc.Node{Line: line - 1})
		}
	}
	if next := s.changed(at, at, text, replaced(s.tree, s.list, &list)); next != nil {
		return next.data, line, nil
	}
	return nil, 0, errUnusual
}

// isCommentAt reports whether a line is a comment that starts left of a column.
func isCommentAt(line string, col int) bool {
	rest := strings.TrimLeft(line, " ")
	return strings.HasPrefix(rest, "#") && len(line)-len(rest) < col-1
}

// Replace puts a new step in this one's place. The comments inside the old one that the new one lacks move above it.
func (s *Step) Replace(text string) ([]byte, error) {
	text, node, err := parseStep(text)
	if err != nil {
		return nil, err
	}
	start, wanted := s.offsetOf(s.node), replaced(s.tree, s.node, node)
	next, end := s.changedFrom(start, start, strings.ReplaceAll(text, "\n", "\n"+s.margin()), wanted)
	if next == nil {
		return nil, errUnusual
	}
	return s.keepComments(next, slices.DeleteFunc(s.commentsIn(start, end), func(old string) bool { return strings.Contains(text, old) }))
}

func (s *Step) keepComments(next *source, comments []string) ([]byte, error) {
	at := s.lineStart(s.node)
	indent := s.text[at : len(s.text)-len(strings.TrimLeft(s.text[at:], " "))]
	if len(comments) > 0 {
		if next = next.changed(at, at, indent+strings.Join(comments, "\n"+indent)+"\n", next.tree); next == nil {
			return nil, errUnusual
		}
	}
	return next.data, nil
}

// SetLocator replaces the locator that has failed at a place: an expectation's, that of a key such as to, or the
// step's own. isLocatorKey knows the keys that stand in the step itself.
func (s *Step) SetLocator(failed diag.Position, locator string, isLocatorKey func(string) bool) ([]byte, error) {
	locator, node, err := parseStep(locator)
	if err != nil || strings.Contains(locator, "\n") || strings.Contains(locator, "${") {
		return nil, fmt.Errorf("%s cannot be written as a locator", locator)
	}
	old, err := s.locatorAt(failed)
	if err != nil {
		return nil, err
	}
	if old == nil {
		return s.setOwnKeys(locator, node, isLocatorKey)
	}
	start := s.offsetOf(old)
	next, end := s.changedFrom(start, start, locator, replaced(s.tree, old, node))
	if next == nil {
		return nil, errUnusual
	}
	return s.keepComments(next, s.commentsIn(start, end))
}

// locatorAt returns nil if the keys stand in the step itself.
func (s *Step) locatorAt(failed diag.Position) (*yamldoc.Node, error) {
	holder, value := find(s.node, func(parent *yamldoc.Node, i int) bool {
		return parent.Kind == yamldoc.Map && parent.Keys[i].Line == failed.Line && parent.Keys[i].Col == failed.Col
	})
	for _, name := range []string{"expect", "to", "until", "target"} {
		outer := s.node.Get(name)
		if outer == nil {
			continue
		}
		_, inside := find(outer, func(parent *yamldoc.Node, i int) bool { return parent.Items[i] == value })
		switch {
		case name == "target" || name != "expect" && (inside != nil || outer == value):
			return outer, nil
		case inside != nil && holder.Get("element") != nil:
			return holder.Get("element"), nil
		case inside != nil || outer == value:
			return nil, errors.New("that check has no locator to replace")
		}
	}
	return nil, nil
}

// setOwnKeys drops the step's locator keys but for the first, which gives way to the new ones.
func (s *Step) setOwnKeys(locator string, node *yamldoc.Node, isLocatorKey func(string) bool) ([]byte, error) {
	types := s.node.Get("do").Scalar() == "type"
	var own []int
	for i, key := range s.node.Keys {
		if isLocatorKey(key.Text) && (!types || key.Text != "text") {
			own = append(own, i)
		}
	}
	if len(own) == 0 {
		return nil, errors.New("that step has no locator to replace")
	}
	if types && node.Get("text") != nil {
		locator, node, _ = parseStep("target: " + locator) // It has been read once.
	}
	separator := "\n" + s.margin()
	if s.node.Inline {
		separator = ", "
	}
	var entries []string
	rest := []rune(strings.TrimSuffix(locator, "}"))
	for _, key := range slices.Backward(node.Keys) {
		entries, rest = slices.Insert(entries, 0, strings.TrimRight(string(rest[key.Col-1:]), ", ")), rest[:key.Col-1]
	}
	next, step := s.source, *s.node
	var comments []string
	// From the last one up, so that the places of the others hold.
	for _, i := range slices.Backward(own) {
		from, text, added := s.offsetOf(s.node.Keys[i]), strings.Join(entries, separator), node
		start := from
		if i != own[0] {
			start, text, added = len(strings.TrimSuffix(strings.TrimRight(s.text[:from], " \t\r\n"), ",")), "", &yamldoc.Node{}
		}
		step.Keys, step.Items = slices.Concat(step.Keys[:i], added.Keys, step.Keys[i+1:]), slices.Concat(step.Items[:i], added.Items, step.Items[i+1:])
		changed, end := next.changedFrom(start, from, text, replaced(s.tree, s.node, &step))
		if changed == nil {
			return nil, errUnusual
		}
		next, comments = changed, append(next.commentsIn(start, end), comments...)
	}
	return s.keepComments(next, comments)
}
