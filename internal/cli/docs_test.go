package cli

import (
	"encoding/json"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"github.com/flowctl/flowctl/project"
)

func TestEveryFlagOfRunIsAConfigKey(t *testing.T) {
	var configSchema struct{ Properties map[string]any }
	must(t, json.Unmarshal(project.ConfigSchema(), &configSchema))
	new(app).runCommand().Flags().VisitAll(func(flag *pflag.Flag) {
		keyless := slices.Contains([]string{"var", "config", "list", "from-step", "page"}, flag.Name)
		if _, found := configSchema.Properties[strings.ReplaceAll(flag.Name, "-", "_")]; found == keyless {
			t.Errorf("--%s has a key: %v", flag.Name, found)
		}
	})
}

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
