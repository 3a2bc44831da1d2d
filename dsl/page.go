package dsl

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/onsi/ginkgo/v2"

	"github.com/flowctl/flowctl/internal/jsonvalue"
	"github.com/flowctl/flowctl/internal/wire"
	"github.com/flowctl/flowctl/runner"
	"github.com/flowctl/flowctl/schema"
)

// keys is a step, a locator or an expectation, as a flow would spell it.
type keys = map[string]any

var (
	errNoPage = errors.New("there is no page: assign the result of Browser.NewPage first")
	errClosed = errors.New("the page is closed: a page lasts as long as the spec, or the container of the BeforeAll, that opened it")
)

// Page is one user's cookies, storage and tabs. Its calls act on the current tab, one at a time.
type Page struct {
	finder
	session wire.Session
	wait    time.Duration
	life    context.Context
	end     context.CancelFunc
	watched atomic.Bool
	// failsOnFaults is set from FailOn until the page closes.
	failsOnFaults atomic.Bool

	// mu is held during a step, and guards the rest.
	mu     sync.Mutex
	tab    *runner.Tab
	closed bool
	// spoiled marks a page that was open during a failure. Its tab is not used again.
	spoiled bool
	// failed is the step that has just failed the spec, with its evidence.
	failed *runner.StepResult
}

// Close ends the page before its spec does. It may be called more than once.
func (p *Page) Close() {
	if p == nil || p.tab == nil {
		return
	}
	defer p.release()
	if p.failsOnFaults.Load() && !ginkgo.CurrentSpecReport().Failed() {
		p.checkFaults((*runner.Tab).LastStep)
	}
}

func (p *Page) release() {
	p.failsOnFaults.Store(false)
	p.end()
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.closed {
		p.closed = true
		p.tab.Close()
		p.session.Release(!p.spoiled)
	}
}

// GomegaString keeps the page's insides out of Gomega's messages.
func (p *Page) GomegaString() string { return "the page" }

// Do runs a step spelled as in a flow, and returns its result. Nothing in it expands.
func (p *Page) Do(step map[string]any) any {
	return decode[any](p.run(maps.Clone(step), nil).value)
}

// use gives work the tab, and a context that ends with the running node or the page.
func (p *Page) use(parent context.Context, work func(context.Context)) error {
	if p == nil || p.tab == nil {
		return errNoPage
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed {
		return errClosed
	}
	ctx, cancel := context.WithCancel(parent)
	defer cancel()
	defer context.AfterFunc(p.life, cancel)()
	work(ctx)
	return nil
}

// outcome is a step that has run, and its action's result.
type outcome struct {
	runner.StepResult
	value any
}

type player func(*runner.Tab, context.Context, *schema.Step) (runner.StepResult, any)

// play returns an error only if the step could not start.
func (p *Page) play(how player, step keys, options []Option) (outcome, error) {
	checked, vars, err := p.build(step, options)
	if err != nil {
		return outcome{}, err
	}
	var got outcome
	err = p.use(specContext(), func(ctx context.Context) {
		p.tab.Define(vars)
		p.failed = nil
		got.StepResult, got.value = how(p.tab, ctx, checked)
	})
	return got, err
}

func (p *Page) build(step keys, options []Option) (*schema.Step, Vars, error) {
	if p == nil {
		return nil, nil, errNoPage
	}
	all := keys{}
	if p.wait != defaultWait {
		if step["until"] == nil {
			all["auto_wait_ms"] = millis(p.wait)
		}
		// Elsewhere this key bounds a navigation or a script, which get longer.
		if step["do"] == nil || step["do"] == "check" {
			all["max_wait_ms"] = millis(p.wait)
		}
	}
	maps.Copy(all, step)
	given, vars, err := gather(options)
	if err != nil {
		return nil, nil, err
	}
	maps.Copy(all, given)
	checked, err := schema.NewStep(all)
	if err != nil {
		message := explain(err)
		// The other keys may hold a secret that the tab has not seen yet.
		for _, key := range []string{"target", "expect", "if"} {
			if spelled, err := json.Marshal(step[key]); err == nil && step[key] != nil {
				message += "\n  in: " + string(spelled)
			}
		}
		return nil, nil, errors.New(p.redact(message))
	}
	return checked, vars, nil
}

// run runs a step, and fails the spec unless it passes.
func (p *Page) run(step keys, options []Option) outcome {
	got, err := p.play((*runner.Tab).Step, step, options)
	must(err)
	noteWarnings(got.StepResult)
	if !got.OK {
		p.blame(got.StepResult)
		p.fail(got.describe(), step["do"] == "type" || strings.Contains(got.Params, "***"))
	}
	attachFiles(got.StepResult)
	return got
}

// do runs an action that has no target.
func (p *Page) do(action string, args keys, options []Option) outcome {
	return p.run(jsonvalue.Merged(keys{"do": action}, args), options)
}

// probe looks at the page without failing the spec, and without counting as an action.
func (p *Page) probe(step keys, options ...Option) (outcome, error) {
	return p.probeWith((*runner.Tab).Probe, step, options)
}

func (p *Page) probeWith(how player, step keys, options []Option) (outcome, error) {
	got, err := p.play(how, step, options)
	if err != nil {
		return got, hopeless{err}
	}
	if !got.OK {
		return got, errors.New(got.describe())
	}
	return got, nil
}

// configure has the session take its settings, which it does with its first step.
func (p *Page) configure(options ...Option) {
	_, err := p.probe(keys{"do": "wait", "ms": 0}, options...)
	must(err)
}

// hopeless marks an error that no waiting can cure.
type hopeless struct{ error }

func (o outcome) describe() string {
	return strings.TrimSpace(o.Do+" "+o.Params) + ": " + o.Error
}

func (p *Page) blame(step runner.StepResult) {
	_ = p.use(p.life, func(context.Context) { p.failed = &step }) // A closed page has no evidence to keep.
}

func (p *Page) redact(text string) string {
	if p == nil || p.tab == nil {
		return text
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.tab.Redact(text)
}

// decode gives a step's result a Go type.
func decode[T any](value any) T {
	var result T
	must(convert(value, &result))
	return result
}

func convert(value, into any) error {
	data, err := json.Marshal(value)
	if err == nil {
		err = json.Unmarshal(data, into)
	}
	if err != nil {
		return fmt.Errorf("the result does not fit a %T: %w", into, err)
	}
	return nil
}
