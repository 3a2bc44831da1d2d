// Package yamldoc reads YAML into nodes that know their place, with aliases and merges resolved.
package yamldoc

import (
	"slices"

	"github.com/flowctl/flowctl/internal/diag"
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
}

// Position returns a place in the file, with its source line.
func (f *File) Position(line, col int) diag.Position {
	p := diag.Position{File: f.Name, Line: line, Col: col}
	if line >= 1 && line <= len(f.lines) {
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
