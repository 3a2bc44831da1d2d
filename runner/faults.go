package runner

import (
	"context"
	"fmt"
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
		page, command := s.player.pages[user], wire.Command{Action: "flush"}
		if page == s.page {
			command.Dialog = s.command("flush", nil).Dialog
		}
		reply, f := page.do(ctx, command, 0)
		if f != nil {
			return f
		}
		for _, warning := range reply.Warnings {
			s.record.warn(warning)
		}
	}
	faults := s.takeFaults()
	if len(faults) == 0 {
		return nil
	}
	f := failf("%s", faults[0])
	f.Details = slices.Concat(faults[1:], []string{"fail_on makes this a failure; ignore takes a regex for its text or URL"})
	return f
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

func (r rules) accepts(fault wire.Fault) bool {
	for _, pattern := range r.ignore {
		if pattern.MatchString(fault.Text) || fault.URL != "" && pattern.MatchString(fault.URL) {
			return true
		}
	}
	return !slices.Contains(r.failOn, fault.Kind)
}
