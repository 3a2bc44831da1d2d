package runner

import (
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"time"

	"github.com/flowctl/flowctl/internal/jsonvalue"
	"github.com/flowctl/flowctl/internal/wire"
	"github.com/flowctl/flowctl/schema"
)

const (
	defaultRetryWaitMS = 1000
	// maxWaitingLines bounds the console lines of steps that send no command.
	maxWaitingLines = 50
)

// controlKeys are the keys of a step that steer the runner, and are no arguments of its action.
var controlKeys = []string{
	"as", "auto_wait_ms", "dialog", "hold_ms", "max_wait_ms", "on_fail", "retry", "retry_wait_ms", "save_as", "secret",
}

var saysPassword = regexp.MustCompile(`(?i)passw|passphrase|passcode|(\b|_)(pass|pwd)(\b|_)`)

// stepRun is one execution of a step.
type stepRun struct {
	player *player
	scope  *scope
	step   *schema.Step
	record *stepRecord
	page   *page
	// control holds the step's controlKeys, target its locator, and args the rest.
	control, target, args keys
	// typed is set once a type step has reached its field.
	typed bool
	// unwanted is set once its condition has turned out false.
	unwanted bool
	// takesElse is set in its place for a block that has else.
	takesElse bool
	// carriedOn is set if no step inside a block has asked for a stop.
	carriedOn bool
	position
	// doubts holds those not yet judged.
	doubts []stepDoubt
	// calls and saved are for its trace.
	calls []TraceRequest
	saved keys
}

// position is where a step stands among the others.
type position struct {
	phase string
	// later holds the steps that follow it in its flow.
	later []*schema.Step
	// last is set if no step follows that would hear what this one sets off.
	last bool
}

func (p *player) playStep(ctx context.Context, scope *scope, step *schema.Step, at position) *stepRecord {
	record := &stepRecord{StepResult: StepResult{ID: step.ID, Do: step.Do, Line: step.Line, Row: scope.row, Phase: at.phase}, step: step}
	s := &stepRun{player: p, scope: scope, step: step, record: record, page: p.pages[scope.user], position: at}
	started := p.clock.elapsed()
	f := s.run(ctx)
	record.MS = (p.clock.elapsed() - started).Milliseconds()
	record.OK, record.URL, record.Skipped = f == nil, s.page.url, record.Skipped && f == nil
	// Only the field itself can say that it is for a password; short of it, the locator's word is taken.
	if step.Do == "type" && !s.typed && saysPassword.MatchString(jsonvalue.Literal(s.target)) {
		s.hide(s.args["text"])
	}
	if f != nil {
		if f.place.File == "" {
			f.place = step.Position(f.key...)
		}
		record.failure = f
		// They may explain the failure, but there is no pass to doubt.
		for _, d := range s.doubts {
			record.warn(d.Text)
		}
		s.gatherEvidence(ctx, f)
	}
	s.recordTrace(ctx)
	s.trace()
	record.stops = f != nil && (f.final || !s.continuesAfterFailure(f))
	return record
}

func (s *stepRun) continuesAfterFailure(f *failure) bool {
	if choice := s.control.text("on_fail"); choice == "continue" || choice == "abort" {
		return choice == "continue"
	}
	return s.carriedOn && f.inner != nil || s.record.Phase == teardownPhase || s.scope.options.KeepGoing || !s.scope.stopOnFail
}

func (s *stepRun) run(ctx context.Context) *failure {
	// A step that its condition skips may use names that were never saved.
	unexpanded := s.expand()
	if unexpanded != nil && s.step.Has("as") {
		return unexpanded
	}
	if s.control.has("as") {
		page, f := s.player.pageOf(ctx, s.control.text("as"), s.record)
		if f != nil {
			return f.at("as")
		}
		s.page = page
	}
	wanted, f := s.condition(ctx, "if", s.step.If)
	if !wanted && s.step.Else != nil && unexpanded == nil {
		wanted, s.takesElse, s.record.args["else"] = true, true, true
	}
	switch {
	case f != nil:
		return f
	case !wanted && s.step.Else == nil || s.callsSkippedFlow() && !s.step.Has("expect"):
		s.unwanted = !wanted
		f = s.conclude(ctx)
		s.record.Skipped = f == nil
		return f
	case unexpanded != nil && !s.callsSkippedFlow():
		return unexpanded
	}
	return s.attemptAndRetry(ctx)
}

func (s *stepRun) callsSkippedFlow() bool { return s.step.Subflow != nil && s.step.Subflow.Skip }

func (s *stepRun) attemptAndRetry(ctx context.Context) *failure {
	for attempt := int64(1); ; attempt++ {
		isLast, outer := attempt > s.control.number("retry", 0), s.player.retrying
		if !isLast {
			s.player.retrying++
		}
		f := s.attempt(ctx)
		s.player.retrying = outer
		if f == nil || f.final || ctx.Err() != nil || isLast {
			return f
		}
		// A block is tried again for its checks, and must not lose a fault that a step inside has heard.
		if f.lasting && s.step.Do == "block" {
			return f
		}
		// A step that only looks did not cause what it heard, so its next attempt would not hear it again.
		if !s.step.Looks(s.scope.lookup) && !s.callsSkippedFlow() {
			s.doubts = nil
		} else if f.lasting {
			return f
		}
		s.record.warn(fmt.Sprintf("attempt %d failed: %s", attempt, f.Message))
		s.record.Picture, s.record.Visual, s.record.Attachments = nil, nil, nil
		if f := pause(ctx, millis(s.control.number("retry_wait_ms", defaultRetryWaitMS))); f != nil {
			return f
		}
	}
}

