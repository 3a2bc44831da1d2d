package dsl

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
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

// Browser is a running browser, with the settings for its pages. Under ginkgo -p each process has its own.
type Browser struct {
	host     host
	settings settings
	pool     *browser.Browser
	// site is nil without a Project.
	site   *site
	server *server
	// saved is what the project's setup flows stored.
	saved Vars
}

// Launch starts a browser for Ginkgo, which closes with the node that called it: in BeforeSuite, when the suite ends.
// A plain test calls [ForTest].
func Launch(given ...Setting) *Browser {
	if !inGinkgo() {
		failIn(nil, "Launch is for a Ginkgo suite, in a node such as BeforeSuite; a plain test gets its browser from dsl.ForTest(t)")
	}
	own, launched := &processes{}, make(chan struct{})
	defer close(launched)
	// Outside a node Ginkgo refuses this and exits, so it comes before there is a process to leave behind.
	ginkgo.DeferCleanup(func() error {
		<-launched
		specDoubts.reportCount(ginkgoSpec{})
		return own.close()
	})
	return newBrowser(ginkgoSpec{}, own, settings{runner: runner.Options{Seed: ginkgo.GinkgoRandomSeed()}}, given)
}

func newBrowser(h host, running *processes, base settings, given []Setting) *Browser {
	b := &Browser{host: h, server: &server{}}
	if err := b.start(running, base, given); err != nil {
		failIn(h, explain(err))
		return b
	}
	b.setUp()
	return b
}

func (b *Browser) start(running *processes, base settings, given []Setting) (err error) {
	if b.settings, err = base.with(given); err != nil {
		return err
	}
	if path := b.settings.project; path != nil {
		if b.site, err = running.site(b.host.context(), *path); err != nil {
			return err
		}
		if b.settings, err = b.site.settings.with(given); err != nil {
			return err
		}
		b.settings.runner.Seed = cmp.Or(b.settings.runner.Seed, base.runner.Seed)
		if !b.settings.newServer {
			b.server = &b.site.server
		}
	}
	b.pool, err = running.browser(b.host.context(), b.settings.browser)
	return err
}

// With returns the same browser with more settings, such as the [BaseURL] of a spec's own server, other [Vars] or [WithState].
// It refuses those that need another process.
func (b *Browser) With(given ...Setting) *Browser {
	if !b.isLaunched() {
		return b
	}
	other := new(*b)
	other.host = hostOfCaller(b.host)
	var err error
	other.settings, err = b.settings.with(given)
	if err == nil && (!reflect.DeepEqual(other.settings.browser, b.settings.browser) || other.settings.project != b.settings.project) {
		err = errors.New("With cannot change the browser's process or its project: give that setting to ForTest or Launch")
	}
	if b.outside().ok(err) && other.settings.newServer {
		other.server = &server{}
		other.setUp()
	}
	return other
}

// outside stands for a page where there is none, so that a failure finds the browser's test.
func (b *Browser) outside() *Page {
	if b == nil || b.host == nil {
		return nil
	}
	p := &Page{host: b.host}
	p.page = p
	return p
}

func (b *Browser) isLaunched() bool {
	switch {
	case b == nil || b.pool == nil:
		b.outside().failf("there is no browser: assign the result of Launch in BeforeSuite, or that of ForTest")
	case hostOfCaller(b.host) == nil:
		b.outside().failf("the browser is that of a test that has ended")
	default:
		return true
	}
	return false
}

func (b *Browser) runnerOptions() runner.Options {
	options := b.settings.runner
	options.Engine, options.Vars = b.pool.Engine(), jsonvalue.Merged(options.Vars, b.saved)
	return options
}

// NewPage opens a page that shares no cookies, storage or tabs with any other, so two pages are two users.
// It closes when the test ends; in Ginkgo, with the node that called it, so from BeforeAll when the container does.
// It starts signed in under [WithState], and if the [Project] has a default auth.
func (b *Browser) NewPage() *Page {
	if !b.isLaunched() {
		return b.givenUp()
	}
	if b.settings.state != nil {
		return b.open(*b.settings.state)
	}
	if b.site != nil && b.site.blank.Auth != nil {
		return b.open(b.login(b.site.blank.Auth, nil))
	}
	return b.open(nil)
}

// givenUp is what a subtest that cannot be ended goes on with.
func (b *Browser) givenUp() *Page {
	p := b.outside()
	p.givenUp.Store(true)
	return p
}

func (b *Browser) open(state State) *Page {
	h := hostOfCaller(b.host)
	ctx, cancel := context.WithTimeout(h.context(), openLimit)
	defer cancel()
	session, err := b.pool.Open(ctx)
	if err != nil {
		failIn(h, "no page could be opened: "+explain(err))
		return b.givenUp()
	}
	tab, err := runner.NewTab(remembering{session}, b.runnerOptions())
	if err != nil {
		session.Release(true)
		failIn(h, explain(err))
		return b.givenUp()
	}
	p := &Page{host: h, browser: b, session: session, tab: tab, wait: defaultWait, calls: map[string]call{}}
	p.page = p
	p.life, p.end = context.WithCancel(context.Background())
	p.sound, p.spoil = context.WithCancelCause(p.life)
	h.cleanUp(p.Close)
	h.onFailure(p.attachEvidence)
	if b.site != nil {
		p.takeDefaults(b.site.blank)
	}
	if b.settings.wait != nil {
		p.wait = *b.settings.wait
	}
	if state != nil {
		p.send("state_load", keys{"state": state.asJSON()})
	}
	return p
}

// remembering is a session that keeps all its requests, for [Page.Requests].
type remembering struct{ wire.Session }

func (r remembering) Do(ctx context.Context, command wire.Command) (wire.Reply, error) {
	if command.Action == "configure" {
		command.Args = jsonvalue.Merged(command.Args, keys{"history": true})
	}
	return r.Session.Do(ctx, command)
}

// send runs a command that is no step, and returns its data.
func (p *Page) send(action string, args keys) []byte {
	p.configure()
	var (
		reply wire.Reply
		err   error
	)
	p.ok(p.use(func(ctx context.Context) {
		ctx, cancel := context.WithTimeout(ctx, 2*commandLimit)
		defer cancel()
		reply, err = p.session.Do(ctx, wire.Command{Action: action, Args: args, MaxMS: commandLimit.Milliseconds()})
		p.tab.Hear(reply)
	}))
	if reply.Failure != nil {
		err = errors.New(reply.Failure.Message)
	}
	if err != nil {
		p.ok(fmt.Errorf("%s: %s", calledMethod(), inGo(p.redact(err.Error()))))
	}
	return reply.Data
}
