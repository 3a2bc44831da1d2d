package dsl

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/flowctl/flowctl/browser"
)

// processes holds the browsers and the projects that tests have asked for.
type processes struct {
	mu sync.Mutex
	// browsers is by their options, and sites by the path of the config.
	browsers map[string]*browser.Browser
	sites    map[string]*site
}

// shared is for ForTest. Package testing does not say when the last test has ended, so they end with the process.
var shared processes

func closeSharedBrowsers() { _ = shared.close() } // The process is about to fail anyway.

func (p *processes) browser(ctx context.Context, options browser.Options) (*browser.Browser, error) {
	options.Warm = 1
	key := fmt.Sprintf("%#v", options)
	p.mu.Lock()
	defer p.mu.Unlock()
	if running := p.browsers[key]; running != nil {
		return running, nil
	}
	launched, err := browser.Launch(ctx, options)
	if err != nil {
		return nil, err
	}
	if p.browsers == nil {
		p.browsers = map[string]*browser.Browser{}
	}
	p.browsers[key] = launched
	return launched, nil
}

func (p *processes) close() (err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, running := range p.browsers {
		err = errors.Join(err, running.Close())
	}
	for _, site := range p.sites {
		err = errors.Join(err, site.services.Close(context.Background()))
	}
	return err
}
