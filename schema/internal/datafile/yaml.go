package datafile

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/flowctl/flowctl/internal/diag"
)

const (
	maxAliasedNodes = 1_000_000
	yamlShapeFix    = "write a list of maps, with a dash before each row: - { user: ann }"
)

var (
	yamlErrorPrefix = regexp.MustCompile(`^yaml: (?:line (\d+): )?`)
	numberSign      = regexp.MustCompile(`^#\d`) // as in "Order #12"
)

// yamlReader walks nodes to keep scalars' spelling. yaml.v3 checks neither
// aliases nor duplicate keys on that path.
type yamlReader struct {
	// alias is the outermost one that is being followed, or nil.
	alias                      *yaml.Node
	aliasedNodes, aliasedBytes int
}

func readYAML(text string, names varNames) ([]map[string]any, *diag.Diagnostic) {
	var r yamlReader
	var rows []map[string]any
	decoder := yaml.NewDecoder(strings.NewReader(text))
	for {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return rows, nil
		} else if err != nil {
			return nil, yamlSyntaxError(err)
		}
		list := document.Content[0]
		if isOmitted(list) {
			continue
		}
		if list.Kind != yaml.SequenceNode {
			return nil, errorAtNode(list, "the file is not a list of rows", yamlShapeFix)
		}
		for _, item := range list.Content {
			if len(rows) == MaxRows {
				return nil, errorAtNode(item, tooManyRows, tooManyRowsFix)
			}
			value, err := r.value(item, 1)
			if err != nil {
				return nil, err
			}
			row, ok := value.(map[string]any)
			if !ok {
				return nil, errorAtNode(item, fmt.Sprintf("row %d is not a map", len(rows)+1), yamlShapeFix)
			}
			rows = append(rows, names.rename(row))
		}
	}
}

func (r *yamlReader) value(node *yaml.Node, depth int) (any, *diag.Diagnostic) {
	if depth > maxDepth {
		return nil, errorAtNode(node, tooDeep, tooDeepFix+", and let no alias refer to itself")
	}
	if r.alias != nil {
		if r.aliasedNodes++; r.aliasedNodes > maxAliasedNodes {
			return nil, errorAtNode(node, "aliases expand to more nodes than the limit of 1,000,000", "nest fewer aliases")
		}
		if r.aliasedBytes += ownBytes(node); r.aliasedBytes > MaxBytes {
			return nil, errorAtNode(r.alias, "aliases expand to more text than the limit of 64 MiB", "use fewer aliases of long values")
		}
	}
	if node.Style&yaml.TaggedStyle != 0 && !strings.HasPrefix(node.Tag, "!!") {
		return nil, errorAtNode(node, "a value that starts with ! is a tag in YAML", "put the value in quotes")
	}
	switch node.Kind {
	case yaml.AliasNode:
		if r.alias == nil {
			r.alias = node
			defer func() { r.alias = nil }()
		}
		return r.value(node.Alias, depth)
	case yaml.MappingNode:
		return r.mapping(node, depth)
	case yaml.SequenceNode:
		list := make([]any, len(node.Content))
		for i, item := range node.Content {
			var err *diag.Diagnostic
			if list[i], err = r.value(item, depth+1); err != nil {
				return nil, err
			}
		}
		return list, nil
	default:
		return scalar(node), nil
	}
}

// ownBytes is the length of a scalar, or of a map's keys.
func ownBytes(node *yaml.Node) int {
	n := len(node.Value)
	for i := 0; node.Kind == yaml.MappingNode && i < len(node.Content); i += 2 {
		n += len(node.Content[i].Value)
	}
	return n
}

func (r *yamlReader) mapping(node *yaml.Node, depth int) (any, *diag.Diagnostic) {
	result := map[string]any{}
	own := map[string]bool{}
	for i := 0; i+1 < len(node.Content); i += 2 {
		key, valueNode := node.Content[i], node.Content[i+1]
		if err := checkPair(node, key, valueNode); err != nil {
			return nil, err
		}
		if own[key.Value] {
			return nil, errorAtNode(key, fmt.Sprintf("the key %q appears twice", key.Value), duplicateFix+", or start the next row with a dash")
		}
		own[key.Value] = true
		value, err := r.value(valueNode, depth+1)
		if err != nil {
			return nil, err
		}
		if key.Tag != "!!merge" {
			result[key.Value] = value
		} else if !merge(result, value) {
			return nil, errorAtNode(valueNode, "<< takes a map or a list of maps", "give it an alias of a map")
		}
	}
	return result, nil
}

// checkPair refuses the slips that YAML reads silently as something else.
func checkPair(parent, key, value *yaml.Node) *diag.Diagnostic {
	comment := key.LineComment + value.LineComment
	switch {
	case key.Kind != yaml.ScalarNode:
		return errorAtNode(key, "a key must be plain text", "put a value that starts with { or [ in quotes")
	case value.Kind == yaml.ScalarNode && value.Style == 0 && value.Value != "" && numberSign.MatchString(comment):
		return errorAtNode(value, "# starts a comment here, which cuts the value short", "put the value in quotes, or a space after the # of a comment")
	case !isOmitted(value):
		return nil
	case value.Anchor != "":
		return errorAtNode(value, "a value that starts with & is an anchor in YAML", "put the value in quotes")
	case parent.Style&yaml.FlowStyle != 0:
		return errorAtNode(key, "this key has no value", `inside { }, put quotes around a value with a comma, and write "" or null for no value`)
	case len(comment) > 1 && comment[1] != ' ':
		return errorAtNode(key, fmt.Sprintf("the value of %q starts with #, which makes it a comment", key.Value), "put the value in quotes")
	}
	return nil
}

// merge adds the keys that target lacks, and reports whether value could be merged.
func merge(target map[string]any, value any) bool {
	sources, ok := value.([]any)
	if !ok {
		sources = []any{value}
	}
	for _, source := range sources {
		pairs, ok := source.(map[string]any)
		if !ok {
			return false
		}
		for key, item := range pairs {
			if _, set := target[key]; !set {
				target[key] = item
			}
		}
	}
	return true
}

func scalar(node *yaml.Node) any {
	switch {
	case node.Tag == "!!str":
		return node.Value
	case node.Value == "true", node.Value == "false":
		return node.Value == "true"
	case node.Value == "null", node.Value == "~", node.Value == "":
		return nil
	}
	return node.Value
}

func isOmitted(node *yaml.Node) bool { return node.Tag == "!!null" && node.Value == "" }

func errorAtNode(node *yaml.Node, message, fix string) *diag.Diagnostic {
	return &diag.Diagnostic{Position: diag.Position{Line: node.Line, Col: node.Column}, Message: message, Fix: fix}
}

func yamlSyntaxError(err error) *diag.Diagnostic {
	message, line := err.Error(), 1
	if m := yamlErrorPrefix.FindStringSubmatch(message); m != nil {
		message = message[len(m[0]):]
		if n, err := strconv.Atoi(m[1]); err == nil {
			line = n
		}
	}
	return &diag.Diagnostic{
		Position: diag.Position{Line: line, Col: 1}, Message: "invalid YAML: " + message,
		Fix: "from this line on, indent with spaces and put quotes around values with punctuation",
	}
}
