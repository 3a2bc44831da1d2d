package reporters_test

import (
	"errors"
	"flag"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/flowctl/flowctl/runner"
)

var update = flag.Bool("update", false, "rewrite the files in testdata")

func TestSampleReports(t *testing.T) {
	for format := range formats {
		if format == "report.html" {
			continue // it is tested by what a browser makes of it
		}
		got, path := render(t, format, sample(awkward)), filepath.Join("testdata", format)
		if *update {
			if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if want, err := os.ReadFile(path); err != nil || got != string(want) {
			t.Errorf("%s differs (%v); if that is meant, run with -update. Got:\n%s", path, err, got)
		}
	}
}

var errFull = errors.New("disk full")

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errFull }

func TestWriteErrorsAreReturned(t *testing.T) {
	for format, write := range formats {
		if err := write(fullDisk{}, sample("x")); !errors.Is(err, errFull) {
			t.Errorf("%s returned %v", format, err)
		}
	}
}

func TestAFailedRunNeverLooksGreen(t *testing.T) {
	passedRow := []runner.RowResult{{Row: 1, OK: true, Status: runner.Passed}}
	for name, result := range map[string]*runner.Result{
		"no flow":             {},
		"no failed flow":      {Flows: []runner.FlowResult{{OK: true, Status: runner.Passed}}},
		"no failed row":       {Flows: []runner.FlowResult{{Status: runner.Failed, Rows: passedRow}}},
		"a status unheard of": {Flows: []runner.FlowResult{{Status: "other"}}},
	} {
		junit, tap := render(t, "junit.xml", result), render(t, "report.tap", result)
		if !strings.Contains(junit, "<error ") && !strings.Contains(junit, "<failure ") || !strings.Contains(tap, "\nnot ok ") {
			t.Errorf("%s:\n%s\n%s", name, junit, tap)
		}
	}
}

// heapWatcher notes the most live memory at any large write.
type heapWatcher struct{ peak uint64 }

func (h *heapWatcher) Write(p []byte) (int, error) {
	if len(p) > 100_000 || h.peak == 0 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		h.peak = max(h.peak, stats.HeapAlloc)
	}
	return len(p), nil
}

func manyFailures(rows, pictureBytes int) *runner.Result {
	png := make([]byte, pictureBytes)
	flow := runner.FlowResult{Flow: "f", File: "f.yaml", Status: runner.Failed}
	for row := 1; row <= rows; row++ {
		png := png[:len(png)-row] // no two alike
		attempt := runner.Attempt{Steps: []runner.StepResult{{Picture: runner.NewPicture(png)}}}
		flow.Rows = append(flow.Rows, runner.RowResult{Row: row, Status: runner.Failed, Attempts: []runner.Attempt{attempt}})
		flow.Steps = append(flow.Steps, runner.StepResult{Row: row, Picture: runner.NewPicture(png), Attachments: []string{"f.png"}})
	}
	return &runner.Result{Flows: []runner.FlowResult{flow}}
}

func TestMemoryDoesNotGrowWithPictures(t *testing.T) {
	result := manyFailures(100, 300_000)
	for format, write := range formats {
		var heap heapWatcher
		if err := write(&heap, result); err != nil || heap.peak > 15<<20 {
			t.Errorf("%s held %d MB for 80 MB of pictures (%v)", format, heap.peak>>20, err)
		}
	}
}
