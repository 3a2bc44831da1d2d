package dsl

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/flowctl/flowctl/internal/jsonvalue"
	"github.com/flowctl/flowctl/internal/wire"
	"github.com/flowctl/flowctl/runner"
	"github.com/flowctl/flowctl/schema"
)

// keys is a step, a locator or an expectation, as a flow would spell it.
type keys = map[string]any

var (
	errNoPage = errors.New("there is no page: assign the result of Browser.NewPage first")
	errClosed = errors.New("the page is closed: a page lasts as long as the test, or the container of the BeforeAll, that opened it")
)

// Page is one user's cookies, storage and tabs. Its calls act on the current tab, one at a time.
type Page struct {
	finder
	host    host
	browser *Browser
	session wire.Session
	wait    time.Duration
	// life ends with the page. sound also ends with a handler's panic, which is its cause.
	life, sound context.Context
	end         context.CancelFunc
	spoil       context.CancelCauseFunc
	handlers    handlers
	watched     atomic.Bool
	// givenUp is set once a failure has not ended its caller.
	givenUp atomic.Bool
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
	// calls holds the Go call behind each step of a trace, by its id.
	calls map[string]call
}

// Close ends the page before its test does. It may be called more than once.
func (p *Page) Close() {
	if p == nil || p.tab == nil {
		return
	}
	defer p.release()
	defer p.leaveEvidence()
	defer p.stopHandlers()
	if _, failed := p.host.failure(); !failed {
		p.checkFaults((*runner.Tab).LastStep)
	}
}

func (p *Page) leaveEvidence() {
	_, failed := p.host.failure()
	_ = p.hold(p.life, func(ctx context.Context) { // It may have been closed before.
		if failed = (failed || p.failed != nil) && !p.spoiled; !failed && !p.spoiled {
			p.reportTrace(ctx, false)
		}
	})
	if failed {
		p.attachEvidence()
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
	return decode[any](p, p.run(maps.Clone(step), nil).value)
}

// use gives work the tab, and a context that ends with the test's time, the page or a handler's panic.
func (p *Page) use(work func(context.Context)) error {
	if p == nil || p.tab == nil || p.givenUp.Load() {
		return errNoPage
	}
	err := p.hold(p.host.context(), func(ctx context.Context) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		defer context.AfterFunc(p.sound, cancel)()
		work(ctx)
	})
	return cmp.Or(err, p.handlerPanic())
}

func (p *Page) hold(parent context.Context, work func(context.Context)) error {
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
	// target is the locator that it was about, if any.
	target keys
}

type player func(*runner.Tab, context.Context, *schema.Step) (runner.StepResult, any)

// play returns an error only if the step could not start.
func (p *Page) play(how player, step keys, options []Option) (outcome, error) {
	checked, vars, err := p.build(step, options)
	if err != nil {
		return outcome{}, err
	}
	got := outcome{target: targetOf(step)}
	err = p.use(func(ctx context.Context) {
		p.tab.Define(vars)
		p.tab.SetName(p.host.name())
		p.failed = nil
		got.StepResult, got.value = how(p.tab, ctx, checked)
	})
	return got, err
}

func (p *Page) build(step keys, options []Option) (*schema.Step, Vars, error) {
	if p == nil || p.browser == nil {
		return nil, nil, errNoPage
	}
	all := keys{}
	if p.browser.settings.wait != nil {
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
	checked, err := schema.StepOptions{Defaults: p.site().defaultsWithout()}.NewStep(all)
	if err != nil {
		// The other keys may hold a secret that the tab has not seen yet.
		return nil, nil, errors.New(p.redact(outcome{target: targetOf(step)}.call() + ": " + withOptions(explain(err), given)))
	}
	return checked, vars, nil
}

// targetOf returns the locator of an action or of a first check.
func targetOf(step keys) keys {
	if target, ok := step["target"].(keys); ok {
		return target
	}
	check, _ := step["expect"].(keys)
	if checks, ok := step["expect"].([]any); ok && len(checks) > 0 {
		check, _ = checks[0].(keys)
	}
	if negated, ok := check["not"].(keys); ok {
		check = negated
	}
	target, _ := check["element"].(keys)
	return target
}

// run runs a step, and fails the test unless it passes.
func (p *Page) run(step keys, options []Option) outcome {
	got, err := p.play((*runner.Tab).Step, step, options)
	if !p.ok(err) {
		return outcome{}
	}
	hidden := step["do"] == "type" || strings.Contains(got.Params, "***")
	p.noteCall(got, hidden)
	if len(got.Warnings) > 0 || len(got.Steps) > 0 {
		noteWarnings(p.host, p.redact(got.call()), got.StepResult)
	}
	if !got.OK {
		p.blame(got.StepResult)
		p.fail(p.redact(got.call())+": "+inGo(got.Error), hidden)
		return outcome{}
	}
	attachFiles(p.host, got.Attachments...)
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
		return got, errors.New(inGo(got.Error))
	}
	return got, nil
}

// configure has the session take its settings, which it does with its first step.
func (p *Page) configure(options ...Option) {
	_, err := p.probe(keys{"do": "wait", "ms": 0}, options...)
	p.ok(err)
}

// hopeless marks an error that no waiting can cure.
type hopeless struct{ error }

// call names the Go call that is under way, such as Role("button").Click.
func (o outcome) call() string {
	if o.target == nil {
		return calledMethod()
	}
	return goLocator(o.target) + "." + calledMethod()
}

func (p *Page) blame(step runner.StepResult) {
	_ = p.hold(p.life, func(context.Context) { p.failed = &step }) // A closed page has no evidence to keep.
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
func decode[T any](p *Page, value any) T {
	var result T
	p.ok(convert(value, &result))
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
