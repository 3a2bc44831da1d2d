package cli

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/flowctl/flowctl/internal/serve/ui"
	"github.com/flowctl/flowctl/project"
)

func (a *app) uiCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:               "ui [PATH...]",
		Short:             "Run, pause and mend flows in a local page",
		Long:              "Open a page that lists the flows in files, folders or globs. The default is flows/. Ctrl-C ends.",
		ValidArgsFunction: completeFlowFiles,
	}
	f := newFlags(cmd.Flags())
	port := f.set.Uint16("port", 0, "serve the page on `PORT` (default: a free one)")
	noOpen := f.set.Bool("no-open", false, "only print the page's address")
	f.addTarget()
	f.addValues()
	f.addWorkers()
	f.addBrowser()
	f.addBrowsing()
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		// A mistake on the command line cannot be mended from the page.
		p, err := f.load()
		if a.mask = p.Mask; err != nil {
			return err
		}
		first, second, stop := watchSignals(cmd.Context())
		defer stop()
		return ui.Serve(first, second, ui.Options{
			Paths: paths, Port: int(*port), Warn: a.warn,
			Load: func(noteFile func(string) error) (*project.Project, error) {
				f.given.AllowFile = noteFile
				return f.load()
			},
			Ready: func(url string) {
				say(a.stdout, "flowctl ui is at %s\nCtrl-C ends.", url)
				if !*noOpen {
					a.warn(openInBrowser(first, url))
				}
			},
		})
	}
	return cmd
}

// openInBrowser does not wait, since the opener may be the person's browser itself.
func openInBrowser(ctx context.Context, url string) error {
	opener := map[string][]string{"darwin": {"open"}, "windows": {"rundll32", "url.dll,FileProtocolHandler"}}[runtime.GOOS]
	if opener == nil {
		opener = []string{"xdg-open"}
	}
	cmd := exec.CommandContext(context.WithoutCancel(ctx), opener[0], append(opener[1:], url)...)
	if err := cmd.Start(); errors.Is(err, exec.ErrNotFound) {
		return fmt.Errorf("there is no %s, so open the address yourself", opener[0])
	} else if err != nil {
		return err
	}
	go func() { _ = cmd.Wait() }() // The address has been printed.
	return nil
}
