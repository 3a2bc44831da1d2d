package project

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"

	"github.com/flowctl/flowctl/browser"
	"github.com/flowctl/flowctl/internal/jsonvalue"
	"github.com/flowctl/flowctl/internal/wire"
	"github.com/flowctl/flowctl/project/internal/config"
	"github.com/flowctl/flowctl/project/internal/webserver"
	"github.com/flowctl/flowctl/runner"
)

// ownServices holds the browsers and web servers that single projects have asked for. Projects that ask for the same
// one share it. It has a lock because a run that is abandoned may still be starting one as they are closed.
type ownServices struct {
	mu     sync.Mutex
	closed bool
	// browsers is by path.
	browsers map[string]Browser
	// servers is in the order of their start.
	servers []ownServer
}

type ownServer struct {
	spec  string
	group *webserver.Group
}

// ownBrowser returns the path of a project's browser, unless that is the config's.
func (p *Project) ownBrowser(own config.Project) string {
	if own.Browser == p.Browser {
		return ""
	}
	return own.Browser
}

func (p *Project) projectNamed(name string) config.Project {
	if i := slices.IndexFunc(p.Projects, func(own config.Project) bool { return own.Name == name }); i >= 0 {
		return p.Projects[i]
	}
	return config.Project{}
}

// usesConfigsBrowser reports whether some flow of the plan has no other.
func (p *Plan) usesConfigsBrowser() bool {
	return slices.ContainsFunc(p.Entries(), func(e runner.Entry) bool { return p.project.ownBrowser(p.project.projectNamed(e.Name.Project)) == "" })
}

// startProject is for runner.Options.StartProject. The browser comes first, since a missing one shows at once.
func (s *Services) startProject(ctx context.Context, p *Project, name string) (launched runner.Browser, err error) {
	own := p.projectNamed(name)
	if path := p.ownBrowser(own); path != "" && s.Launch == nil {
		options := p.BrowserOptions(1)
		options.Path = path
		if launched, err = s.own.browser(ctx, options); err != nil {
			return nil, err
		}
	}
	// One at a time: of two that started together on one port, the loser would take the winner's answer for its own.
	for _, spec := range own.WebServers {
		if err := s.own.serve(ctx, spec); err != nil {
			return nil, err
		}
	}
	return launched, nil
}

func (o *ownServices) browser(ctx context.Context, options browser.Options) (Browser, error) {
	o.mu.Lock()
	running := o.browsers[options.Path]
	o.mu.Unlock()
	if running != nil {
		return running, nil
	}
	launched, err := browser.Launch(ctx, options)
	if err != nil {
		return nil, err
	}
	if !o.keep(func() { o.browsers = jsonvalue.Merged(o.browsers, map[string]Browser{options.Path: launched}) }) {
		return nil, errors.Join(ErrInterrupted, launched.Close())
	}
	return launched, nil
}

func (o *ownServices) serve(ctx context.Context, spec webserver.Spec) error {
	key := jsonvalue.Literal(spec)
	if slices.ContainsFunc(o.started(), func(server ownServer) bool { return server.spec == key }) {
		return nil
	}
	group, err := webserver.Start(ctx, []webserver.Spec{spec})
	if err == nil && !o.keep(func() { o.servers = append(o.servers, ownServer{key, group}) }) {
		group.Stop()
		return ErrInterrupted
	}
	return err
}

// keep adds what has started, unless it is too late for that.
func (o *ownServices) keep(add func()) bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	if !o.closed {
		add()
	}
	return !o.closed
}

func (o *ownServices) started() []ownServer {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.servers
}

// seal lets nothing more be added, and returns the browsers.
func (o *ownServices) seal() []Browser {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.closed = true
	return slices.Collect(maps.Values(o.browsers))
}

// noBrowser stands for the config's browser in a run that has no use for it.
type noBrowser struct{}

func (noBrowser) Open(context.Context) (wire.Session, error) {
	return nil, errors.New("only the browsers of the chosen projects were started")
}
func (noBrowser) Version() string { return "" }
func (noBrowser) Close() error    { return nil }
