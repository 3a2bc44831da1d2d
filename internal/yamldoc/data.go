package yamldoc

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"

	"gopkg.in/yaml.v3"

	"github.com/flowctl/flowctl/internal/diag"
)

var (
	errorPrefix = regexp.MustCompile(`^(?:yaml: )?(?:line (\d+): )?`)
	numberSign  = regexp.MustCompile(`^#\d`) // as in "Order #12"
)

// ParseData is Parse for the text of a data file. It stops at the first problem, and quotes no value,
// since any may be a secret. Only the values that aliases stand for count towards the limit on nodes.
func ParseData(text string) ([]*Node, *diag.Diagnostic) {
	raw, err := decodeExactly(text)
	if err != nil {
		return nil, syntaxError(err)
	}
	b := builder{file: &File{}, anchored: map[*yaml.Node]*built{}, data: true}
	var documents []*Node
	for _, document := range slices.DeleteFunc(raw, isOmitted) {
		documents = append(documents, b.build(document, 0).node) // Depth counts from a row, not from their list.
	}
	if len(b.problems) > 0 {
		return nil, &b.problems[0]
	}
	return documents, nil
}

// checkData finds the faults of one node that Parse would explain by quoting a value.
func checkData(raw *yaml.Node) *diag.Diagnostic {
	if hasOwnTag(raw) {
		return problemAt(raw, "a value that starts with ! is a tag in YAML", "put the value in quotes")
	}
	seen := map[string]bool{}
	for i := 0; raw.Kind == yaml.MappingNode && i < len(raw.Content); i += 2 {
		key, value := raw.Content[i], raw.Content[i+1]
		if problem := checkPair(raw, key, value); problem != nil {
			return problem
		}
		if seen[key.Value] {
			return problemAt(key, fmt.Sprintf("the key %q appears twice", key.Value), "remove or rename one of them, or start the next row with a dash")
		}
		seen[key.Value] = true
		if key.Tag == "!!merge" && !isMergeable(value) {
			return problemAt(value, "<< takes a map or a list of maps", "give it an alias of a map")
		}
	}
	return nil
}

// checkPair refuses the slips that YAML reads silently as something else.
func checkPair(parent, key, value *yaml.Node) *diag.Diagnostic {
	comment := key.LineComment + value.LineComment
	switch {
	case key.Kind != yaml.ScalarNode:
		return problemAt(key, "a key must be plain text", "put a value that starts with { or [ in quotes")
	case value.Kind == yaml.ScalarNode && value.Style == 0 && value.Value != "" && numberSign.MatchString(comment):
		return problemAt(value, "# starts a comment here, which cuts the value short", "put the value in quotes, or a space after the # of a comment")
	case !isOmitted(value):
		return nil
	case value.Anchor != "":
		return problemAt(value, "a value that starts with & is an anchor in YAML", "put the value in quotes")
	case parent.Style&yaml.FlowStyle != 0:
		return problemAt(key, "this key has no value", `inside { }, put quotes around a value with a comma, and write "" or null for no value`)
	case len(comment) > 1 && comment[1] != ' ':
		return problemAt(key, fmt.Sprintf("the value of %q starts with #, which makes it a comment", key.Value), "put the value in quotes")
	}
	return nil
}

func isMergeable(value *yaml.Node) bool {
	isNoMap := func(n *yaml.Node) bool { return cmp.Or(n.Alias, n).Kind != yaml.MappingNode }
	value = cmp.Or(value.Alias, value)
	return !isNoMap(value) || value.Kind == yaml.SequenceNode && !slices.ContainsFunc(value.Content, isNoMap)
}

func isOmitted(node *yaml.Node) bool { return node.Tag == "!!null" && node.Value == "" }

func problemAt(node *yaml.Node, message, fix string) *diag.Diagnostic {
	return &diag.Diagnostic{Position: diag.Position{Line: node.Line, Col: node.Column}, Message: message, Fix: fix}
}

func syntaxError(err error) *diag.Diagnostic {
	line, message := splitError(err)
	return &diag.Diagnostic{
		Position: diag.Position{Line: line, Col: 1}, Message: "invalid YAML: " + message,
		Fix: "from this line on, indent with spaces and put quotes around values with punctuation",
	}
}
