package runner

import (
	"context"
	"os"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/flowctl/flowctl/internal/wire"
)

// keyMS is the allowance for one key, on top of delay_ms.
const keyMS = 50

// What a bare scroll and a bare wait do, as in Browser MCP.
const (
	defaultScrollDY = 600
	defaultPauseMS  = 1000
)

// handler performs a step's action and returns its result for save_as.
type handler func(*stepRun, context.Context) (any, *failure)

// handlerOf is the table of actions. Those not listed go to the page as they are.
func handlerOf(action string) handler {
	switch action {
	case "nav", "back", "forward", "reload", "tab_open":
		return (*stepRun).navigate
	case "type":
		return (*stepRun).typeText
	case "scroll":
		return (*stepRun).scroll
	case "storage":
		return (*stepRun).storage
	case "upload":
		return (*stepRun).upload
	case "eval":
		return (*stepRun).eval
	case "init_script":
		return (*stepRun).initScript
	case "wait":
		return (*stepRun).wait
	case "screenshot":
		return (*stepRun).screenshot
	case "route":
		return (*stepRun).route
	case "http":
		return (*stepRun).http
	case "clock":
		return (*stepRun).clock
	case "emulate":
		return (*stepRun).emulate
	case "flow":
		return (*stepRun).subflow
	case "log":
		return (*stepRun).log
	}
	return (*stepRun).forward
}

// action returns the command for the step's action, with the given arguments.
func (s *stepRun) action(args keys) wire.Command {
	command := s.command(s.step.Do, args)
	command.Target, command.Begins = s.target, !s.step.Looks(s.scope.lookup)
	command.TextFallback = s.scope.textFallback && s.step.DirectTarget &&
		len(s.target) == 2 && s.target.has("selector") && s.target.has("text")
	return command
}

func (s *stepRun) perform(ctx context.Context, command wire.Command) (any, *failure) {
	return s.resultOf(s.send(ctx, command, 0))
}

func (s *stepRun) resultOf(reply wire.Reply, f *failure) (any, *failure) {
	if f != nil {
		if s.target != nil {
			f.at("target")
		}
		return nil, f
	}
	var result any
	if len(reply.Data) > 0 {
		if err := decodeJSON(reply.Data, &result); err != nil {
			return nil, failf("the result of %s is unreadable: %v", s.step.Do, err)
		}
	}
	return result, nil
}

func (s *stepRun) forward(ctx context.Context) (any, *failure) {
	return s.perform(ctx, s.action(s.args))
}

func (s *stepRun) navigate(ctx context.Context) (any, *failure) {
	command := s.action(s.args.without())
	command.MaxMS = s.longMaxMS()
	if !s.args.has("url") {
		return s.perform(ctx, command)
	}
	address, err := resolveURL(s.scope.baseURL, s.args.text("url"))
	if err != nil {
		return nil, failureOf(err).at("url")
	}
	command.Args["url"] = address
	result, f := s.perform(ctx, command)
	return result, f.at("url")
}

func (s *stepRun) typeText(ctx context.Context) (any, *failure) {
	text := s.args.text("text")
	var typing time.Duration
	if s.args.flag("keys") || s.args.has("delay_ms") {
		typing = millis(int64(utf8.RuneCountInString(text)) * (s.args.number("delay_ms", 0) + keyMS))
	}
	command := s.action(s.args)
	command.Secret = s.scope.secrets.maskerFor(s.record.shortSecrets)(text) != text
	reply, f := s.send(ctx, command, typing)
	s.typed = f == nil
	if reply.Password {
		s.hide(text)
	}
	return s.resultOf(reply, f)
}

func (s *stepRun) scroll(ctx context.Context) (any, *failure) {
	command := s.action(s.args)
	if s.args.has("until") {
		command.WaitMS = s.control.number("auto_wait_ms", max(longWaitMS, s.scope.autoWaitMS))
	} else if s.target == nil && !s.args.has("dx") && !s.args.has("dy") {
		command.Args = keys{"dy": defaultScrollDY}
	}
	return s.perform(ctx, command)
}

// storage writes the JSON here, since JavaScript would round a long number.
func (s *stepRun) storage(ctx context.Context) (any, *failure) {
	args := s.args.without()
	if args["value"] != nil {
		args["value"] = args.text("value")
	}
	return s.perform(ctx, s.action(args))
}

func (s *stepRun) eval(ctx context.Context) (any, *failure) {
	command := s.action(s.args.without("frame"))
	if s.args.has("frame") {
		command.Target = s.args.only("frame")
	}
	command.MaxMS, command.Vars = s.longMaxMS(), s.scope.vars
	result, f := s.perform(ctx, command)
	return result, f.at("code")
}

func (s *stepRun) initScript(ctx context.Context) (any, *failure) {
	code := s.args.text("code")
	if s.args.has("file") {
		source, err := os.ReadFile(s.args.text("file"))
		if err != nil {
			return nil, failureOf(err).at("file")
		}
		code = strings.TrimPrefix(string(source), "\uFEFF")
	}
	return s.perform(ctx, s.action(keys{"code": code}))
}

func (s *stepRun) wait(ctx context.Context) (any, *failure) {
	if s.dialog() != nil {
		// The page has to hear of the answer before the dialog opens.
		if _, f := s.send(ctx, s.command("flush", nil), 0); f != nil {
			return nil, f
		}
	}
	return nil, pause(ctx, millis(s.args.number("ms", defaultPauseMS)))
}

func (s *stepRun) screenshot(ctx context.Context) (any, *failure) {
	png, f := s.capture(ctx, s.action(s.args.without("tag")))
	if f != nil {
		return nil, f.at("target")
	}
	s.keepPicture(s.args.text("tag"), png)
	return s.record.Picture.path, nil
}

var clockLayouts = []string{
	time.RFC3339, "2006-01-02T15:04:05Z0700", "2006-01-02T15:04Z07:00", "2006-01-02T15:04:05", "2006-01-02T15:04", time.DateOnly,
}

func (s *stepRun) clock(ctx context.Context) (any, *failure) {
	args := s.args.without("set")
	if !s.args.has("set") {
		return s.perform(ctx, s.action(args))
	}
	for _, layout := range clockLayouts {
		if moment, err := time.Parse(layout, strings.Replace(s.args.text("set"), " ", "T", 1)); err == nil {
			args["set_ms"] = moment.UnixMilli()
			return s.perform(ctx, s.action(args))
		}
	}
	return nil, failf("%s is not an ISO time such as 2030-01-31T09:00:00Z", jsonOf(s.args["set"])).at("set")
}

func (s *stepRun) emulate(ctx context.Context) (any, *failure) {
	args, f := s.page.emulate(s.args)
	if f != nil {
		return nil, f.at("device")
	}
	return s.perform(ctx, s.action(args))
}

func (s *stepRun) log(ctx context.Context) (any, *failure) {
	args := s.args.only("level")
	text := s.args.text("text")
	if prefix := s.args.text("prefix"); prefix != "" {
		text = prefix + " " + text
	}
	args["text"] = s.scope.secrets.maskerFor(s.record.shortSecrets)(text)
	return s.perform(ctx, s.action(args))
}
