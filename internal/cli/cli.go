// Package cli is the flowctl command line.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/flowctl/flowctl/internal/diag"
	"github.com/flowctl/flowctl/internal/secret"
	"github.com/flowctl/flowctl/project"
)

// Exit codes.
const (
	exitPassed      = 0
	exitFailed      = 1
	exitBadInput    = 2
	exitEnvironment = 3
	exitInterrupted = 130
)

// exitStatus ends a command that has already said all there is to say.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

func environment(err error) error {
	if err == nil {
		return nil
	}
	return project.EnvironmentError{Err: err}
}

func exitCode(err error) int {
	var status exitStatus
	switch {
	case err == nil:
		return exitPassed
	case errors.As(err, &status):
		return int(status)
	case errors.Is(err, project.ErrInterrupted):
		return exitInterrupted
	case errors.As(err, new(project.EnvironmentError)):
		return exitEnvironment
	default:
		return exitBadInput
	}
}

// app is what every command shares.
type app struct {
	// args is the whole command line, the program's name first.
	args           []string
	stdout, stderr io.Writer
	// mask hides secrets in the text that does not come from the runner.
	mask func(string) string
}

// Main runs a command line and returns its exit code.
func Main(args []string, stdout, stderr io.Writer) int {
	a := &app{args: args, stdout: stdout, stderr: stderr, mask: secret.MaskURLs}
	root := &cobra.Command{
		Use:           "flowctl",
		Short:         "Run browser tests written as YAML flows",
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetVersionTemplate("flowctl {{.Version}}\n")
	root.SetFlagErrorFunc(explainFlagError)
	root.AddCommand(a.runCommand(), a.uiCommand(), a.reportCommand(), a.validateCommand(), a.schemaCommand(), a.initCommand(),
		a.installCommand(), a.doctorCommand(), a.versionCommand(), a.importCommand(), a.recordCommand())
	root.AddCommand(a.bridgeCommands()...)
	root.SetArgs(args[1:])
	root.SetOut(stdout)
	root.SetErr(stderr)
	err := root.ExecuteContext(context.Background())
	if err != nil && !errors.As(err, new(exitStatus)) {
		a.complain(err)
	}
	return exitCode(err)
}

// say writes a line for people. There is nowhere to report that this failed.
func say(w io.Writer, format string, args ...any) { _, _ = fmt.Fprintf(w, format+"\n", args...) }

func oneArg(complaint string) cobra.PositionalArgs {
	return func(_ *cobra.Command, args []string) error {
		if len(args) != 1 {
			return errors.New(complaint)
		}
		return nil
	}
}

func explainFlagError(cmd *cobra.Command, err error) error {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok && unknown.GetSpecifiedShortnames() == "" {
		var names []string
		cmd.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, flag.Name) })
		if near := diag.Nearest(unknown.GetSpecifiedName(), names); near != "" {
			return fmt.Errorf("%w; did you mean --%s?", err, near)
		}
	}
	return fmt.Errorf("%w; see `%s --help`", err, cmd.CommandPath())
}

// complain prints an error. Problems in files start with their place, which editors can follow.
func (a *app) complain(err error) {
	for _, part := range unjoin(err) {
		if problems, ok := errors.AsType[diag.List](part); ok {
			say(a.stderr, "%s", a.mask(problems.Sorted().Error()))
		} else {
			say(a.stderr, "error: %s", diag.Harmless(a.mask(strings.TrimSpace(part.Error()))))
		}
	}
}

// errorTexts returns the text of each problem in an error.
func errorTexts(err error) []string {
	var texts []string
	for _, part := range unjoin(err) {
		problems, located := errors.AsType[diag.List](part)
		if !located {
			texts = append(texts, part.Error())
		}
		for _, problem := range problems.Sorted() {
			if !problem.Warning {
				texts = append(texts, strings.TrimRight(problem.Render(), "\n"))
			}
		}
	}
	return texts
}

// unjoin undoes errors.Join.
func unjoin(err error) []error {
	var joined interface{ Unwrap() []error }
	if !errors.As(err, &joined) || err.Error() != errors.Join(joined.Unwrap()...).Error() {
		return []error{err}
	}
	var parts []error
	for _, part := range joined.Unwrap() {
		parts = append(parts, unjoin(part)...)
	}
	return parts
}
