package aria

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxKey keeps a line within the 1,024 characters that YAML allows a key.
const maxKey = 900

// Tree is a node of a page's accessibility tree, as the page tells it. The page leaves out what holds a password.
type Tree struct {
	Role, Name, URL, Placeholder string
	States                       map[string]any
	Children                     []Tree
}

// Write returns the template of a tree as it would stand in a flow, without the names and texts that hold a secret.
func Write(root Tree, isSecret func(string) bool) string {
	return strings.ReplaceAll(strings.Join(linesOf(root, isSecret), ""), "${", "$${")
}

// linesOf returns those under a node.
func linesOf(parent Tree, isSecret func(string) bool) (lines []string) {
	shows := func(text string) bool { return text != "" && !isSecret(text) }
	if shows(parent.URL) {
		lines = append(lines, "- /url: "+valueOf(parent.URL)+"\n")
	}
	if shows(parent.Placeholder) && parent.Placeholder != parent.Name {
		lines = append(lines, "- /placeholder: "+valueOf(parent.Placeholder)+"\n")
	}
	for _, node := range parent.Children {
		if node.Role == "text" {
			if shows(node.Name) {
				lines = append(lines, "- text: "+valueOf(node.Name)+"\n")
			}
			continue
		}
		key := keyOf(node, shows(node.Name))
		if len(key) > maxKey {
			key = keyOf(node, false)
		}
		switch inner := linesOf(node, isSecret); {
		case len(inner) == 0:
			lines = append(lines, "- "+key+"\n")
		case len(inner) == 1 && strings.HasPrefix(inner[0], "- text: "):
			lines = append(lines, "- "+key+strings.TrimPrefix(inner[0], "- text"))
		default:
			lines = append(lines, "- "+key+":\n")
			for _, line := range inner {
				lines = append(lines, "  "+line)
			}
		}
	}
	return lines
}

func keyOf(node Tree, named bool) string {
	key := node.Role
	if named {
		key += " " + strconv.Quote(node.Name)
	}
	for _, name := range stateNames {
		switch value := node.States[name]; {
		case value == nil || value == false || name == "active":
		case value == true:
			key += " [" + name + "]"
		default:
			key += fmt.Sprintf(" [%s=%v]", name, value)
		}
	}
	if needsQuotes(key) {
		return "'" + strings.ReplaceAll(key, "'", "''") + "'"
	}
	return key
}

func valueOf(text string) string {
	// As it stands it would be read as a regex too, and match far more.
	if len(text) > 2 && text[0] == '/' && text[len(text)-1] == '/' {
		text = "/^" + regexp.QuoteMeta(text) + "$/"
	}
	if needsQuotes(text) {
		return strconv.Quote(text)
	}
	return text
}

func needsQuotes(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return !unicode.IsLetter(first) && first != '/' || strings.Contains(text+" ", ": ") || strings.Contains(text, " #") || strings.HasSuffix(text, " ") ||
		slices.Contains([]string{"true", "false", "null"}, strings.ToLower(text)) || strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsPrint(r) })
}
