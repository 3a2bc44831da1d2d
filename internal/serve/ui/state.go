package ui

import (
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/flowctl/flowctl/internal/fileio"
	"github.com/flowctl/flowctl/internal/link/httpjson"
	"github.com/flowctl/flowctl/internal/results/view"
	"github.com/flowctl/flowctl/runner"
)

// longestPoll is how long a request for the state waits for a change.
const longestPoll = 20 * time.Second

type state struct {
	Revision int `json:"revision"`
	// Tests holds those that have changed, or with Whole all of them.
	Tests          []test       `json:"tests"`
	Whole          bool         `json:"whole"`
	Problems       []problem    `json:"problems"`
	Trouble        string       `json:"trouble"`
	Activity       string       `json:"activity"`
	Running        bool         `json:"running"`
	Watch          bool         `json:"watch"`
	PauseOnFailure bool         `json:"pauseOnFailure"`
	Breakpoints    []breakpoint `json:"breakpoints"`
	Paused         *pausedState `json:"paused"`
}

type pausedState struct {
	ID     int               `json:"id"`
	Test   int               `json:"test"`
	Step   string            `json:"step"`
	File   string            `json:"file"`
	Line   int               `json:"line"`
	Failed bool              `json:"failed"`
	Vars   map[string]string `json:"vars"`
}

// serveState answers once the state is later than the revision in the query's after.
func (b *board) serveState(w http.ResponseWriter, r *http.Request) {
	after, _ := strconv.Atoi(r.URL.Query().Get("after"))
	var changed <-chan struct{}
	b.read(func() {
		if b.revision == after {
			changed = b.changed
		}
	})
	if changed != nil {
		select {
		case <-changed:
		case <-time.After(longestPoll):
		case <-r.Context().Done():
		}
	}
	var now state
	b.read(func() {
		now = state{
			Revision: b.revision, Tests: []test{}, Whole: after < b.listed, Problems: append([]problem{}, b.suite.problems...), Trouble: b.trouble, Activity: b.activity,
			Running: b.stop != nil, Watch: b.watch, PauseOnFailure: b.pauseOnFailure, Breakpoints: append([]breakpoint{}, b.breakpoints...),
		}
		for _, t := range b.tests {
			if now.Whole || t.Revision > after {
				now.Tests = append(now.Tests, *t)
			}
		}
		if p := b.paused; p != nil {
			t := b.known[p.Test]
			at := b.placeOf(t, p.Step)
			now.Paused = &pausedState{ID: p.id, Test: t.ID, Step: t.idOf(p.Step), File: at.File, Line: at.Line, Failed: p.Failed, Vars: p.vars}
		}
	})
	httpjson.Write(w, http.StatusOK, now)
}

type detail struct {
	Steps   []view.Step  `json:"steps"`
	Reason  string       `json:"reason"`
	Sources []sourceFile `json:"sources"`
	// Relocatable and Repaintable hold the indexes of the steps that can take another locator, or give a new baseline.
	Relocatable []int `json:"relocatable"`
	Repaintable []int `json:"repaintable"`
	// PausedText is the step at which the test is paused, as it is written.
	PausedText string   `json:"pausedText"`
	Tried      []string `json:"tried"`
}

// sourceFile is one that a test has steps in.
type sourceFile struct {
	File  string   `json:"file"`
	Lines []string `json:"lines"`
	// Starts holds the first line of each of them.
	Starts []int `json:"starts"`
}

func (b *board) serveTest(w http.ResponseWriter, r *http.Request) {
	var shown *detail
	b.read(func() {
		if t := b.testWith(numberIn(r)); t != nil {
			shown = b.detailOf(t)
		}
	})
	if shown == nil {
		httpjson.Error(w, http.StatusNotFound, "that test is gone")
		return
	}
	httpjson.Write(w, http.StatusOK, shown)
}

func (b *board) detailOf(t *test) *detail {
	shown := &detail{Steps: b.files.Steps(t.steps), Reason: t.reason, Sources: b.suite.sourcesOf(t.name), Relocatable: []int{}, Repaintable: []int{}, Tried: append([]string{}, t.tried...)}
	for i, step := range shown.Steps {
		shown.Steps[i].Source = nil
		if step.OK || step.Parent {
			continue
		}
		failed, _ := t.failureAt(i)
		if _, _, err := b.suite.withLocator(failed, "{ role: main }"); err == nil {
			shown.Relocatable = append(shown.Relocatable, i)
		}
		if failed.Visual != nil && failed.Visual.Baseline != "" {
			shown.Repaintable = append(shown.Repaintable, i)
		}
	}
	if p := b.paused; p != nil && p.Test == t.name {
		if step, err := b.suite.find(t.ran, t.name, p.Step); err == nil {
			shown.PausedText = step.Text()
		}
	}
	return shown
}

func (s *suite) sourcesOf(name runner.Test) []sourceFile {
	files := []sourceFile{}
	test := s.editionOf(name).Flow
	for _, each := range placesIn(test) {
		// A login is a test of its own, and cannot pause.
		if !slices.Contains(test.WithSubflows(), each.flow) {
			continue
		}
		i := slices.IndexFunc(files, func(file sourceFile) bool { return file.File == each.flow.File })
		if i < 0 {
			text, _ := fileio.Decode(each.flow.File, s.sources[pathOf(each.flow)]) // It has been loaded.
			i, files = len(files), append(files, sourceFile{File: each.flow.File, Lines: strings.Split(strings.TrimRight(text, "\n"), "\n")})
		}
		files[i].Starts = append(files[i].Starts, each.step.Line)
	}
	return files
}
