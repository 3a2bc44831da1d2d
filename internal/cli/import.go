package cli

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/flowctl/flowctl/internal/author/importer"
	"github.com/flowctl/flowctl/internal/diag"
	"github.com/flowctl/flowctl/internal/fileio"
)

func (a *app) importCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "import FILE",
		Short: "Convert a Chrome DevTools recording or a Selenium IDE project to flows",
		Long: "Convert a Chrome DevTools Recorder .json file or a Selenium IDE .side file to flows, on stdout or in a file.\n" +
			"What cannot be converted is named on stderr, and its flow is marked skip.",
		Args:              oneArg("import takes one file: a Chrome DevTools Recorder .json or a Selenium IDE .side"),
		ValidArgsFunction: cobra.FixedCompletions([]string{"json", "side"}, cobra.ShellCompDirectiveFilterFileExt),
	}
	output := cmd.Flags().StringP("output", "o", "", "write the flows to `FILE` instead of stdout")
	force := cmd.Flags().Bool("force", false, "replace the output file if it exists")
	cmd.RunE = func(_ *cobra.Command, args []string) error { return a.importFile(args[0], *output, *force) }
	return cmd
}

func (a *app) importFile(input, output string, force bool) error {
	data, err := fileio.ReadSource(input)
	if err != nil {
		return fmt.Errorf("cannot read %s: %w", input, err)
	}
	result, err := importer.Convert(input, data)
	if err != nil {
		return err
	}
	summary := "imported " + diag.Plural(result.Flows, "flow")
	if output == "" || output == "-" {
		_, err = a.stdout.Write(result.YAML)
		err = environment(err)
	} else {
		summary += " to " + diag.Harmless(output)
		err = writeImported(input, output, result.YAML, force)
	}
	if err != nil {
		return err
	}
	for _, warning := range result.Warnings {
		say(a.stderr, "%s", warning.Error())
	}
	if result.Skipped > 0 {
		summary += fmt.Sprintf(", %d marked skip", result.Skipped)
	}
	say(a.stderr, "%s", summary)
	return nil
}

func writeImported(input, output string, content []byte, force bool) error {
	existing, err := os.Stat(output)
	if err == nil {
		switch source, _ := os.Stat(input); {
		case os.SameFile(existing, source):
			return fmt.Errorf("%s is the file being imported; give -o another name", output)
		case !existing.Mode().IsRegular():
			return fmt.Errorf("%s is not a file; give -o a name such as flows/imported.yaml", output)
		case !force:
			return fmt.Errorf("%s exists; give -o another name, or pass --force to replace it", output)
		}
		err = fileio.Write(output, content)
	} else if err = os.MkdirAll(filepath.Dir(output), 0o777); err == nil {
		err = fileio.Create(output, bytes.NewReader(content), 0o666)
	}
	if err != nil {
		return environment(fmt.Errorf("cannot write %s: %w", output, fileio.Cause(err)))
	}
	return nil
}
