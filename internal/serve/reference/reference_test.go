package reference

import (
	"os"
	"strings"
	"testing"

	"github.com/flowctl/flowctl/schema"
)

func TestPageIsCurrent(t *testing.T) {
	want, err := Page()
	if err != nil {
		t.Fatal(err)
	}
	got, err := os.ReadFile("../../../docs/reference.md")
	if err != nil || strings.ReplaceAll(string(got), "\r\n", "\n") != strings.ReplaceAll(want, "\r\n", "\n") {
		t.Errorf("docs/reference.md is out of date (%v): run go generate ./schema", err)
	}
}

func TestExampleLoads(t *testing.T) {
	_, rest, _ := strings.Cut(layout, "```yaml")
	example, _, _ := strings.Cut(rest, "```")
	if _, problems := schema.Parse("example.yaml", []byte(example), schema.LoadOptions{}); len(problems) > 0 {
		t.Error(problems)
	}
}
