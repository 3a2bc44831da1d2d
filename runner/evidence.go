package runner

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/flowctl/flowctl/internal/wire"
)

const (
	evidenceLimit = 5 * time.Second
	maxFaults     = 5
)

// Evidence is what the page looked like when a step failed. Every part is bounded in size.
type Evidence struct {
	// Log is what the wait saw, in order, with repeats folded.
	Log []string `json:"log,omitempty"`
	// Dialogs describes the open dialogs.
	Dialogs []string `json:"dialogs,omitempty"`
	// DOM is an outline of the page around the target.
	DOM string `json:"dom,omitempty"`
	// Console holds the latest errors, and Requests the latest requests that failed.
	Console    []string   `json:"console,omitempty"`
	Requests   []string   `json:"requests,omitempty"`
	NearMisses []NearMiss `json:"near_misses,omitempty"`
	// Notes names earlier steps that seem to have had no effect.
	Notes []string `json:"notes,omitempty"`
}

// NearMiss is an element that a failed locator may have meant.
type NearMiss struct {
	Element string `json:"element"`
	// Locator finds just this element, as YAML.
	Locator string `json:"locator"`
}

func (e *Evidence) masked(func(string) string) *Evidence { return e }

// gatherEvidence adds a picture of the page, and its faults, to a failed step.
func (s *stepRun) gatherEvidence(ctx context.Context, f *failure) {
	if f.interrupted || f.inner != nil {
		return
	}
	// The flow's own time may be what ran out.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), evidenceLimit)
	defer cancel()
	reply, _ := s.page.do(ctx, wire.Command{Action: "evidence"}, 0)
	var evidence struct{ PNG []byte }
	if json.Unmarshal(reply.Data, &evidence) == nil && len(evidence.PNG) > 0 {
		s.keepPicture("failed", evidence.PNG)
	}
	s.record.URL = s.page.url
	f.Details = append(f.Details, s.takeFaults()...)
}

// keepPicture makes a PNG the step's picture and its first attachment.
func (s *stepRun) keepPicture(label string, png []byte) {
	picture, err := s.scope.artifacts.savePicture(s.fileStem(label), png)
	if err != nil {
		s.record.warn("the screenshot was not saved: " + err.Error())
	}
	s.record.Picture = picture
	if picture.path != "" {
		s.record.Attachments = slices.Insert(s.record.Attachments, 0, picture.path)
	}
}

// fileStem names a file of this step.
func (s *stepRun) fileStem(label string) string {
	mask := s.scope.secrets.maskerFor(s.record.shortSecrets)
	return strings.Join([]string{s.player.name, s.step.ID, mask(label)}, "-")
}

// checkFaults fails the step if any of its users' pages has had a fault that fail_on names.
func (s *stepRun) checkFaults(ctx context.Context) *failure {
	if len(s.player.watch.faults) == 0 {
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
