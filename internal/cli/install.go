package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/flowctl/flowctl/internal/engine/chrome"
)

func (a *app) installCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "install [shell]",
		Short: "Get a browser, unless there is one",
		Long: "Get a browser, unless there is a recent enough one: the system's Chromium package, or else Chrome for Testing.\n" +
			"With shell, get Chromium's headless shell, which `run --browser shell` uses.",
		Args:      cobra.MatchAll(cobra.MaximumNArgs(1), cobra.OnlyValidArgs),
		ValidArgs: []string{"shell"},
		RunE: func(cmd *cobra.Command, args []string) error {
			return untilSignal(cmd.Context(), func(ctx context.Context) error {
				path, err := chrome.Install(ctx, chrome.InstallOptions{Shell: len(args) == 1, Out: a.stderr})
				if err == nil {
					say(a.stdout, "browser ready: %s", path)
				}
				return environment(err)
			})
		},
	}
}
