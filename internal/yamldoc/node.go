// Package yamldoc reads YAML into nodes that know their place, with aliases and merges resolved.
package yamldoc

import (
	"cmp"
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/flowctl/flowctl/internal/diag"
	"github.com/flowctl/flowctl/internal/fileio"
)

// Kind is the YAML type of a node.
type Kind uint8

// The kinds of node. Dates count as strings.
const (
	Null Kind = iota
	String
	Number
	Bool
	List
	Map
)

// File is the origin of nodes.
type File struct {
	// Name is the path as shown to users.
	Name string
	// Dir is the absolute folder that paths in the file are relative to.
	Dir   string
	lines []string
	// mended holds the lines whose syntax error was reported and papered over.
	mended map[int]bool
}

// maxSource is the length in bytes of the longest line that a position carries.
const maxSource = 64 << 10

// Position returns a place in the file, with its source line.
func (f *File) Position(line, col int) diag.Position {
	p := diag.Position{File: f.Name, Line: line, Col: col}
	if line >= 1 && line <= len(f.lines) && len(f.lines[line-1]) <= maxSource {
		p.Source = f.lines[line-1]
	}
	return p
}

// Node is a YAML value. Aliases share nodes, so nodes are never changed once read.
// The methods that read into a node accept nil.
type Node struct {
	Kind Kind
	// Text is a scalar as it was spelt.
	Text string
	// Plain marks a scalar without quotes, Inline a list or map in brackets.
	Plain, Inline bool
	// Keys holds a map's keys; Items holds their values, or a list's items.
	Keys, Items []*Node
	File        *File
	Line, Col   int
}

// Position returns where the node starts.
func (n *Node) Position() diag.Position { return n.File.Position(n.Line, n.Col) }

// PositionOf returns where part of a scalar is written, or failing that where the node starts.
func (n *Node) PositionOf(part string) diag.Position {
	last := min(n.Line+strings.Count(n.Text, "\n")+1, len(n.File.lines))
	for line, col := n.Line, n.Col; line >= 1 && line <= last; line, col = line+1, 1 {
		rest := from(n.File.lines[line-1], col)
		if before, _, found := strings.Cut(rest, part); found {
			return n.File.Position(line, col+utf8.RuneCountInString(before))
		}
	}
	return n.Position()
}

// PositionAt returns where a scalar's text is written from some character on.
func (n *Node) PositionAt(offset int) diag.Position {
	text := []rune(n.Text)
	offset = max(min(offset, len(text)-1), 0)
	before := string(text[:offset])
	start := strings.LastIndexByte(before, '\n') + 1
	line, _, _ := strings.Cut(n.Text[start:], "\n")
	place := n.PositionOf(line)
	if strings.HasPrefix(from(place.Source, place.Col), line) {
		place.Col += utf8.RuneCountInString(before[start:])
		return place
	}
	// Escapes or folding have spelt the line differently.
	return n.PositionOf(string(text[offset:min(offset+8, len(text))]))
}

// Following returns what stands on the line after a scalar without quotes.
func (n *Node) Following() string {
	if !n.Plain {
		return ""
	}
	rest, found := strings.CutPrefix(from(n.Position().Source, n.Col), n.Text)
	if !found {
		return ""
	}
	return rest
}

// Mended reports that the node's line has a syntax error, so the node is not what its author meant.
func (n *Node) Mended() bool { return n.File.mended[n.Line] }

// Written returns a scalar as it stands in the file, also if its line was mended.
func (n *Node) Written() string {
	if line := []rune(from(n.Position().Source, n.Col)); n.Mended() && n.Plain {
		return string(line[:min(len(line), utf8.RuneCountInString(n.Text))])
	}
	return n.Text
}

// longLine is the length in bytes beyond which a line is taken for generated and not searched, since
// searching it once for each of its nodes would take quadratic time.
const longLine = 4096

// from returns a line from a column on.
func from(line string, col int) string {
	if len(line) > longLine {
		return ""
	}
	for i := range line {
		if col--; col <= 0 {
			return line[i:]
		}
	}
	return ""
}

// Quote returns text as a YAML scalar in quotes, to show in a fix.
func Quote(text string) string {
	if runes := []rune(text); len(runes) > 80 {
		text = string(runes[:77]) + "..."
	}
	if strings.ContainsAny(text, `"\`) {
		return "'" + strings.ReplaceAll(text, "'", "''") + "'"
	}
	return `"` + text + `"`
}

// Problem returns an error located at the node.
func (n *Node) Problem(message, fix string) diag.Diagnostic {
	return diag.Diagnostic{Position: n.Position(), Message: message, Fix: fix}
}

// Entry returns a map's key and value nodes for a name, or nils.
func (n *Node) Entry(name string) (key, value *Node) {
	if n == nil {
		return nil, nil
	}
	i := slices.IndexFunc(n.Keys, func(k *Node) bool { return k.Text == name })
	if i < 0 {
		return nil, nil
	}
	return n.Keys[i], n.Items[i]
}

// Get returns a map's value for a name, or nil.
func (n *Node) Get(name string) *Node {
	_, value := n.Entry(name)
	return value
}

// All yields a map's names and values in order.
func (n *Node) All() iter.Seq2[string, *Node] {
	return func(yield func(string, *Node) bool) {
		for i := 0; n != nil && i < len(n.Keys); i++ {
			if !yield(n.Keys[i].Text, n.Items[i]) {
				return
			}
		}
	}
}

// With returns a copy of a map in which a key has the given value.
func (n *Node) With(key, value *Node) *Node {
	changed := n.Without(key.Text)
	changed.Keys, changed.Items = append(changed.Keys, key), append(changed.Items, value)
	return changed
}

// Without returns a copy of a map that lacks a key.
func (n *Node) Without(name string) *Node {
	changed := *n
	changed.Keys, changed.Items = nil, nil
	for i, k := range n.Keys {
		if k.Text != name {
			changed.Keys, changed.Items = append(changed.Keys, k), append(changed.Items, n.Items[i])
		}
	}
	return &changed
}

// Scalar returns a scalar's text, and "" for nil, a list or a map.
func (n *Node) Scalar() string {
	if n == nil {
		return ""
	}
	return n.Text
}

// Elements returns a list's items, or any other node as a list of one.
func (n *Node) Elements() []*Node {
	switch {
	case n == nil:
		return nil
	case n.Kind == List:
		return n.Items
	}
	return []*Node{n}
}

// Fragment carries a node through a public API without exposing it.
type Fragment struct{ node *Node }

// Wrap hides a node in a Fragment.
func Wrap(n *Node) Fragment { return Fragment{n} }

// Unwrap returns the node of a Fragment, nil for the zero Fragment.
func Unwrap(f Fragment) *Node { return f.node }

// HoldsOnlyAnchors reports whether a document has nothing but x- keys, and so is there for others to refer to.
func (n *Node) HoldsOnlyAnchors() bool {
	return len(n.Keys) > 0 && !slices.ContainsFunc(n.Keys, func(key *Node) bool { return !strings.HasPrefix(key.Text, "x-") })
}

// FlowName returns a document's flow key, or else a name made from its file and the number of flows before it there.
func (n *Node) FlowName(before int) string {
	name := fileio.Stem(n.File.Name)
	if before > 0 {
		name += "#" + strconv.Itoa(before+1)
	}
	return cmp.Or(n.Get("flow").Scalar(), name)
}
