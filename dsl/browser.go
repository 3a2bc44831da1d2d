package dsl

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"path/filepath"
	"sync"
	"time"

	"github.com/onsi/ginkgo/v2"

	"github.com/flowctl/flowctl/browser"
	"github.com/flowctl/flowctl/internal/jsonvalue"
	"github.com/flowctl/flowctl/internal/wire"
	"github.com/flowctl/flowctl/runner"
)

const (
	openLimit    = 2 * time.Minute
	commandLimit = 30 * time.Second
)

// Browser is a running browser. Under ginkgo -p each process has its own.
type Browser struct {
	settings settings
	pool     *browser.Browser

	// mu keeps the suite's tests apart, and guards logins.
	mu    sync.Mutex
	suite *runner.Suite
	// logins holds the cookies and storage that SignIn has saved, by flow file and vars.
	logins map[string]json.RawMessage
}

// Launch starts a browser, which closes with the node that called it: in BeforeSuite, when the suite ends.
func Launch(given ...Setting) *Browser {
	s := settings{wait: defaultWait, browser: browser.Options{Warm: 1}, runner: runner.Options{Seed: ginkgo.GinkgoRandomSeed()}}
	for _, setting := range given {
		if setting == nil {
			failf("a setting of Launch is nil")
		}
		setting.set(&s)
	}
	var err error
	// Reports name files by paths that hold wherever they are read.
	s.runner.Artifacts, err = filepath.Abs(cmp.Or(s.runner.Artifacts, defaultArtifacts))
	must(err)

	b := &Browser{settings: s, logins: map[string]json.RawMessage{}}
	// Outside a node Ginkgo refuses this and exits, so it comes before there is a process to leave behind.
	launched := make(chan struct{})
	defer close(launched)
	ginkgo.DeferCleanup(func() error {
		<-launched
		return b.close()
	})
	b.pool, err = browser.Launch(specContext(), s.browser)
	must(err)
	b.suite, err = runner.NewSuite(b.pool, ginkgo.GinkgoParallelProcess()-1, s.runner)
	must(err)
	return b
}

func (b *Browser) close() error {
	doubted.reportCount()
	if b.suite != nil {
		b.suite.Close()
	}
	if b.pool == nil {
		return nil
	}
	return b.pool.Close()
}

func (b *Browser) requireLaunched() {
	if b == nil || b.pool == nil {
		failf("there is no browser: assign the result of Launch in BeforeSuite")
	}
}

// NewPage opens a page that shares no cookies, storage or tabs with any other, so two pages are two
// users. It closes with the node that called it: when the spec ends, or from BeforeAll when the container does.
func (b *Browser) NewPage() *Page {
	b.requireLaunched()
	ctx, cancel := context.WithTimeout(specContext(), openLimit)
	defer cancel()
	session, err := b.pool.Open(ctx)
	if err != nil {
		failf("no page could be opened: %v", err)
	}
	options := b.settings.runner
	options.Engine = b.pool.Engine()
	tab, err := runner.NewTab(session, options)
	if err != nil {
		session.Release(true)
		must(err)
	}
	p := &Page{session: session, tab: tab, wait: b.settings.wait}
	p.page = p
	p.life, p.end = context.WithCancel(context.Background())
	ginkgo.DeferCleanup(p.Close)
	ginkgo.DeferOnFailure(p.attachEvidence)
	return p
}

// SignIn is NewPage for a user who has been through a login flow, as with a flow's auth key. The flow
// runs once for each set of vars; every page starts blank, with the cookies and storage that it left.
func (b *Browser) SignIn(path string, vars ...Vars) *Page {
	b.requireLaunched()
	state := b.login(path, jsonvalue.Merged(vars...))
	p := b.NewPage()
	p.send("state_load", keys{"state": state})
	return p
}

func (b *Browser) login(path string, vars Vars) json.RawMessage {
	key, err := json.Marshal([]any{filepath.Clean(path), vars})
	must(err)
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.logins[string(key)] == nil {
		p := b.NewPage()
		p.RunFlow(path, vars)
		b.logins[string(key)] = p.send("state_save", nil)
		p.Close()
	}
	return b.logins[string(key)]
}

// send runs a command that is no step: one behind auth, or Watch.
func (p *Page) send(action string, args keys) json.RawMessage {
	p.configure()
	var (
		reply wire.Reply
		err   error
	)
	must(p.use(specContext(), func(ctx context.Context) {
		ctx, cancel := context.WithTimeout(ctx, 2*commandLimit)
		defer cancel()
		reply, err = p.session.Do(ctx, wire.Command{Action: action, Args: args, MaxMS: commandLimit.Milliseconds()})
	}))
	if reply.Failure != nil {
		err = errors.New(reply.Failure.Message)
	}
	if err != nil {
		failf("%s failed: %v", action, err)
	}
	return reply.Data
}
