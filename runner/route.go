package runner

import (
	"context"
	"encoding/base64"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/flowctl/flowctl/internal/fileio"
	"github.com/flowctl/flowctl/internal/har"
	"github.com/flowctl/flowctl/internal/jsonvalue"
)

// archives reads each HAR file once a run, however many flows and rows replay it.
type archives struct{ byPath sync.Map }

func (a *archives) read(path string) ([]har.Entry, error) {
	read, _ := a.byPath.LoadOrStore(path, sync.OnceValues(func() ([]har.Entry, error) { return har.Read(path) }))
	return read.(func() ([]har.Entry, error))()
}

func (s *stepRun) route(ctx context.Context) (any, *failure) {
	given := s.args.forRoute()
	args := s.args.only(given.URL.name, given.Method.name, given.Times.name, given.DelayMS.name, given.Gate.name)
	switch {
	case given.Merge.given && !given.Passthrough.value:
		return nil, failf("merge changes the server's reply, so it needs passthrough: true").at(given.Merge.name)
	case given.Remove.value:
		args[given.Remove.name] = true
	case given.Abort.value:
		args[given.Abort.name] = true
	case given.Passthrough.value:
		overlay := s.args.only(given.Status.name)
		overlay[given.Headers.name] = headerList(given.Headers.value)
		if given.Merge.given {
			// As text, since JavaScript would round a long number.
			overlay[given.Merge.name] = jsonvalue.Literal(given.Merge.value)
		}
		args[given.Passthrough.name] = overlay
	case given.Websocket.given:
		args[given.Websocket.name] = socketAnswers(s.args.children(given.Websocket.name))
	case given.HAR.given:
		entries, err := s.scope.archives.read(given.HAR.value)
		if err != nil {
			return nil, failureOf(err).at(given.HAR.name)
		}
		args[given.HAR.name] = entries
	default:
		response, err := mockResponse(given)
		if err != nil {
			return nil, failureOf(err).at(given.File.name)
		}
		args["response"] = response
		if given.Chunks.given {
			_, args[given.Chunks.name] = joinChunks(given.Chunks.value)
		}
	}
	return s.perform(ctx, s.action(args))
}

func socketAnswers(given []map[string]any) []keys {
	answers := make([]keys, len(given))
	for i, answer := range given {
		answers[i] = keys{}
		for name := range keys(answer).only("on", "send") {
			answers[i][name] = keys(answer).text(name)
		}
	}
	return answers
}

// joinChunks returns the whole body of a stream, and the size and delay of each part.
func joinChunks(chunks []any) (body []byte, parts []keys) {
	for _, chunk := range jsonvalue.List[map[string]any](chunks) {
		text, part := keys(chunk).text("body"), keys(chunk).only("delay_ms")
		part["bytes"] = len(text)
		body, parts = append(body, text...), append(parts, part)
	}
	return body, parts
}

func headerList(given keys) []har.Header {
	headers := []har.Header{}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		headers = append(headers, har.Header{Name: name, Value: given.text(name)})
	}
	return headers
}

var eventStreamStart = regexp.MustCompile(`^\s*(data|event|id|retry)?:`)

func mockResponse(args argsOfRoute) (har.Response, error) {
	body := []byte(args.Body.value)
	var contentType string
	switch {
	case args.JSON.given:
		body, contentType = []byte(jsonvalue.Literal(args.JSON.value)), "application/json"
	case args.Chunks.given:
		body, _ = joinChunks(args.Chunks.value)
		if contentType = http.DetectContentType(body); eventStreamStart.Match(body) {
			contentType = "text/event-stream"
		}
	case args.File.given:
		var err error
		if body, err = readBounded(args.File.value); err != nil {
			return har.Response{}, err
		}
		contentType = fileio.MediaType(args.File.value)
	default:
		contentType = http.DetectContentType(body)
	}
	headers := headerList(args.Headers.value)
	if !slices.ContainsFunc(headers, func(h har.Header) bool { return strings.EqualFold(h.Name, "content-type") }) {
		headers = append(headers, har.Header{Name: "content-type", Value: contentType})
	}
	return har.Response{
		Status: int(args.Status.or(http.StatusOK)), Headers: headers, Base64: base64.StdEncoding.EncodeToString(body),
	}, nil
}
