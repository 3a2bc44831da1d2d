package bridge

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/flowctl/flowctl/internal/wire"
)

const maxListedDownloads = 5

// Effects is what a page did. Appeared and Went are about the command itself, and the rest is all since the last reply.
type Effects struct {
	Errors         []string `json:"errors,omitempty"`
	FailedRequests []string `json:"failed_requests,omitempty"`
	Dialogs        []string `json:"dialogs,omitempty"`
	Downloads      []string `json:"downloads,omitempty"`
	NewTabs        []string `json:"new_tabs,omitempty"`
	Appeared       []string `json:"appeared,omitempty"`
	Went           []string `json:"went,omitempty"`
}

func (e *Effects) lists() [][]string {
	return [][]string{e.Errors, e.FailedRequests, e.Dialogs, e.Downloads, e.NewTabs, e.Appeared, e.Went}
}

// markEffects may fail as it likes: so will the command, or else an older extension has no effects to tell.
func (p *pageState) markEffects(ctx context.Context) {
	_, _ = p.session.Do(ctx, wire.Command{Action: "effects_mark"})
}

func (s *Service) addEffects(ctx context.Context, state *pageState, outcome *Outcome) {
	reply, err := state.session.Do(ctx, wire.Command{Action: "effects"})
	var effects Effects
	if err != nil || json.Unmarshal(reply.Data, &effects) != nil {
		return
	}
	mask := func(text string) string { return s.masker.Mask(state.redact(state.tab.Redact(text))) }
	downloads, _ := state.session.Downloads()
	for _, download := range downloads[min(state.downloads, len(downloads)):] {
		if len(effects.Downloads) < maxListedDownloads {
			effects.Downloads = append(effects.Downloads, download.Name)
		}
	}
	state.downloads = len(downloads)
	maps := s.newSourceMaps(ctx, state)
	for i, line := range effects.Errors {
		effects.Errors[i] = maps.follow(line)
	}
	for _, list := range effects.lists() {
		for i, line := range list {
			list[i] = mask(line)
		}
	}
	for _, warning := range reply.Warnings {
		outcome.Warnings = append(outcome.Warnings, mask(warning))
	}
	if len(slices.Concat(effects.lists()...)) > 0 {
		outcome.Effects = &effects
	}
	if outcome.OK && reply.URL != "" {
		outcome.URL = mask(reply.URL)
	}
}
