package cli

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/flowctl/flowctl/internal/fileio"
	"github.com/flowctl/flowctl/schema"
)

//go:embed starter
var starter embed.FS

const (
	starterConfig = "flowctl.yaml"
	starterFlow   = "flows/example.yaml"
	starterPage   = "flows/example-site/index.html"
	starterSchema = "flow.schema.json"
)

func (a *app) initCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "init",
		Short: "Write flowctl.yaml, the schema for editors and a first flow",
		Long:  "Write flowctl.yaml, the schema for editors and a first flow into this folder. No file is overwritten.",
		Args:  cobra.NoArgs,
	}
	agent := cmd.Flags().Bool("agent", false, "also add flowctl to "+mcpConfig+", and write a skill file for coding agents")
	cmd.RunE = func(*cobra.Command, []string) error {
		if *agent {
			return a.initForAgent()
		}
		return environment(a.initProject())
	}
	return cmd
}

func (a *app) initProject() error {
	if err := a.create(starterSchema, schema.JSON()); err != nil {
		return err
	}
	for _, name := range []string{starterConfig, "flowctl.yml"} {
		if _, err := os.Lstat(name); err == nil {
			say(a.stdout, "kept    %s, and left out the example, which needs settings of its own", name)
			return nil
		}
	}
	// The config comes last, so that an init that failed can be repeated.
	for _, name := range []string{starterPage, starterFlow, starterConfig} {
		content, err := starter.ReadFile("starter/" + name)
		if err == nil {
			err = a.create(name, content)
		}
		if err != nil {
			return err
		}
	}
	say(a.stdout, "\nNext: flowctl run")
	return nil
}

func (a *app) create(name string, content []byte) error {
	err := os.MkdirAll(filepath.Dir(name), 0o777)
	if err == nil {
		if err = fileio.Create(name, bytes.NewReader(content), 0o666); errors.Is(err, fs.ErrExist) {
			say(a.stdout, "kept    %s", name)
			return nil
		}
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", name, fileio.SystemCause(err))
	}
	say(a.stdout, "created %s", name)
	return nil
}
