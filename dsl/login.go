package dsl

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"sync"

	"github.com/flowctl/flowctl/internal/jsonvalue"
	"github.com/flowctl/flowctl/runner"
	"github.com/flowctl/flowctl/schema"
)

// State is the cookies and storage of a page, as JSON. It can be kept in a file, or passed between Ginkgo's processes.
type State []byte

// String leaves out the content, which is a credential.
func (State) String() string { return "a page's cookies and storage" }

// GomegaString is String.
func (s State) GomegaString() string { return s.String() }

func (s State) asJSON() json.RawMessage { return json.RawMessage(s) }

func (s State) isValid() bool {
	var parts struct{ Origins map[string]any }
	return json.Unmarshal(s, &parts) == nil && parts.Origins != nil
}

// State returns the page's cookies and storage, for [WithState].
func (p *Page) State() State { return p.send("state_save", nil) }

// WithState makes new pages start blank, with the cookies and storage that [Page.State] gave.
func WithState(state State) Setting { return setting(func(s *settings) { s.state = &state }) }

// accounts is the logins that have been made on one server with one set of settings.
type accounts struct {
	// suite has those of flows' auth keys.
	suite func() (*runner.Suite, error)
	// logins holds a *login for each flow and set of vars.
	logins sync.Map
}

type login struct {
	mu    sync.Mutex
	state State
}

func (b *Browser) accounts() *accounts {
	options, worker := b.runnerOptions(), 0
	if _, isSpec := b.host.(ginkgoSpec); isSpec {
		worker = ginkgoWorker()
	}
	// The project's setup flows are given what they saved, so that they share the tests' logins.
	options.Vars = b.settings.runner.Vars
	key := fmt.Sprintf("%p %#v", b.pool, options)
	found, _ := b.server.accounts.LoadOrStore(key, &accounts{
		suite: sync.OnceValues(func() (*runner.Suite, error) { return runner.NewSuite(b.pool, worker, options) }),
	})
	return found.(*accounts)
}

// SignIn is NewPage for a user who has been through a login flow, as with a flow's auth key. The flow
// runs once for each set of vars; every page starts blank, with the cookies and storage that it left.
func (b *Browser) SignIn(path string, vars ...Vars) *Page {
	if !b.isLaunched() {
		return b.givenUp()
	}
	flow := b.outside().loadFlow(path, b.site.defaultsWithout("auth", "users", "lock", "teardown", "skip"))
	if flow == nil {
		return b.givenUp()
	}
	return b.open(b.login(flow, jsonvalue.Merged(vars...)))
}

func (b *Browser) login(flow *schema.Flow, vars Vars) State {
	key, err := json.Marshal([]any{filepath.Join(flow.Dir, filepath.Base(flow.File)), flow.Name, vars})
	b.outside().ok(err)
	found, _ := b.accounts().logins.LoadOrStore(string(key), &login{})
	l := found.(*login)
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.state == nil {
		p := b.open(nil)
		p.runFlow(flow, vars)
		l.state = p.State()
		p.Close()
	}
	return l.state
}
