package e2e

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/flowctl/flowctl/browser"
	"github.com/flowctl/flowctl/runner"
	"github.com/flowctl/flowctl/schema"
)

var (
	isolationSeed  = flag.Uint64("isolation-seed", 1, "the seed for the mixtures of traces")
	isolationMixes = flag.Int("isolation-mixes", 8, "how many random mixtures of traces to try")
)

const tracesFile = "testdata/reset/traces.yaml"

// A flow that leaves traces is followed by one that reports all it can see of the browser. That must see the same
// after a reset as in a new context. Each trace is tried alone, and then in random company.
func TestAResetIsAsGoodAsANewContext(t *testing.T) {
	s := startSite(t)
	reset := newStage(t, s, browser.Options{Isolation: browser.IsolateByReset})
	fresh := newStage(t, s, browser.Options{Isolation: browser.IsolateByContext})
	traces, probe := scriptsFor(reset.browser.Engine(), loadFile(t, tracesFile)), loadFile(t, "testdata/reset/probe.yaml")[0]
	var mixes [][]script
	for i, trace := range traces {
		traces[i].Undone = trace.Undone || trace.UndoneInShell && strings.HasPrefix(reset.browser.Version(), "Headless")
		mixes = append(mixes, traces[i:i+1])
	}
	random := rand.New(rand.NewPCG(*isolationSeed, 0))
	for i := range *isolationMixes {
		// Half are of traces that a reset undoes, or it would hardly ever be tried.
		pool := slices.DeleteFunc(slices.Clone(traces), func(trace script) bool { return i%2 == 0 && !trace.Undone })
		picks := random.Perm(len(pool))[:2+random.IntN(3)]
		slices.Sort(picks)
		var mix []script
		for _, pick := range picks {
			mix = append(mix, pool[pick])
		}
		mixes = append(mixes, mix)
	}
	for _, mix := range mixes {
		dirty := flowCalling(t, mix)
		t.Run(dirty.name, func(t *testing.T) {
			var got, want sighting
			var both sync.WaitGroup
			both.Go(func() { got = reset.probeAfter(t, dirty, probe) })
			both.Go(func() { want = fresh.probeAfter(t, dirty, probe) })
			both.Wait()
			for name, value := range want.State {
				if string(got.State[name]) != string(value) {
					t.Errorf("%s is %s after a reset, and %s in a new context", name, got.State[name], value)
				}
			}
			if len(want.State) == 0 || want.Reused {
				t.Errorf("a new context saw %v", want)
			}
			if dirty.Undone != got.Reused {
				t.Errorf("the tab was reused: %t, want %t", got.Reused, dirty.Undone)
			}
		})
	}
}

// flowCalling returns a flow that calls each of some traces.
func flowCalling(t *testing.T, traces []script) script {
	t.Helper()
	dirty := script{Files: map[string]string{}, Undone: true}
	source, names := "steps:\n", []string{}
	for _, trace := range traces {
		source += fmt.Sprintf("  - { do: flow, file: %s, name: %s }\n", tracesFile, trace.flow.Name)
		names = append(names, trace.flow.Name)
		maps.Copy(dirty.Files, trace.Files)
		dirty.Undone = dirty.Undone && trace.Undone
	}
	flows, problems := schema.Parse("mix.yaml", []byte(source), schema.LoadOptions{})
	if problems.HasErrors() {
		t.Fatal(problems.Render())
	}
	dirty.name, dirty.flow = strings.Join(names, "+"), flows[0]
	return dirty
}

// sighting is what the probe saves.
type sighting struct {
	State  map[string]json.RawMessage
	Reused bool
}

// probeAfter runs two flows on one worker, in one folder of the site.
func (s *stage) probeAfter(t *testing.T, dirty, probe script) (seen sighting) {
	files := maps.Clone(dirty.Files)
	maps.Copy(files, probe.Files)
	folder := s.site.publish(files)
	result, err := runner.Run(t.Context(), s.browser, []*schema.Flow{dirty.flow, probe.flow}, runner.Options{
		DefaultBaseURL: s.site.url + folder,
		DefaultVars:    map[string]any{"other": s.site.otherURL + folder, "key": folder},
		OnSaved: func(saved map[string]any) {
			text, _ := json.Marshal(saved["seen"])
			_ = json.Unmarshal(text, &seen) // The caller notices an empty sighting.
		},
	})
	if err != nil {
		t.Error(err)
	}
	for _, flow := range result.Flows {
		for _, step := range flow.Steps {
			if !step.OK {
				t.Error(step.Error)
			}
		}
	}
	return seen
}
