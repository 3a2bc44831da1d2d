package shard

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/flowctl/flowctl/runner"
)

func TestParse(t *testing.T) {
	for _, c := range []struct{ text, env, want string }{
		{"2/4", "", "2/4"},
		{"0/4", "", "there is no shard 0"},
		{"5/4", "", "there is no shard 5"},
		{"1/0", "", "there must be from 1"},
		{"1/99999999999", "", "there must be from 1"},
		{"/4", "", "it must be I/N"},
		{"2", "", "it must be I/N"},
		{"auto/0", "", "it must be I/N"},
		{"auto", "", "none of CI_NODE_INDEX"},
		{"auto", "CI_NODE_INDEX=3 CI_NODE_TOTAL=3", "3/3"},
		{"auto", "CI_NODE_TOTAL=1", "1/1"},
		{"auto", "CI_NODE_INDEX=1", `CI_NODE_TOTAL is ""`},
		{"auto/4", "CI_NODE_INDEX=1 CI_NODE_TOTAL=3", "CI_NODE_TOTAL is 3, not 4"},
		{"auto", "CIRCLE_NODE_INDEX=0 CIRCLE_NODE_TOTAL=2", "1/2"},
		{"auto", "CIRCLE_NODE_INDEX=x CIRCLE_NODE_TOTAL=2", `CIRCLE_NODE_INDEX is "x"`},
		{"auto/4", "JOB_COMPLETION_INDEX=3", "4/4"},
		{"auto/4", "JOB_COMPLETION_INDEX=4", "there is no shard 5"},
		{"auto", "JOB_COMPLETION_INDEX=0", "a Kubernetes pod is not told"},
	} {
		env := map[string]string{}
		for pair := range strings.FieldsSeq(c.env) {
			name, value, _ := strings.Cut(pair, "=")
			env[name] = value
		}
		shard, err := Parse(c.text, func(name string) string { return env[name] })
		got := fmt.Sprintf("%d/%d", shard.Index, shard.Total)
		if err != nil {
			got = err.Error()
		}
		if !strings.HasPrefix(got, c.want) {
			t.Errorf("%s with %q: got %s, want %s", c.text, c.env, got, c.want)
		}
	}
}

func TestTestsThatShareALockShareAShard(t *testing.T) {
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 1))
		tests, total := make([]Test, random.IntN(60)), 1+random.IntN(12)
		for i := range tests {
			tests[i].Cost = random.Int64N(1000)
			for random.IntN(4) == 0 {
				tests[i].Locks = append(tests[i].Locks, fmt.Sprint(random.IntN(8)))
			}
		}
		shards, home := Split(tests, total), map[string]int{}
		if !slices.Equal(shards, Split(tests, total)) {
			t.Fatalf("seed %d: two splits differ", seed)
		}
		for i, test := range tests {
			if shards[i] < 1 || shards[i] > total {
				t.Fatalf("seed %d: test %d is in shard %d of %d", seed, i, shards[i], total)
			}
			for _, lock := range test.Locks {
				if home[lock] != 0 && home[lock] != shards[i] {
					t.Fatalf("seed %d: lock %s is in shards %d and %d", seed, lock, home[lock], shards[i])
				}
				home[lock] = shards[i]
			}
		}
	}
}

func longestOf8(tests []Test) int64 {
	var sums [9]int64
	for i, shard := range Split(tests, 8) {
		sums[shard] += tests[i].Cost
	}
	return slices.Max(sums[:])
}

func TestTheLongestOf8IsWithinATenthOfTheBestPossible(t *testing.T) {
	for seed := range uint64(500) {
		random := rand.New(rand.NewPCG(seed, 2))
		// The tests are cut from 8 equal spans, so the best possible is one span.
		const span = 1_000_000
		var tests []Test
		for range 8 {
			weights, sum := make([]float64, 1+random.IntN(2+int(seed%30))), 0.0
			for i := range weights {
				weights[i] = math.Exp(random.NormFloat64() * float64(1+seed%4) / 2)
				sum += weights[i]
			}
			for _, weight := range weights {
				tests = append(tests, Test{Cost: int64(span * weight / sum)})
			}
		}
		random.Shuffle(len(tests), func(i, j int) { tests[i], tests[j] = tests[j], tests[i] })
		if longest := longestOf8(tests); longest > span*11/10 {
			t.Errorf("seed %d: the longest shard of %d tests takes %d, and the best possible %d", seed, len(tests), longest, span)
		}
	}
}

func TestSwapsMendWhatTakingTheLongestFirstGetsWrong(t *testing.T) {
	tests := []Test{{Cost: 8}}
	for cost := int64(8); cost <= 15; cost++ {
		tests = append(tests, Test{Cost: cost}, Test{Cost: cost})
	}
	// Longest first gives 31, and the best possible is 24.
	if longest := longestOf8(tests); longest > 26 {
		t.Errorf("the longest shard takes %d", longest)
	}
}

func TestMergeRefuses(t *testing.T) {
	part := func(name string, index, total int, plan string) Part {
		return Part{name, &runner.Result{
			OK: true, Flows: []runner.FlowResult{{Run: "r", OK: true}},
			Shard: &runner.Shard{Index: index, Total: total, Plan: plan, Tests: total, Positions: []int{index}},
		}}
	}
	whole := Part{"whole", &runner.Result{Flows: []runner.FlowResult{{Run: "r"}}}}
	emptied, cut := part("b", 2, 2, "p"), part("b", 2, 2, "p")
	emptied.Flows, emptied.Shard.Positions, cut.Flows = nil, nil, nil
	a := part("a", 1, 2, "p")
	for want, parts := range map[string][]Part{
		"missing shards: 1/3, 3/3":          {part("b", 2, 3, "p")},
		"shard 1/2 is given twice: a and c": {a, part("b", 2, 2, "p"), part("c", 1, 2, "p")},
		"b is one of 3 shards":              {a, part("b", 2, 3, "p")},
		"b: there is no shard 3":            {a, part("b", 3, 2, "p")},
		"a and b did not split":             {a, part("b", 2, 2, "q")},
		"whole is not the result of a":      {whole, a},
		"whole and whole hold results":      {whole, whole},
		"the shards hold 1 of the 2 tests":  {a, emptied},
		"b holds 0 flows":                   {a, cut},
	} {
		if _, err := Merge(parts); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestMergeKeepsAShardsErrorsSeedAndFailedSetup(t *testing.T) {
	setup := func(index int, seed int64, status runner.Status) Part {
		return Part{"", &runner.Result{
			Seed: seed, OK: status == runner.Passed, Flows: []runner.FlowResult{{Status: status, OK: status == runner.Passed}},
			Shard: &runner.Shard{Index: index, Total: 3, Plan: "p", Positions: []int{0}},
		}}
	}
	broken := Part{"", &runner.Result{Errors: []string{"no browser"}, Shard: &runner.Shard{Index: 3, Total: 3}}}
	merged, err := Merge([]Part{broken, setup(2, 22, runner.Failed), setup(1, 11, runner.Passed)})
	if err != nil {
		t.Fatal(err)
	}
	got := fmt.Sprint(merged.OK, merged.Seed, merged.Errors, len(merged.Flows), merged.Flows[0].Seed, " ", merged.Flows[0].Status)
	if want := "false 11 [no browser] 1 22 failed"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
