package runner

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/flowctl/flowctl/internal/jsonvalue"
	"github.com/flowctl/flowctl/internal/wire"
)

// replyGrace is the last net under a command. The extension answers on time, even for a frozen page.
const replyGrace = 45 * time.Second

// page is one user's session, and what the runner remembers of it between commands.
type page struct {
	session wire.Session
	url     string
	// trace waits for the next command to carry it.
	trace []string
	// faults holds those not yet blamed on a step.
	faults []wire.Fault
	// emulation holds the settings so far, for http steps.
	emulation keys
	// window is the number of the event window.
	window int
	// lost is set once a command has got no reply.
	lost *failure
}

func newPage(session wire.Session) *page {
	return &page{session: session, url: "about:blank", emulation: keys{}}
}

// do runs a command, allowing it extra time beyond its own waits. A reply comes back even with a failure.
func (p *page) do(ctx context.Context, command wire.Command, extra time.Duration) (wire.Reply, *failure) {
	if ctx.Err() != nil {
		return wire.Reply{}, ended(ctx)
	}
	if p.lost != nil {
		return wire.Reply{}, new(*p.lost)
	}
	command.Trace, p.trace = p.trace, nil
	limit := millis(command.WaitMS+command.MaxMS) + extra + replyGrace
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	reply, err := p.session.Do(limited, command)
	switch {
	case err == nil:
		return reply, p.absorb(command.Action, reply)
	case ctx.Err() != nil:
		return wire.Reply{}, ended(ctx)
	case limited.Err() != nil:
		p.lost = failf("the browser did not answer within %v", limit)
	default:
		p.lost = failf("no answer from the browser: %s", explain(err))
	}
	p.lost.final = true
	return wire.Reply{}, new(*p.lost)
}

func (p *page) absorb(action string, reply wire.Reply) *failure {
	if reply.URL != "" {
		p.url = reply.URL
	}
	p.faults, p.window = append(p.faults, reply.Faults...), cmp.Or(reply.Window, p.window)
	if reply.Failure == nil {
		return nil
	}
	f := &failure{Failure: *reply.Failure}
	// Reports take the first line for the headline.
	f.Message = cmp.Or(strings.TrimSpace(f.Message), "the browser refused the "+action+" command and gave no reason")
	return f
}

// emulate returns the arguments of the command for an emulate step or key, and remembers them.
func (p *page) emulate(settings keys) (keys, *failure) {
	args := keys{}
	if settings.has("device") {
		device, ok := devices[settings.text("device")]
		if !ok {
			return nil, failf("unknown device %s", jsonvalue.Literal(settings["device"]))
		}
		args = device.settings()
	}
	maps.Copy(args, settings.without("device"))
	headers := jsonvalue.Merged(p.emulation.child("headers"), args.child("headers"))
	maps.Copy(p.emulation, args)
	p.emulation["headers"] = map[string]any(headers)
	return args, nil
}

// newDownloads returns those of the event window, and a channel that closes on the next change.
func (p *page) newDownloads() ([]wire.Download, <-chan struct{}) {
	downloads, changed := p.session.Downloads()
	return slices.DeleteFunc(slices.Clone(downloads), func(d wire.Download) bool { return d.Window != p.window }), changed
}
