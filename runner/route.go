package runner

import (
	"context"
	"encoding/base64"
	"maps"
	"net/http"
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
	args := s.args.only(given.URL.name, given.Method.name, given.Times.name, given.DelayMS.name)
	switch {
	case given.Remove.value:
		args[given.Remove.name] = true
	case given.Abort.value:
		args[given.Abort.name] = true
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
	}
	return s.perform(ctx, s.action(args))
}

func mockResponse(args argsOfRoute) (har.Response, error) {
	body := []byte(args.Body.value)
	var contentType string
	switch {
	case args.JSON.given:
		body, contentType = []byte(jsonvalue.Literal(args.JSON.value)), "application/json"
	case args.File.given:
		var err error
		if body, err = readBounded(args.File.value); err != nil {
			return har.Response{}, err
		}
		contentType = fileio.MediaType(args.File.value)
	default:
		contentType = http.DetectContentType(body)
	}
	given := keys(args.Headers.value)
	headers := []har.Header{}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		headers = append(headers, har.Header{Name: name, Value: given.text(name)})
	}
	if !slices.ContainsFunc(headers, func(h har.Header) bool { return strings.EqualFold(h.Name, "content-type") }) {
		headers = append(headers, har.Header{Name: "content-type", Value: contentType})
	}
	return har.Response{
		Status: int(args.Status.or(http.StatusOK)), Headers: headers, Base64: base64.StdEncoding.EncodeToString(body),
	}, nil
}
