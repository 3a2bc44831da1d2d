package bridge

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/flowctl/flowctl/internal/jsonvalue"
	"github.com/flowctl/flowctl/internal/registry"
	"github.com/flowctl/flowctl/internal/results"
	"github.com/flowctl/flowctl/internal/wire"
	"github.com/flowctl/flowctl/runner"
	"github.com/flowctl/flowctl/schema"
)

const (
	defaultCallTime = 30 * time.Second
	maxCallTime     = 120 * time.Second
)

// Outcome is how a command ended on its page.
type Outcome struct {
	OK       bool     `json:"ok"`
	Data     any      `json:"data"`
	Error    string   `json:"error,omitempty"`
	URL      string   `json:"url,omitempty"`
	Warnings []string `json:"warnings,omitempty"`
	// Files holds the paths of what the command saved: a screenshot, a download.
	Files []string `json:"files,omitempty"`
	// Picture is that of a screenshot command.
	Picture *runner.Picture `json:"-"`
	// Effects is set by Observe, if the command had any.
	Effects *Effects `json:"-"`
}

// pageState is what the service remembers of a page. Only the holder of the page's lease may touch it.
type pageState struct {
	arrival string
	session leasedSession
	tab     *runner.Tab
	// config is what tab was made with. retired holds the tabs of earlier ones, for the secrets that they have seen.
	config  *Config
	retired []*runner.Tab
	history history
	// seed and saved are the last run's, for one that goes on from a step.
	seed  int64
	saved map[string]any
	// downloads counts those that a reply has told of.
	downloads int
}

// leasedSession lets one runner.Tab outlive many leases.
type leasedSession struct {
	wire.Session
	// typedPassword is set by a command that typed into a password field.
	typedPassword bool
}

func (l *leasedSession) Do(ctx context.Context, command wire.Command) (wire.Reply, error) {
	reply, err := l.Session.Do(ctx, command)
	l.typedPassword = l.typedPassword || reply.Password
	return reply, err
}

func (s *Service) newTab(state *pageState, lease *registry.Lease, options runner.Options) (*runner.Tab, error) {
	if engine := s.engine.Load(); engine != nil && lease.Page.Mode != registry.Own {
		options.Engine = *engine
	}
	return runner.NewTab(&state.session, options)
}

// stateOf returns a page's state, set to use the lease.
func (s *Service) stateOf(ctx context.Context, lease *registry.Lease) (*pageState, error) {
	s.mu.Lock()
	old := s.states[lease.Page.ID]
	s.mu.Unlock()
	state, config := old, s.config.Load()
	if old == nil || old.arrival != lease.Arrival || old.config != config {
		state = &pageState{arrival: lease.Arrival, config: config}
		var err error
		if state.tab, err = s.newTab(state, lease, config.Runner); err != nil {
			return nil, err
		}
		if old != nil {
			old.tab.Close()
			state.history, state.retired = old.history.clone(), old.retired
			if old.arrival == lease.Arrival {
				state.seed, state.saved, state.downloads, state.retired = old.seed, old.saved, old.downloads, append(state.retired, old.tab)
			}
		}
		s.remember(ctx, lease.Page.ID, state)
	}
	state.session = leasedSession{Session: s.confine(lease)}
	return state, nil
}

// redact masks the secrets that only the page's earlier tabs know.
func (p *pageState) redact(text string) string {
	for _, tab := range p.retired {
		text = tab.Redact(text)
	}
	return text
}

// remember also forgets the pages that have gone, once there are many: some come back.
func (s *Service) remember(ctx context.Context, id string, state *pageState) {
	const spare = 100
	online := s.list(ctx, false).Pages
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.states) > len(online)+spare {
		maps.DeleteFunc(s.states, func(id string, state *pageState) bool {
			gone := !slices.ContainsFunc(online, func(page registry.Page) bool { return page.ID == id })
			if gone {
				state.tab.Close()
			}
			return gone
		})
	}
	s.states[id] = state
}

// Timeout turns the seconds that a client gave, or nothing, into the time for a command.
func Timeout(seconds json.Number) (time.Duration, error) {
	return duration(seconds, defaultCallTime, maxCallTime)
}

func duration(seconds json.Number, usual, most time.Duration) (time.Duration, error) {
	if seconds == "" {
		return usual, nil
	}
	value, err := seconds.Float64()
	if err != nil || !(value > 0) {
		return 0, badInput("timeout must be a number of seconds above 0, not %q", seconds)
	}
	return time.Duration(min(value, most.Seconds()) * float64(time.Second)), nil
}

// Call runs a command on a page, given by id or mark. With none it takes the one that is online, or opens one.
// What the page refused is in the outcome. The timeout includes the wait for the page's turn.
func (s *Service) Call(ctx context.Context, page string, command map[string]any, timeout time.Duration) (Outcome, error) {
	return s.call(ctx, page, command, timeout, false)
}

// Observe is Call that also tells the effects of a command that acts.
func (s *Service) Observe(ctx context.Context, page string, command map[string]any, timeout time.Duration) (Outcome, error) {
	return s.call(ctx, page, command, timeout, true)
}

