package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/flowctl/flowctl/internal/diag"
	"github.com/flowctl/flowctl/internal/yamldoc/aria"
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
		p, err := f.load()
		if err != nil {
			return err
		}
		plan, err := p.PlanAll(nil, paths...)
		if err != nil {
			return err
		}
		problems := plan.Lint()
		for i, problem := range problems {
			// Lint makes warnings of what a run's options could mend, but a file with this one is not fit to commit.
			problems[i].Warning = problem.Warning && problem.Message != aria.EmptyMessage
		}
		return a.reportProblems(problems, len(plan.Files))
	}
	return cmd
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
		found = append(found, diag.Plural(errs, "error"))
	}
	if warnings > 0 {
		found = append(found, diag.Plural(warnings, "warning"))
	}
	if len(problems) == 0 {
		found = []string{"no problems"}
	} else {
		say(a.stderr, "%s", problems.Render())
	}
	say(a.stdout, "%s checked: %s", diag.Plural(files, "file"), strings.Join(found, ", "))
	if problems.HasErrors() {
		return exitStatus(exitBadInput)
	}
	return nil
}
