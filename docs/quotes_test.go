package docs_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// A YAML block quotes a file when its first line is a comment holding only the file's path
// from the repository's root. A bare file name is a caption, not a quote.
var quotePattern = regexp.MustCompile("(?ms)^```ya?ml\n# ([\\w.-]+/[\\w./-]+\\.ya?ml)\n(.*?)^```$")

func TestQuotedYAMLMatchesItsFile(t *testing.T) {
	pages, _ := filepath.Glob("*.md")
	readme, _ := filepath.Glob("../README.md")
	quotes := 0
	for _, page := range append(pages, readme...) {
		for _, quote := range quotePattern.FindAllStringSubmatch(readText(t, page), -1) {
			quotes++
			path, lines := quote[1], quote[2]
			if file := readText(t, filepath.Join("..", path)); lines == "" || !strings.Contains("\n"+file, "\n"+lines) {
				t.Errorf("%s quotes %s as\n%s\nbut the file has no such run of lines:\n%s", page, path, lines, file)
			}
		}
	}
	if quotes == 0 {
		t.Error("no page quotes a file, so nothing was checked")
	}
}

func readText(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Error(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}