func (s *Service) call(ctx context.Context, page string, command map[string]any, timeout time.Duration, observe bool) (Outcome, error) {
	keys, err := stepKeys(command)
	if err != nil {
		return Outcome{}, err
	}
	if _, err := s.currentConfig(); err != nil {
		return Outcome{}, err
	}
	page = s.redirect(ctx, page, keys)
	step, err := s.newStep(keys)
	if err != nil {
		return Outcome{}, err
	}
	if page == "" {
		if page, err = s.defaultPage(ctx); err != nil {
			return Outcome{}, err
		}
	}

	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	defer context.AfterFunc(s.life, cancel)()
	if rest := s.awaitError(ctx, page, keys); rest != nil {
		if step, err = s.newStep(rest); err != nil {
			return Outcome{}, err
		}
	}
	lease, err := s.lease(ctx, page)
	if errors.Is(err, context.DeadlineExceeded) {
		return Outcome{}, refuse(http.StatusGatewayTimeout, "timeout: the page was busy with a run or another command for %v, and %s was not sent", timeout, step.Do)
	} else if err != nil && s.life.Err() != nil {
		return Outcome{}, errClosing
	} else if err != nil {
		return Outcome{}, err
	}
	defer lease.Release(true)
	outcome, err := s.perform(ctx, lease, keys, step, observe && !wire.Inspects.Has(step.Do))
	if !outcome.OK && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return Outcome{}, refuse(http.StatusGatewayTimeout, "timeout: %s did not end within %v, and was cancelled", step.Do, timeout)
	}
	return outcome, err
}

// newStep validates on a goroutine of its own: that takes a deep stack, which each command would keep while it waits for its page.
func (s *Service) newStep(keys map[string]any) (step *schema.Step, err error) {
	options := schema.StepOptions{Dir: s.options.FlowsDir, AllowFile: s.allowFile, Expand: true, Defaults: s.config.Load().Defaults}
	var validation sync.WaitGroup
	validation.Go(func() { step, err = options.NewStep(keys) })
	validation.Wait()
	if err != nil {
		return nil, refusal{http.StatusBadRequest, err}
	}
	return step, nil
}

// stepKeys turns a command into the keys of a step.
func stepKeys(command map[string]any) (map[string]any, error) {
	keys := readBids(command)
	action, named := keys["action"]
	switch {
	case keys["steps"] != nil:
		return nil, badInput("a command is one step: run a block or a defer step in a flow")
	case named && keys["do"] != nil:
		return nil, badInput("a command has either action or do")
	case named:
		keys["do"] = action
		delete(keys, "action")
	case keys["do"] == nil && keys["expect"] == nil:
		return nil, badInput(`a command needs an action, as in {"action": "snapshot"}`)
	}
	return keys, nil
}

// redirect sends a tab action whose pageId names a managed page to that page, since no other can see its tabs.
func (s *Service) redirect(ctx context.Context, page string, keys map[string]any) string {
	named, _ := keys["pageId"].(string)
	if named == "" || keys["do"] != "tab_close" && keys["do"] != "tab_activate" {
		return page
	}
	target, err := s.find(ctx, named)
	switch {
	case err != nil:
		return named
	case target.Mode == registry.Own:
		keys["pageId"] = target.ID
		if page != "" {
			return page
		}
	case keys["do"] == "tab_activate":
		keys["index"] = 0
		fallthrough
	default:
		delete(keys, "pageId")
	}
	return target.ID
}

func (s *Service) perform(ctx context.Context, lease *registry.Lease, keys map[string]any, step *schema.Step, observe bool) (Outcome, error) {
	state, err := s.stateOf(ctx, lease)
	if err != nil {
		return Outcome{}, err
	}
	origin := ""
	if options := state.config.Runner; options.BaseURL == "" && options.DefaultBaseURL == "" {
		if mayNeedBase(keys) {
			origin = originNow(ctx, lease)
		}
		state.tab.SetBaseURL(origin)
	}
	if origin != "" {
		keys = withWholeURLs(keys, origin) // The history may be exported.
	}
	var lasting lastingStep
	recorded := belongsInFlow(step)
	if recorded {
		s.claim(lease.Page.ID)
		s.mu.Lock()
		s.lastActedOn = lease.Page.ID
		s.mu.Unlock()
		// The action may take its element away.
		lasting = withLastingLocators(ctx, &state.session, keys)
	}
	if observe {
		state.markEffects(ctx)
	}
	result, value := state.tab.Step(ctx, step)
	if result.OK && recorded {
		lasting.warnings = result.Warnings
		state.history.add(lease.Page.URL, lasting, state.session.typedPassword)
	}
	if step.Do == "plog" {
		s.newSourceMaps(ctx, state).followLogs(value)
	}
	outcome := Outcome{OK: result.OK, Data: jsonvalue.MapText(value, s.masker.Mask), Error: state.redact(result.Error), URL: state.redact(result.URL), Files: result.Attachments}
	for _, warning := range result.Warnings {
		outcome.Warnings = append(outcome.Warnings, state.redact(warning))
	}
	// The outcome has no steps of a subflow or a login to hold their doubts.
	for _, doubt := range results.Doubts(result.Steps...) {
		outcome.Warnings = append(outcome.Warnings, state.redact(doubt.Warning+" (in step "+doubt.Step+")"))
	}
	if result.OK && step.Do == "screenshot" {
		outcome.Data, outcome.Picture = nil, result.Picture
	}
	if observe {
		s.addEffects(ctx, state, &outcome)
	}
	return outcome, nil
}
