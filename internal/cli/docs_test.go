package cli

import (
	"os"
	"regexp"
	"slices"
	"testing"

	"github.com/spf13/pflag"
)

func TestTheManualListsExactlyTheFlagsOfRun(t *testing.T) {
	manual, err := os.ReadFile("../../docs/cli.md")
	if err != nil {
		t.Fatal(err)
	}
	var documented, defined []string
	for _, row := range regexp.MustCompile("(?m)^\\| `--([a-z-]+)").FindAllSubmatch(manual, -1) {
		documented = append(documented, string(row[1]))
	}
	new(app).runCommand().Flags().VisitAll(func(flag *pflag.Flag) { defined = append(defined, flag.Name) })
	if !slices.Equal(documented, defined) {
		t.Errorf("documented: %v\ndefined:    %v", documented, defined)
	}
}
