package config

import (
	"slices"
	"strings"

	"github.com/flowctl/flowctl/internal/yamldoc"
)

// writtenSecrets returns the text of the config's vars that the secrets of its defaults name or lead into.
func writtenSecrets(root *yamldoc.Node) []string {
	var paths, holders []*yamldoc.Node
	note := func(keys *yamldoc.Node) {
		paths = slices.Concat(paths, keys.Get("defaults").Get("secrets").Elements())
		holders = append(holders, keys.Get("vars"), keys.Get("defaults").Get("vars"))
	}
	note(root)
	for _, project := range projects(root.Get("projects")) {
		note(project)
	}
	var texts []string
	for _, path := range paths {
		name, _, _ := strings.Cut(path.Text, ".")
		for _, holder := range holders {
			texts = appendLiterals(texts, holder.Get(name))
		}
	}
	return texts
}

func appendLiterals(texts []string, node *yamldoc.Node) []string {
	if node == nil {
		return texts
	}
	if !strings.Contains(node.Text, "${") {
		texts = append(texts, node.Written())
	}
	for _, item := range node.Items {
		texts = appendLiterals(texts, item)
	}
	return texts
}
