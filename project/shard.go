package project

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"

	"github.com/flowctl/flowctl/internal/fileio"
	"github.com/flowctl/flowctl/internal/results"
	"github.com/flowctl/flowctl/project/internal/shard"
	"github.com/flowctl/flowctl/reporters"
	"github.com/flowctl/flowctl/runner"
)

func (p *Project) readShard() error {
	if p.Shard == "" {
		if p.isExplicit("Shard") {
			return errors.New("--shard is empty; is a shell variable unset?")
		}
		return nil
	}
	part, err := shard.Parse(p.Shard, os.Getenv)
	if errors.Is(err, shard.ErrNoScheduler) && p.overrides.Shard == "" {
		return nil // The config serves a laptop too.
	}
	if err != nil {
		return fmt.Errorf("--shard %s: %w", p.Shard, err)
	}
	p.Part = &part
	if part.Total > 1 && (p.LastFailed || p.Watch) {
		return errors.New("--shard cannot go with --last-failed or --watch, which would leave tests out of the merged result")
	}
	return nil
}

// keepShard leaves a plan with the tests of the project's shard.
func (p *Plan) keepShard() error {
	times, err := p.project.timings()
	if err != nil {
		return err
	}
	var weighed []shard.Test
	mean := p.meanTime(times)
	for t, flow := range p.tests() {
		var test shard.Test
		if t.Repeat = 0; !flow.Skip {
			test.Cost = cmp.Or(times[t], mean)
			for _, flow := range flow.WithSubflows() {
				test.Locks = append(test.Locks, flow.Locks...)
			}
		}
		weighed = append(weighed, test)
	}
	p.Shard, p.positions = new(*p.project.Part), map[runner.Test][]int{}
	for i, entry := range p.Entries() {
		p.positions[entry.Name] = append(p.positions[entry.Name], i)
	}
	digest, indexes := sha256.New(), shard.Split(weighed, p.Shard.Total)
	p.Keep(func(t runner.Test) bool {
		index := indexes[p.Shard.Tests]
		p.Shard.Tests++
		_, _ = fmt.Fprintf(digest, "%q %q %q %d %d %d\n", t.Project, t.File, t.Flow, t.Row, t.Repeat, index)
		return index == p.Shard.Index
	})
	p.Shard.Plan = fmt.Sprintf("%x", digest.Sum(nil)[:8])
	return nil
}

// timings returns each test's time in the timings file, whichever repeat it is.
func (p *Project) timings() (map[runner.Test]int64, error) {
	if p.Timings == "" {
		return nil, nil
	}
	pictures, err := os.MkdirTemp("", "flowctl-timings-")
	if err != nil {
		return nil, environment(err)
	}
	defer func() { _ = os.RemoveAll(pictures) }()
	earlier, err := ReadResult(fileio.Nearby(p.Timings), pictures)
	if err != nil {
		return nil, fmt.Errorf("--timings: %w", err)
	}
	times := map[runner.Test]int64{}
	for _, t := range results.Flatten(earlier.Flows...) {
		if t.Status != runner.Skipped && t.Status != runner.Interrupted {
			times[t.Name()] = max(t.MS, 1)
		}
	}
	return times, nil
}

// meanTime is what a test costs if the timings do not have it.
func (p *Plan) meanTime(times map[runner.Test]int64) int64 {
	var sum, known int64
	for t := range p.tests() {
		if t.Repeat = 0; times[t] > 0 {
			sum, known = sum+times[t], known+1
		}
	}
	if known == 0 {
		return 1000
	}
	return sum / known
}

// describeShard returns what a merge needs to know of the shard's flows.
func (p *Plan) describeShard(flows []runner.FlowResult) *runner.Shard {
	described := *p.Shard
	// A file can be both a setup and a teardown flow.
	seen := map[runner.Test]int{}
	for _, flow := range flows {
		name := results.EntryName(flow)
		described.Positions = append(described.Positions, p.positions[name][seen[name]])
		seen[name]++
	}
	return &described
}

// Merge joins the JSON results of a run's shards, and refuses unless the files hold each of them once.
// Results that are not of shards follow one another. It needs at least one file; pictures is as for ReadResult.
func Merge(files []string, pictures string) (*runner.Result, error) {
	var parts []shard.Part
	var errs []error
	for _, file := range files {
		result, err := ReadResult(file, pictures)
		parts, errs = append(parts, shard.Part{Name: file, Result: result}), append(errs, err)
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	return shard.Merge(parts)
}

// ReadResult reads a JSON result. It keeps the pictures out of memory, in a folder that must outlast the result.
func ReadResult(path, pictures string) (*runner.Result, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, fileio.SystemCause(err))
	}
	defer file.Close()
	result, err := reporters.ReadJSON(file, pictures)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if result.Format != runner.ResultFormat {
		return nil, fmt.Errorf("%s is not a result of `flowctl run --json` in format %d", path, runner.ResultFormat)
	}
	return result, nil
}
