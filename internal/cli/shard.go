package cli

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"

	"github.com/flowctl/flowctl/internal/shard"
	"github.com/flowctl/flowctl/runner"
)

// split is one shard's view of the whole suite.
type split struct {
	runner.Shard
	// positions holds the index of each entry in the result of an unsharded run.
	positions map[runner.Test][]int
}

func (s *settings) readShard() error {
	if s.Shard == "" {
		if s.flags.set.Changed("shard") {
			return errors.New("--shard is empty; is a shell variable unset?")
		}
		return nil
	}
	part, err := shard.Parse(s.Shard, os.Getenv)
	if errors.Is(err, shard.ErrNoScheduler) && !s.flags.set.Changed("shard") {
		return nil // The config serves a laptop too.
	}
	if err != nil {
		return fmt.Errorf("--shard %s: %w", s.Shard, err)
	}
	s.shard = &part
	if part.Total > 1 && (s.LastFailed || s.Watch) {
		return errors.New("--shard cannot go with --last-failed or --watch, which would leave tests out of the merged result")
	}
	return nil
}

// keepShard leaves a plan with the tests of the settings' shard.
func (s *settings) keepShard(p *plan) error {
	costs, err := s.costs(p.tests)
	if err != nil {
		return err
	}
	weighed := make([]shard.Test, len(p.tests))
	for i, t := range p.tests {
		if t.flow.Skip {
			continue
		}
		weighed[i].Cost = costs[i]
		for _, flow := range t.flow.WithSubflows() {
			weighed[i].Locks = append(weighed[i].Locks, flow.Locks...)
		}
	}
	p.split = &split{Shard: *s.shard, positions: map[runner.Test][]int{}}
	for i, entry := range p.entries() {
		p.split.positions[entry[0].whole()] = append(p.split.positions[entry[0].whole()], i)
	}
	digest := sha256.New()
	var kept []test
	for i, index := range shard.Split(weighed, s.shard.Total) {
		t := p.tests[i]
		_, _ = fmt.Fprintf(digest, "%q %q %q %d %d %d\n", t.Project, t.File, t.Flow, t.Row, t.Repeat, index)
		if index == s.shard.Index {
			kept = append(kept, t)
		}
	}
	p.split.Plan, p.split.Tests, p.tests = fmt.Sprintf("%x", digest.Sum(nil)[:8]), len(p.tests), kept
	return nil
}

// costs returns each test's time in the timings file. One that it does not have gets the mean of the others.
func (s *settings) costs(tests []test) ([]int64, error) {
	times := map[runner.Test]int64{}
	if s.Timings != "" {
		pictures, err := os.MkdirTemp("", "flowctl-timings-")
		if err != nil {
			return nil, environment(err)
		}
		defer func() { _ = os.RemoveAll(pictures) }()
		earlier, err := readResult(nearby(s.Timings), pictures)
		if err != nil {
			return nil, fmt.Errorf("--timings: %w", err)
		}
		for _, o := range outcomesOf(earlier.Flows) {
			if o.status != runner.Skipped && o.status != runner.Interrupted {
				times[once(o.Test)] = max(o.ms, 1)
			}
		}
	}
	costs := make([]int64, len(tests))
	var sum, known int64
	for i, t := range tests {
		if costs[i] = times[once(t.Test)]; costs[i] > 0 {
			sum, known = sum+costs[i], known+1
		}
	}
	mean := int64(1000)
	if known > 0 {
		mean = sum / known
	}
	for i := range costs {
		if costs[i] == 0 {
			costs[i] = mean
		}
	}
	return costs, nil
}

// describe returns what a merge needs to know of the shard's flows.
func (s *split) describe(flows []runner.FlowResult) *runner.Shard {
	described := s.Shard
	// A file can be both a setup and a teardown flow.
	seen := map[runner.Test]int{}
	for _, flow := range flows {
		name := nameOf(flow)
		described.Positions = append(described.Positions, s.positions[name][seen[name]])
		seen[name]++
	}
	return &described
}
