package docs_test

import (
	"path/filepath"
	"regexp"
	"testing"

	"github.com/flowctl/flowctl/internal/wire/doubt"
	"github.com/flowctl/flowctl/schema"
)

var yamlBlock = regexp.MustCompile("(?ms)^```ya?ml\n(.*?)^```$")

func TestOnlyThePageOnDoubtsHasAnExampleWithOne(t *testing.T) {
	pages, _ := filepath.Glob("*.md")
	doubts := map[string]int{}
	for _, page := range append(pages, "../README.md") {
		for _, block := range yamlBlock.FindAllStringSubmatch(readText(t, page), -1) {
			flows, _ := schema.Parse("example.yaml", []byte(block[1]), schema.LoadOptions{}) // Other blocks hold no flow.
			for _, flow := range flows {
				for _, warning := range flow.Lint(true) {
					if doubt.Is(warning.Message) {
						doubts[page]++
					}
				}
			}
		}
	}
	if len(doubts) != 1 || doubts["green.md"] != 1 {
		t.Errorf("the pages' examples have these doubts: %v", doubts)
	}
}
