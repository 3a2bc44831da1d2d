package runner

import (
	"context"
	"encoding/json"
	"path/filepath"
	"slices"
	"time"

	"github.com/flowctl/flowctl/internal/wire"
)

// traceLimit bounds each of the trace's own commands, which run even once the flow's time is up.
const traceLimit = 5 * time.Second

// Trace is what a traced run keeps of a step. Console and Requests hold what began since the
// user's step before it, within bounds.
type Trace struct {
	// Picture is the page as the step left it. It is nil if the next step ended before the browser drew again.
	Picture *Picture `json:"picture,omitempty"`
	// PictureMS is how long after the step's end the picture was drawn. If negative, it was still on screen then.
	PictureMS int64          `json:"picture_ms,omitempty"`
	Console   []ConsoleLine  `json:"console,omitempty"`
	Requests  []TraceRequest `json:"requests,omitempty"`
	// Omitted counts the console lines and requests that did not fit.
	Omitted int `json:"omitted,omitempty"`

	// awaits is the page that still holds the trace, under the number mark.
	awaits *page
	mark   int
}

// ConsoleLine is a message or an uncaught error of the page.
type ConsoleLine struct {
	// Level is debug, log, info, warning or error.
	Level string `json:"level"`
	Text  string `json:"text"`
}

// TraceRequest is a request of the page. Without Status and Error it was still open when the test ended.
type TraceRequest struct {
	Method string `json:"method"`
	URL    string `json:"url"`
	// Type is what was asked for: document, script, fetch and so on.
	Type   string `json:"type,omitempty"`
	Status int    `json:"status,omitempty"`
	Error  string `json:"error,omitempty"`
	MS     int64  `json:"ms,omitempty"`
	// Bytes is the size of the response as it travelled.
	Bytes int64 `json:"bytes,omitempty"`
}

func (t *Trace) masked(mask func(string) string) *Trace {
	if t == nil || t.awaits != nil {
		return nil
	}
	masked := &Trace{Picture: t.Picture, PictureMS: t.PictureMS, Omitted: t.Omitted}
	for _, line := range t.Console {
		line.Text = mask(line.Text)
		masked.Console = append(masked.Console, line)
	}
	for _, request := range t.Requests {
		request.Method, request.URL = mask(request.Method), mask(request.URL)
		masked.Requests = append(masked.Requests, request)
	}
	return masked
}

func (o Options) traces() bool { return o.Trace != "" && o.Trace != "off" }

// recordTrace marks the end of a step. The extension keeps what it saw until the test is over.
func (s *stepRun) recordTrace(ctx context.Context) {
	if !s.scope.options.traces() || s.record.Skipped || len(s.record.steps) > 0 {
		return
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), traceLimit)
	defer cancel()
	// A dialog that opens late is still this step's to answer.
	reply, f := s.send(ctx, wire.Command{Action: "trace_mark", Dialog: s.command("", nil).Dialog}, 0)
	trace := &Trace{awaits: s.page}
	if f == nil && json.Unmarshal(reply.Data, &trace.mark) == nil {
		s.record.Trace = trace
	}
}

// keepForReports gives a test that has ended its source lines and its trace. Its sessions must still be open.
func (t *test) keepForReports(ctx context.Context, record *testRecord) {
	traced := t.options.Trace == "on" || t.options.traces() && record.status != Passed
	if traced || record.status != Passed {
		addSources(t.flow, record.steps, t.secrets)
	}
	all := awaiting(record.steps)
	for _, user := range t.player.users {
		page := t.player.pages[user]
		steps := slices.DeleteFunc(slices.Clone(all), func(step *stepRecord) bool { return step.Trace.awaits != page })
		if traced && len(steps) > 0 {
			t.takeTrace(ctx, page, steps, steps[len(steps)-1] == all[len(all)-1])
		}
	}
	for _, step := range awaiting(record.steps) {
		step.Trace = nil
	}
}

// awaiting returns the steps whose trace is still in the browser.
func awaiting(records []*stepRecord) []*stepRecord {
	var steps []*stepRecord
	for _, record := range records {
		if record.Trace != nil && record.Trace.awaits != nil {
			steps = append(steps, record)
		}
		steps = append(steps, awaiting(record.steps)...)
	}
	return steps
}

func (t *test) takeTrace(ctx context.Context, page *page, steps []*stepRecord, endsTest bool) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), traceLimit)
	defer cancel()
	var taken struct {
		Frames [][]byte
		Marks  []struct {
			Trace
			Frame *int
		}
	}
	last := steps[len(steps)-1]
	reply, f := page.do(ctx, wire.Command{Action: "trace_take", Args: keys{"final_picture": endsTest && last.Picture == nil}}, 0)
	if f == nil {
		f = failureOf(json.Unmarshal(reply.Data, &taken))
	}
	if f != nil {
		last.warn("the trace was lost: " + f.Message)
		return
	}
	folder := t.artifacts
	if folder != "" {
		folder = artifacts(filepath.Join(string(folder), "trace"))
	}
	pictures := make([]*Picture, len(taken.Frames))
	for _, step := range steps {
		if step.Trace.mark >= len(taken.Marks) {
			continue
		}
		mark := taken.Marks[step.Trace.mark]
		step.Trace = &mark.Trace
		if mark.Frame == nil {
			continue
		}
		if pictures[*mark.Frame] == nil {
			var err error
			if pictures[*mark.Frame], err = folder.savePicture(t.player.name+"-"+step.ID, taken.Frames[*mark.Frame]); err != nil {
				step.warn("the trace's picture was not saved: " + err.Error())
			}
		}
		step.Trace.Picture = pictures[*mark.Frame]
	}
}
