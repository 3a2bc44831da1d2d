package har

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

type recordedEntry struct {
	Request  *recordedRequest  `json:"request"`
	Response *recordedResponse `json:"response"`
	Aborted  bool              `json:"_wasAborted"`
}

type recordedRequest struct {
	Method   string `json:"method"`
	URL      string `json:"url"`
	PostData struct {
		content
		Params []Header `json:"params"`
	} `json:"postData"`
}

type recordedResponse struct {
	Status      *int     `json:"status"`
	Headers     []Header `json:"headers"`
	Content     content  `json:"content"`
	RedirectURL string   `json:"redirectURL"`
}

var charsetParameter = regexp.MustCompile(`(?i)charset=[^;]*`)

// readEntry returns nil for an entry that cannot be replayed.
func readEntry(decoder *json.Decoder, files *bodyFiles) (*Entry, error) {
	var recorded recordedEntry
	if err := decoder.Decode(&recorded); err != nil {
		if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			return nil, fmt.Errorf("%s cannot be a JSON %s", cmp.Or(mismatch.Field, "an entry"), mismatch.Value)
		}
		return nil, err
	}
	request, response := recorded.Request, recorded.Response
	if request == nil || request.URL == "" {
		return nil, errors.New("request.url is missing")
	}
	scheme, _, absolute := strings.Cut(strings.ToLower(request.URL), ":")
	switch {
	case !absolute || strings.Contains(scheme, "/"):
		return nil, errors.New("request.url is not an absolute URL")
	case scheme != "http" && scheme != "https", response == nil, recorded.Aborted:
		return nil, nil
	case response.Status == nil:
		return nil, errors.New("response.status is missing")
	case *response.Status < http.StatusOK: // recorders write 0 or -1 for a failed request
		return nil, nil
	case *response.Status > 999:
		return nil, fmt.Errorf("response.status %d is not an HTTP status", *response.Status)
	}
	address, _, _ := strings.Cut(request.URL, "#")
	entry := Entry{Method: strings.ToUpper(cmp.Or(request.Method, http.MethodGet)), URL: address}
	var err error
	if entry.Body, err = request.body(files); err != nil {
		return nil, fmt.Errorf("request.postData: %w", err)
	}
	body, err := response.Content.bytes(files)
	if err != nil {
		return nil, fmt.Errorf("response.content: %w", err)
	}
	status := *response.Status
	if len(body) == 0 && response.lostBody(entry.Method) {
		return nil, nil
	}
	if status == http.StatusNotModified {
		status = http.StatusOK // the replaying browser has no cached copy
	}
	entry.Response = Response{status, response.replayHeaders(), base64.StdEncoding.EncodeToString(body)}
	return &entry, nil
}

func (r *recordedRequest) body(files *bodyFiles) (string, error) {
	body, err := r.PostData.bytes(files)
	if err != nil || len(body) > 0 || !strings.Contains(r.PostData.MimeType, "urlencoded") {
		return string(body), err
	}
	pairs := make([]string, len(r.PostData.Params))
	for i, param := range r.PostData.Params {
		pairs[i] = url.QueryEscape(param.Name) + "=" + url.QueryEscape(param.Value)
	}
	return strings.Join(pairs, "&"), nil
}

// lostBody reports whether an empty body means that the recorder left it out.
// Replaying it would hand the page a response that the server never sent.
func (r *recordedResponse) lostBody(method string) bool {
	if *r.Status == http.StatusNotModified {
		return true
	}
	return r.Content.Size > 0 && method != http.MethodHead && *r.Status/100 != 3
}

func (r *recordedResponse) replayHeaders() []Header {
	headers := []Header{}
	for _, h := range r.Headers {
		switch name := strings.ToLower(h.Name); {
		case name == "", name[0] == ':', name == "content-encoding", name == "content-length", name == "transfer-encoding":
			continue
		case name == "content-type" && r.Content.isDecodedText():
			h.Value = charsetParameter.ReplaceAllString(h.Value, "charset=utf-8")
		}
		// Some recorders join repeated headers with line breaks, which Chrome rejects.
		for value := range strings.SplitSeq(h.Value, "\n") {
			headers = append(headers, Header{h.Name, strings.TrimSpace(value)})
		}
	}
	if mime := r.Content.MimeType; strings.Contains(mime, "/") {
		headers = withDefault(headers, "Content-Type", mime)
	}
	if r.RedirectURL != "" {
		headers = withDefault(headers, "Location", r.RedirectURL)
	}
	return headers
}

func withDefault(headers []Header, name, value string) []Header {
	if slices.ContainsFunc(headers, func(h Header) bool { return strings.EqualFold(h.Name, name) }) {
		return headers
	}
	return append(headers, Header{name, value})
}
