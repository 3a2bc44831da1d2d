package runner

import (
	"context"
	"encoding/base64"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/flowctl/flowctl/internal/har"
)

// archives reads each HAR file once a run, however many flows and rows replay it.
type archives struct{ byPath sync.Map }

func (a *archives) read(path string) ([]har.Entry, error) {
	read, _ := a.byPath.LoadOrStore(path, sync.OnceValues(func() ([]har.Entry, error) { return har.Read(path) }))
	return read.(func() ([]har.Entry, error))()
}

func (s *stepRun) route(ctx context.Context) (any, *failure) {
	args := s.args.only("url", "method", "times", "delay_ms")
	switch {
	case s.args.flag("remove"):
		args["remove"] = true
	case s.args.has("abort") && s.args["abort"] != false:
		args["abort"] = s.args["abort"]
	case s.args.has("har"):
		entries, err := s.scope.archives.read(s.args.text("har"))
		if err != nil {
			return nil, failureOf(err).at("har")
		}
		args["har"] = entries
	default:
		response, err := mockResponse(s.args)
		if err != nil {
			return nil, failureOf(err).at("file")
		}
		args["response"] = response
	}
	return s.perform(ctx, s.action(args))
}

func mockResponse(args keys) (har.Response, error) {
	body := []byte(args.text("body"))
	var contentType string
	switch {
	case args.has("json"):
		body, contentType = []byte(jsonOf(args["json"])), "application/json"
	case args.has("file"):
		var err error
		if body, err = readBounded(args.text("file")); err != nil {
			return har.Response{}, err
		}
		contentType = mediaType(args.text("file"))
	default:
		contentType = http.DetectContentType(body)
	}
	given := args.child("headers")
	headers := []har.Header{}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		headers = append(headers, har.Header{Name: name, Value: given.text(name)})
	}
	if !slices.ContainsFunc(headers, func(h har.Header) bool { return strings.EqualFold(h.Name, "content-type") }) {
		headers = append(headers, har.Header{Name: "content-type", Value: contentType})
	}
	return har.Response{
		Status: int(args.number("status", http.StatusOK)), Headers: headers, Base64: base64.StdEncoding.EncodeToString(body),
	}, nil
}
