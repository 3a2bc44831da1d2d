package recorder_test

import (
	"flag"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/flowctl/flowctl/examples/demo"
	"github.com/flowctl/flowctl/schema"
)

var (
	update  = flag.Bool("update", false, "rewrite the expected recordings")
	replays = flag.Int("replays", 1, "how often to replay each recording")
	compat  = flag.Bool("compat", false, "also record the flows of compat/, whose pages must be built")
)

func TestDemoJourneys(t *testing.T) {
	journeys(t, "testdata/demo", demo.Handler, true)
}

func TestPageJourneys(t *testing.T) {
	journeys(t, "testdata/pages", func() http.Handler { return http.FileServer(http.Dir("testdata/site")) }, true)
}

func TestCompatJourneys(t *testing.T) {
	if !*compat {
		t.Skip("run by make recordings")
	}
	journeys(t, "../../../compat/flows", func() http.Handler { return http.FileServer(http.Dir("../../../compat/dist")) }, false)
}

// journeys plays each flow of a folder on a recorded page, and replays the recording as it was written.
// The flow's last step, an assertion that is not recorded, must then hold too.
func journeys(t *testing.T, folder string, app func() http.Handler, pinned bool) {
	t.Helper()
	files, err := filepath.Glob(filepath.Join(folder, "*.yaml"))
	must(t, err)
	flows, problems := schema.Load(files, schema.LoadOptions{})
	if problems.HasErrors() || len(flows) == 0 {
		t.Fatalf("%d flows\n%s", len(flows), problems.Render())
	}
	for _, flow := range flows {
		t.Run(flow.Name, func(t *testing.T) {
			var recorded []byte
			if !t.Run("record", func(t *testing.T) { recorded = record(t, flow, app()) }) || recorded == nil {
				return
			}
			t.Logf("recorded:\n%s", recorded)
			if pinned {
				requireRecording(t, filepath.Join(folder, flow.Name+".recorded"), recorded)
			}
			for i := range *replays {
				t.Run("replay "+strconv.Itoa(i+1), func(t *testing.T) { replay(t, recorded, app(), flow.Steps[len(flow.Steps)-1]) })
			}
		})
	}
}

func record(t *testing.T, flow *schema.Flow, app http.Handler) []byte {
	t.Helper()
	base := serve(t, app)
	s := newStudio(t, base)
	s.play(flow)
	recording := s.recording()
	if recording.BaseURL != base {
		t.Errorf("the base URL is %q, not %q", recording.BaseURL, base)
	}
	if sent := asJSON(t, recording); strings.Contains(sent, password) {
		t.Errorf("the password left the page: %s", sent)
	}
	recording.BaseURL = ""
	return recording.YAML()
}

func replay(t *testing.T, source []byte, app http.Handler, outcome *schema.Step) {
	t.Helper()
	flows, problems := schema.Parse("recorded.yaml", source, schema.LoadOptions{})
	if problems.HasErrors() {
		t.Fatal(problems.Render())
	}
	if outcome.Has("do") {
		t.Fatal("a journey must end with an assertion")
	}
	u := newUser(t, open(t), serve(t, app))
	u.play(flows[0])
	result, _ := u.tab.Step(t.Context(), outcome)
	u.require(result)
}

func requireRecording(t *testing.T, file string, got []byte) {
	t.Helper()
	if *update {
		must(t, os.WriteFile(file, got, 0o600))
	}
	want, err := os.ReadFile(file)
	must(t, err)
	if string(got) != string(want) {
		t.Errorf("the recording is not that of %s:\n%s", file, want)
	}
}
