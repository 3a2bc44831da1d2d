package runner

import (
	"context"
	"os"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/flowctl/flowctl/internal/jsonvalue"
	"github.com/flowctl/flowctl/internal/wire"
	"github.com/flowctl/flowctl/internal/yamldoc/shape"
)

// keyMS is the allowance for one key, on top of delay_ms.
const keyMS = 50

// What a bare scroll and a bare wait do, as in Browser MCP.
const (
	defaultScrollDY = 600
	defaultPauseMS  = 1000
)

// act performs the step's action and returns its result for save_as. Only those with a part in the runner are named.
func (s *stepRun) act(ctx context.Context) (any, *failure) {
	handlers := map[string]func(context.Context) (any, *failure){
		"block": s.block, "compute": s.compute, "defer": s.postpone,
		"clock": s.clock, "emulate": s.emulate, "eval": s.eval, "flow": s.subflow, "http": s.http, "init_script": s.initScript, "log": s.log,
		"route": s.route, "screenshot": s.screenshot, "scroll": s.scroll, "snapshot": s.snapshot, "storage": s.storage, "type": s.typeText, "upload": s.upload, "wait": s.wait,
	}
	if handler := handlers[s.step.Do]; handler != nil {
		return handler(ctx)
	} else if wire.Navigates.Has(s.step.Do) {
		return s.navigate(ctx)
	}
	return s.perform(ctx, s.action(s.args))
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
		if err := jsonvalue.Unmarshal(reply.Data, &result); err != nil {
			return nil, failf("the result of %s is unreadable: %v", s.step.Do, err)
		}
	}
	return result, nil
}

func (s *stepRun) navigate(ctx context.Context) (any, *failure) {
	command := s.action(s.args.without())
	command.MaxMS = s.longMaxMS()
	url := s.args.forNav().URL
	if !url.given {
		return s.perform(ctx, command)
	}
	address, err := resolveURL(s.scope.baseURL, url.value)
	if err != nil {
		return nil, failureOf(err).at(url.name)
	}
	command.Args[url.name] = address
	result, f := s.perform(ctx, command)
	return result, f.at(url.name)
}

func (s *stepRun) typeText(ctx context.Context) (any, *failure) {
	args := s.args.forType()
	text := args.Text.value
	var typing time.Duration
	if args.Keys.value || args.DelayMS.given {
		typing = millis(int64(utf8.RuneCountInString(text)) * (int64(args.DelayMS.value) + keyMS))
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
	if args := s.args.forScroll(); args.Until.given {
		command.WaitMS = s.control.number("auto_wait_ms", max(longWaitMS, s.scope.autoWaitMS))
	} else if s.target == nil && !args.DX.given && !args.DY.given {
		command.Args = keys{args.DY.name: defaultScrollDY}
	}
	return s.perform(ctx, command)
}

// storage writes the JSON here, since JavaScript would round a long number.
func (s *stepRun) storage(ctx context.Context) (any, *failure) {
	args := s.args.without()
	if stored := s.args.forStorage().Value; stored.value != nil {
		args[stored.name] = jsonvalue.Text(stored.value)
	}
	return s.perform(ctx, s.action(args))
}

func (s *stepRun) eval(ctx context.Context) (any, *failure) {
	args := s.args.forEval()
	command := s.action(s.args)
	if frames := s.scope.area.frames(); s.target == nil && frames != nil {
		command.Target = keys{"frame": frames}
	}
	command.MaxMS, command.Vars = s.longMaxMS(), s.scope.vars
	result, f := s.perform(ctx, command)
	// With a locator, the reply says when the code is to blame.
	if f != nil && f.Key != args.Code.name && len(s.target.without("frame")) > 0 {
		return nil, f
	}
	return result, f.at(args.Code.name)
}

func (s *stepRun) initScript(ctx context.Context) (any, *failure) {
	args := s.args.forInitScript()
	code := args.Code.value
	if args.File.given {
		source, err := os.ReadFile(args.File.value)
		if err != nil {
			return nil, failureOf(err).at(args.File.name)
		}
		code = strings.TrimPrefix(string(source), "\uFEFF")
	}
	return s.perform(ctx, s.action(keys{args.Code.name: code}))
}

func (s *stepRun) wait(ctx context.Context) (any, *failure) {
	if s.dialog() != nil {
		// The page has to hear of the answer before the dialog opens.
		if _, f := s.send(ctx, s.command("flush", nil), 0); f != nil {
			return nil, f
		}
	}
	return nil, pause(ctx, millis(int64(s.args.forWait().MS.or(defaultPauseMS))))
}

func (s *stepRun) screenshot(ctx context.Context) (any, *failure) {
	tag := s.args.forScreenshot().Tag
	png, f := s.capture(ctx, s.action(s.args.without(tag.name)))
	if f != nil {
		return nil, f.at("target")
	}
	s.keepPicture(tag.value, png)
	return s.record.Picture.path, nil
}

func (s *stepRun) clock(ctx context.Context) (any, *failure) {
	set := s.args.forClock().Set
	args := s.args.without(set.name)
	if set.given {
		moment, ok := shape.ParseTime(set.value)
		if !ok {
			return nil, failf("%s is not an ISO time such as 2030-01-31T09:00:00Z", jsonvalue.Literal(set.value)).at(set.name)
		}
		args["set_ms"] = moment.UnixMilli()
	}
	return s.perform(ctx, s.action(args))
}

func (s *stepRun) emulate(ctx context.Context) (any, *failure) {
	args, f := s.page.emulate(s.args)
	if f != nil {
		return nil, f.at(s.args.forEmulate().Device.name)
	}
	return s.perform(ctx, s.action(args))
}

func (s *stepRun) log(ctx context.Context) (any, *failure) {
	given := s.args.forLog()
	args, text := s.args.only(given.Level.name), given.Text.value
	if prefix := given.Prefix.value; prefix != "" {
		text = prefix + " " + text
	}
	args[given.Text.name] = s.scope.secrets.maskerFor(s.record.shortSecrets)(text)
	return s.perform(ctx, s.action(args))
}
