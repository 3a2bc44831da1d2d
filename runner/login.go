package runner

import (
	"context"
	"encoding/json"
	"slices"
	"sync/atomic"

	"github.com/flowctl/flowctl/internal/jsonvalue"
	"github.com/flowctl/flowctl/internal/wire"
	"github.com/flowctl/flowctl/schema"
)

// login is one login flow in one project.
type login struct {
	// locks keeps the queue from starting a second test that would only wait for the first one's login.
	locks []string
	done  atomic.Bool
	// turn is held while the flow runs, and guards outcomes.
	turn chan struct{}
	// outcomes is by the origin of the base URL, which a login flow without one takes from its caller.
	outcomes map[string]*loginOutcome
}

type loginOutcome struct {
	name   string
	record *testRecord
	state  json.RawMessage
	// attempt is that of the test that ran the login.
	attempt int
}

func (r *run) loginOf(project *Project, flow *schema.Flow) *login {
	key := "login " + jsonvalue.Literal(project.Name) + " " + identity(flow)
	found, ok := r.logins.Load(key)
	if !ok {
		found, _ = r.logins.LoadOrStore(key, &login{
			locks: append(needsOf(flow).locks, key), turn: make(chan struct{}, 1), outcomes: map[string]*loginOutcome{},
		})
	}
	return found.(*login)
}

// loginLocks returns a function that lists the locks of the logins that an entry still needs.
func (r *run) loginLocks(e entry) func() []string {
	var logins []*login
	for flows := e.flow.Logins(); len(flows) > 0; flows = flows[1:] {
		if l := r.loginOf(e.project, flows[0]); !slices.Contains(logins, l) {
			logins, flows = append(logins, l), append(flows, (*schema.Flow).Logins(flows[0])...)
		}
	}
	return func() []string {
		var locks []string
		for _, l := range logins {
			if !l.done.Load() {
				locks = append(locks, l.locks...)
			}
		}
		return locks
	}
}

// signIn runs a login flow unless it has run already. It returns nil if there is nothing to sign in with.
func (t *test) signIn(ctx context.Context, flow *schema.Flow) *loginOutcome {
	if flow == nil {
		return nil
	}
	l := t.loginOf(t.project, flow)
	outcome := &loginOutcome{name: flow.Name, attempt: t.attempt}
	select {
	case l.turn <- struct{}{}:
		defer func() { <-l.turn }()
	case <-ctx.Done():
		outcome.record = (&testRecord{failure: ended(ctx)}).conclude()
		return outcome
	}
	project := *t.project
	project.BaseURL = t.root.baseURL
	origin := originOf(project.BaseURL)
	if scope, err := t.scopeOf(entry{flow: flow, project: &project, engine: t.engine}, 0, t.worker, t.state.shared); err == nil {
		origin = originOf(scope.baseURL)
	}
	// A failed login runs again for the first test to reach each retry, and not for every test.
	if earlier := l.outcomes[origin]; earlier != nil && (earlier.record.status == Passed || earlier.attempt >= t.attempt) {
		return earlier
	}

	inner := &test{
		run: t.run, entry: entry{flow: flow, project: &project, engine: t.engine}, watch: needsOf(flow), worker: t.worker,
		state: t.state, attempt: t.attempt, ready: func() {},
	}
	outcome.record = inner.play(ctx, func(ctx context.Context, page *page) *failure {
		reply, f := page.do(ctx, wire.Command{Action: "state_save", MaxMS: longWaitMS}, 0)
		outcome.state = reply.Data
		return f
	})
	// The config's teardown may still want a login that Ctrl-C cut short.
	if outcome.record.status != Interrupted {
		l.outcomes[origin] = outcome
		l.done.Store(outcome.record.status == Passed)
	}
	return outcome
}

// stateFor returns the login's state, or the failure of the step that needs it. It accepts nil.
func (o *loginOutcome) stateFor(record *stepRecord) (any, *failure) {
	if o == nil {
		return nil, nil
	}
	if o.record.status == Passed {
		return o.state, nil
	}
	what := "the login flow " + jsonvalue.Literal(o.name)
	if f := record.adopt(o.record.steps, what); f != nil {
		return nil, f
	}
	cause := o.record.failure
	f := failf("%s failed: %s", what, cause.Message)
	f.inner, f.interrupted = &stepRecord{failure: cause}, cause.interrupted
	return nil, f
}
