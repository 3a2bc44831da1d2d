package runner

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/flowctl/flowctl/internal/jsonvalue"
	"github.com/flowctl/flowctl/runner/internal/apicall"
)

const (
	// keptBytes is how much of a body a failure holds on to: more than it shows, for masking's sake.
	keptBytes       = 16 << 10
	maxMultipartMiB = 64
)

func (s *stepRun) http(ctx context.Context) (any, *failure) {
	args := s.args.forHTTP()
	if args.Multipart.given {
		s.record.args[args.Multipart.name] = s.partsAsWritten(args.Multipart.value)
	}
	request, f := s.apiRequest(args)
	if f != nil {
		return nil, f
	}
	limit := millis(cmp.Or(s.longMaxMS(), longWaitMS))
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	began := time.Now()
	response, err := s.scope.api.Do(limited, request, sessionJar{s})
	s.traceCall(request, response, err, time.Since(began))
	what := request.Method + " " + request.URL
	switch {
	case err == nil:
	case ctx.Err() != nil:
		return nil, ended(ctx)
	case s.page.lost != nil:
		return nil, new(*s.page.lost)
	case limited.Err() != nil:
		return nil, failf("%s got no whole answer within %v", what, limit).at(args.URL.name)
	default:
		return nil, failf("%s failed: %s", what, explain(err)).at(args.URL.name)
	}

	expected, ok := "2xx", response.Status/100 == 2
	if args.Status.given {
		expected, ok = jsonvalue.Text(args.Status.value), response.Status == int(args.Status.value)
	}
	if !ok {
		if s.control.has("save_as") {
			s.hideResult(s.control.text("save_as"), savedResponse(response)) // The failure quotes the body.
		}
		status := strings.TrimSpace(fmt.Sprint(response.Status, " ", http.StatusText(response.Status)))
		f := failf("%s answered %s", what, status).at(args.Status.name)
		f.Expected, f.Seen = "status "+expected, "status "+status
		if to := response.Header.Get("Location"); to != "" && request.KeepRedirect {
			f.Details = []string{"it redirects to " + jsonvalue.Literal(to)}
		}
		if len(response.Body) > 0 {
			f.Details = append(f.Details, "body: "+jsonvalue.Literal(string(response.Body[:min(len(response.Body), keptBytes)])))
		}
		return nil, f
	}
	return savedResponse(response), nil
}

func (s *stepRun) apiRequest(args argsOfHTTP) (apicall.Request, *failure) {
	address, err := resolveURL(s.scope.baseURL, args.URL.value)
	if err != nil {
		return apicall.Request{}, failureOf(err).at(args.URL.name)
	}
	emulation := s.page.emulation.forEmulate()
	method := http.MethodGet
	if args.Form.given || args.Multipart.given {
		method = http.MethodPost // A server would pass over the form of a GET, and answer 200.
	}
	request := apicall.Request{
		Method:       strings.ToUpper(cmp.Or(args.Method.value, method)),
		URL:          withQuery(address, args.Query.value),
		Header:       http.Header{"Accept": {"*/*"}, "User-Agent": {cmp.Or(emulation.UserAgent.value, "flowctl")}},
		Body:         []byte(args.Body.value),
		KeepRedirect: !args.Redirects.or(true),
	}
	if args.Form.given {
		request.Body = []byte(encodeFields(args.Form.value))
		request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	}
	if args.JSON.given {
		request.Body = []byte(jsonvalue.Literal(args.JSON.value))
		request.Header.Set("Content-Type", "application/json")
	}
	if locale := emulation.Locale.value; locale != "" {
		request.Header.Set("Accept-Language", locale)
	}
	for _, headers := range []keys{emulation.Headers.value, args.Headers.value} {
		for name := range headers {
			request.Header.Set(name, headers.text(name))
		}
	}
	if auth := keys(emulation.HTTPAuth.value); auth != nil {
		request.Credentials = url.UserPassword(auth.text("user"), auth.text("password"))
	}
	if args.Multipart.given {
		body, contentType, f := multipartBody(args.Multipart)
		if f != nil {
			return request, f
		}
		// Only this one names the boundary.
		request.Header.Set("Content-Type", contentType)
		request.Body = body
	}
	if args.Basic.given {
		return request, signBasic(request.Header, args).at(args.Basic.name)
	}
	return request, nil
}

func signBasic(header http.Header, args argsOfHTTP) *failure {
	basic := keys(args.Basic.value)
	for name := range args.Headers.value {
		if strings.EqualFold(name, "Authorization") {
			return failf("basic and the header %s both sign the request in; remove one", name)
		}
	}
	if strings.Contains(basic.text("user"), ":") {
		return failf("the user of basic authentication cannot have a colon in its name")
	}
	(&http.Request{Header: header}).SetBasicAuth(basic.text("user"), basic.text("password"))
	return nil
}

func savedResponse(response apicall.Response) map[string]any {
	headers := map[string]any{}
	for name, values := range response.Header {
		separator := ", "
		if name == "Set-Cookie" {
			separator = "\n"
		}
		headers[strings.ToLower(name)] = strings.Join(values, separator)
	}
	body := string(response.Body)
	return map[string]any{"status": json.Number(fmt.Sprint(response.Status)), "headers": headers, "body": body, "json": parsedBody(body)}
}

func parsedBody(body string) (parsed any) {
	_ = jsonvalue.Unmarshal([]byte(strings.TrimPrefix(body, "\uFEFF")), &parsed) // Any other body has json: null.
	return parsed
}

// sessionJar is the cookies of a step's page.
type sessionJar struct{ step *stepRun }

func (j sessionJar) Get(ctx context.Context, address string) ([]apicall.Cookie, error) {
	reply, f := j.step.send(ctx, j.step.command("jar_get", keys{"url": address}), 0)
	if f != nil {
		return nil, errors.New(f.Message)
	}
	var cookies []apicall.Cookie
	if len(reply.Data) == 0 {
		return nil, nil
	}
	err := json.Unmarshal(reply.Data, &cookies)
	return cookies, err
}

func (j sessionJar) Set(ctx context.Context, cookies []apicall.Cookie) error {
	if _, f := j.step.send(ctx, j.step.command("jar_set", keys{"cookies": cookies}), 0); f != nil {
		return errors.New(f.Message)
	}
	return nil
}
