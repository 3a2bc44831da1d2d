package runner

import (
	"context"
	"encoding/json"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/flowctl/flowctl/internal/jsonvalue"
	"github.com/flowctl/flowctl/internal/wire"
	"github.com/flowctl/flowctl/runner/internal/apicall"
)

// These bound the trace's own commands, which run even once the flow's time is up.
const (
	markLimit = 5 * time.Second
	takeLimit = 30 * time.Second
)

func (o Options) traces() bool { return o.Trace != "" && o.Trace != "off" }

// traceCall keeps an http step's request for its trace. Without an error there is a response.
func (s *stepRun) traceCall(request apicall.Request, response apicall.Response, err error, took time.Duration) {
	if !s.scope.options.traces() {
		return
	}
	message := func(header http.Header, body []byte) *HTTPMessage {
		m := &HTTPMessage{Headers: map[string]string{}, Body: string(body[:min(len(body), keptBytes)])}
		for name, values := range header {
			m.Headers[strings.ToLower(name)] = strings.Join(values, ", ")
		}
		return m
	}
	call := TraceRequest{Method: request.Method, URL: request.URL, Type: "http", MS: took.Milliseconds(), Sent: message(request.Header, request.Body)}
	if err != nil {
		call.Error = explain(err)
	} else {
		call.Status, call.Bytes, call.Received = response.Status, int64(len(response.Body)), message(response.Header, response.Body)
	}
	s.calls = append(s.calls, call)
}

// traceSaved keeps a value that the step has saved for its trace.
func (s *stepRun) traceSaved(name string, value any) {
	if !s.scope.options.traces() {
		return
	}
	if s.saved == nil {
		s.saved = keys{}
	}
	s.saved[name] = clip(jsonvalue.Literal(value), keptBytes)
	if s.control.flag("secret") {
		s.saved[name] = "***"
	}
}

// recordTrace marks the end of a step. The extension keeps what it saw until the test is over.
func (s *stepRun) recordTrace(ctx context.Context) {
	if !s.scope.options.traces() || s.player.probing || s.record.Skipped || len(s.record.steps) > 0 {
		return
	}
	defer s.player.clock.pause()()
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), markLimit)
	defer cancel()
	args := keys{"saved": s.saved}
	if s.calls != nil {
		args["requests"] = s.calls
	}
	if text := s.args.text("text"); s.step.Do == "type" && s.scope.secrets.maskerFor(s.record.shortSecrets)(text) != text {
		args["secret"] = true
	}
	for _, short := range s.record.shortSecrets {
		if !slices.Contains(s.player.shortSecrets, short) {
			s.player.shortSecrets = append(s.player.shortSecrets, short)
		}
	}
	// A dialog that opens late is still this step's to answer.
	reply, f := s.send(ctx, wire.Command{Action: "trace_mark", Args: args, Dialog: s.command("", nil).Dialog}, 0)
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
	t.keepTraces(ctx, record.steps, traced)
}

// keepTraces fetches the traces of some steps or, if they are not wanted, forgets them.
func (t *test) keepTraces(ctx context.Context, records []*stepRecord, traced bool) {
	all := awaiting(records)
	for _, user := range t.player.users {
		page := t.player.pages[user]
		steps := slices.DeleteFunc(slices.Clone(all), func(step *stepRecord) bool { return step.Trace.awaits != page })
		if !traced || len(steps) == 0 {
			continue
		}
		marks, last := []int{}, steps[len(steps)-1]
		for _, step := range steps {
			marks = append(marks, step.Trace.mark)
		}
		traces, f := t.takeTraces(ctx, page, keys{"marks": marks, "final_picture": last == all[len(all)-1] && last.Picture == nil}, len(marks))
		if f != nil {
			last.warn("the trace was lost: " + f.Message)
		}
		for i, trace := range traces {
			steps[i].Trace = trace
		}
	}
	for _, step := range awaiting(records) {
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

// takeTraces sends trace_take, which must answer with so many.
func (t *test) takeTraces(ctx context.Context, page *page, args keys, count int) ([]*Trace, *failure) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), takeLimit)
	defer cancel()
	var taken struct {
		Picture []byte
		Marks   []struct {
			Trace
			Snapshots json.RawMessage
			Loaded    []resourceBody
		}
	}
	reply, f := page.do(ctx, wire.Command{Action: "trace_take", Args: args}, 0)
	if f == nil {
		f = failureOf(json.Unmarshal(reply.Data, &taken))
	}
	if f == nil && len(taken.Marks) != count {
		f = failf("the extension is of another version")
	}
	if f != nil {
		return nil, f
	}
	folder := t.artifacts
	if folder != "" {
		folder = artifacts(filepath.Join(string(folder), "trace"))
	}
	// A short secret that one step has typed may be in the page ever after.
	masks := snapshotMasks{all: t.secrets.maskerFor(t.player.shortSecrets), long: t.secrets.maskerFor(nil)}
	traces := make([]*Trace, count)
	for i, mark := range taken.Marks {
		traces[i] = mark.masked(masks.long)
		traces[i].maskBodies(masks.all)
		if masked := masks.snapshots(mark.Snapshots); masked != nil {
			traces[i].DOM = folder.saveBlob(masked)
		}
		for _, file := range mark.Loaded {
			content := masks.contentOf(file)
			traces[i].Resources = append(traces[i].Resources, Resource{URLs: maskAll(file.URLs, masks.long), Type: file.Type, Hash: hashOf(content), Content: folder.saveBlob(content)})
		}
	}
	if taken.Picture != nil {
		traces[count-1].Picture, _ = folder.savePicture(t.player.name, taken.Picture) // After an error it is in memory.
	}
	return traces, nil
}
