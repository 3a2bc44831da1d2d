package dsl

import (
	"cmp"
	"encoding/json"
	"fmt"
	"time"
)

// Mock is the answer of a [Page.Route]: a response, or Abort, HAR or Passthrough. The zero value is an empty 200.
type Mock struct {
	// Method, unless empty, limits the route to such requests.
	Method  string
	Status  int
	Headers map[string]string
	// The body is one of Body, JSON (any value that has a JSON form), the content of File, and Chunks.
	Body   string
	JSON   any
	File   string
	Chunks []Chunk
	// Passthrough lets the real server answer. Status, Headers and Merge, a JSON merge patch, are laid over its reply.
	Passthrough bool
	Merge       any
	// Gate keeps the reply back until [Page.Release] names it.
	Gate string
	// Abort fails the request as a network error would.
	Abort bool
	// HAR is a recording to answer from.
	HAR   string
	Delay time.Duration
	// Times, unless zero, is how many requests the route answers.
	Times int
}

// Route mocks the requests of all the page's tabs and frames. url is a path, a glob such as **/api/*,
// or has the method and wildcards of http.ServeMux, as "PUT /api/items/{id}" does.
// The latest route that matches wins.
func (p *Page) Route(url string, mock Mock) {
	args := withoutZeros(keys{
		"method": mock.Method, "status": mock.Status, "headers": mock.Headers, "body": mock.Body, "file": mock.File,
		"abort": mock.Abort, "har": mock.HAR, "delay_ms": millis(mock.Delay), "times": mock.Times,
		"chunks": spelledChunks(mock.Chunks), "passthrough": mock.Passthrough, "merge": mock.Merge, "gate": mock.Gate,
	})
	p.do("route", withJSON(withPattern(args, url), mock.JSON), nil)
}

// withJSON keeps false, 0 and "", which are bodies too.
func withJSON(args keys, body any) keys {
	if body != nil {
		args["json"] = body
	}
	return args
}

// Unroute removes the routes and handlers that were given this url or pattern.
func (p *Page) Unroute(url string) {
	route, _ := routeOf(url, p != nil && p.handlers.has(url))
	route["remove"] = true
	p.do("route", route, nil)
}

// APICall is an argument of [Page.HTTP].
type APICall struct {
	Method, URL string
	Headers     map[string]string
	// The body is one of Body and JSON.
	Body string
	JSON any
	// Status is the one to expect. Zero means any 2xx.
	Status int
}

// Response is the answer to an API call or to a page's request.
type Response struct {
	Status int `json:"status"`
	// Headers has names in lower case.
	Headers map[string]string `json:"headers"`
	Body    string            `json:"body"`
	// Request is what the page sent. Only [Page.AwaitResponse] sets it.
	Request *SentRequest `json:"request,omitempty"`
}

// JSON stores the body in result as json.Unmarshal does, or fails the spec.
func (r Response) JSON(result any) { parseBody("response", r.Body, result) }

func parseBody(whose, body string, result any) {
	if err := json.Unmarshal([]byte(body), result); err != nil {
		failIn(nil, fmt.Sprintf("the %s does not fit a %T: %v", whose, result, err))
	}
}

// HTTP calls an API, sharing the page's cookies both ways. It needs no Nav first.
func (p *Page) HTTP(call APICall, options ...Option) Response {
	args := withoutZeros(keys{"url": call.URL, "method": call.Method, "headers": call.Headers, "body": call.Body, "status": call.Status})
	return decode[Response](p, p.do("http", withJSON(args, call.JSON), options).value)
}

// Request describes a request that the page has made since the last action began. Every field is optional.
type Request struct {
	// URL is a path, a glob or a pattern, as for Route.
	URL, Method string
	Status      int
	// BodyContains is text in what was sent.
	BodyContains string
	With         *Payload
}

func (r Request) spelled() keys {
	with := cmp.Or(r.With, &Payload{})
	wanted := keys{"method": r.Method, "status": r.Status, "body_contains": r.BodyContains, "headers": with.Headers}
	return withJSON(withoutZeros(withPattern(withoutZeros(wanted), r.URL)), with.JSON)
}

// AwaitResponse waits for a request as [HaveRequest] does, and returns its response.
func (p *Page) AwaitResponse(request Request, options ...Option) Response {
	wanted := request.spelled()
	wanted["save_as"] = "dsl_response"
	p.run(keys{"expect": keys{"request": wanted}}, options)
	response, err := p.evaluate("vars.dsl_response")
	p.ok(err)
	return decode[Response](p, response)
}

// Download describes a download that has finished since the last action began. Both fields are optional.
type Download struct {
	Name string
	// Contains is text in the file.
	Contains string
}

func (d Download) spelled() keys { return withoutZeros(keys{"name": d.Name, "contains": d.Contains}) }

// AwaitDownload waits as [HaveDownload] does, and returns the path of the file, which is among the [Artifacts].
func (p *Page) AwaitDownload(download Download, options ...Option) string {
	got := p.run(keys{"expect": keys{"download": download.spelled()}}, options)
	if len(got.Attachments) == 0 {
		p.failf("the download could not be kept: %v", got.Warnings)
		return ""
	}
	return got.Attachments[0]
}