func (s *stepRun) expand() *failure {
	args, err := s.step.Args(s.lookup)
	if err != nil {
		s.control = keys(args).only("on_fail")
		if s.step.Has("secret") || s.step.Do == "type" && saysPassword.MatchString(s.step.Position().Source) {
			// Which part of the line is secret cannot be told.
			f := failureOf(err)
			f.place.Source = ""
			return f
		}
		return failureOf(err)
	}
	all := keys(args)
	s.control, s.target, s.args = all.only(controlKeys...), all.child("target"), all.without(append(controlKeys, "target")...)
	s.record.args = all.without(controlKeys...)
	for name, value := range s.args.only("file", "files", "har") {
		s.record.args[name] = jsonvalue.MapText(value, s.asWritten)
	}
	if s.control.has("as") {
		s.record.args["as"] = s.control["as"]
	}
	if s.step.Steps != nil && s.step.Desc != "" {
		s.record.args["desc"] = s.step.Desc
	}
	if s.step.Do == "eval" && s.args.has("frame") {
		s.target, s.args = s.args.only("frame"), s.args.without("frame")
	}
	s.target, s.args = s.scope.area.narrow(s.target), s.scope.area.narrowKeys(s.args, "to", "until")
	s.hideArgs()
	return nil
}

// asWritten makes a path relative to the flow again, so that reports read the same on every machine.
func (s *stepRun) asWritten(path string) string {
	if s.scope.flow != nil && filepath.IsAbs(path) {
		if relative, err := filepath.Rel(s.scope.flow.Dir, path); err == nil {
			return filepath.ToSlash(relative)
		}
	}
	return path
}

func (s *stepRun) attempt(ctx context.Context) *failure {
	if s.step.Do != "expect" && !s.callsSkippedFlow() {
		if f := pause(ctx, s.scope.options.SlowMo); f != nil {
			return f
		}
		result, f := s.act(ctx)
		if f != nil {
			return f
		}
		if s.control.has("save_as") {
			s.save(s.control.text("save_as"), result)
		}
		if s.scope.flow == nil {
			s.record.value = result
		}
	}
	if f := s.expect(ctx); f != nil {
		return f
	}
	return s.conclude(ctx)
}

// conclude judges a step whose own part has passed.
func (s *stepRun) conclude(ctx context.Context) *failure {
	if f := s.checkFaults(ctx); f != nil {
		return f
	}
	return s.judgeDoubts()
}

// command returns a command that follows the settings of the step and its flow.
func (s *stepRun) command(action string, args keys) wire.Command {
	command := wire.Command{
		Action: action, Args: args,
		WaitMS:  s.control.number("auto_wait_ms", s.scope.autoWaitMS),
		MaxMS:   s.control.number("max_wait_ms", s.scope.maxWaitMS),
		Lenient: !s.scope.strict, Dismiss: s.scope.dismiss,
	}
	if dialog := s.dialog(); dialog != nil {
		command.Dialog = &wire.DialogAnswer{Accept: dialog.flag("accept")}
		if dialog.has("text") {
			command.Dialog.Text = new(dialog.text("text"))
		}
	}
	return command
}

func (s *stepRun) dialog() keys {
	if s.control.has("dialog") {
		return s.control.child("dialog")
	}
	return s.scope.dialog
}

// longMaxMS is how long a navigation, a script or an API call may take.
func (s *stepRun) longMaxMS() int64 {
	return s.control.number("max_wait_ms", max(longWaitMS, s.scope.maxWaitMS))
}

// send runs a command on the step's page and keeps its warnings and doubts.
func (s *stepRun) send(ctx context.Context, command wire.Command, extra time.Duration) (wire.Reply, *failure) {
	reply, f := s.page.do(ctx, command, extra)
	s.hear(reply)
	return reply, f
}

func (s *stepRun) hear(reply wire.Reply) {
	for _, warning := range reply.Warnings {
		s.record.warn(warning)
	}
	for _, d := range reply.Doubts {
		s.hearDoubt(d)
	}
}

// trace leaves a line for the page's console, to ride on the next command.
func (s *stepRun) trace() {
	if s.scope.flow == nil {
		return
	}
	outcome := "OK"
	if s.record.Skipped {
		outcome = "SKIPPED"
	}
	if !s.record.OK {
		outcome = "FAILED"
	}
	what := s.step.Do
	if params := summarise(s.record.args, s.scope.secrets.maskerFor(s.record.shortSecrets)); params != "" {
		what += " " + params
	}
	s.page.trace = append(s.page.trace[max(len(s.page.trace)-maxWaitingLines, 0):], fmt.Sprintf("[flow:%s] %s %s → %s %dms", s.scope.flow.Name, s.step.ID, what, outcome, s.record.MS))
}
