package yamldoc

import (
	"cmp"
	"slices"
	"sort"
	"strconv"
	"strings"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"github.com/flowctl/flowctl/internal/diag"
)

// reparseBudget is how many bytes may be parsed again to locate the syntax errors of one file.
const reparseBudget = 4 << 20

// explainer locates syntax errors. The parser names no column, and often the line where the
// enclosing block began, so the explainer parses shorter and mended copies to find out more.
type explainer struct {
	lines  []string
	budget int
}

// explain turns the parser's error into located problems. Where it recognises a mistake it mends the
// line and goes on; if that makes the file parse, it returns the documents as well.
func (f *File) explain(err error) ([]*yaml.Node, diag.List) {
	e := explainer{lines: slices.Clone(f.lines), budget: reparseBudget}
	var problems diag.List
	for {
		line, reason := e.locate(err)
		// A key that is not one makes the parser stumble only on the next line.
		if line > 1 && oddSpaceAfterKey(e.lines[line-2]) >= 0 {
			line--
		}
		text := e.lines[line-1]
		found := findMistake(text, reason)
		if found == nil && len(problems) > 0 && f.mended[line] {
			return nil, problems
		}
		if found == nil {
			found = generalMistake(text, reason)
		}
		problem := diag.Diagnostic{Message: found.message, Fix: found.fix}
		problem.Position = f.Position(line, utf8.RuneCountInString(text[:found.at])+1)
		problems = append(problems, problem)
		if found.mended == "" || found.mended == text || e.budget <= 0 {
			return nil, problems
		}
		e.lines[line-1] = found.mended
		f.markMended(line)
		var documents []*yaml.Node
		if documents, err = e.parse(len(e.lines)); err == nil {
			return documents, problems
		}
	}
}

func (e *explainer) parse(lineCount int) ([]*yaml.Node, error) {
	text := strings.Join(e.lines[:lineCount], "\n")
	e.budget -= len(text) + 1000
	return decodeAll(text)
}

// locate returns the first line with which the file gives this error, and the parser's reason.
func (e *explainer) locate(err error) (line int, reason string) {
	first, reason := splitError(err)
	first = min(max(first, 1), len(e.lines))
	if strings.Contains(reason, "control characters") {
		return max(slices.IndexFunc(e.lines, func(l string) bool { return strings.ContainsFunc(l, isControl) }), 0) + 1, reason
	}
	if strings.Contains(reason, "end of stream") || strings.Contains(reason, "could not find expected ':'") {
		return first, reason
	}
	gaveUp := false
	offset := sort.Search(len(e.lines)-first, func(i int) bool {
		if gaveUp = gaveUp || e.budget <= 0; gaveUp {
			return true
		}
		_, again := e.parse(first + i)
		return again != nil && again.Error() == err.Error()
	})
	if gaveUp {
		return first, reason
	}
	return first + offset, reason
}

func isControl(r rune) bool {
	return r < ' ' && r != '\t' || r >= 0x7f && r < 0xa0 || r == 0xfffe || r == 0xffff
}

// splitError returns the line that an error of the YAML library names, or else 1, and its reason.
func splitError(err error) (line int, reason string) {
	prefix := errorPrefix.FindStringSubmatch(err.Error())
	line, _ = strconv.Atoi(cmp.Or(prefix[1], "1"))
	return line, err.Error()[len(prefix[0]):]
}
