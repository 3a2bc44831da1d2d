package cli

import (
	"github.com/spf13/cobra"

	"github.com/flowctl/flowctl/internal/chrome"
)

func (a *app) installCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "install",
		Short: "Get a browser, unless there is one",
		Long:  "Get a browser, unless there is one: the system's Chromium package, or else Chrome for Testing.",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			ctx, _, stop := watchSignals(cmd.Context())
			defer stop()
			path, err := chrome.Install(ctx, chrome.InstallOptions{Out: a.stderr})
			if err != nil && ctx.Err() != nil {
				return errInterrupted
			}
			if err == nil {
				say(a.stdout, "browser ready: %s", path)
			}
			return environment(err)
		},
	}
}
