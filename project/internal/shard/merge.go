package shard

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/flowctl/flowctl/runner"
)

const maxListedShards = 20

// Part is a result, and the name of the file that it came from.
type Part struct {
	Name string
	*runner.Result
}

// Merge returns the result that one run of all the shards' tests would have had, or refuses unless
// the parts are each of them once. Parts that are not shards follow one another in the order given.
func Merge(parts []Part) (*runner.Result, error) {
	parts = slices.Clone(parts)
	flows := concatenate
	if slices.ContainsFunc(parts, func(p Part) bool { return p.Shard != nil }) {
		if err := checkComplete(parts); err != nil {
			return nil, err
		}
		slices.SortFunc(parts, func(a, b Part) int { return a.Shard.Index - b.Shard.Index })
		flows = interleave
	}
	merged := &runner.Result{Format: runner.ResultFormat, OK: true, Started: parts[0].Started, Flows: []runner.FlowResult{}}
	for _, p := range parts {
		merged.OK, merged.MS = merged.OK && p.OK, max(merged.MS, p.MS)
		merged.Browser, merged.Seed = cmp.Or(merged.Browser, p.Browser), cmp.Or(merged.Seed, p.Seed)
		if p.Started.Before(merged.Started) {
			merged.Started = p.Started
		}
		for _, text := range p.Errors {
			if !slices.Contains(merged.Errors, text) {
				merged.Errors = append(merged.Errors, text)
			}
		}
	}
	if err := flows(merged, parts); err != nil {
		return nil, err
	}
	merged.OK = merged.OK && len(merged.Errors) == 0 && !slices.ContainsFunc(merged.Flows, func(flow runner.FlowResult) bool { return !flow.OK })
	return merged, nil
}

func checkComplete(parts []Part) error {
	names := map[int]string{}
	var planned Part
	for _, p := range parts {
		if p.Shard == nil {
			return fmt.Errorf("%s is not the result of a shard, but others are", p.Name)
		}
		if _, err := checked(p.Shard.Index, p.Shard.Total); err != nil {
			return fmt.Errorf("%s: %w", p.Name, err)
		}
		if first := parts[0]; p.Shard.Total != first.Shard.Total {
			return fmt.Errorf("%s is one of %d shards, but %s is one of %d", p.Name, p.Shard.Total, first.Name, first.Shard.Total)
		}
		if other, taken := names[p.Shard.Index]; taken {
			return fmt.Errorf("shard %d/%d is given twice: %s and %s", p.Shard.Index, p.Shard.Total, other, p.Name)
		}
		names[p.Shard.Index] = p.Name
		// A shard that failed before it had a plan has only its errors to add.
		if p.Shard.Plan == "" {
			continue
		}
		if planned.Result == nil {
			planned = p
		} else if p.Shard.Plan != planned.Shard.Plan {
			return fmt.Errorf("%s and %s did not split the same tests in the same way; give every shard the same flows, filters and --timings", planned.Name, p.Name)
		}
	}
	total := parts[0].Shard.Total
	var missing []string
	for index := 1; index <= total; index++ {
		if _, given := names[index]; !given {
			missing = append(missing, strconv.Itoa(index)+"/"+strconv.Itoa(total))
		}
	}
	if len(missing) > maxListedShards {
		missing = append(missing[:maxListedShards], "...")
	}
	if len(missing) > 0 {
		return errors.New("missing shards: " + strings.Join(missing, ", "))
	}
	return nil
}

// seeded returns a part's flow so that it still tells its seed among those of other parts.
func (p Part) seeded(i int, merged *runner.Result) runner.FlowResult {
	flow := p.Flows[i]
	if flow.Seed == 0 && p.Seed != merged.Seed {
		flow.Seed = p.Seed
	}
	return flow
}

func concatenate(merged *runner.Result, parts []Part) error {
	runs := map[string]int{}
	for n, p := range parts {
		for i, flow := range p.Flows {
			if earlier, seen := runs[flow.Run]; seen && earlier != n && flow.Run != "" {
				return fmt.Errorf("%s and %s hold results of the same run", parts[earlier].Name, p.Name)
			}
			runs[flow.Run] = n
			merged.Flows = append(merged.Flows, p.seeded(i, merged))
		}
	}
	return nil
}

func interleave(merged *runner.Result, parts []Part) error {
	pieces := map[int][]runner.FlowResult{}
	planned := 0
	for _, p := range parts {
		if len(p.Shard.Positions) != len(p.Flows) {
			return fmt.Errorf("%s holds %d flows, but its shard lists %d", p.Name, len(p.Flows), len(p.Shard.Positions))
		}
		planned = max(planned, p.Shard.Tests)
		for i, position := range p.Shard.Positions {
			pieces[position] = append(pieces[position], p.seeded(i, merged))
		}
	}
	merged.Browser = browsersOf(parts)
	tests := 0
	for _, position := range slices.Sorted(maps.Keys(pieces)) {
		flow := join(pieces[position])
		tests += max(len(flow.Rows), 1)
		merged.Flows = append(merged.Flows, flow)
	}
	if merged.OK && tests < planned {
		return fmt.Errorf("the shards hold %d of the %d tests that they split", tests, planned)
	}
	return nil
}

// browsersOf names each browser once. A shard has only those of the projects whose tests it got.
func browsersOf(parts []Part) string {
	var versions []string
	for _, p := range parts {
		for version := range strings.SplitSeq(p.Browser, ", ") {
			if version != "" && !slices.Contains(versions, version) {
				versions = append(versions, version)
			}
		}
	}
	return strings.Join(versions, ", ")
}

// severities rank statuses as a flow's status does those of its rows.
var severities = []runner.Status{runner.Passed, runner.Skipped, runner.Flaky, runner.Interrupted, runner.Failed}

func bySeverity(a, b runner.FlowResult) int {
	return slices.Index(severities, a.Status) - slices.Index(severities, b.Status)
}

// join puts together a flow whose rows ran in several shards. Of a flow that ran whole in each, as
// setup and teardown flows do, it returns the worst.
func join(pieces []runner.FlowResult) runner.FlowResult {
	flow := slices.MaxFunc(pieces, bySeverity)
	var rows []runner.RowResult
	for _, piece := range pieces {
		rows = append(rows, piece.Rows...)
	}
	slices.SortFunc(rows, func(a, b runner.RowResult) int { return a.Row - b.Row })
	for i := 1; i < len(rows); i++ {
		if rows[i].Row == rows[i-1].Row {
			return flow
		}
	}
	if len(rows) == 0 {
		return flow
	}
	flow.Rows, flow.Steps = rows, []runner.StepResult{}
	flow.MS, flow.Total, flow.Passed, flow.Failed = 0, 0, 0, 0
	for _, piece := range pieces {
		flow.Steps = append(flow.Steps, piece.Steps...)
		flow.MS, flow.Total = flow.MS+piece.MS, flow.Total+piece.Total
		flow.Passed, flow.Failed = flow.Passed+piece.Passed, flow.Failed+piece.Failed
	}
	slices.SortStableFunc(flow.Steps, func(a, b runner.StepResult) int { return a.Row - b.Row })
	return flow
}
