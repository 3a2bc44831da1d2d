package docs_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	fencePattern    = regexp.MustCompile("(?ms)^ *```.*?^ *```$")
	codeSpanPattern = regexp.MustCompile("`[^`\n]*`")
	linkPattern     = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	headingPattern  = regexp.MustCompile(`(?m)^#+ (.*)$`)
	// GitHub leaves these characters out of a heading's anchor.
	punctuationPattern = regexp.MustCompile(`[^\pL\pN _-]`)
)

func TestRelativeLinksResolve(t *testing.T) {
	links := 0
	for _, page := range markdownFiles(t) {
		for _, link := range linkPattern.FindAllStringSubmatch(codeSpanPattern.ReplaceAllString(prose(t, page), ""), -1) {
			if strings.Contains(link[1], ":") {
				continue
			}
			links++
			path, anchor, _ := strings.Cut(link[1], "#")
			target := page
			if path != "" {
				target = filepath.Join(filepath.Dir(page), path)
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s links to %s: %v", page, link[1], err)
			} else if anchor != "" && !slices.Contains(anchors(t, target), anchor) {
				t.Errorf("%s links to %s, but the anchors there are %v", page, link[1], anchors(t, target))
			}
		}
	}
	if links == 0 {
		t.Error("no page has a link, so nothing was checked")
	}
}

// markdownFiles lists the repository's own pages, without those of dependencies, fixtures and results.
func markdownFiles(t *testing.T) []string {
	t.Helper()
	var pages []string
	err := filepath.WalkDir("..", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path == ".." {
			return err
		}
		name := entry.Name()
		if entry.IsDir() && (name[0] == '.' || slices.Contains([]string{"node_modules", "testdata", "flowctl-results"}, name)) {
			return fs.SkipDir
		}
		if filepath.Ext(name) == ".md" {
			pages = append(pages, path)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return pages
}

func prose(t *testing.T, page string) string {
	t.Helper()
	return fencePattern.ReplaceAllString(readText(t, page), "")
}

// anchors names a page's headings as GitHub does, which numbers those that repeat.
func anchors(t *testing.T, page string) []string {
	t.Helper()
	var names []string
	seen := map[string]int{}
	for _, heading := range headingPattern.FindAllStringSubmatch(prose(t, page), -1) {
		base := strings.ReplaceAll(punctuationPattern.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-")
		name := base
		if seen[base] > 0 {
			name = fmt.Sprintf("%s-%d", base, seen[base])
		}
		seen[base]++
		names = append(names, name)
	}
	return names
}
