package cli

import (
	"context"
	"fmt"
	"sync"

	"github.com/flowctl/flowctl/browser"
	"github.com/flowctl/flowctl/internal/webserver"
	"github.com/flowctl/flowctl/runner"
)

// services is what runs beside the flows. The zero value has nothing to close.
type services struct {
	browser     closingBrowser
	servers     *webserver.Group
	stopServing func()
	servedAt    string
	// pageOrigin is where the page of --page was at the start.
	pageOrigin string
}

// closingBrowser is one that flowctl started, or the page of --page.
type closingBrowser interface {
	runner.Browser
	Close() error
}

// baseURL starts serving the settings' folder, if they have one.
func (v *services) baseURL(s *settings) (string, error) {
	if s.Serve == "" {
		return s.BaseURL, nil
	}
	if v.stopServing != nil {
		return v.servedAt, nil
	}
	url, stop, err := webserver.ServeDir(s.Serve)
	if err != nil {
		return "", environment(fmt.Errorf("serve %s: %w", nearby(s.Serve), err))
	}
	v.servedAt, v.stopServing = url, stop
	return url, nil
}

// start starts the browser and the web servers at once, unless they are running. The first to fail ends the other's wait.
// Once started they outlive ctx, since teardown needs them after an interrupt.
func (v *services) start(ctx context.Context, s *settings, workers int) error {
	if v.browser != nil {
		return nil
	}
	starting, fail := context.WithCancelCause(context.WithoutCancel(ctx))
	defer context.AfterFunc(ctx, func() { fail(errInterrupted) })()
	var group sync.WaitGroup
	group.Go(func() {
		var err error
		if v.servers, err = webserver.Start(starting, s.serverSpecs()); err != nil {
			fail(environment(err))
		}
	})
	if s.flags.page != "" {
		if page, err := borrowPage(starting, s.flags.page); err != nil {
			fail(err)
		} else {
			v.browser, v.pageOrigin = page, page.Origin
		}
	} else if launched, err := browser.Launch(starting, s.browserOptions(workers)); err != nil {
		fail(environment(err))
	} else {
		v.browser = launched
	}
	group.Wait()
	return context.Cause(starting)
}

// close gives the web servers time to end by themselves until patience ends. They cannot outlive the process.
func (v *services) close(patience context.Context) (err error) {
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		v.servers.Stop()
		if v.stopServing != nil {
			v.stopServing()
		}
	}()
	if v.browser != nil {
		err = v.browser.Close()
	}
	select {
	case <-stopped:
	case <-patience.Done():
	}
	return err
}

func (s *settings) browserOptions(tabs int) browser.Options {
	options := browser.Options{
		Path: s.Browser, Args: s.BrowserArg, Headed: s.Headed, Proxy: s.Proxy, IgnoreHTTPSErrors: s.IgnoreHTTPSErrors, Warm: tabs,
	}
	if s.Isolation == "context" {
		options.Isolation = browser.IsolateByContext
	}
	return options
}

func (s *settings) serverSpecs() []webserver.Spec {
	var specs []webserver.Spec
	for _, server := range s.WebServers {
		specs = append(specs, webserver.Spec{
			Command: server.Command, URL: server.URL, Cwd: server.Cwd, Env: server.Env, Timeout: server.Timeout, ReuseExisting: server.ReuseExisting,
		})
	}
	return specs
}
