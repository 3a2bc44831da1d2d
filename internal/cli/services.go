package cli

import (
	"context"
	"fmt"
	"sync"

	"github.com/flowctl/flowctl/browser"
	"github.com/flowctl/flowctl/internal/webserver"
)

// services is what runs beside the flows. The zero value has nothing to close.
type services struct {
	browser     *browser.Browser
	servers     *webserver.Group
	stopServing func()
	servedAt    string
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
	var err error
	if v.browser, err = browser.Launch(starting, s.browserOptions(workers)); err != nil {
		fail(environment(err))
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
