package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"path"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/flowctl/flowctl/browser"
	"github.com/flowctl/flowctl/internal/diag"
	"github.com/flowctl/flowctl/internal/engine/chrome"
	"github.com/flowctl/flowctl/internal/engine/firefox"
	"github.com/flowctl/flowctl/runner"
	"github.com/flowctl/flowctl/schema"
)

const roundTripTimeout = 30 * time.Second

func (a *app) doctorCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Check that flows can run here, and say how to mend it if not",
		Args:  cobra.NoArgs,
	}
	f := newFlags(cmd.Flags())
	f.addConfig()
	f.addBrowser()
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		return untilSignal(cmd.Context(), func(ctx context.Context) error { return a.doctor(ctx, f) })
	}
	return cmd
}

func (a *app) doctor(ctx context.Context, f *flags) error {
	say(a.stdout, "ok   flowctl: %s", version())
	p, err := f.load()
	if err != nil || p.File != "" {
		if a.checkup("settings", p.File, err) != nil {
			return err
		}
	}
	find := chrome.Find
	if firefox.IsMeant(p.Browser) {
		find = firefox.Find
	}
	program, err := find(p.Browser)
	if a.checkup("browser", program, err) != nil {
		return environment(err)
	}

	options := p.BrowserOptions(1)
	options.Proxy = "" // the page is on this machine, where a proxy may not reach
	started := time.Now()
	b, err := browser.Launch(ctx, options)
	if err != nil {
		return environment(a.checkup("start", "", err))
	}
	say(a.stdout, "ok   start: %s in %dms", diag.Harmless(b.Version()), time.Since(started).Milliseconds())

	started = time.Now()
	err = roundTrip(ctx, b)
	err = a.checkup("round trip", fmt.Sprintf("opened a page, typed, clicked and read the answer in %dms", time.Since(started).Milliseconds()), err)
	return environment(errors.Join(err, a.checkup("clean-up", "closed the browser and removed its profile", b.Close())))
}

// checkup prints a check's line and passes its error on.
func (a *app) checkup(name, finding string, err error) error {
	if err != nil {
		say(a.stdout, "FAIL %s", name)
	} else {
		say(a.stdout, "ok   %s: %s", name, finding)
	}
	return err
}

// roundTrip runs the flow that init writes.
func roundTrip(ctx context.Context, b runner.Browser) error {
	source, sourceErr := starter.ReadFile("starter/" + starterFlow)
	site, siteErr := fs.Sub(starter, path.Dir("starter/"+starterPage))
	flows, problems := schema.Parse("doctor", source, schema.LoadOptions{})
	if err := errors.Join(sourceErr, siteErr, problems.Err()); err != nil {
		return err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return fmt.Errorf("%w\nflowctl talks to the browser over 127.0.0.1: allow it to listen there", err)
	}
	server := &http.Server{Handler: http.FileServerFS(site), ReadHeaderTimeout: roundTripTimeout}
	go func() { _ = server.Serve(listener) }() // it ends with an error when closed
	defer server.Close()

	result, err := runner.Run(ctx, b, flows, runner.Options{BaseURL: "http://" + listener.Addr().String(), Timeout: roundTripTimeout})
	if err != nil || result.OK {
		return err
	}
	reasons := []string{result.Flows[0].Reason}
	for _, step := range result.Flows[0].Steps {
		if step.Error != "" {
			reasons = append(reasons, step.Error)
		}
	}
	reason := strings.TrimSpace(strings.Join(reasons, "\n"))
	if strings.Contains(reason, chrome.OtherBrowser) {
		return errors.New(reason)
	}
	return fmt.Errorf("%s\nThe browser starts but cannot be driven. Check that no browser policy blocks extensions or debugging, "+
		"and that no firewall or proxy stands before 127.0.0.1. Or try --browser shell, or another browser with --browser PATH", reason)
}
