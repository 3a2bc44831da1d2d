package yamldoc

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/flowctl/flowctl/internal/diag"
	"github.com/flowctl/flowctl/internal/fileio"
	"github.com/flowctl/flowctl/internal/interpolate"
)

const (
	maxDepth = 64
	maxNodes = 1_000_000
)

// MaxProblems bounds the report on one document.
const MaxProblems = 500

// Parse returns the documents of a file, without the empty ones. It may return documents along with
// errors, so that the caller can find the remaining problems too.
func Parse(name, dir string, data []byte) ([]*Node, diag.List) {
	text, problem := fileio.Decode(name, data)
	if problem != nil {
		return nil, diag.List{*problem}
	}
	file := &File{Name: name, Dir: dir, lines: splitLines(text)}
	raw, err := decodeAll(text)
	var problems diag.List
	if err != nil {
		raw, problems = file.explain(err)
	}
	b := builder{file: file, problems: problems, anchored: map[*yaml.Node]*built{}}
	var documents []*Node
	total := 0
	for _, document := range raw {
		root := b.build(document, 1)
		if total += root.size; total > maxNodes {
			b.tooMany(root.node)
		}
		if b.refused {
			return nil, b.problems
		}
		if root.node.Kind != Null {
			documents = append(documents, root.node)
		}
	}
	return documents, b.problems
}

// splitLines breaks lines where the YAML parser does, so that line numbers agree.
func splitLines(text string) []string {
	for _, end := range []string{"\u0085", "\u2028", "\u2029"} {
		text = strings.ReplaceAll(text, end, "\n")
	}
	return strings.Split(text, "\n")
}

// decodeAll adds a last newline, without which a final block scalar would differ from the same file with one.
func decodeAll(text string) ([]*yaml.Node, error) {
	return decodeExactly(strings.TrimSuffix(text, "\n") + "\n")
}

func decodeExactly(text string) (documents []*yaml.Node, err error) {
	defer func() {
		// The parser panics on a few malformed inputs.
		if r := recover(); r != nil {
			documents, err = nil, fmt.Errorf("%v", r)
		}
	}()
	if rest, found := strings.CutPrefix(text, "%YAML 1.2"); found {
		text = "%YAML 1.1" + rest
	}
	decoder := yaml.NewDecoder(strings.NewReader(text))
	for {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return documents, nil
		} else if err != nil {
			return nil, err
		}
		documents = append(documents, document.Content...)
	}
}

// built is a node with its count of nodes, its height and its bytes of text once aliases are written out.
type built struct {
	node                *Node
	size, height, bytes int
}

type builder struct {
	file     *File
	problems diag.List
	// anchored holds nil for an anchor whose content is still being built.
	anchored map[*yaml.Node]*built
	// aliasedNodes and aliasedBytes count what the file's aliases stand for.
	aliasedNodes, aliasedBytes int
	refused                    bool
	// data selects the checks and limits of ParseData.
	data bool
}

func (b *builder) report(n *Node, message, fix string) {
	if len(b.problems) >= MaxProblems {
		b.refuse(n, fmt.Sprintf("checking stopped here, at the limit of %d problems", MaxProblems), "mend the others first")
	} else if !n.Mended() {
		b.problems = append(b.problems, n.Problem(message, fix))
	}
}

func (b *builder) refuse(n *Node, message, fix string) {
	if !b.refused {
		b.refused = true
		b.problems = append(b.problems, n.Problem(message, fix))
	}
}

func (b *builder) tooMany(n *Node) {
	b.refuse(n, "with its aliases written out, the file passes the limit of 1,000,000 nodes", "use fewer aliases inside anchors")
}

func (b *builder) tooDeep(n *Node) {
	b.refuse(n, "the YAML is nested deeper than the limit of 64 levels", "move deep content to a file of its own")
}

