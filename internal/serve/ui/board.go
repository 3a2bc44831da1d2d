package ui

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/flowctl/flowctl/internal/fileio"
	"github.com/flowctl/flowctl/internal/results"
	"github.com/flowctl/flowctl/internal/results/view"
	"github.com/flowctl/flowctl/internal/wire/doubt"
	"github.com/flowctl/flowctl/runner"
	"github.com/flowctl/flowctl/schema"
)

// These join those of runner.Status.
const (
	idle    runner.Status = "idle"
	queued  runner.Status = "queued"
	running runner.Status = "running"
)

// board is all that the page shows. Its fields are read and changed only inside read and change.
type board struct {
	mu sync.Mutex
	// revision goes up with each change, which closes changed. listed is the one at which the tests last came or went.
	revision, listed int
	changed          chan struct{}

	suite *suite
	tests []*test
	known map[runner.Test]*test
	files view.Files
	// trouble is what went wrong outside any test, and activity what is being waited for.
	trouble, activity     string
	watch, pauseOnFailure bool
	breakpoints           []breakpoint
	// stop ends the run under way, and is nil without one.
	stop func()
	// startFailed is set if that could not start its browser or servers.
	startFailed bool
	paused      *pause
}

// test is one row of the list.
type test struct {
	ID       int           `json:"id"`
	Name     string        `json:"name"`
	File     string        `json:"file"`
	Tags     []string      `json:"tags,omitempty"`
	Status   runner.Status `json:"status"`
	MS       int64         `json:"ms,omitempty"`
	Headline string        `json:"headline,omitempty"`
	Doubted  bool          `json:"doubted,omitempty"`
	Revision int           `json:"revision"`

	name runner.Test
	// ran is the suite that its steps are from.
	ran    *suite
	steps  []runner.StepResult
	reason string
	// played holds the flow's step for each of steps, while it runs.
	played []*schema.Step
	// tried holds the typed steps that have passed, and are not in the file yet.
	tried []string
	// partial is set once a person has had a hand in its run, which then proves nothing by passing.
	partial bool
	// stepping pauses it before its next step.
	stepping bool
}

func newBoard() *board {
	return &board{changed: make(chan struct{}), suite: &suite{}, known: map[runner.Test]*test{}, watch: true, pauseOnFailure: true}
}

func (b *board) read(work func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	work()
}

func (b *board) change(work func()) {
	b.read(func() {
		b.revision++
		work()
		close(b.changed)
		b.changed = make(chan struct{})
	})
}

// changeTest passes over one that is not listed, such as a setup flow.
func (b *board) changeTest(name runner.Test, work func(*test)) {
	b.change(func() {
		if t := b.known[name]; t != nil {
			t.Revision = b.revision
			work(t)
		}
	})
}

// list shows a new suite.
func (b *board) list(s *suite) {
	b.suite, b.tests, b.listed = s, nil, b.revision
	if s.plan == nil {
		return
	}
	for _, entry := range s.plan.Entries() {
		for _, row := range entry.Rows {
			name := entry.Name
			if name.Row = row; !entry.Main {
				continue
			}
			t := b.known[name]
			if t == nil {
				t = &test{ID: len(b.known) + 1, Name: results.Title(name), File: name.File, Status: idle, name: name}
				b.known[name] = t
			}
			t.expire(s)
			t.Tags, t.Revision, b.tests = entry.Flow.Tags, b.revision, append(b.tests, t)
		}
	}
	b.moveBreakpoints()
}

func (b *board) testWith(id int) *test {
	if i := slices.IndexFunc(b.tests, func(t *test) bool { return t.ID == id }); i >= 0 {
		return b.tests[i]
	}
	return nil
}

var errorPlace = regexp.MustCompile(`^(.+?):(\d+):(\d+): `)

func (t *test) conclude(outcome results.Test) {
	t.Status, t.MS, t.steps, t.played, t.reason, t.Doubted = outcome.Status, outcome.MS, outcome.Steps, nil, outcome.Reason, false
	t.tried = nil
	headline := outcome.Reason
	if failed := results.FirstFailure(outcome.Steps); failed != nil {
		headline = failed.Error
	}
	t.Headline, _, _ = strings.Cut(errorPlace.ReplaceAllString(headline, ""), "\n")
	for _, step := range results.Walk(outcome.Steps) {
		t.Doubted = t.Doubted || slices.ContainsFunc(step.Warnings, doubt.Is)
	}
}

// placeOf returns where a step of a running test stands now. A mend of another test may have moved it.
func (b *board) placeOf(t *test, step *schema.Step) schema.Position {
	if t.ran != b.suite {
		if found, err := b.suite.follow(t.ran, t.name, step); err == nil {
			step = found.step
		}
	}
	return step.Position()
}

// idOf tells a subflow's steps from the test's own, whose ids they repeat.
func (t *test) idOf(step *schema.Step) string {
	if file := step.Position().File; file != t.File {
		return fileio.Stem(file) + "/" + step.ID
	}
	return step.ID
}

// expire takes a status away that was another version's.
func (t *test) expire(now *suite) {
	if t.ran != nil && t.Status != running && t.Status != queued && !t.ran.editionOf(t.name).Same(now.editionOf(t.name)) {
		t.Status, t.Headline, t.Doubted = idle, "Edited since it ran", false
	}
}
