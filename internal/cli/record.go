package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/flowctl/flowctl/browser"
	"github.com/flowctl/flowctl/internal/author/flowtext"
	"github.com/flowctl/flowctl/internal/author/recorder"
	"github.com/flowctl/flowctl/internal/diag"
	"github.com/flowctl/flowctl/internal/fileio"
	"github.com/flowctl/flowctl/internal/secret"
	"github.com/flowctl/flowctl/internal/wire"
	"github.com/flowctl/flowctl/project"
)

// lastWords is how long the pages get to report their last input when a recording ends.
const lastWords = time.Second

func (a *app) recordCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "record URL",
		Short: "Record a flow by using a page",
		Long: "Open URL in a browser window and write what you do there as a flow, in a file or on stdout.\n" +
			"Press Stop in the page's bar, close the window or press Ctrl-C to end.",
		Args:              oneArg("record takes one address, as in: flowctl record http://localhost:3000 -o flows/login.yaml"),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	f, file := newFlags(cmd.Flags()), &recordedFile{}
	f.set.StringVarP(&file.name, "output", "o", "", "write the flow to `FILE` instead of stdout")
	f.set.BoolVar(&file.replace, "force", false, "replace the output file if it exists")
	f.addConfig()
	f.addBrowser()
	f.addBrowsing()
	// These fail only for a flag that does not exist.
	_ = f.set.MarkHidden("headed")
	_ = f.set.MarkHidden("slow-mo")
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return a.record(cmd.Context(), f, args[0], file) }
	return cmd
}

func (a *app) record(parent context.Context, f *flags, address string, file *recordedFile) error {
	p, err := f.load()
	if err = errors.Join(err, file.check()); err != nil {
		return err
	}
	ctx, patience, stop := watchSignals(parent)
	defer stop()
	var running project.Services
	defer func() { _ = running.Close(patience) }() // The flow is saved by then.
	base, err := running.BaseURL(p)
	if err != nil {
		return err
	}
	if address, err = recordedAddress(address, base); err != nil {
		return err
	}
	p.Headed = p.Headed || !f.set.Changed("headed")
	r, err := startRecording(ctx, p, &running, address)
	if ctx.Err() != nil {
		return project.ErrInterrupted
	}
	if err != nil {
		return environment(err)
	}
	say(a.stderr, "recording; to end, press Stop in the page, close the window or press Ctrl-C")
	file.configuredBase = strings.TrimSuffix(base, "/")
	return a.finishRecording(file, follow(ctx, patience, r, file))
}

func startRecording(ctx context.Context, p *project.Project, running *project.Services, address string) (*recorder.Recorder, error) {
	if err := running.StartServers(ctx, p); err != nil {
		return nil, err
	}
	options := p.BrowserOptions(1)
	options.Toolbox = true
	launched, err := browser.Launch(ctx, options)
	if err != nil {
		return nil, err
	}
	running.Browser = launched
	session, err := launched.Open(ctx)
	if err != nil {
		return nil, err
	}
	return recorder.Start(ctx, session, address, p.TestIDAttribute)
}

// follow saves every change, so that however the recording ends nothing is lost.
func follow(ctx, patience context.Context, r *recorder.Recorder, file *recordedFile) error {
	for {
		recording, err := r.Next(ctx)
		if err == nil {
			file.save(recording)
		}
		if recording.Ended || ctx.Err() != nil {
			if recording, err = r.Current(patience, lastWords); err == nil {
				file.save(recording)
			}
			return nil
		}
		if errors.Is(err, wire.ErrBrowserGone) {
			return nil
		}
		if err != nil {
			return environment(err)
		}
	}
}

func (a *app) finishRecording(file *recordedFile, cause error) error {
	if file.steps == 0 {
		return errors.Join(cause, environment(errors.New("the browser closed before anything was recorded")))
	}
	summary := "recorded " + diag.Plural(file.steps, "step")
	if file.toStdout() || file.err != nil {
		if _, err := a.stdout.Write(file.content); err != nil {
			return errors.Join(cause, file.err, environment(err))
		}
	} else {
		summary += " to " + diag.Harmless(file.name)
	}
	say(a.stderr, "%s", summary)
	if bytes.Contains(file.content, []byte(flowtext.Password)) {
		say(a.stderr, "set APP_PASSWORD before you run it")
	}
	if file.err != nil {
		return errors.Join(cause, environment(fmt.Errorf("%w; the flow is on stdout instead", file.err)))
	}
	return cause
}

// recordedAddress completes a path with the config's base URL, and a bare host with http://.
func recordedAddress(address, base string) (string, error) {
	whole := address
	if strings.HasPrefix(address, "/") {
		if base == "" {
			return "", fmt.Errorf("%s needs a base_url in flowctl.yaml; or give a whole URL, such as http://localhost:3000", diag.Harmless(address))
		}
		whole = strings.TrimSuffix(base, "/") + address
	} else if !strings.Contains(address, "://") {
		whole = "http://" + address
	}
	if !fileio.IsWholeURL(whole) {
		return "", fmt.Errorf("%q is not a URL, such as http://localhost:3000", secret.HideUserInfo(address))
	}
	return whole, nil
}

// recordedFile is where a recording goes.
type recordedFile struct {
	name    string
	replace bool
	// configuredBase is left out of the flow, which then follows the config.
	configuredBase string

	content []byte
	steps   int
	// err is that of the latest write.
	err error
}

func (f *recordedFile) toStdout() bool { return f.name == "" || f.name == "-" }

// check refuses a name before the person has spent time on a recording.
func (f *recordedFile) check() error {
	existing, err := os.Stat(f.name)
	switch {
	case f.toStdout() || errors.Is(err, os.ErrNotExist):
		return nil
	case err != nil:
		return fmt.Errorf("cannot write %s: %w", f.name, errors.Unwrap(err))
	case !existing.Mode().IsRegular():
		return fmt.Errorf("%s is not a file; give -o a name such as flows/recorded.yaml", f.name)
	case !f.replace:
		return fmt.Errorf("%s exists; give -o another name, or pass --force to replace it", f.name)
	}
	return nil
}

func (f *recordedFile) save(recording recorder.Recording) {
	if recording.BaseURL == f.configuredBase {
		recording.BaseURL = ""
	}
	content := recording.YAML()
	if len(recording.Steps) == 0 || (bytes.Equal(content, f.content) && f.err == nil) {
		return
	}
	f.content, f.steps = content, len(recording.Steps)
	if !f.toStdout() {
		f.err = writeImported("", f.name, content, f.replace)
		f.replace = f.replace || f.err == nil
	}
}
