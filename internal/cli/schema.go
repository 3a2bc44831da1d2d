package cli

import (
	"fmt"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"github.com/flowctl/flowctl/internal/diag"
	"github.com/flowctl/flowctl/project"
	"github.com/flowctl/flowctl/reporters"
	"github.com/flowctl/flowctl/schema"
)

func (a *app) schemaCommand() *cobra.Command {
	schemas := map[string]func() []byte{"flow": schema.JSON, "config": project.ConfigSchema, "result": reporters.JSONSchema}
	names := slices.Sorted(maps.Keys(schemas))
	return &cobra.Command{
		Use:       "schema [flow|config|result]",
		Short:     "Print the JSON Schema of flows (default), flowctl.yaml or the JSON result",
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: names,
		RunE: func(_ *cobra.Command, args []string) error {
			name := append(args, "flow")[0]
			text, ok := schemas[name]
			if !ok {
				return fmt.Errorf("there is no schema %q; choose %s", name, diag.Choices(names))
			}
			_, err := a.stdout.Write(text())
			return environment(err)
		},
	}
}
