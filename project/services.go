package project

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/flowctl/flowctl/browser"
	"github.com/flowctl/flowctl/internal/fileio"
	"github.com/flowctl/flowctl/internal/secret"
	"github.com/flowctl/flowctl/internal/wait"
	"github.com/flowctl/flowctl/project/internal/webserver"
	"github.com/flowctl/flowctl/runner"
)

// ErrInterrupted is the error of a run whose context ended.
var ErrInterrupted = errors.New("interrupted")

// EnvironmentError marks a failure that is not the input's fault, such as a browser that does not start.
type EnvironmentError struct{ Err error }

func (e EnvironmentError) Error() string { return e.Err.Error() }
func (e EnvironmentError) Unwrap() error { return e.Err }

func environment(err error) error {
	if err == nil {
		return nil
	}
	return EnvironmentError{err}
}

// Browser is one that Services can close.
type Browser interface {
	runner.Browser
	Close() error
}

// Services is what runs beside the flows: the browser, the web servers and served folders. They can outlast a run.
// The zero value has nothing to close. It is not safe for concurrent use.
type Services struct {
	// Launch, if set, gives Start a browser in place of the config's, and of those of its projects.
	Launch func(context.Context) (Browser, error)
	// Browser is the config's, and is nil until Start. It opens nothing if every flow of the plan has a project's.
	Browser Browser

	// browserUnused is set if the plan that last gave its options has no flow for Browser.
	browserUnused bool
	own           ownServices
	servers       *webserver.Group
	// served holds the URL of each folder that a project has named. Pages may still be open on an earlier one.
	served map[string]string
	stops  []func()
}

// BaseURL returns a project's base URL. If that is a folder's, it starts serving the folder.
func (s *Services) BaseURL(p *Project) (string, error) {
	if p.Serve == "" {
		return p.BaseURL, nil
	}
	if s.served == nil {
		s.served = map[string]string{}
	}
	if s.served[p.Serve] == "" {
		url, stop, err := webserver.ServeDir(p.Serve)
		if err != nil {
			return "", environment(fmt.Errorf("serve %s: %w", fileio.Nearby(p.Serve), err))
		}
		s.served[p.Serve], s.stops = url, append(s.stops, stop)
	}
	return s.served[p.Serve], nil
}

// Start starts the browser, with some warm tabs, and the web servers at once, unless there is a browser. The first
// to fail ends the other's wait. Once started they outlive ctx, since teardown needs them after an interrupt.
func (s *Services) Start(ctx context.Context, p *Project, tabs int) error {
	first := s.Browser == nil
	if !first && (s.Browser != noBrowser{} || s.browserUnused) {
		return nil
	}
	starting, fail := context.WithCancelCause(context.WithoutCancel(ctx))
	defer context.AfterFunc(ctx, func() { fail(ErrInterrupted) })()
	var group sync.WaitGroup
	if first {
		group.Go(func() {
			if err := s.StartServers(starting, p); err != nil {
				fail(err)
			}
		})
	}
	launch := s.Launch
	if launch == nil {
		launch = func(ctx context.Context) (Browser, error) {
			if s.browserUnused {
				return noBrowser{}, nil
			}
			launched, err := browser.Launch(ctx, p.BrowserOptions(tabs))
			return launched, environment(err)
		}
	}
	if launched, err := launch(starting); err != nil {
		fail(err)
	} else {
		s.Browser = launched
	}
	group.Wait()
	return context.Cause(starting)
}

// StartServers is Start for the web servers alone.
func (s *Services) StartServers(ctx context.Context, p *Project) (err error) {
	s.servers, err = webserver.Start(ctx, p.WebServers)
	return environment(err)
}

// Err describes the web servers that have crashed, and is nil if none has.
func (s *Services) Err() error {
	errs := []error{s.servers.Err()}
	for _, server := range s.own.started() {
		errs = append(errs, server.group.Err())
	}
	return errors.Join(errs...)
}

// Run is runner.Run on the started browser. The error is ErrInterrupted or an EnvironmentError. observer may be nil.
func (s *Services) Run(ctx context.Context, options runner.Options, observer Observer) (*runner.Result, error) {
	if observer != nil {
		options.OnTestStart, options.OnFlowEnd = observer.TestStarted, observer.FlowEnded
	}
	result, err := runner.Run(ctx, s.Browser, nil, options)
	if err != nil && ctx.Err() != nil {
		return result, ErrInterrupted
	}
	// A crash explains the failures.
	if crash := s.Err(); !result.OK && crash != nil {
		err = errors.Join(err, crash)
		if len(result.Errors) > 0 {
			var masker secret.Masker
			masker.Add(options.Secrets...)
			result.Errors = append(result.Errors, secret.MaskURLs(masker.Mask(crash.Error())))
		}
	}
	return result, environment(err)
}

// Close gives the web servers time to end by themselves until patience ends. They cannot outlive the process.
func (s *Services) Close(patience context.Context) (err error) {
	browsers := s.own.seal()
	stopped := wait.Go(func() {
		for _, server := range slices.Backward(s.own.started()) {
			server.group.Stop()
		}
		s.servers.Stop()
		for _, stop := range s.stops {
			stop()
		}
	})
	if s.Browser != nil {
		err = s.Browser.Close()
	}
	for _, own := range browsers {
		err = errors.Join(err, own.Close())
	}
	select {
	case <-stopped:
	case <-patience.Done():
	}
	return err
}
