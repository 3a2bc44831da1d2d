package dsl

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/flowctl/flowctl/internal/fileio"
	"github.com/flowctl/flowctl/internal/jsonvalue"
	"github.com/flowctl/flowctl/internal/yamldoc"
	"github.com/flowctl/flowctl/project"
	"github.com/flowctl/flowctl/runner"
	"github.com/flowctl/flowctl/schema"
)

// site is a flowctl.yaml whose web servers are running.
type site struct {
	settings        settings
	services        project.Services
	defaults        schema.Defaults
	setup, teardown []*schema.Flow
	// blank is a flow of nothing but the defaults, for new pages to start as it would.
	blank  *schema.Flow
	server server
}

func (p *processes) site(ctx context.Context, path string) (*site, error) {
	config := path
	if info, err := os.Stat(path); path == "" || err == nil && info.IsDir() {
		if config = project.Find(cmp.Or(path, ".")); config == "" {
			return nil, fmt.Errorf("Project(%q): there is no flowctl.yaml in that folder or above it", path)
		}
	}
	key := fileio.RealPath(config)
	p.mu.Lock()
	defer p.mu.Unlock()
	if running := p.sites[key]; running != nil {
		return running, nil
	}
	s := &site{}
	if err := s.start(ctx, config); err != nil {
		_ = s.services.Close(ctx) // Only a browser can fail to close.
		return nil, err
	}
	p.sites = jsonvalue.Merged(p.sites, map[string]*site{key: s})
	return s, nil
}

func (s *site) start(ctx context.Context, path string) error {
	config, err := project.Load(path, project.Overrides{})
	if err != nil {
		return err
	}
	s.defaults = config.Defaults
	options := schema.LoadOptions{Defaults: []schema.Defaults{s.defaults}}
	source, _ := json.Marshal(keys{"flow": "page", "steps": []keys{idle()}}) // It has a JSON form.
	blank, problems := schema.Parse(config.ConfigPath+"-page.yaml", source, options)
	setup, setupProblems := schema.Load(config.Setup, options)
	teardown, teardownProblems := schema.Load(config.Teardown, options)
	if err := slices.Concat(problems, setupProblems, teardownProblems).Err(); err != nil {
		return err
	}
	s.blank, s.setup, s.teardown = blank[0], setup, teardown
	baseURL, err := s.services.BaseURL(config)
	if err != nil {
		return err
	}
	s.settings = settings{browser: config.BrowserOptions(1), runner: config.RunnerOptions(baseURL)}
	s.settings.runner.Trace, s.settings.runner.UpdateSnapshots = config.Trace, config.UpdateSnapshots
	// What a setup flow saves as a secret stays one in every page.
	s.settings.runner.Kept = runner.NewKept()
	// They outlive the node or the test that started them.
	starting, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer context.AfterFunc(ctx, cancel)()
	return s.services.StartServers(starting, config)
}

// defaultsWithout returns the site's defaults but for some keys. It accepts nil.
func (s *site) defaultsWithout(names ...string) schema.Defaults {
	if s == nil || yamldoc.Unwrap(s.defaults) == nil {
		return schema.Defaults{}
	}
	node := yamldoc.Unwrap(s.defaults)
	for _, name := range names {
		node = node.Without(name)
	}
	return yamldoc.Wrap(node)
}

func onlyLocators(defaults schema.Defaults) schema.Defaults {
	node := yamldoc.Unwrap(defaults)
	if node.Get("locators") == nil {
		return schema.Defaults{}
	}
	return yamldoc.Wrap((&yamldoc.Node{Kind: yamldoc.Map, File: node.File}).With(node.Entry("locators")))
}

func (s *site) runsAround(flow *schema.Flow) bool {
	return slices.ContainsFunc(slices.Concat(s.setup, s.teardown), func(own *schema.Flow) bool {
		return fileio.RealPath(own.File) == fileio.RealPath(flow.File)
	})
}

// site accepts a page that is nil or was never opened.
func (p *Page) site() *site {
	if p == nil || p.browser == nil {
		return nil
	}
	return p.browser.site
}

// takeDefaults starts the page as a flow would start.
func (p *Page) takeDefaults(flow *schema.Flow) {
	var (
		own schema.Settings
		err error
	)
	if p.ok(p.use(func(ctx context.Context) { own, err = p.tab.Begin(ctx, flow) })) && err != nil {
		p.failf("%s", explain(err))
	}
	p.failsOnFaults.Store(len(own.FailOn) > 0)
	if own.MaxWaitMS != nil {
		p.wait = time.Duration(*own.MaxWaitMS) * time.Millisecond
	}
}

// server is what is known of the app at one base URL.
type server struct {
	// accounts holds an *accounts for each set of settings that flows run with.
	accounts sync.Map

	// mu is held during the setup and teardown flows, and guards the rest.
	mu sync.Mutex
	// users counts the tests that the teardown flows must wait for.
	users   int
	isSetUp bool
	saved   Vars
}

// setUp runs the project's setup flows unless they have run, and has the last test to end run its teardown flows.
func (b *Browser) setUp() {
	if b.site == nil {
		return
	}
	s := b.server
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(b.site.teardown) > 0 {
		s.users++
		b.host.cleanUp(b.tearDown)
	}
	if !s.isSetUp {
		b.saved = Vars{}
		for _, flow := range b.site.setup {
			b.saved = jsonvalue.Merged(b.saved, b.runRows(flow, nil, true))
		}
		s.saved, s.isSetUp = b.saved, true
	}
	b.saved = s.saved
}

func (b *Browser) tearDown() {
	s := b.server
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.users--; s.users > 0 {
		return
	}
	s.isSetUp = false
	defer s.accounts.Clear()
	// Each runs, whatever became of the one before.
	for _, flow := range slices.Backward(b.site.teardown) {
		defer b.runRows(flow, nil, true)
	}
}

// Saved returns what the setup flows of the [Project] stored with save_as.
func (b *Browser) Saved() Vars {
	if !b.isLaunched() {
		return nil
	}
	return decode[Vars](b.outside(), b.saved)
}
