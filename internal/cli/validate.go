package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/flowctl/flowctl/internal/diag"
	"github.com/flowctl/flowctl/internal/interpolate"
	"github.com/flowctl/flowctl/runner"
)

func (a *app) validateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:               "validate [PATH...]",
		Short:             "Check and lint flows and flowctl.yaml without a browser",
		Long:              "Check and lint flows and flowctl.yaml without a browser. Paths are as for run. Errors exit 2; warnings exit 0.",
		ValidArgsFunction: completeFlowFiles,
	}
	f := newFlags(cmd.Flags())
	f.addValues()
	cmd.RunE = func(_ *cobra.Command, paths []string) error {
		s, err := f.resolve()
		if err != nil {
			return err
		}
		files, err := s.flowFiles(paths)
		if err != nil {
			return err
		}
		p := s.load(files, s.Projects)
		return a.reportProblems(slices.Concat(p.problems, s.undefinedNames(p), p.lint()).Sorted(), len(files))
	}
	return cmd
}

// undefinedNames only warns, since the command line of a run can still supply what is missing.
// Values that expand past their limit stay an error.
func (s *settings) undefinedNames(p *plan) diag.List {
	problems := slices.Clone(runner.Check(nil, s.runnerOptions(p, "http://localhost")))
	for i := range problems {
		problems[i].Warning = !interpolate.IsTooLarge(problems[i])
	}
	return problems
}

func (p *plan) lint() (warnings diag.List) {
	for _, flow := range slices.Concat(p.setup, p.teardown) {
		warnings = append(warnings, flow.Lint(false)...)
	}
	for _, project := range p.projects {
		for _, flow := range project.Flows {
			warnings = append(warnings, flow.Lint(true)...)
		}
	}
	return warnings
}

func (a *app) reportProblems(problems diag.List, files int) error {
	warnings := 0
	for _, problem := range problems {
		if problem.Warning {
			warnings++
		}
	}
	var found []string
	if errs := len(problems) - warnings; errs > 0 {
		found = append(found, plural(errs, "error"))
	}
	if warnings > 0 {
		found = append(found, plural(warnings, "warning"))
	}
	if len(problems) == 0 {
		found = []string{"no problems"}
	} else {
		say(a.stderr, "%s", problems.Render())
	}
	say(a.stdout, "%s checked: %s", plural(files, "file"), strings.Join(found, ", "))
	if problems.HasErrors() {
		return exitStatus(exitBadInput)
	}
	return nil
}
