package cli

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"github.com/flowctl/flowctl/internal/engine/chrome"
	"github.com/flowctl/flowctl/internal/fileio/axe"
)

func (a *app) installCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "install [shell|axe]",
		Short: "Get a browser or axe-core, unless it is there",
		Long: "Get a browser, unless there is a recent enough one: the system's Chromium package, or else Chrome for Testing.\n" +
			"With shell, get Chromium's headless shell, which `run --browser shell` uses.\n" +
			"With axe, get axe-core " + axe.Version + " from your npm registry, for the accessible check.",
		Args:      cobra.MatchAll(cobra.MaximumNArgs(1), cobra.OnlyValidArgs),
		ValidArgs: []string{"shell", "axe"},
		RunE: func(cmd *cobra.Command, args []string) error {
			return untilSignal(cmd.Context(), func(ctx context.Context) error {
				if slices.Contains(args, "axe") {
					path, err := axe.Install(ctx, a.stderr)
					if err == nil {
						say(a.stdout, "axe-core ready: %s", path)
					}
					return environment(err)
				}
				path, err := chrome.Install(ctx, chrome.InstallOptions{Shell: len(args) == 1, Out: a.stderr})
				if err == nil {
					say(a.stdout, "browser ready: %s", path)
				}
				return environment(err)
			})
		},
	}
}
