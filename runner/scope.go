package runner

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/flowctl/flowctl/internal/jsonvalue"
	"github.com/flowctl/flowctl/schema"
)

const (
	defaultWaitMS    = 5000
	longWaitMS       = 30_000
	defaultTimeoutMS = 300_000
)

// scope is the vars and settings of one flow or one call of a subflow.
type scope struct {
	*environment
	flow   *schema.Flow
	caller *scope
	// outer is the caller's scope, or with inBlock the one around the block.
	outer   *scope
	inBlock bool
	// project, engine and worker are ${run.project}, ${run.browser} and ${run.worker}.
	project, engine string
	worker          int
	row             int
	rowName         string
	vars            map[string]any
	// cells and generated are the flow's own data row and fixtures.
	cells, generated map[string]any
	// lineage names the calls that led here, and calls counts those made from here.
	lineage string
	calls   int
	// saved holds what save_as has stored. All the scopes of a test share it.
	saved map[string]any
	// secretVars names the vars, or the paths into them, whose values are masked, the callers' included.
	secretVars []string
	// shortSecrets holds those that came from the environment and from fixtures.
	shortSecrets []string

	// own is what the flow itself sets; rules has what it inherits too.
	own schema.Settings
	rules
}

// rules is the settings that a subflow inherits.
type rules struct {
	baseURL                          string
	strict, textFallback, stopOnFail bool
	autoWaitMS, maxWaitMS            int64
	dismiss                          []map[string]any
	failOn                           []string
	ignore                           []*regexp.Regexp
	// user and dialog are the as and dialog keys of the calling step.
	user   string
	dialog keys
	area   area
}

// newScope returns a scope with no flow, and the default rules.
func (e *environment) newScope(baseURL string) *scope {
	return &scope{environment: e, engine: cmp.Or(e.options.Engine, chromium), vars: map[string]any{}, saved: map[string]any{}, rules: rules{
		baseURL: cmp.Or(e.options.BaseURL, baseURL, e.options.DefaultBaseURL),
		strict:  true, textFallback: true, stopOnFail: true,
		autoWaitMS: defaultWaitMS, maxWaitMS: defaultWaitMS,
	}}
}

// enter returns the scope of a flow that runs within s. Its vars are those of s, under the
// flow's own, under its fixtures, under given, under the data row (from 1) if there is one.
func (s *scope) enter(flow *schema.Flow, given map[string]any, row int) (*scope, error) {
	inner := s.child(flow.Name)
	inner.flow, inner.caller, inner.row, inner.inBlock = flow, s, cmp.Or(row, s.row), false
	inner.secretVars = slices.Concat(s.secretVars, flow.Secrets)
	inner.shortSecrets = nil
	inner.hideEnv()
	// Secrets are noted also on the way out with an error, which may quote one.
	defer inner.hideVars()
	own, err := inner.ownVars(given, row)
	inner.vars = jsonvalue.Merged(s.vars, own)
	if err != nil {
		return nil, err
	}
	if inner.own, err = flow.Settings(inner.lookup); err != nil {
		return nil, err
	}
	if row > 0 {
		if inner.rowName, err = flow.RowName(inner.lookup); err != nil {
			return nil, err
		}
		inner.rowName = s.secrets.maskerFor(inner.shortVarSecrets())(inner.rowName)
	}
	return inner, inner.applySettings()
}

// child returns a copy with a lineage of its own, so that each call gets other fixtures.
func (s *scope) child(name string) *scope {
	s.calls++
	inner := new(*s)
	inner.outer, inner.lineage, inner.calls = s, fmt.Sprintf("%s/%d/%s", s.lineage, s.calls, name), 0
	return inner
}

// ownVars returns what it could expand, also with an error. Vars, fixtures and a row may use one
// another, so each is expanded with as much of the others as is known by then.
func (s *scope) ownVars(given map[string]any, row int) (map[string]any, error) {
	var fixtures, cells, vars map[string]any
	var rowErr, varsErr error
	expand := func() {
		vars, varsErr = s.flow.Vars(jsonvalue.Merged(fixtures, given, cells), s.caller.lookup)
		s.vars = jsonvalue.Merged(s.caller.vars, vars)
	}
	expandWithRow := func() {
		cells = nil
		if expand(); row == 0 {
			return
		}
		if cells, rowErr = s.flow.Row(row-1, s.lookup); rowErr != nil {
			cells = nil
		}
		expand()
	}
	expandWithRow()
	fixtures, err := s.fixtures(jsonvalue.Merged(given, cells))
	if len(fixtures) > 0 {
		expandWithRow()
	}
	s.cells, s.generated = cells, fixtures
	return vars, cmp.Or(err, rowErr, varsErr)
}

func (s *scope) applySettings() error {
	own := s.own
	s.baseURL = cmp.Or(s.options.BaseURL, own.BaseURL, s.baseURL)
	override(&s.strict, own.Strict)
	override(&s.textFallback, own.TextFallback)
	override(&s.stopOnFail, own.StopOnFail)
	override(&s.autoWaitMS, own.AutoWaitMS)
	override(&s.maxWaitMS, own.MaxWaitMS)
	s.dismiss = slices.Concat(s.dismiss, own.Dismiss)
	s.failOn = slices.Concat(s.failOn, own.FailOn)
	s.ignore = slices.Clip(s.ignore)
	for _, pattern := range own.Ignore {
		compiled, err := regexp.Compile(pattern)
		if err != nil {
			return fmt.Errorf("ignore: %w", err)
		}
		s.ignore = append(s.ignore, compiled)
	}
	return nil
}

// timeout is how long a test of the scope's flow may take.
func (s *scope) timeout() time.Duration {
	ms := int64(defaultTimeoutMS)
	override(&ms, s.own.TimeoutMS)
	return cmp.Or(s.options.Timeout, millis(ms))
}

func override[T any](setting, value *T) {
	if value != nil {
		*setting = *value
	}
}

// lookup is the scope's schema.Lookup.
func (s *scope) lookup(name string) (any, bool) {
	switch name {
	case "run.id":
		return s.runID, true
	case "run.project":
		return s.project, true
	case "run.browser":
		return s.engine, true
	case "run.worker":
		return strconv.Itoa(s.worker), true
	}
	if key, ok := strings.CutPrefix(name, "env."); ok {
		return s.options.Env(key)
	}
	key, ok := strings.CutPrefix(name, "vars.")
	value, found := s.vars[key]
	return value, ok && found
}

// save stores a result where the flow and all its callers see it.
func (s *scope) save(name string, value any) {
	s.saved[name] = value
	for ; s != nil; s = s.outer {
		s.vars[name] = value
	}
}