func (b *builder) build(raw *yaml.Node, depth int) built {
	n := &Node{File: b.file, Line: raw.Line, Col: raw.Column, Inline: raw.Style&yaml.FlowStyle != 0}
	result := built{n, 1, 1, len(raw.Value)}
	if depth > maxDepth {
		b.tooDeep(n)
	}
	if b.data && !b.refused {
		if problem := checkData(raw); problem != nil {
			b.problems, b.refused = append(b.problems, *problem), true
		}
	}
	if b.refused {
		return result
	}
	if raw.Kind == yaml.AliasNode {
		target := b.anchored[raw.Alias]
		if target == nil {
			b.refuse(n, fmt.Sprintf("the alias *%s is inside its own anchor", raw.Value), "move it out of the anchored value")
			return result
		}
		if depth+target.height-1 > maxDepth {
			b.tooDeep(n)
		}
		if b.aliasedNodes += target.size; b.data && b.aliasedNodes > maxNodes {
			b.tooMany(n)
		}
		if b.aliasedBytes += target.bytes; b.aliasedBytes > interpolate.MaxBytes {
			b.refuse(n, "with its aliases written out, the file passes the limit of 64 MiB", "use fewer aliases of long values")
		}
		return *target
	}
	if hasOwnTag(raw) {
		b.report(n, fmt.Sprintf("YAML reads %s as a tag, not as text", raw.Tag), "put the whole value in quotes")
	}
	for i, content := range raw.Content {
		isDataKey := b.data && raw.Kind == yaml.MappingNode && i%2 == 0
		if isDataKey {
			content.Style &^= yaml.TaggedStyle // A column is its text, whatever its tag.
		}
		child := b.build(content, depth+1)
		n.Items = append(n.Items, child.node)
		result.height = max(result.height, child.height+1)
		result.bytes += child.bytes
		if !isDataKey {
			result.size += child.size
		}
		if result.size > maxNodes && !b.data {
			b.tooMany(n)
		}
		if b.refused {
			return result
		}
	}
	switch raw.Kind {
	case yaml.SequenceNode:
		n.Kind = List
	case yaml.MappingNode:
		b.pair(n)
	default:
		n.Kind, n.Text, n.Plain = scalarKinds[raw.Tag], raw.Value, raw.Style == 0
		if n.Kind == Null && raw.Tag != "!!null" {
			n.Kind = String
		}
	}
	if raw.Anchor != "" {
		anchor := result
		b.anchored[raw] = &anchor
	}
	return result
}

func hasOwnTag(raw *yaml.Node) bool {
	return raw.Style&yaml.TaggedStyle != 0 && !strings.HasPrefix(raw.Tag, "!!")
}

var scalarKinds = map[string]Kind{"!!int": Number, "!!float": Number, "!!bool": Bool}

// pair turns a node whose items alternate between keys and values into a map.
func (b *builder) pair(n *Node) {
	flat := n.Items
	n.Kind, n.Keys, n.Items = Map, make([]*Node, 0, len(flat)/2), make([]*Node, 0, len(flat)/2)
	seen := map[string]*Node{}
	var merged []*Node
	for i := 0; i+1 < len(flat); i += 2 {
		key, value := flat[i], flat[i+1]
		switch first := seen[key.Text]; {
		case key.Kind == List || key.Kind == Map:
			b.report(n, "YAML reads this as a map inside a map, not as text", `put it in quotes; a variable is written "${vars.name}"`)
		case key.Text == "<<" && key.Plain:
			merged = append(merged, value.Elements()...)
		case n.Inline && value.Kind == Null && value.Text == "" && lacksColon(key):
			b.bareKey(n, key)
		case first != nil:
			b.report(key, fmt.Sprintf("duplicate key %q, first on line %d", key.Text, first.Line), duplicateFix(key.Text))
		default:
			seen[key.Text] = key
			n.Keys, n.Items = append(n.Keys, key), append(n.Items, value)
		}
	}
	for _, source := range merged {
		if source.Kind != Map {
			b.report(n, "<< can only merge maps", "give it the alias of a map, as in <<: *name")
		}
		for i, key := range source.Keys {
			if seen[key.Text] == nil {
				seen[key.Text] = key
				n.Keys, n.Items = append(n.Keys, key), append(n.Items, source.Items[i])
			}
		}
	}
}

func duplicateFix(key string) string {
	switch key {
	case "do":
		return `start each step with "- "`
	case "flow", "steps":
		return "remove one, or separate two flows with a line of ---"
	}
	return "remove one of them; in expect, a list of maps can check one key twice"
}

func lacksColon(key *Node) bool {
	return key.Plain && !strings.HasPrefix(strings.TrimSpace(key.Following()), ":")
}

// bareKey explains a word that stands alone inside { }.
func (b *builder) bareKey(parent, key *Node) {
	name, value, glued := strings.Cut(key.Text, ":")
	var previous *Node
	if len(parent.Items) > 0 {
		previous = parent.Items[len(parent.Items)-1]
	}
	switch {
	case strings.HasPrefix(from(parent.Position().Source, parent.Col-1), "{{"):
		b.report(key, "YAML reads {{ }} as a map inside a map", fmt.Sprintf(`a variable is written "${vars.%s}"; text with braces needs quotes`, key.Text))
	case glued && !strings.Contains(name, " "):
		b.report(key, "a colon needs a space after it", fmt.Sprintf("write %s: %s", name, value))
	case previous != nil && previous.Plain:
		gap, _, _ := strings.Cut(previous.Following(), key.Text)
		b.report(key, fmt.Sprintf("inside { } a comma ends the value, so %q became a key", key.Text),
			"put the value in quotes: "+Quote(previous.Text+gap+key.Text))
	default:
		b.report(key, fmt.Sprintf("%q has no value", key.Text), "write key: value; if the braces are part of a text, put it in quotes")
	}
	// What else is wrong on this line is most likely a consequence.
	b.file.markMended(key.Line)
}

func (f *File) markMended(line int) {
	if f.mended == nil {
		f.mended = map[int]bool{}
	}
	f.mended[line] = true
}
