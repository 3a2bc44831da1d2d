package cli

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"github.com/flowctl/flowctl/internal/engine/chrome"
	"github.com/flowctl/flowctl/internal/engine/firefox"
	"github.com/flowctl/flowctl/internal/fileio/axe"
)

func (a *app) installCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "install [shell|firefox|axe]",
		Short: "Get a browser or axe-core, unless it is there",
		Long: "Get a browser, unless there is a recent enough one: the system's Chromium package, or else Chrome for Testing.\n" +
			"With shell, get Chromium's headless shell, which `run --browser shell` uses.\n" +
			"With firefox, get the system's Firefox package, which `run --browser firefox` uses.\n" +
			"With axe, get axe-core " + axe.Version + " from your npm registry, for the accessible check.",
		Args:      cobra.MatchAll(cobra.MaximumNArgs(1), cobra.OnlyValidArgs),
		ValidArgs: []string{"shell", firefox.Name, "axe"},
		RunE: func(cmd *cobra.Command, args []string) error {
			return untilSignal(cmd.Context(), func(ctx context.Context) error {
				if slices.Contains(args, "axe") {
					path, err := axe.Install(ctx, a.stderr)
					if err == nil {
						say(a.stdout, "axe-core ready: %s", path)
					}
					return environment(err)
				}
				path, err := a.installBrowser(ctx, args)
				if err == nil {
					say(a.stdout, "browser ready: %s", path)
				}
				return environment(err)
			})
		},
	}
}

func (a *app) installBrowser(ctx context.Context, args []string) (string, error) {
	if slices.Contains(args, firefox.Name) || len(args) == 0 && firefox.IsMeant("") {
		return firefox.Install(ctx, a.stderr)
	}
	return chrome.Install(ctx, chrome.InstallOptions{Shell: len(args) == 1, Out: a.stderr})
}
