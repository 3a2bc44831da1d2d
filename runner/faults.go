package runner

import (
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/flowctl/flowctl/internal/wire"
)

const maxFaults = 5

// checkFaults fails the step if any of its users' pages has had a fault that fail_on names.
func (s *stepRun) checkFaults(ctx context.Context) *failure {
	if len(s.player.watch.faults) == 0 || s.player.probing {
		return nil
	}
	for _, user := range s.player.users {
		if f := s.hearFaults(ctx, s.player.pages[user]); f != nil {
			return f
		}
	}
	faults := s.takeFaults()
	if len(faults) == 0 {
		return nil
	}
	f := failf("%s", faults[0])
	f.lasting = true
	f.Details = slices.Concat(faults[1:], []string{"fail_on makes this a failure; ignore takes a regex for its text or URL"})
	return f
}

// hearFaults collects a page's faults. No step follows the last one, so that also waits for what is on its way.
func (s *stepRun) hearFaults(ctx context.Context, page *page) *failure {
	if !s.last || len(faultKinds(s.scope.failOn)) == 0 {
		_, f := s.listen(ctx, page, "flush", nil)
		return f
	}
	left, f := s.drain(ctx, page, nil)
	if f == nil && len(left.Requests) > 0 {
		left, f = s.drain(ctx, page, left.Requests)
	}
	if urls := slices.Concat(left.Documents, left.Requests); len(urls) > 0 {
		s.record.warn(fmt.Sprintf("fail_on could not judge %s, which had not arrived when the flow ended; if that is meant, add it to ignore", urls[0]))
	}
	return f
}

// underWay holds the addresses of what a page is still loading.
type underWay struct{ Documents, Requests []string }

// drain waits for the page's documents and these requests, and returns what is left that could still fail the flow.
func (s *stepRun) drain(ctx context.Context, page *page, requests []string) (underWay, *failure) {
	var left underWay
	reply, f := s.listen(ctx, page, "drain", keys{"urls": append([]string{}, requests...)})
	if f != nil {
		return left, f
	}
	_ = json.Unmarshal(reply.Data, &left) // Without data nothing is left.
	left.Documents = slices.DeleteFunc(left.Documents, s.scope.ignores)
	left.Requests = slices.DeleteFunc(left.Requests, func(url string) bool {
		return s.scope.accepts(wire.Fault{Kind: "http_5xx", Text: url}) && s.scope.accepts(wire.Fault{Kind: "request_failed", Text: url})
	})
	return left, nil
}

// listen sends a command that only waits. The step's answer to dialogs holds for its own page alone.
func (s *stepRun) listen(ctx context.Context, page *page, action string, args keys) (wire.Reply, *failure) {
	own := s.command(action, args)
	command := wire.Command{Action: action, Args: own.Args, MaxMS: own.MaxMS}
	if page == s.page {
		command.Dialog = own.Dialog
	}
	reply, f := page.do(ctx, command, 0)
	s.hear(reply)
	return reply, f
}

// takeFaults describes the faults since it was last called that the flow does not accept.
func (s *stepRun) takeFaults() []string {
	var lines []string
	for _, user := range s.player.users {
		page := s.player.pages[user]
		for _, fault := range page.faults {
			if s.scope.accepts(fault) {
				continue
			}
			line := fault.Kind + ": " + fault.Text
			if !strings.Contains(fault.Text, fault.URL) {
				line += " (" + fault.URL + ")"
			}
			lines = append(lines, line)
		}
		page.faults = nil
	}
	if lines = slices.Compact(lines); len(lines) > maxFaults {
		lines = append(lines[:maxFaults], fmt.Sprintf("and %d more", len(lines)-maxFaults))
	}
	return lines
}

// faultKinds returns the entries of fail_on that the page has to watch for.
func faultKinds(failOn []string) []string {
	return slices.DeleteFunc(slices.Clone(failOn), func(kind string) bool { return kind == failOnDoubt })
}

func (r rules) accepts(fault wire.Fault) bool {
	if fault.Kind == wire.FaultOverflow {
		return len(faultKinds(r.failOn)) == 0
	}
	return !slices.Contains(r.failOn, fault.Kind) || slices.ContainsFunc(r.ignore, func(pattern *regexp.Regexp) bool {
		return pattern.MatchString(fault.Text) || fault.URL != "" && pattern.MatchString(fault.URL)
	})
}
