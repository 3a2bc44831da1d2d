package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/spf13/pflag"

	"github.com/flowctl/flowctl/internal/wire"
	"github.com/flowctl/flowctl/project"
	"github.com/flowctl/flowctl/runner"
)

// logBrowser notes what steps log, and fails those that log "bad".
type logBrowser struct {
	mu     sync.Mutex
	logged []string
}

func (b *logBrowser) Open(context.Context) (wire.Session, error)    { return b, nil }
func (b *logBrowser) Version() string                               { return "Fake/1" }
func (b *logBrowser) Downloads() ([]wire.Download, <-chan struct{}) { return nil, nil }
func (b *logBrowser) Close() error                                  { return nil }
func (b *logBrowser) Release(bool)                                  {}

func (b *logBrowser) Do(_ context.Context, c wire.Command) (reply wire.Reply, _ error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	text, _ := c.Args["text"].(string)
	if strings.Contains(text, "test ") {
		b.logged = append(b.logged, text)
	}
	if strings.Contains(text, "bad") {
		reply.Failure = &wire.Failure{Message: "it is bad"}
	}
	return reply, nil
}

// runOn is the run command on a stand-in for the browser.
func runOn(t *testing.T, b project.Browser, args ...string) *runner.Result {
	t.Helper()
	f := newFlags(pflag.NewFlagSet("run", pflag.ContinueOnError))
	f.addReports()
	f.addChoice()
	f.addExecution()
	must(t, f.set.Parse(args))
	p, err := f.load()
	must(t, err)
	services := &project.Services{Launch: func(context.Context) (project.Browser, error) { return b, nil }}
	r, err := (&app{args: []string{"flowctl"}, stdout: io.Discard, stderr: io.Discard}).newRun(f, p, nil, services)
	must(t, err)
	must(t, r.execute(t.Context(), t.Context()))
	r.conclude(nil)
	return r.result
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func writeRandomSuite(t *testing.T, random *rand.Rand) {
	maybe := func(text string) string {
		if random.IntN(3) == 0 {
			return text + "\n"
		}
		return ""
	}
	cell := func() string { return []string{"good", "good", "good", "bad"}[random.IntN(4)] }
	config := "seed: 5\n" + maybe("projects: { wide: {}, narrow: { skip_tag: big } }") + maybe("repeat: 2") + maybe("retries: 1") +
		maybe("setup: around.yaml") + maybe("teardown: around.yaml")
	must(t, os.WriteFile("flowctl.yaml", []byte(config), 0o666))
	must(t, os.WriteFile("around.yaml", []byte(maybe("data: [{ n: 1 }, { n: 2 }]")+"steps: [{ do: log, text: around }]"), 0o666))
	must(t, os.Mkdir("flows", 0o777))
	for file := range 1 + random.IntN(4) {
		var flows []string
		for range 1 + random.IntN(3) {
			rows := fmt.Sprintf("data: [{ x: %s }, { x: %s }, { x: %s }]", cell(), cell(), cell())
			flows = append(flows, maybe(rows)+maybe("lock: db")+maybe("tags: [big]")+maybe(maybe("skip: true"))+
				"vars: { x: "+cell()+" }\nfixtures: { id: { gen: string, length: 12 } }\nsteps: [{ do: log, text: 'test ${vars.x} ${vars.id}' }]\n")
		}
		must(t, os.WriteFile(fmt.Sprintf("flows/%d.yaml", file), []byte(strings.Join(flows, "---\n")), 0o666))
	}
}

var timesAndIDs = regexp.MustCompile(`"(ms|started|run)": [^\n]*`)

func TestShardsRunEveryTestOnceAndMergeToTheUnshardedResult(t *testing.T) {
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 3))
		t.Chdir(t.TempDir())
		writeRandomSuite(t, random)
		whole, parts := &logBrowser{}, &logBrowser{}
		runOn(t, whole, "--json", "whole.json")
		total, timings := 1+random.IntN(8), []string{"", "whole.json"}[seed%2]
		for index := 1; index <= total; index++ {
			runOn(t, parts, "--shard", fmt.Sprint(index, "/", total), "--timings", timings, "--json", fmt.Sprint("part", index, ".json"))
		}
		slices.Sort(whole.logged)
		if slices.Sort(parts.logged); !slices.Equal(whole.logged, parts.logged) {
			t.Fatalf("seed %d: the shards ran\n%q\nand the whole run\n%q", seed, parts.logged, whole.logged)
		}
		var merged, complaints bytes.Buffer
		code := Main([]string{"flowctl", "report", "part*.json", "--json", "-"}, &merged, &complaints)
		want, err := os.ReadFile("whole.json")
		must(t, err)
		var result runner.Result
		must(t, json.Unmarshal(want, &result))
		if !bytes.Equal(timesAndIDs.ReplaceAll(merged.Bytes(), nil), timesAndIDs.ReplaceAll(want, nil)) || (code == exitPassed) != result.OK {
			t.Fatalf("seed %d: exit %d, %s\nmerged:\n%s\nunsharded:\n%s", seed, code, &complaints, &merged, want)
		}
	}
}
