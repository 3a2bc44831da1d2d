package bridge

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/flowctl/flowctl/internal/yamldoc"
)

// YAML allows this at the start of a line only between documents.
var documentStart = regexp.MustCompile(`^---(\s|$)`)

// A document is a part of a file's text, as written.
type document struct {
	text string
	// flow is the name that the loader gives it. It is empty for comments, shared anchors and what does not parse.
	flow string
}

func splitFile(path, source string) []document {
	var documents []document
	var documentOfLine []int
	start, end := 0, 0
	for line := range strings.Lines(source) {
		if end == 0 || documentStart.MatchString(line) {
			documents, start = append(documents, document{}), end
		}
		end += len(line)
		documents[len(documents)-1].text = source[start:end]
		documentOfLine = append(documentOfLine, len(documents)-1)
	}

	nodes, _ := yamldoc.Parse(path, filepath.Dir(path), []byte(source)) // The loader reports what is wrong.
	count := 0
	for _, node := range nodes {
		if node.Line < 1 || node.Line > len(documentOfLine) || node.HoldsOnlyAnchors() {
			continue
		}
		documents[documentOfLine[node.Line-1]].flow = node.FlowName(count)
		count++
	}
	return documents
}

func parses(path, source string) bool {
	_, problems := yamldoc.Parse(path, filepath.Dir(path), []byte(source))
	return !problems.HasErrors()
}

func flowNames(documents []document) []string {
	var names []string
	for _, d := range documents {
		if d.flow != "" {
			names = append(names, d.flow)
		}
	}
	return names
}

func joinDocuments(documents []document) string {
	var source string
	for _, d := range documents {
		if source != "" && !strings.HasSuffix(source, "\n") {
			source += "\n"
		}
		if source != "" && !documentStart.MatchString(d.text) {
			source += "---\n"
		}
		source += d.text
	}
	return source
}

// putFlows puts each given flow, with what leads up to it, in the place of the one of its name, or else at the end.
func putFlows(file, given []document) []document {
	file = slices.Clone(file)
	from := 0
	for i, d := range given {
		if d.flow == "" {
			continue
		}
		d.text, from = joinDocuments(given[from:i+1]), i+1
		if place := slices.IndexFunc(file, func(old document) bool { return old.flow == d.flow }); place >= 0 {
			file[place] = d
		} else {
			file = append(file, d)
		}
	}
	return file
}

var hasContent = regexp.MustCompile(`(?m)^[ \t]*[^#\s-]`)

// countWritten counts the documents that hold more than comments, also in a file that does not parse.
func countWritten(documents []document) int {
	return len(slices.DeleteFunc(slices.Clone(documents), func(d document) bool { return !hasContent.MatchString(d.text) }))
}
