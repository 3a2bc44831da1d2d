package bridge

import (
	"context"
	"crypto/rand"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/flowctl/flowctl/internal/wait"
	"github.com/flowctl/flowctl/runner"
	"github.com/flowctl/flowctl/schema"
)

const (
	runLifetime     = time.Hour
	maxFinishedRuns = 1000
	runIDLength     = 10
	// Running is the status of a run that has not ended, and has perhaps not had its page's turn.
	Running runner.Status = "running"
)

// RunRequest asks for a run. Mode is for the caller, who waits or does not.
type RunRequest struct {
	Name       string         `json:"name"`
	YAML       string         `json:"yaml"`
	Page       string         `json:"page"`
	Vars       map[string]any `json:"vars"`
	FromStep   string         `json:"from_step"`
	StopOnFail *bool          `json:"stop_on_fail"`
	Mode       string         `json:"mode"`
	Fresh      bool           `json:"fresh"`
	// Paths, Tags and All ask for a run of the suite.
	Paths []string `json:"paths"`
	Tags  []string `json:"tags"`
	All   bool     `json:"all"`
}

// Status is how far a run has come.
type Status struct {
	RunID      string        `json:"run_id"`
	Flow       string        `json:"flow"`
	Status     runner.Status `json:"status"`
	StepsTotal int           `json:"steps_total"`
	Done       int           `json:"done"`
	Passed     int           `json:"passed"`
	Failed     int           `json:"failed"`
	// Poll says how to ask again. The route or tool that leaves a run going sets it, in its own terms.
	Poll string `json:"poll,omitempty"`
	// Report is set once the run has ended.
	Report *Report `json:"report,omitempty"`
	// LastStep names the step that ended last.
	LastStep string `json:"-"`

	ended time.Time
}

// Run is a flow under way, or one that has ended. It is safe for concurrent use.
type Run struct {
	// Cancel interrupts the run. Its teardown still runs.
	Cancel context.CancelFunc

	status wait.Value[Status]
}

// Start checks a request and begins its run, which outlives ctx.
func (s *Service) Start(ctx context.Context, request RunRequest) (*Run, error) {
	prepare := s.prepare
	if request.All || request.Paths != nil || request.Tags != nil {
		prepare = s.prepareSuite
	}
	if request.Mode != "" && request.Mode != "sync" && request.Mode != "async" {
		return nil, badInput("mode must be sync or async, not %q", request.Mode)
	}
	job, err := prepare(ctx, request)
	if err != nil {
		return nil, err
	}
	running, cancel := context.WithCancel(s.life)
	run := &Run{Cancel: cancel}
	run.status.Update(func(status *Status) {
		status.RunID, status.Flow = strings.ToLower(rand.Text()[:runIDLength]), job.name
		status.Status, status.StepsTotal = Running, countSteps(job.flows, request.FromStep)
	})
	job.options.OnStepEnd = run.stepEnded

	s.mu.Lock()
	defer s.mu.Unlock()
	if s.life.Err() != nil {
		return nil, errClosing
	}
	s.forgetOldRuns()
	s.runs = append(s.runs, run)
	s.work.Go(func() {
		defer cancel()
		run.finish(job.play(running))
	})
	return run, nil
}

func countSteps(flows []*schema.Flow, fromStep string) (count int) {
	for _, flow := range flows {
		first := max(slices.IndexFunc(flow.Steps, func(step *schema.Step) bool { return step.ID == fromStep }), 0)
		count += (len(flow.Steps) - first + len(flow.Teardown)) * max(len(flow.Rows), 1)
	}
	return count
}

// forgetOldRuns needs the mutex.
func (s *Service) forgetOldRuns() {
	surplus := len(s.runs) - maxFinishedRuns
	s.runs = slices.DeleteFunc(s.runs, func(run *Run) bool {
		status, _ := run.status.Get()
		surplus--
		return !status.ended.IsZero() && (surplus >= 0 || time.Since(status.ended) > runLifetime)
	})
}

// Run returns the run with an id.
func (s *Service) Run(id string) (*Run, error) {
	if id == "" {
		return nil, badInput("run_id is missing")
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.forgetOldRuns()
	for _, run := range s.runs {
		if status, _ := run.status.Get(); status.RunID == id {
			return run, nil
		}
	}
	return nil, refuse(http.StatusNotFound, "there is no run %q; one that has ended is kept for an hour", id)
}

// Wait returns the status when the run ends, or patience or ctx does. onProgress may be nil, and does not hold up the run.
func (r *Run) Wait(ctx context.Context, patience time.Duration, onProgress func(Status)) Status {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	for told := 0; ; {
		status, changed := r.status.Get()
		if onProgress != nil && status.Done > told {
			told = status.Done
			onProgress(status)
		}
		if status.Report != nil {
			return status
		}
		select {
		case <-changed:
		case <-ctx.Done():
			status, _ = r.status.Get()
			return status
		}
	}
}

func (r *Run) stepEnded(step runner.StepResult) {
	r.status.Update(func(status *Status) {
		status.Done++
		status.StepsTotal = max(status.StepsTotal, status.Done) // A retry does steps again.
		status.LastStep = fmt.Sprintf("%s %s", step.ID, step.Do)
		if step.OK {
			status.Passed++
		} else {
			status.Failed++
		}
	})
}

func (r *Run) finish(report Report) {
	r.status.Update(func(status *Status) {
		report.Run, status.ended = status.RunID, time.Now()
		for i := range report.Flows {
			report.Flows[i].Run = status.RunID
		}
		status.Status, status.Report, status.Passed, status.Failed = report.Status, &report, report.Passed, report.Failed
	})
}
